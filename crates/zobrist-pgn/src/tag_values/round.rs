//! The round of a tournament, as numbers.

use super::pieces::{Piece, pieces};

/// The first two numbers of a `Round` tag: the round, and the game or board within it.
///
/// ```
/// use zobrist_pgn::Round;
///
/// assert_eq!(Round::from_tag("3.12"), Some(Round::new(3, 12)));
/// assert!(Round::from_tag("9") < Round::from_tag("10"));
/// assert_eq!(Round::from_tag("?"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Round {
    number: u16,
    game: u16,
}

impl Round {
    /// A game of a round.
    pub fn new(number: u16, game: u16) -> Round {
        Round { number, game }
    }

    /// The round in a value such as `7`, `7.2` or `Round 7 (2)`. A number past 65,535 counts as that.
    pub fn from_tag(value: &str) -> Option<Round> {
        let mut numbers = pieces(value).filter_map(|piece| match piece {
            Piece::Digits(digits) => Some(digits.parse().unwrap_or(u16::MAX)),
            _ => None,
        });
        Some(Round { number: numbers.next()?, game: numbers.next().unwrap_or(0) })
    }

    /// The first number.
    pub fn number(self) -> u16 {
        self.number
    }

    /// The second number, or 0.
    pub fn game(self) -> u16 {
        self.game
    }
}
