//! What a board keeps for each moment: as little as will do, since every move copies it.

use zobrist::{Bitboard, Move, Position, Role, Square};
use zobrist_variants::{Variant, VariantPosition::Standard};

use super::State;
use crate::moves::{MoveObject, PyMove};

#[derive(Clone)]
pub enum Frame {
    /// A legal position of standard chess, and the square that a pawn has just passed, if it cannot be taken there.
    Plain(Position, Option<Square>),
    Any(Box<State>),
}

impl From<State> for Frame {
    fn from(state: State) -> Frame {
        match state.position {
            Some(Standard(position))
                if let frame = Frame::Plain(position, state.setup.en_passant())
                    && let plain = frame.to_state()
                    && (&plain.setup, plain.extras) == (&state.setup, state.extras) =>
            {
                frame
            }
            _ => Frame::Any(state.into()),
        }
    }
}

impl Frame {
    pub fn to_state(&self) -> State {
        match self {
            Frame::Plain(position, passed) => State {
                setup: position.to_setup().with_en_passant(*passed),
                position: Some(Standard(*position)),
                ..State::empty(Variant::Standard)
            },
            Frame::Any(state) => State::clone(state),
        }
    }

    /// The next frame, if this one is plain and the move is legal and is spelled as the legal moves are.
    #[inline(always)]
    pub fn after_plain(&self, object: &MoveObject) -> Option<Frame> {
        let (Frame::Plain(position, _), mv) = (self, object.get()) else { return None };
        let found = object.listed_for(position).or_else(|| {
            let is_as_listed =
                |found: &Move| !found.is_castling() || PyMove::played_in(position, *found) == mv;
            mv.find_in(position).filter(|found| mv.drop.is_none() && is_as_listed(found))
        })?;
        let (from, to) = (mv.from.index(), mv.to.index());
        let passed = (found.role() == Role::Pawn && from.abs_diff(to) == 16)
            .then(|| Square::ALL[from.midpoint(to)]);
        Some(Frame::Plain(position.play_unchecked(found), passed))
    }

    /// The pawns and the number of pieces, which outside crazyhouse never come back once they have changed.
    #[inline(always)]
    pub fn progress(&self) -> (Bitboard, u32) {
        match self {
            Frame::Plain(position, _) => {
                (position.by_role(Role::Pawn), position.occupied().count())
            }
            Frame::Any(state) => (state.setup.by_role(Role::Pawn), state.setup.occupied().count()),
        }
    }

    #[inline(always)]
    pub fn repeats(&self, other: &Frame) -> bool {
        match (self, other) {
            (Frame::Plain(position, _), Frame::Plain(other, _)) => {
                position.key() == other.key() && position.repeats(other)
            }
            (Frame::Any(state), Frame::Any(other)) => state.repeats(other),
            _ => self.to_state().repeats(&other.to_state()),
        }
    }
}
