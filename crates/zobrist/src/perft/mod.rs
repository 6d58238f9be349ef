//! Perft: counting every line of a given length, to test and time a move generator.

mod frontier;
#[cfg(target_has_atomic = "64")]
mod hashed;
mod walk;

use alloc::vec::Vec;
use core::{iter::Sum, ops::Add};

use walk::walk;

use crate::{Move, Position};
#[cfg(target_has_atomic = "64")]
use crate::{TableSizeError, TranspositionTable};

/// The number of lines of exactly `depth` plies from `position`, counted on one thread.
///
/// ```
/// assert_eq!(zobrist::perft(&zobrist::Position::START, 4), 197_281);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    Perft::new().run(position, depth).nodes
}

/// What [`Perft`] does with the last ply.
///
/// ```
/// use zobrist::{Perft, PerftMode, Position};
///
/// let count = Perft::new().mode(PerftMode::Make).run(&Position::START, 0);
/// assert_eq!(count.key_sum, Position::START.key().to_bits());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PerftMode {
    /// Counts its moves without playing them.
    #[default]
    Count,
    /// Plays every move, and adds up the keys that result. The table is not used.
    Make,
}

/// The result of a perft. Counts can be added up.
///
/// ```
/// use zobrist::{Perft, PerftCount, Position};
///
/// let by_move = Perft::new().divide(&Position::START, 2);
/// assert_eq!(by_move.iter().map(|&(_, count)| count).sum::<PerftCount>().nodes, 400);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PerftCount {
    /// The number of lines, or `u64::MAX` if there are at least that many.
    pub nodes: u64,
    /// In [`PerftMode::Make`], the wrapping sum of the key at the end of each line; otherwise 0.
    pub key_sum: u64,
}

impl Add for PerftCount {
    type Output = PerftCount;

    #[inline]
    fn add(self, other: PerftCount) -> PerftCount {
        let key_sum = self.key_sum.wrapping_add(other.key_sum);
        PerftCount { nodes: self.nodes.saturating_add(other.nodes), key_sum }
    }
}

impl Sum for PerftCount {
    #[inline]
    fn sum<I: Iterator<Item = PerftCount>>(counts: I) -> PerftCount {
        counts.fold(PerftCount::default(), Add::add)
    }
}

/// A perft with settings. It recurses once a ply, so the depth must suit the thread's stack.
///
/// ```
/// use zobrist::{Perft, Position};
///
/// let perft = Perft::new().threads(2).table(16)?;
/// assert_eq!(perft.run(&Position::START, 5).nodes, 4_865_609);
/// # Ok::<(), zobrist::TableSizeError>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Perft {
    mode: PerftMode,
    threads: usize,
    #[cfg(target_has_atomic = "64")]
    table: Option<TranspositionTable<hashed::Subtree>>,
}

impl Perft {
    /// Counts on one thread, without a table.
    pub fn new() -> Perft {
        Perft::default()
    }

    /// Sets what is done with the last ply.
    pub fn mode(self, mode: PerftMode) -> Perft {
        Perft { mode, ..self }
    }

    /// Shares the work between this many threads. Without the `std` feature there is only one.
    pub fn threads(self, threads: usize) -> Perft {
        Perft { threads, ..self }
    }

    /// Remembers subtrees in a table of this many MiB, which later runs also use. 0 means none.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    #[cfg(target_has_atomic = "64")]
    pub fn table(self, mebibytes: usize) -> Result<Perft, TableSizeError> {
        let table = (mebibytes > 0).then(|| TranspositionTable::new(mebibytes)).transpose()?;
        Ok(Perft { table, ..self })
    }

    /// Counts the lines of exactly `depth` plies from `position`.
    pub fn run(&self, position: &Position, depth: u32) -> PerftCount {
        if self.is_shared(depth) {
            self.divide(position, depth).into_iter().map(|(_, count)| count).sum()
        } else {
            self.walk(position, depth)
        }
    }

    /// Counts the lines that begin with each legal move. At depth 0 there are none.
    pub fn divide(&self, position: &Position, depth: u32) -> Vec<(Move, PerftCount)> {
        let Some(below) = depth.checked_sub(1) else { return Vec::new() };
        let moves = position.legal_moves();
        let children = moves.iter().map(|&mv| position.play_unchecked(mv));
        #[cfg(feature = "std")]
        if self.is_shared(depth) {
            return moves.iter().copied().zip(self.walk_shared(children, below)).collect();
        }
        moves.iter().copied().zip(children.map(|child| self.walk(&child, below))).collect()
    }

    /// Shallow trees are done before a thread could start.
    fn is_shared(&self, depth: u32) -> bool {
        self.threads > 1 && depth > 3
    }

    fn walk(&self, position: &Position, depth: u32) -> PerftCount {
        #[cfg(target_has_atomic = "64")]
        if let (Some(table), PerftMode::Count, 2..) = (&self.table, self.mode, depth) {
            let frontier = &mut frontier::Frontier::new();
            return PerftCount {
                nodes: hashed::count_hashed(position, depth, frontier, table),
                key_sum: 0,
            };
        }
        walk(position, depth, self.mode)
    }

    /// Walks each root. Threads take one reply to a root at a time, so that they finish together.
    #[cfg(feature = "std")]
    fn walk_shared(&self, roots: impl Iterator<Item = Position>, depth: u32) -> Vec<PerftCount> {
        use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        use std::{sync::OnceLock, thread};

        let replies = |root: Position| {
            root.legal_moves()
                .iter()
                .map(|&mv| (root.play_unchecked(mv), OnceLock::new()))
                .collect()
        };
        let by_root: Vec<Vec<_>> = roots.map(replies).collect();
        let tasks: Vec<_> = by_root.iter().flatten().collect();
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some((position, count)) = tasks.get(next.fetch_add(1, Relaxed)) {
                count.get_or_init(|| self.walk(position, depth - 1));
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.min(tasks.len()) {
                // If the system refuses a thread, the others do its share.
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            work();
        });
        let total = |replies: &Vec<(_, OnceLock<_>)>| {
            replies.iter().filter_map(|(_, count)| count.get().copied()).sum()
        };
        by_root.iter().map(total).collect()
    }
}
