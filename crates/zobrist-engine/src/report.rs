//! What a search found, and what it cost.

use std::time::Duration;

use zobrist::{Move, TranspositionTable};
use zobrist_syzygy::ProbeError;

use crate::{
    Score,
    search::{Counts, Shared},
};

/// A line of best play from the searched position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(crate) score: Score,
    pub(crate) moves: Vec<Move>,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
}

impl Line {
    /// The score for the side to move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The moves, each legal after those before it. There are none after mate or stalemate.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The iteration that gave the score. It is 0 if nothing was searched.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The most plies that the iteration looked ahead anywhere.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth
    }
}

/// The state of a search after an iteration, or at its end. Counts cover all threads.
#[derive(Clone, Debug)]
pub struct Report {
    /// Never empty.
    lines: Vec<Line>,
    counts: Counts,
    elapsed: Duration,
    table_fill_permille: u32,
    tablebase_error: Option<ProbeError>,
}

impl Report {
    pub(crate) fn new(shared: &Shared, lines: Vec<Line>) -> Report {
        Report {
            lines,
            counts: shared.counts(),
            elapsed: shared.started.elapsed(),
            table_fill_permille: shared.table.map_or(0, TranspositionTable::fill_permille),
            tablebase_error: shared.tablebase_error.0.get().cloned(),
        }
    }

    /// The move to play, if there is a legal one.
    pub fn best_move(&self) -> Option<Move> {
        self.lines[0].moves.first().copied()
    }

    /// The best line's score.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The best line's depth.
    pub fn depth(&self) -> u32 {
        self.lines[0].depth
    }

    /// The best line.
    pub fn best_line(&self) -> &Line {
        &self.lines[0]
    }

    /// At least one line, best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The moves played in the search.
    pub fn nodes(&self) -> u64 {
        self.counts.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The look-ups in the transposition table.
    pub fn table_probes(&self) -> u64 {
        self.counts.table_probes
    }

    /// The look-ups that found their position.
    pub fn table_hits(&self) -> u64 {
        self.counts.table_hits
    }

    /// The hits whose score made searching the position unnecessary.
    pub fn table_cutoffs(&self) -> u64 {
        self.counts.table_cutoffs
    }

    /// How many of the table's entries in a thousand this search has written.
    pub fn table_fill_permille(&self) -> u32 {
        self.table_fill_permille
    }

    /// The error of the first table that was damaged or unreadable. The search went on without it.
    pub fn tablebase_error(&self) -> Option<&ProbeError> {
        self.tablebase_error.as_ref()
    }

    /// The positions that the endgame tablebases answered.
    pub fn tablebase_hits(&self) -> u64 {
        self.counts.tablebase_hits
    }
}
