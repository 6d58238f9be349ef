//! A game of any rules, borrowed in the type that it was read as.
//!
//! Standard chess has smaller and faster types than the variants, so a hot loop matches these once for
//! each game.

use crate::{GameFilter, MissingTags, filter::TagRow};
use zobrist::{Color, Game, Key, Position};
use zobrist_pgn::{GameResult, Record, Tags};
use zobrist_variants::{VariantMove, VariantPosition};

use super::{MoveCode, StoredMove, Visit};

#[derive(Clone, Copy, Debug)]
pub(crate) enum MainLine<'a> {
    Standard(&'a Game),
    Any(&'a Game<VariantPosition>),
}

impl<'a> MainLine<'a> {
    /// There are none in a game of a variant.
    #[inline]
    pub fn standard_positions(self) -> &'a [Position] {
        if let MainLine::Standard(game) = self { game.positions() } else { &[] }
    }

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

impl GameFilter {
    /// As [`GameFilter::side_in_row`], for a game whose moves have been played.
    #[inline]
    pub(crate) fn side_in(
        &self,
        tags: &Tags,
        result: GameResult,
        line: MainLine<'_>,
        missing: &mut MissingTags,
    ) -> Option<Color> {
        let positions = line.standard_positions();
        self.side_in_row(
            &TagRow { tags, result, tests: self.text_tests(), plies: line.plies(), positions },
            missing,
        )
    }

    #[inline]
    pub(crate) fn passes(&self, game: PgnGame<'_>, missing: &mut MissingTags) -> bool {
        self.side_in(game.tags(), game.result(), game.main_line(), missing).is_some()
    }
}
