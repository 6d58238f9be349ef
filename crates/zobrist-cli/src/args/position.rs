//! `[MOVES]... [--fen FEN] [--chess960]`.

use anyhow::{Context, Result, ensure};
use zobrist::{FenParser, Game, Position};
use zobrist_pgn::parse_line;

#[derive(clap::Args)]
pub struct PositionArgs {
    /// Moves as you would type them, in one argument or many. A FEN may come first
    #[arg(value_name = "MOVES")]
    pub moves: Vec<String>,

    /// Start from this position
    #[arg(long)]
    fen: Option<String>,

    /// Read the position as one of Chess960
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    /// The position with the moves that led to it.
    pub fn game(&self) -> Result<Game> {
        let (typed_fen, moves) = self.moves.split_at(fen_length(&self.moves));
        ensure!(typed_fen.is_empty() || self.fen.is_none(), "two FENs are given; drop one");
        let start = match self.fen.clone().or((!typed_fen.is_empty()).then(|| typed_fen.join(" ")))
        {
            Some(fen) => self.parser().parse(&fen).context("bad FEN")?,
            None => Position::START.to_setup().with_chess960(self.chess960).validate()?,
        };
        Ok(parse_line(start, &moves.join(" "))?)
    }

    pub fn position(&self) -> Result<Position> {
        Ok(*self.game()?.position())
    }

    /// The parser that `--chess960` asks for.
    pub fn parser(&self) -> FenParser {
        FenParser::new().chess960(self.chess960)
    }
}

/// How many leading arguments are a FEN: one if it was quoted, and up to six if not.
fn fen_length(arguments: &[String]) -> usize {
    let Some((first, rest)) = arguments.split_first() else { return 0 };
    let mut words = first.split_whitespace();
    if words.next().is_none_or(|word| word.matches('/').count() < 3) {
        return 0;
    }
    if words.next().is_some() || first.contains('_') {
        return 1;
    }
    let is_field = |&(index, field): &(usize, &String)| match index {
        0 => true,
        1 => field.chars().all(|c| "KQkq-ABCDEFGHabcdefgh".contains(c)),
        2 => field == "-" || field.parse::<zobrist::Square>().is_ok(),
        _ => field.chars().all(|c| c.is_ascii_digit()),
    };
    1 + rest.iter().take(5).enumerate().take_while(is_field).count()
}
