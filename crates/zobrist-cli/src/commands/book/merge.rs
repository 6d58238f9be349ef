//! `zobrist book merge`

use std::path::PathBuf;

use anyhow::Result;
use zobrist_book::{Book, Overlap, merge};

use crate::{
    figures::Figures,
    output_file::{self, OutputPath},
};

/// Join books into one, adding the weights of the moves that they share
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist book merge white.bin black.bin -o both.bin\n  \
    zobrist book merge mine.bin masters.bin -o wide.bin --first-wins")]
pub struct Merge {
    /// The books to join
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,

    /// The book to write
    #[arg(short, long, value_name = "BOOK")]
    output: OutputPath,

    /// Take each position's moves only from the first book that has it
    #[arg(long)]
    first_wins: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Merge {
    pub fn run(self) -> Result<()> {
        let books = self.books.iter().map(Book::open).collect::<Result<Vec<_>, _>>()?;
        let mut file = self.output.create()?;
        let overlap = if self.first_wins { Overlap::FirstWins } else { Overlap::Add };
        let size = merge(&books, overlap, &mut file)?;
        output_file::finish(file)?;

        Figures::default().with_written_book(&self.output, size).print(self.json)
    }
}
