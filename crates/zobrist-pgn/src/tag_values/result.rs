//! How a game ended.

use std::{fmt, str::FromStr};

use zobrist::Color;

use super::ParseValueError;
use crate::{
    encoding::is_blank,
    lexer::{Token, longest_symbol},
};

/// How a game ended. It displays as PGN writes it, and parses from the usual variations of that.
///
/// ```
/// use zobrist_pgn::GameResult;
///
/// assert_eq!("½–½".parse(), Ok(GameResult::Draw));
/// assert_eq!(GameResult::Draw.to_string(), "1/2-1/2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `1/2-1/2`
    Draw,
    /// `0-1`
    BlackWins,
    /// `*`: still going on, abandoned or unknown.
    #[default]
    Unfinished,
}

impl GameResult {
    /// The side that won, if one did.
    pub const fn winner(self) -> Option<Color> {
        match self {
            GameResult::WhiteWins => Some(Color::White),
            GameResult::BlackWins => Some(Color::Black),
            GameResult::Draw | GameResult::Unfinished => None,
        }
    }

    /// The result as PGN writes it.
    pub const fn as_str(self) -> &'static str {
        ["1-0", "1/2-1/2", "0-1", "*"][self as usize]
    }

    /// The result that a tag gives, perhaps with a remark after it, as in `1-0 (time)`.
    pub(crate) fn from_tag(value: &str) -> Option<GameResult> {
        let with_remark = || {
            let remark = value.find(|c: char| c == '(' || c.is_alphabetic())?;
            value[..remark].parse().ok()
        };
        value.parse().ok().or_else(with_remark)
    }

    /// Whether a tag says something that PGN's four results cannot, as `+/-` and `0-1/2` do.
    pub(crate) fn is_irregular(value: &str) -> bool {
        !matches!(value.trim_matches(is_blank), "" | "?") && value.parse::<GameResult>().is_err()
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for GameResult {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<GameResult, ParseValueError> {
        let text = text.trim_matches(is_blank).as_bytes();
        match longest_symbol(text) {
            Some((Token::Result(result), length)) if length == text.len() => Ok(result),
            _ => Err(ParseValueError("1-0, 0-1, 1/2-1/2 or *")),
        }
    }
}
