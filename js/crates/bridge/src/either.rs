//! Positions and moves, of standard chess or of a variant, as they cross to JavaScript and back.

use zobrist::{Move, Position};
use zobrist_variants::{VariantMove, VariantPosition};

use crate::{Answer, Argument, host};

/// A position, which JavaScript keeps as a copy of its 32-bit words. It reads only the first two:
///
/// ```text
/// word   0                      1                       2 ...
///        1 if it is a variant   1 if it is of Chess960  the position
/// ```
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Either {
    Chess { is_chess960: u32, position: Position } = 0,
    Variant { is_chess960: u32, position: VariantPosition } = 1,
}

impl Either {
    pub(crate) fn bytes_in_use(&self) -> usize {
        size_of::<[u32; 2]>()
            + match self {
                Either::Chess { position, .. } => size_of_val(position),
                Either::Variant { position, .. } => size_of_val(position),
            }
    }
}

impl From<Position> for Either {
    #[inline]
    fn from(position: Position) -> Either {
        Either::Chess { is_chess960: position.is_chess960().into(), position }
    }
}

impl From<VariantPosition> for Either {
    #[inline]
    fn from(position: VariantPosition) -> Either {
        Either::Variant { is_chess960: position.is_chess960().into(), position }
    }
}

impl Argument for Either {
    #[inline]
    fn take() -> Either {
        host::take_position()
    }
}

impl Argument for Position {
    #[inline]
    fn take() -> Position {
        let Either::Chess { position, .. } = Either::take() else {
            panic!("expected standard chess")
        };
        position
    }
}

impl Argument for VariantPosition {
    #[inline]
    fn take() -> VariantPosition {
        let Either::Variant { position, .. } = Either::take() else { panic!("expected a variant") };
        position
    }
}

impl Answer for Either {
    #[inline]
    fn give(self) {
        host::give_position(&self);
    }
}

/// A move of either type, which crosses as its 16 bits.
pub trait MoveBits: Copy {
    fn bits(self) -> u16;

    /// JavaScript passes only bits that it was given for a position of the same type.
    fn from_given(bits: u32) -> Self;
}

macro_rules! move_bits {
    ($($type:ty),*) => {$(
        impl MoveBits for $type {
            #[inline]
            fn bits(self) -> u16 {
                self.to_bits()
            }

            #[inline]
            fn from_given(bits: u32) -> Self {
                Self::from_bits(bits as u16).expect("the bits are those of a move")
            }
        }
    )*};
}

move_bits!(Move, VariantMove);

/// The bits of some moves. They cross in one step, as an array of numbers.
pub struct Moves(pub Vec<u16>);

impl Moves {
    pub fn of(moves: &[impl MoveBits]) -> Moves {
        Moves(moves.iter().map(|mv| mv.bits()).collect())
    }
}

impl Argument for Moves {
    fn take() -> Moves {
        let mut moves = vec![0; host::take_length()];
        host::take_moves(&mut moves);
        Moves(moves)
    }
}

impl Answer for Moves {
    fn give(self) {
        host::give_moves(&self.0);
    }
}
