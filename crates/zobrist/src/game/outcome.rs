//! The ways a game ends, and the draws that can be claimed.

use core::fmt;

use crate::Color;

/// How the rules end a game without anyone asking. Where several apply, the first listed counts.
///
/// ```
/// use zobrist::{Color, Outcome, Position};
///
/// let mate: Position = "R5k1/8/6K1/8/8/8/8/8 b - - 150 200".parse()?;
/// assert_eq!(mate.outcome(), Some(Outcome::Checkmate { winner: Color::White }));
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The side to move is in check and has no legal move.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// Neither side has the material to mate.
    InsufficientMaterial,
    /// The side to move is not in check and has no legal move.
    Stalemate,
    /// Each side has made 75 moves without a capture or a pawn move.
    SeventyFiveMoves,
    /// The position has occurred five times.
    FivefoldRepetition,
}

impl Outcome {
    /// A stable name for programs to read: `checkmate`, `insufficient_material`, `stalemate`,
    /// `seventyfive_moves` or `fivefold_repetition`. [`Display`](fmt::Display) is for people.
    pub const fn name(self) -> &'static str {
        match self {
            Outcome::Checkmate { .. } => "checkmate",
            Outcome::InsufficientMaterial => "insufficient_material",
            Outcome::Stalemate => "stalemate",
            Outcome::SeventyFiveMoves => "seventyfive_moves",
            Outcome::FivefoldRepetition => "fivefold_repetition",
        }
    }

    /// The winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Outcome::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Checkmate { winner } => write!(f, "checkmate, {winner} wins"),
            Outcome::InsufficientMaterial => f.write_str("draw by insufficient material"),
            Outcome::Stalemate => f.write_str("draw by stalemate"),
            Outcome::SeventyFiveMoves => f.write_str("draw by the 75-move rule"),
            Outcome::FivefoldRepetition => f.write_str("draw by fivefold repetition"),
        }
    }
}

/// A ground on which the player to move may claim a draw.
///
/// ```
/// use zobrist::{DrawClaim, Game};
///
/// let game = Game::from_position("4k3/8/8/8/8/8/8/R3K3 w - - 100 80".parse()?);
/// assert_eq!(game.draw_claim(), Some(DrawClaim::FiftyMoves));
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrawClaim {
    /// The position has occurred three times.
    ThreefoldRepetition,
    /// Each side has made 50 moves without a capture or a pawn move.
    FiftyMoves,
}

impl DrawClaim {
    /// A stable name for programs to read: `threefold_repetition` or `fifty_moves`.
    pub const fn name(self) -> &'static str {
        match self {
            DrawClaim::ThreefoldRepetition => "threefold_repetition",
            DrawClaim::FiftyMoves => "fifty_moves",
        }
    }
}

impl fmt::Display for DrawClaim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            DrawClaim::ThreefoldRepetition => "threefold repetition",
            DrawClaim::FiftyMoves => "the fifty-move rule",
        })
    }
}
