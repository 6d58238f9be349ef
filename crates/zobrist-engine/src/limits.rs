//! What to search, and when to stop.

use std::time::Duration;

use zobrist::Move;

use crate::{Clock, score::MAX_PLY};

const MAX_DEPTH: u32 = MAX_PLY as u32 - 1;

/// When a search ends: at the first limit that it reaches. With none, it runs until its
/// [`Control`](crate::Control) stops it or it reaches depth 126.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Limits {
    pub(crate) depth: i32,
    pub(crate) nodes: u64,
    pub(crate) time: Option<Duration>,
    pub(crate) clock: Option<Clock>,
    pub(crate) mate: Option<u32>,
    pub(crate) moves: Vec<Move>,
    pub(crate) lines: usize,
}

impl Limits {
    /// No limits, and one line.
    pub fn new() -> Limits {
        Limits {
            depth: MAX_DEPTH as i32,
            nodes: u64::MAX,
            time: None,
            clock: None,
            mate: None,
            moves: Vec::new(),
            lines: 1,
        }
    }

    /// Stops after the iteration of this many plies, which is brought into the range 1 to 126.
    pub fn depth(self, plies: u32) -> Limits {
        Limits { depth: plies.clamp(1, MAX_DEPTH) as i32, ..self }
    }

    /// Stops after this many nodes: exactly on one thread, and a little later on several.
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes, ..self }
    }

    /// Stops after this long.
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: Some(time), ..self }
    }

    /// Lets the engine decide how much of a game's clock to use.
    pub fn clock(self, clock: Clock) -> Limits {
        Limits { clock: Some(clock), ..self }
    }

    /// Prunes less, and stops on finding that either side mates in at most this many moves.
    /// It overlooks no mate in three.
    pub fn mate(self, moves: u32) -> Limits {
        Limits { mate: Some(moves), ..self }
    }

    /// Chooses among these moves only. Illegal ones are ignored, and if none is left, all count.
    pub fn moves(self, moves: impl IntoIterator<Item = Move>) -> Limits {
        Limits { moves: moves.into_iter().collect(), ..self }
    }

    /// Finds this many best lines, each with a different first move. The least is one.
    pub fn lines(self, lines: usize) -> Limits {
        Limits { lines: lines.max(1), ..self }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits::new()
    }
}
