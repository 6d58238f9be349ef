//! The engine, for chess GUIs and match runners.

#![forbid(unsafe_code)]

use std::{io, process::ExitCode};

use clap::Parser;
use zobrist_engine::uci;

/// A chess engine that speaks UCI on standard input and output. Add it to a chess GUI, or use
/// `zobrist search` to analyse in a terminal.
#[derive(Parser)]
#[command(name = "zobrist-uci", version, max_term_width = 100)]
#[command(after_help = "Example:\n  printf 'position startpos\\ngo depth 12\\n' | zobrist-uci")]
struct UciCli {
    #[command(subcommand)]
    command: Option<UciCommand>,
}

#[derive(clap::Subcommand)]
enum UciCommand {
    /// Search twelve positions to a fixed depth. The node count is the search's signature
    #[command(after_help = "Example:\n  zobrist-uci bench 10")]
    Bench {
        /// The depth in plies
        #[arg(default_value_t = 12)]
        depth: u8,

        /// The table's size in MiB, or 0 for none
        #[arg(default_value_t = 16)]
        hash: usize,
    },
}

fn main() -> ExitCode {
    let result = match UciCli::parse().command {
        Some(UciCommand::Bench { depth, hash }) => uci::bench(depth.into(), hash, io::stdout()),
        None => uci::run(io::stdin().lock(), io::stdout()),
    };
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
