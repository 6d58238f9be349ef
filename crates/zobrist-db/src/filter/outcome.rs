//! A result from one player's side.

use std::str::FromStr;

use zobrist::Color;
use zobrist_pgn::{GameResult, ParseValueError};

/// How a game ended for one of its players. It parses from `win`, `draw` or `loss`, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlayerOutcome {
    /// The player won.
    Win,
    /// The game was drawn.
    Draw,
    /// The player lost.
    Loss,
}

impl PlayerOutcome {
    /// The outcome for whoever had this colour, unless the game is unfinished.
    #[inline]
    pub fn of(color: Color, result: GameResult) -> Option<PlayerOutcome> {
        match result.winner() {
            Some(winner) if winner == color => Some(PlayerOutcome::Win),
            Some(_) => Some(PlayerOutcome::Loss),
            None => (result == GameResult::Draw).then_some(PlayerOutcome::Draw),
        }
    }
}

impl FromStr for PlayerOutcome {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<PlayerOutcome, ParseValueError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "win" => Ok(PlayerOutcome::Win),
            "draw" => Ok(PlayerOutcome::Draw),
            "loss" => Ok(PlayerOutcome::Loss),
            _ => Err(ParseValueError("win, draw or loss")),
        }
    }
}
