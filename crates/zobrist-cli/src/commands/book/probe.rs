//! `zobrist book probe`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde::Serialize;
use zobrist::{Game, Position};
use zobrist_book::{Book, BookMove};

use crate::{
    args::PositionArgs,
    json::{self, Played},
    output::{self, BOLD, grouped},
    table::{Left, Right, write_table},
};

/// Show a book's moves for a position, with their shares
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist book probe book.bin \"1. e4 c5 2. Nf3\"")]
pub struct Probe {
    /// A Polyglot book
    book: PathBuf,

    #[command(flatten)]
    position: PositionArgs,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ProbeJson {
    fen: String,
    polyglot: String,
    moves: Vec<ProbeMoveJson>,
}

#[derive(Serialize)]
struct ProbeMoveJson {
    #[serde(flatten)]
    played: Played,
    weight: u16,
    share: f64,
    learn: u32,
}

impl Probe {
    pub fn run(self) -> Result<()> {
        let book = Book::open(&self.book)?;
        let game = self.position.game()?;
        let moves = book.moves(game.position())?;
        if self.json {
            return json::print(&to_json(game.position(), &moves));
        }
        Ok(write_report(&mut output::stdout(), &game, &moves)?)
    }
}

/// Each move with its chance of being played, from 0 to 1.
fn with_shares(moves: &[BookMove]) -> impl Iterator<Item = (&BookMove, f64)> {
    let total: f64 = moves.iter().map(|found| f64::from(found.weight)).sum();
    moves.iter().map(move |found| (found, f64::from(found.weight) / total.max(1.0)))
}

fn to_json(position: &Position, moves: &[BookMove]) -> ProbeJson {
    let moves = with_shares(moves).map(|(found, share)| ProbeMoveJson {
        played: Played::new(&(*position).into(), found.mv.into()),
        weight: found.weight,
        share,
        learn: found.learn,
    });
    ProbeJson {
        fen: position.to_string(),
        polyglot: position.polyglot_key().to_string(),
        moves: moves.collect(),
    }
}

fn write_report(out: &mut impl Write, game: &Game, moves: &[BookMove]) -> io::Result<()> {
    const BAR_WIDTH: f64 = 30.0;
    let position = game.position();
    output::write_board(out, &game.convert())?;
    let key = format!("{BOLD}{}{BOLD:#}", position.polyglot_key());
    output::write_fields(out, &[("FEN", position.to_string()), ("Polyglot key", key)])?;
    if moves.is_empty() {
        return writeln!(out, "\nThe book has no move for this position.");
    }

    writeln!(out)?;
    let rows = with_shares(moves).map(|(found, share)| {
        [
            position.san(found.mv).to_string(),
            grouped(found.weight.into()),
            format!("{:.1}%", 100.0 * share),
            "█".repeat((BAR_WIDTH * share).round() as usize),
        ]
    });
    write_table(out, [Left("Move"), Right("Weight"), Right("Share"), Left("")], rows)
}
