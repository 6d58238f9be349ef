//! Positions and moves, of standard chess or of a variant, as they cross to JavaScript and back.

use zobrist::Position;
use zobrist_variants::VariantPosition;

use crate::{Answer, Argument, host};

/// A position, which JavaScript keeps as a copy of its 32-bit words. It reads only the first two:
///
/// ```text
/// word   0                      1                       2 ...
///        1 if it is a variant   1 if it is of Chess960  the position
/// ```
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Words {
    Chess { is_chess960: u32, position: Position } = 0,
    Variant { is_chess960: u32, position: VariantPosition } = 1,
}

impl Words {
    pub(crate) fn bytes_in_use(&self) -> usize {
        size_of::<[u32; 2]>()
            + match self {
                Words::Chess { position, .. } => size_of_val(position),
                Words::Variant { position, .. } => size_of_val(position),
            }
    }
}

impl Argument for Position {
    #[inline]
    fn take() -> Position {
        let Words::Chess { position, .. } = host::take_position() else {
            panic!("expected standard chess")
        };
        position
    }
}

impl Argument for VariantPosition {
    #[inline]
    fn take() -> VariantPosition {
        match host::take_position() {
            Words::Chess { position, .. } => position.into(),
            Words::Variant { position, .. } => position,
        }
    }
}

impl From<Position> for Words {
    #[inline]
    fn from(position: Position) -> Words {
        Words::Chess { is_chess960: position.is_chess960().into(), position }
    }
}

impl From<VariantPosition> for Words {
    #[inline]
    fn from(position: VariantPosition) -> Words {
        match position {
            VariantPosition::Standard(position) => position.into(),
            position => Words::Variant { is_chess960: position.is_chess960().into(), position },
        }
    }
}

impl Answer for Position {
    #[inline]
    fn give(self) {
        host::give_position(&self.into());
    }
}

impl Answer for VariantPosition {
    #[inline]
    fn give(self) {
        host::give_position(&self.into());
    }
}

/// The bits of some moves. They cross in one step, as an array of numbers.
pub struct Moves(pub Vec<u16>);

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
