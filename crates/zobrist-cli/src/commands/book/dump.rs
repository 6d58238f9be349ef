//! `zobrist book dump`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde::Serialize;
use zobrist_book::Book;
use zobrist_pgn::Line;

use crate::{args::PositionArgs, json, output, output_file::OutputPath};

/// Write a book's lines as one PGN game with variations
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist book dump book.bin e4 c5 --max-ply 12 -o sicilian.pgn")]
pub struct Dump {
    /// A Polyglot book
    book: PathBuf,

    #[command(flatten)]
    position: PositionArgs,

    /// Follow each line for at most so many half-moves from the position
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_ply: usize,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<OutputPath>,

    /// Print one JSON object, with the PGN as a string
    #[arg(long, conflicts_with = "output")]
    json: bool,
}

#[derive(Serialize)]
struct DumpJson {
    pgn: String,
}

impl Dump {
    pub fn run(self) -> Result<()> {
        let book = Book::open(&self.book)?;
        let game = self.position.game()?;
        let mut tree = book.to_tree(game.position(), self.max_ply)?;
        if tree.main_line.nodes.is_empty() {
            output::print_warning("the book has no lines from this position");
        }
        tree.start = *game.start();
        tree.main_line.nodes.splice(..0, Line::from_moves(game.moves()).nodes);
        tree.tags.set("Event", "Opening book");
        let pgn = tree.to_pgn()?;

        match &self.output {
            Some(path) => path.save(pgn.as_bytes()),
            None if self.json => json::print(&DumpJson { pgn }),
            None => Ok(io::stdout().write_all(pgn.as_bytes())?),
        }
    }
}
