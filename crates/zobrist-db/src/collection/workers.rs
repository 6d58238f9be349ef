//! The threads that read the games of an index.

use std::cell::OnceCell;

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

/// One thread takes so many games at a time. Neighbours share most of their pages.
pub(super) const GAMES_A_RUN: usize = 128;

/// No thread starts until there is more than one run, so that a small answer costs none.
pub(crate) struct Workers {
    /// 0 for one for each core.
    threads: usize,
    pool: OnceCell<Option<ThreadPool>>,
}

impl Workers {
    pub fn new(threads: usize) -> Workers {
        Workers { threads, pool: OnceCell::new() }
    }

    /// How many games to give [`Workers::map_runs`] at a time: enough to keep the threads busy.
    pub fn appetite(&self) -> usize {
        8 * GAMES_A_RUN * self.threads.clamp(2, 32)
    }

    /// What `work` makes of each run of the games, in their order.
    pub fn map_runs<G: Send, T: Send>(
        &self,
        games: &mut [G],
        work: impl Fn(&mut [G]) -> T + Send + Sync,
    ) -> Vec<T> {
        self.map_chunks(games, GAMES_A_RUN, work)
    }

    /// As [`Workers::map_runs`], with runs of another length.
    pub fn map_chunks<G: Send, T: Send>(
        &self,
        games: &mut [G],
        run: usize,
        work: impl Fn(&mut [G]) -> T + Send + Sync,
    ) -> Vec<T> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        let is_worth_it = self.threads != 1 && games.len() > GAMES_A_RUN;
        match is_worth_it.then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| games.par_chunks_mut(run).map(work).collect()),
            _ => games.chunks_mut(run).map(work).collect(),
        }
    }
}
