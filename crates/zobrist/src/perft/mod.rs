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
        if is_shared(self.threads, depth) {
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
        if is_shared(self.threads, depth) {
            let counts = self.walk_shared(&Vec::from_iter(children), below);
            return moves.iter().copied().zip(counts).collect();
        }
        moves.iter().copied().zip(children.map(|child| self.walk(&child, below))).collect()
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
    fn walk_shared(&self, roots: &[Position], depth: u32) -> Vec<PerftCount> {
        let replies = roots
            .iter()
            .flat_map(|root| root.legal_moves().into_iter().map(move |mv| root.play_unchecked(mv)));
        let replies: Vec<_> = replies.collect();
        let walk = |reply: usize| self.walk(&replies[reply], depth - 1);
        let mut counts = Perft::share(replies.len(), self.threads, depth + 1, &walk).into_iter();
        roots.iter().map(|root| counts.by_ref().take(root.legal_move_count()).sum()).collect()
    }

    /// Gives the count of each subtree of a tree of this depth, in order. Threads take one at a time.
    #[doc(hidden)]
    #[cfg_attr(not(feature = "std"), expect(unused_variables))]
    pub fn share(
        subtrees: usize,
        threads: usize,
        depth: u32,
        count: &(dyn Fn(usize) -> PerftCount + Sync),
    ) -> Vec<PerftCount> {
        #[cfg(feature = "std")]
        if is_shared(threads, depth) {
            let mut counts = alloc::vec![PerftCount::default(); subtrees];
            let queue = std::sync::Mutex::new(counts.iter_mut().enumerate());
            let take = || queue.lock().ok()?.next();
            let work = || core::iter::from_fn(take).for_each(|(n, total)| *total = count(n));
            std::thread::scope(|scope| {
                for _ in 1..threads.min(subtrees) {
                    // If the system refuses a thread, the others do its share.
                    drop(std::thread::Builder::new().spawn_scoped(scope, work));
                }
                work();
            });
            return counts;
        }
        (0..subtrees).map(count).collect()
    }
}

/// Shallow trees are done before a thread could start.
fn is_shared(threads: usize, depth: u32) -> bool {
    threads > 1 && depth > 3
}
