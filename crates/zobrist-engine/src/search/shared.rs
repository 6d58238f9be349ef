//! What the threads of one search have in common.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use zobrist::{Game, TranspositionTable};

use super::{Choice, Entry, Probing, TablebaseError};
use crate::{Control, Limits, clock::Budget};

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub nodes: u64,
    pub table_probes: u64,
    pub table_hits: u64,
    pub table_cutoffs: u64,
    pub tablebase_hits: u64,
}

pub struct Shared<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    pub table: Option<&'a TranspositionTable<Entry>>,
    pub probing: Probing<'a>,
    pub tablebase_error: TablebaseError,
    pub choices: Vec<Choice>,
    pub started: Instant,
    pub budget: Option<Budget>,
    /// Set when the main thread has its answer.
    pub is_finished: AtomicBool,
    pub counts: Mutex<Counts>,
}

impl Shared<'_> {
    /// Returns the new totals.
    pub(super) fn add_counts(&self, more: Counts) -> Counts {
        let mut total = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        total.nodes += more.nodes;
        total.table_probes += more.table_probes;
        total.table_hits += more.table_hits;
        total.table_cutoffs += more.table_cutoffs;
        total.tablebase_hits += more.tablebase_hits;
        *total
    }

    pub fn counts(&self) -> Counts {
        self.add_counts(Counts::default())
    }

    pub(super) fn must_stop(&self, nodes: u64, is_overdue: bool) -> bool {
        let deadline = self.budget.map(|budget| budget.maximum).into_iter().chain(self.limits.time);
        let is_late = is_overdue || deadline.min().is_some_and(|due| self.started.elapsed() >= due);
        self.is_finished.load(Relaxed)
            || self.control.is_stopped()
            || nodes > self.limits.nodes
            || (is_late && !self.control.is_pondering())
    }
}
