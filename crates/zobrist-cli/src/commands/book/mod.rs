//! `zobrist book`

mod check;
mod dump;
mod make;
mod merge;
mod probe;

use anyhow::Result;
use zobrist_book::{BookSize, Entry};

use crate::{figures::Figures, output_file::OutputPath};

/// Make, merge and inspect Polyglot opening books
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist book make games.pgn -o book.bin\n  \
    zobrist book probe book.bin e4 c5")]
pub struct BookCommand {
    #[command(subcommand)]
    action: BookAction,
}

subcommands! { BookAction:
    Make(make::Make),
    Probe(probe::Probe),
    Merge(merge::Merge),
    Dump(dump::Dump),
    Check(check::Check),
}

impl BookCommand {
    pub fn run(self) -> Result<()> {
        self.action.run()
    }
}

impl Figures {
    fn with_size(self, size: BookSize) -> Figures {
        self.count("positions", "Positions", size.positions).count("entries", "Moves", size.entries)
    }

    fn with_written_book(self, path: &OutputPath, size: BookSize) -> Figures {
        let bytes = indicatif::HumanBytes(size.entries * Entry::SIZE as u64);
        self.with_size(size).row("Book", format!("{} ({bytes})", path.display()))
    }
}
