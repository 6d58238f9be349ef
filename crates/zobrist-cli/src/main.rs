//! The `zobrist` command.

mod args;
mod commands;
mod copies;
mod figures;
mod found_game;
mod game_list;
mod help;
mod interrupt;
mod json;
mod launch;
mod output;
mod output_file;
mod position_lines;
mod progress;
mod reading;
mod rejects;
mod report;
mod suite;
mod table;

use std::{env, ffi::OsString, io, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, error::ErrorKind};
use zobrist::cpu::Tier;

/// Hold a chess position, give it a Zobrist key, and recognise it when it comes again.
#[derive(Parser)]
#[command(name = "zobrist", version, max_term_width = help::MAX_WIDTH)]
#[command(after_help = "Example:\n  zobrist explore \"1. d4 Nf6 2. c4 e6\" --db games.pgn")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    // Neither of Windows's shells expands wildcards. A star alone is a result, and PowerShell drops the quotes around it.
    let has_star = env::args_os().any(|word| word == "*");
    let words: Vec<_> = if has_star { env::args_os().collect() } else { wild::args_os().collect() };
    let program = Cli::command();
    let Some(serving) =
        launch::has_own_window().then(|| launch::serving(&program, &words)).flatten()
    else {
        return run(program, words);
    };
    let status = run(program, serving);
    launch::hold_window();
    status
}

fn run(program: clap::Command, words: Vec<OsString>) -> ExitCode {
    let words = args::with_null_moves(&program, words);
    let template = help::template(&program);
    let arguments = program.help_template(template).try_get_matches_from(words);
    let arguments = arguments.unwrap_or_else(|error| args::with_path_tip(error).exit());
    let cli = Cli::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    let tier = env::var("ZOBRIST_CPU").unwrap_or_default();
    if !tier.is_empty() && Tier::from_name(&tier).is_none() {
        let message = format!("ZOBRIST_CPU is {tier:?}, not baseline, neon, avx2 or avx512");
        Cli::command().error(ErrorKind::InvalidValue, message).exit();
    }
    let run = || match cli.command.run() {
        Err(error) if is_closed_pipe(&error) => Ok(()),
        outcome => outcome,
    };
    match output_file::guard(&arguments, run) {
        Ok(()) => {
            args::report_names();
            ExitCode::SUCCESS
        }
        Err(error) => {
            if let Some(usage) = error.downcast_ref::<clap::Error>() {
                usage.exit();
            }
            output::print_error(&error);
            if interrupt::has_come() { interrupt::EXIT_STATUS.into() } else { ExitCode::FAILURE }
        }
    }
}

/// A reader such as `head` has seen enough, which is no fault.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
