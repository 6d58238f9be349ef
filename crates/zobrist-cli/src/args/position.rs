//! `[MOVES]... [--fen FEN] [--chess960]`.

use std::env;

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
        let words = self.words();
        let (typed_fen, moves) = words.split_at(fen_length(&words));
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

    /// The arguments as typed. The first bare `--` ends the flags and is swallowed, but after a
    /// move it was meant as a null move.
    fn words(&self) -> Vec<String> {
        let mut words = self.moves.clone();
        let from_dashes = env::args_os().skip_while(|argument| argument != "--").count();
        if (1..=words.len()).contains(&from_dashes) {
            words.insert(words.len() + 1 - from_dashes, "--".into());
        }
        words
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
