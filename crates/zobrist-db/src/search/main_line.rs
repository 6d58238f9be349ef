//! A game of any rules, borrowed in the type that it was read as.
//!
//! Standard chess has smaller and faster types than the variants, so a hot loop matches these once for
//! each game.

use zobrist::{Game, Key};
use zobrist_pgn::{GameResult, Record, Tags};
use zobrist_variants::{VariantMove, VariantPosition};

use super::{MoveCode, StoredMove, Visit};

#[derive(Clone, Copy, Debug)]
pub(crate) enum MainLine<'a> {
    Standard(&'a Game),
    Any(&'a Game<VariantPosition>),
}

impl MainLine<'_> {
    #[inline]
    pub fn plies(self) -> usize {
        match self {
            MainLine::Standard(game) => game.moves().len(),
            MainLine::Any(game) => game.moves().len(),
        }
    }

    #[inline]
    pub fn position(self, ply: usize) -> VariantPosition {
        match self {
            MainLine::Standard(game) => game.positions()[ply].into(),
            MainLine::Any(game) => game.positions()[ply],
        }
    }

    #[inline]
    pub fn key(self, ply: usize) -> Key {
        match self {
            MainLine::Standard(game) => game.positions()[ply].key(),
            MainLine::Any(game) => game.positions()[ply].key(),
        }
    }

    /// The move that is played after so many plies.
    #[inline]
    pub fn move_at(self, ply: usize) -> Option<VariantMove> {
        match self {
            MainLine::Standard(game) => game.moves().get(ply).map(|&mv| mv.into()),
            MainLine::Any(game) => game.moves().get(ply).copied(),
        }
    }

    pub fn visit_at(self, ply: usize) -> Visit {
        let next_move = match self {
            MainLine::Standard(game) => game.moves().get(ply).map(|mv| mv.code()),
            MainLine::Any(game) => {
                game.moves().get(ply).map(|&mv| MoveCode::new(game.start().variant(), mv))
            }
        };
        Visit { ply, next_move }
    }

    pub fn to_game(self) -> Game<VariantPosition> {
        match self {
            MainLine::Standard(game) => game.convert(),
            MainLine::Any(game) => game.clone(),
        }
    }
}

/// A game that was read from PGN.
#[derive(Clone, Copy, Debug)]
pub(crate) enum PgnGame<'a> {
    Standard(&'a Record),
    /// Its variant is not standard chess.
    Other(&'a Record<VariantPosition>),
}

/// Evaluates one expression for whichever record a [`PgnGame`] has.
macro_rules! with_record {
    ($game:expr, $record:ident => $body:expr) => {
        match $game {
            $crate::search::main_line::PgnGame::Standard($record) => $body,
            $crate::search::main_line::PgnGame::Other($record) => $body,
        }
    };
}
pub(crate) use with_record;

impl<'a> PgnGame<'a> {
    #[inline]
    pub fn tags(self) -> &'a Tags {
        with_record!(self, record => record.tags())
    }

    #[inline]
    pub fn result(self) -> GameResult {
        with_record!(self, record => record.result())
    }

    #[inline]
    pub fn main_line(self) -> MainLine<'a> {
        match self {
            PgnGame::Standard(record) => MainLine::Standard(record.game()),
            PgnGame::Other(record) => MainLine::Any(record.game()),
        }
    }
}
