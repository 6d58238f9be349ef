//! Telling the null move `--` from the end of the flags.

use std::ffi::OsString;

/// The arguments with each null move `--` spelled `Z0`, since clap would take it for the end of the
/// flags. It is that only where it comes before all the moves, and some follow.
pub fn with_null_moves(program: &clap::Command, mut arguments: Vec<OsString>) -> Vec<OsString> {
    for index in 1..arguments.len() {
        let Some(rest) = arguments[index].to_str().and_then(|text| text.strip_prefix("--")) else {
            continue;
        };
        let next = arguments.get(index + 1).map(|next| next.as_encoded_bytes());
        let guards_moves = rest.is_empty() && next.is_some_and(|next| !next.starts_with(b"--"));
        if rest.chars().next().is_none_or(char::is_whitespace)
            && moves_given(program, &arguments[..index]).is_some_and(|given| given || !guards_moves)
        {
            arguments[index] = format!("Z0{rest}").into();
        }
    }
    arguments
}

/// Whether the arguments so far hold a move, or `None` if their command takes no moves.
fn moves_given(program: &clap::Command, arguments: &[OsString]) -> Option<bool> {
    let matches = program.clone().ignore_errors(true).try_get_matches_from(arguments).ok()?;
    let (mut command, mut matches) = (program, &matches);
    while let Some((name, inner)) = matches.subcommand() {
        (command, matches) = (command.find_subcommand(name)?, inner);
    }
    command
        .get_positionals()
        .any(|arg| arg.get_id() == "moves")
        .then(|| matches.contains_id("moves"))
}
