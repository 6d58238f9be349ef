//! Where a game meets what is searched for.

use zobrist::Color;

use super::MoveCode;

/// How a game meets what is searched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Visit {
    /// When it first does.
    pub ply: usize,
    /// For a position, the last move played from it; otherwise the move played at `ply`.
    pub next_move: Option<MoveCode>,
}

impl Visit {
    pub const START: Visit = Visit { ply: 0, next_move: None };

    /// Takes in that a game is at the wanted position, for the first time or again.
    #[inline(always)]
    pub fn note(found: &mut Option<Visit>, ply: usize, next_move: Option<MoveCode>) {
        let visit = found.get_or_insert(Visit { ply, next_move });
        visit.next_move = next_move.or(visit.next_move);
    }
}

/// A game of a segment that matches.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub game: usize,
    pub visit: Visit,
    /// The number of the line by which it does, if those are wanted.
    pub order: u32,
    /// That of the filter's player, once it has passed the filter.
    pub side: Color,
}

impl Hit {
    /// A game that is yet to be tested.
    pub fn at_start(game: usize) -> Hit {
        Hit { game, visit: Visit::START, order: 0, side: Color::White }
    }
}
