//! `[MOVES]... [--fen FEN] [--chess960]`.

use std::{env, path::Path};

use anyhow::{Context, Result, anyhow, ensure};
use clap::CommandFactory;
use zobrist::{FenParser, Game, Position};
use zobrist_pgn::parse_line;

use crate::output::{escaped, print_warning};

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
    pub fn is_given(&self) -> bool {
        !self.moves.is_empty() || self.fen.is_some()
    }

    /// The position with the moves that led to it.
    pub fn game(&self) -> Result<Game> {
        // Files are looked for only after a failure, so that one named `e4` does no harm.
        self.read().map_err(|error| {
            let hint = if command_takes_db() { "; give games with --db PATH" } else { "" };
            let is_bad_word = |word: &&String| parse_line(Position::START, word).is_err();
            let mut words = self.moves.iter().chain(&self.fen).filter(is_bad_word);
            match words.find(|word| looks_like_path(word)) {
                Some(path) => anyhow!("\"{}\" names a file, not a position{hint}", escaped(path)),
                None => error,
            }
        })
    }

    fn read(&self) -> Result<Game> {
        let (typed_fen, moves) = self.moves.split_at(FenParser::count_fen_words(&self.moves));
        ensure!(typed_fen.is_empty() || self.fen.is_none(), "two FENs are given; drop one");
        let start = match self.fen.clone().or((!typed_fen.is_empty()).then(|| typed_fen.join(" ")))
        {
            Some(fen) => {
                let start = self.parser().parse(&fen).context("bad FEN")?;
                chess960_hint(&fen, &start).into_iter().for_each(print_warning);
                start
            }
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

/// What to tell a user whose FEN gave `position`, if it lost rights that Chess960 would keep.
pub fn chess960_hint(fen: &str, position: &Position) -> Option<&'static str> {
    // Only a position that lacks a right can have lost one, which spares most a second reading.
    let may_have_lost = !position.is_chess960() && position.castling_rooks().count() < 4;
    (may_have_lost && FenParser::needs_chess960(fen))
        .then_some("castling rights that fit only Chess960 were dropped; --chess960 keeps them")
}

fn command_takes_db() -> bool {
    let program = crate::Cli::command();
    let command = env::args_os().nth(1).and_then(|name| program.find_subcommand(name));
    command.is_some_and(|command| command.get_arguments().any(|arg| arg.get_id() == "db"))
}

fn looks_like_path(word: &str) -> bool {
    let name = word.to_ascii_lowercase();
    let endings = [".pgn", ".epd", ".zip", ".gz", ".zst", ".bz2"];
    Path::new(word).exists() || endings.iter().any(|ending| name.ends_with(ending))
}
