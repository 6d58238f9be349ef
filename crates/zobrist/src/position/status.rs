//! The ways a game ends that one position shows, without its history.

use super::Position;
use crate::{Bitboard, Color, Outcome, Role, Setup};

/// Seventy-five moves by each side, in plies.
const SEVENTY_FIVE_MOVES: u32 = 150;

impl Position {
    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checkers().any()
    }

    /// Whether the side to move is in check and has no legal move.
    #[inline]
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.has_legal_moves()
    }

    /// Whether the side to move is not in check and has no legal move.
    #[inline]
    pub fn is_stalemate(&self) -> bool {
        !self.is_check() && !self.has_legal_moves()
    }

    /// Whether the material rules out any mate: bare kings, a single knight, or bishops that all
    /// stand on one colour. Positions that are dead because the pawns are locked are not detected.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let (knights, bishops) = (self.board.knights, self.board.diagonal);
        if (self.board.pawns | self.board.orthogonal).any() {
            false
        } else if knights.any() {
            !(knights | bishops).more_than_one()
        } else {
            are_on_one_color(bishops)
        }
    }

    /// Whether `color` lacks the material to mate, even with the other side's help. It then cannot
    /// win on time. Only the material and the colours of the bishops' squares are considered.
    ///
    /// ```
    /// use zobrist::{Color, Position};
    ///
    /// let against_queen: Position = "3qk3/8/8/8/8/8/8/1N2K3 w".parse()?;
    /// assert!(against_queen.has_insufficient_material(Color::White));
    /// // A rook can take away its own king's last flight square.
    /// let against_rook: Position = "3rk3/8/8/8/8/8/8/1N2K3 w".parse()?;
    /// assert!(!against_rook.has_insufficient_material(Color::White));
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        self.to_setup().has_insufficient_material(color)
    }

    /// How the game has ended, if this position shows it. [`Game::outcome`](crate::Game::outcome)
    /// also sees repetition.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.is_checkmate() {
            Some(Outcome::Checkmate { winner: !self.turn() })
        } else if self.is_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if self.is_stalemate() {
            Some(Outcome::Stalemate)
        } else {
            (self.halfmove_clock() >= SEVENTY_FIVE_MOVES).then_some(Outcome::SeventyFiveMoves)
        }
    }
}

impl Setup {
    /// As [`Position::has_insufficient_material`].
    pub fn has_insufficient_material(&self, color: Color) -> bool {
        let [pawns, knights, bishops, rooks, queens, kings] = Role::ALL.map(|r| self.by_role(r));
        let (own, other) = (self.by_color(color) & !kings, self.by_color(!color) & !kings);
        if (own & (pawns | rooks | queens)).any() {
            false
        } else if (own & knights).any() {
            // A lone knight needs an enemy piece to hem the king in, and a queen would take it.
            !own.more_than_one() && (other & !queens).is_empty()
        } else {
            // Bishops of one colour need an enemy piece on the other that cannot block their check.
            own.is_empty() || ((pawns | knights).is_empty() && are_on_one_color(bishops))
        }
    }
}

#[inline]
fn are_on_one_color(squares: Bitboard) -> bool {
    (squares & Bitboard::DARK_SQUARES).is_empty() || (squares & Bitboard::LIGHT_SQUARES).is_empty()
}
