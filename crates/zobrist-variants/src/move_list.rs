//! Moves in sets, as the generator finds them, and in lists.

use arrayvec::ArrayVec;
use zobrist::{Bitboard, Role, Square};

use crate::{VariantMove, moves::Kind};

/// No square is the target of more than 8 moves along lines, 8 of knights and 5 drops. A knight
/// takes a square away for the 8 moves that it adds, which leaves 64 × 13, and at most 88 more
/// choices of promotion.
const CAPACITY: usize = 64 * 13 + 88;

/// Moves of one kind, one to each of some squares. Counting them is a population count.
#[derive(Clone, Copy)]
pub(crate) struct MoveSet {
    pub kind: Kind,
    pub origin: Origin,
    pub targets: Bitboard,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    Square(Square),
    /// Pawns that all add this to their squares' indexes.
    Step(i8),
    Pocket(Role),
}

impl MoveSet {
    #[inline(always)]
    pub fn from_square(kind: Kind, from: Square, targets: Bitboard) -> MoveSet {
        MoveSet { kind, origin: Origin::Square(from), targets }
    }

    #[inline(always)]
    pub fn by_step(kind: Kind, step: i8, targets: Bitboard) -> MoveSet {
        MoveSet { kind, origin: Origin::Step(step), targets }
    }

    /// The set's move to one of its targets.
    #[inline(always)]
    pub fn move_to(&self, to: Square) -> VariantMove {
        let from = match self.origin {
            Origin::Square(from) => from as u8,
            Origin::Step(step) => (to as i8 - step) as u8,
            Origin::Pocket(role) => role as u8,
        };
        VariantMove::new(self.kind, from, to)
    }

    #[inline(always)]
    pub fn append_to(self, list: &mut VariantMoveList) {
        for to in self.targets {
            list.push(self.move_to(to));
        }
    }

    /// Those of the moves that land on `allowed`.
    #[inline(always)]
    pub fn within(self, allowed: Bitboard) -> MoveSet {
        MoveSet { targets: self.targets & allowed, ..self }
    }
}

/// The moves of one position, held without allocation.
pub type VariantMoveList = ArrayVec<VariantMove, CAPACITY>;
