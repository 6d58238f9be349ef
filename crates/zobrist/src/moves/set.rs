//! What the generator hands to a sink.

use core::iter::FusedIterator;

use super::Kind;
use crate::{Bitboard, Move, Role, Square};

/// Legal moves that differ only in their target: those of one piece, or of all the pawns that take
/// the same step. Counting them is one instruction, and iterating yields each [`Move`].
///
/// ```
/// use zobrist::{Position, Role, Selection};
///
/// let mut knight_moves = 0;
/// Position::START.generate(Selection::All, |moves| {
///     if moves.role() == Role::Knight {
///         knight_moves += moves.len();
///     }
/// });
/// assert_eq!(knight_moves, 4);
/// ```
#[derive(Clone, Debug)]
pub struct MoveSet {
    kind: Kind,
    origin: Origin,
    targets: Bitboard,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Square(Square),
    /// Each move starts this far, by index, before its target.
    Behind(i8),
}

impl MoveSet {
    #[inline(always)]
    pub(crate) fn from_square(kind: Kind, from: Square, targets: Bitboard) -> MoveSet {
        MoveSet { kind, origin: Origin::Square(from), targets }
    }

    #[inline(always)]
    pub(crate) fn by_step(kind: Kind, step: i8, targets: Bitboard) -> MoveSet {
        MoveSet { kind, origin: Origin::Behind(step), targets }
    }

    /// The role of the piece or pieces that move.
    #[inline(always)]
    pub fn role(&self) -> Role {
        self.move_to(Square::A1).role()
    }

    /// The [`Move::to`] square of each move.
    #[inline(always)]
    pub fn targets(&self) -> Bitboard {
        self.targets
    }

    /// The moves that go to one of `squares`.
    #[inline(always)]
    #[must_use]
    pub fn restricted_to(self, squares: Bitboard) -> MoveSet {
        MoveSet { targets: self.targets & squares, ..self }
    }

    /// The targets of the moves that neither start nor end on one of `squares`, and are not
    /// castling, en passant or promotions.
    #[inline(always)]
    pub(crate) fn normal_targets_avoiding(&self, squares: Bitboard) -> Bitboard {
        let starting_there = match self.origin {
            Origin::Square(from) => Bitboard::FULL.only_if(squares.contains(from)),
            Origin::Behind(step) => Bitboard(squares.0.rotate_left(step as u32)),
        };
        (self.targets & !(squares | starting_there)).only_if(self.kind == Kind::normal(self.role()))
    }

    /// Whether the moves are castling or en passant.
    #[inline(always)]
    pub(crate) fn changes_a_third_square(&self) -> bool {
        matches!(self.kind, Kind::CASTLING | Kind::EN_PASSANT)
    }

    /// Where the pawns land, if they advance two squares.
    #[inline(always)]
    pub(crate) fn double_push_targets(&self) -> Bitboard {
        self.targets.only_if(matches!(self.origin, Origin::Behind(16 | -16)))
    }

    /// The piece and its square, if the moves are normal ones and no pawn's.
    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    pub(crate) fn piece(&self) -> Option<(Role, Square)> {
        match self.origin {
            Origin::Square(from) if !self.changes_a_third_square() => Some((self.role(), from)),
            _ => None,
        }
    }

    /// Only a queen can have more than 15 moves in one set.
    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    pub(crate) fn is_of_a_queen(&self) -> bool {
        self.kind == Kind::normal(Role::Queen)
    }

    #[inline(always)]
    fn move_to(&self, to: Square) -> Move {
        let from = match self.origin {
            Origin::Square(from) => from,
            Origin::Behind(step) => to.step(-step),
        };
        Move::new(self.kind, from, to)
    }

    /// `(base, stride)` such that each move's bits are `base + stride * target`, wrapping.
    #[inline(always)]
    #[cfg(target_arch = "x86_64")]
    pub(crate) fn linear_encoding(&self) -> (u16, u16) {
        use super::{FROM_SHIFT, KIND_SHIFT};
        let kind = u16::from(self.kind.0) << KIND_SHIFT;
        match self.origin {
            Origin::Square(from) => (kind | (from as u16) << FROM_SHIFT, 1),
            // The origin is `target - step`, so the target counts once in each of the two fields.
            Origin::Behind(step) => {
                (kind.wrapping_add_signed(-i16::from(step) << FROM_SHIFT), (1 << FROM_SHIFT) + 1)
            }
        }
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let to = self.targets.first()?;
        self.targets.0 &= self.targets.0 - 1;
        Some(self.move_to(to))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len(), Some(self.len()))
    }
}

impl ExactSizeIterator for MoveSet {
    #[inline(always)]
    fn len(&self) -> usize {
        self.targets.count() as usize
    }
}

impl FusedIterator for MoveSet {}
