//! `zobrist book`

mod check;
mod dump;
mod make;
mod merge;
mod probe;

use anyhow::Result;
use serde_json::{Value, json};
use zobrist_book::{BookSize, Entry};

use crate::{output::grouped, output_file::OutputPath};

/// Make, merge and inspect Polyglot opening books
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist book make games.pgn -o book.bin\n  \
    zobrist book probe book.bin e4 c5")]
pub struct BookCommand {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    Make(Box<make::Make>),
    Probe(probe::Probe),
    Merge(merge::Merge),
    Dump(dump::Dump),
    Check(check::Check),
}

impl BookCommand {
    pub fn run(self) -> Result<()> {
        match self.action {
            Action::Make(command) => command.run(),
            Action::Probe(command) => command.run(),
            Action::Merge(command) => command.run(),
            Action::Dump(command) => command.run(),
            Action::Check(command) => command.run(),
        }
    }
}

fn size_json(size: BookSize) -> Value {
    json!({ "positions": size.positions, "entries": size.entries })
}

/// What to tell a person about a book that has just been written.
fn written_fields(path: &OutputPath, size: BookSize) -> [(&'static str, String); 3] {
    let bytes = indicatif::HumanBytes(size.entries * Entry::SIZE as u64);
    [
        ("Positions", grouped(size.positions)),
        ("Moves", grouped(size.entries)),
        ("Book", format!("{} ({bytes})", path.display())),
    ]
}
