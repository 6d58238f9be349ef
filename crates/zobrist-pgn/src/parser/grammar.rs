//! The few things that reading and writing do differently for standard chess and for a variant.

use zobrist::{Move, Outcome, Position};
use zobrist_variants::{VariantMove, VariantOutcome, VariantPosition};

use super::{Checks, Entry, Parser, queue, variants};
use crate::{AnyPosition, GameError, Record, error::Place};

/// A game, with its record if the entry is good, or `None` for one of a variant that is not asked for.
pub(crate) type Met<'a, P> = Option<(Entry, &'a Record<P>)>;

pub(crate) trait Grammar: Sized {
    /// Shows `visit` each game of `text`. `self` is the usual start. Returns whether any text outside
    /// the games was neither blank nor a comment.
    fn for_each_game(&self, text: &[u8], checks: Checks, visit: impl FnMut(Met<'_, Self>)) -> bool
    where
        Self: AnyPosition;

    fn null_move() -> <Self as AnyPosition>::Move
    where
        Self: AnyPosition;

    /// The position after a move that [`AnyPosition::parse_move`] gave.
    fn after(&self, mv: <Self as AnyPosition>::Move) -> Self
    where
        Self: AnyPosition;

    /// Whether the side to move is checkmated.
    fn is_mated(&self) -> bool;

    /// The `FEN` tag of a game that starts here.
    fn fen_tag(&self) -> String;

    fn to_place(&self) -> Place;

    /// Reads text that must be one game from this position, and nothing else.
    fn read_typed(self, text: &str) -> Result<Record<Self>, GameError>
    where
        Self: AnyPosition;
}

impl Grammar for Position {
    fn for_each_game(
        &self,
        text: &[u8],
        checks: Checks,
        mut visit: impl FnMut(Met<'_, Self>),
    ) -> bool {
        queue::for_each_game(text, checks, |entry, record| visit(Some((entry, record))))
    }

    fn null_move() -> Move {
        Move::NULL
    }

    fn after(&self, mv: Move) -> Position {
        self.play_unchecked(mv)
    }

    fn is_mated(&self) -> bool {
        self.is_checkmate()
    }

    fn fen_tag(&self) -> String {
        self.to_string()
    }

    fn to_place(&self) -> Place {
        Place::Chess(*self)
    }

    fn read_typed(self, text: &str) -> Result<Record, GameError> {
        Parser::read_typed(text, self, Checks::MainLine)
    }
}

impl Grammar for VariantPosition {
    fn for_each_game(
        &self,
        text: &[u8],
        checks: Checks,
        mut visit: impl FnMut(Met<'_, Self>),
    ) -> bool {
        variants::for_each_game(self.variant(), text, checks, &mut visit)
    }

    fn null_move() -> VariantMove {
        VariantMove::NULL
    }

    fn after(&self, mv: VariantMove) -> VariantPosition {
        self.play_unchecked(mv)
    }

    fn is_mated(&self) -> bool {
        self.is_check()
            && matches!(self.outcome(), Some(VariantOutcome::Standard(Outcome::Checkmate { .. })))
    }

    /// The `Variant` tag is taken, so only the castling rights can tell every program of Chess960.
    fn fen_tag(&self) -> String {
        if self.is_chess960() { self.shredder_fen() } else { self.fen() }
    }

    fn to_place(&self) -> Place {
        Place::Variant(*self)
    }

    fn read_typed(self, text: &str) -> Result<Record<Self>, GameError> {
        variants::read_typed(text, self)
    }
}
