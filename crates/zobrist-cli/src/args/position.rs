//! `[MOVES]... [--fen FEN] [--chess960]`.

use std::ffi::OsString;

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

/// The arguments with each null move `--` spelled `Z0`, since clap would take it for the end of the
/// flags. It is that only where it comes before all the moves, and some follow.
pub fn with_null_moves(program: &clap::Command, mut arguments: Vec<OsString>) -> Vec<OsString> {
    for index in 1..arguments.len() {
        let Some(rest) = arguments[index].to_str().and_then(|text| text.strip_prefix("--")) else {
            continue;
        };
        let next = arguments.get(index + 1).map(|next| next.as_encoded_bytes());
        let guards_moves = rest.is_empty() && next.is_some_and(|next| !next.starts_with(b"--"));
        if rest.chars().next().is_none_or(char::is_whitespace)
            && moves_given(program, &arguments[..index]).is_some_and(|given| given || !guards_moves)
        {
            arguments[index] = format!("Z0{rest}").into();
        }
    }
    arguments
}

/// Whether the arguments so far hold a move, or `None` if their command takes no moves.
fn moves_given(program: &clap::Command, arguments: &[OsString]) -> Option<bool> {
    let matches = program.clone().ignore_errors(true).try_get_matches_from(arguments).ok()?;
    let (mut command, mut matches) = (program, &matches);
    while let Some((name, inner)) = matches.subcommand() {
        (command, matches) = (command.find_subcommand(name)?, inner);
    }
    command
        .get_positionals()
        .any(|arg| arg.get_id() == "moves")
        .then(|| matches.contains_id("moves"))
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
