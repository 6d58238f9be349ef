//! The first page of `--help`, which lists the commands by who needs them.

use clap::Command;

/// Longer lines are hard to read, however wide the terminal is.
pub const MAX_WIDTH: usize = 100;

/// clap has no headings for commands. Those that are not named here come first, for everyone.
const AUDIENCES: [(&str, &[&str]); 4] = [
    ("For cleaning a collection", &["scan", "players", "duplicates"]),
    (
        "For players and coaches",
        &["report", "repertoire", "novelty", "analyse", "mistakes", "evals", "search", "tablebase"],
    ),
    ("For programmers and students", &["positions", "key", "perft", "boards", "collisions"]),
    ("For setting up", &["completions", "man"]),
];

/// The layout of `program`'s help, with its commands filled in.
pub fn template(program: &Command) -> String {
    let heading_of = |command: &Command| {
        let audience = AUDIENCES.iter().find(|(_, names)| names.contains(&command.get_name()));
        audience.map_or("Commands", |&(heading, _)| heading)
    };
    let style = program.get_styles().get_header();
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n\n");
    for heading in ["Commands"].into_iter().chain(AUDIENCES.map(|(heading, _)| heading)) {
        let commands = program.get_subcommands().filter(|command| heading_of(command) == heading);
        let mut list = Command::new("list")
            .subcommands(commands.map(summary))
            .disable_help_subcommand(true)
            .max_term_width(MAX_WIDTH)
            .help_template("{subcommands}");
        template += &format!("{style}{heading}:{style:#}\n{}\n", list.render_help().ansi());
    }
    template + &format!("{style}Options:{style:#}\n{{options}}{{after-help}}")
}

/// A command without its arguments, which take long to copy.
fn summary(command: &Command) -> Command {
    Command::new(command.get_name().to_owned())
        .about(command.get_about().cloned().unwrap_or_default())
}
