//! A move of standard chess or of a variant, as an index stores it.

use std::num::NonZeroU16;

use zobrist::Move;
use zobrist_variants::{Variant, VariantMove};

/// Only the game's variant tells which move it stands for. It is never 0, which stands for no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct MoveCode(NonZeroU16);

impl MoveCode {
    #[inline(always)]
    pub fn from_bits(bits: u16) -> Option<MoveCode> {
        NonZeroU16::new(bits).map(MoveCode)
    }

    #[inline]
    pub fn new(variant: Variant, mv: VariantMove) -> MoveCode {
        match mv.to_standard() {
            Some(standard) if variant == Variant::Standard => standard.code(),
            _ => mv.code(),
        }
    }

    #[inline]
    pub fn to_move(self, variant: Variant) -> Option<VariantMove> {
        match variant {
            Variant::Standard => Move::from_code(self).map(Into::into),
            _ => VariantMove::from_code(self),
        }
    }

    #[inline(always)]
    pub fn to_bits(self) -> u16 {
        self.0.get()
    }
}

/// The encoding of a type of move. That of [`VariantMove`] is not for a game of standard chess.
pub(crate) trait StoredMove: Copy + From<Move> {
    fn code(self) -> MoveCode;

    fn from_code(code: MoveCode) -> Option<Self>;
}

impl StoredMove for Move {
    #[inline(always)]
    fn code(self) -> MoveCode {
        MoveCode(NonZeroU16::new(self.to_bits()).unwrap_or(NonZeroU16::MAX))
    }

    #[inline(always)]
    fn from_code(code: MoveCode) -> Option<Move> {
        Move::from_bits(code.to_bits())
    }
}

/// The bits of the null move are 0, so the code is one more than the bits.
impl StoredMove for VariantMove {
    #[inline]
    fn code(self) -> MoveCode {
        MoveCode(NonZeroU16::MIN.saturating_add(self.to_bits()))
    }

    #[inline]
    fn from_code(code: MoveCode) -> Option<VariantMove> {
        VariantMove::from_bits(code.to_bits() - 1)
    }
}
