//! Parallel work whose results are used in order.

use std::{cell::OnceCell, mem, sync::Mutex};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::lock;

/// One thread takes so many games at a time. Neighbours share most of their pages.
pub(crate) const GAMES_A_JOB: usize = 128;
const JOBS_A_THREAD: usize = 8;

/// No thread starts until there is more than one job, so that a small answer costs none.
pub(crate) struct Workers {
    /// 0 stands for one for each core.
    threads: usize,
    pool: OnceCell<Option<ThreadPool>>,
}

impl Workers {
    pub fn new(threads: usize) -> Workers {
        const MAX_THREADS: usize = 256;
        Workers { threads: threads.min(MAX_THREADS), pool: OnceCell::new() }
    }

    /// How many games keep the threads busy.
    pub fn batch_size(&self) -> usize {
        JOBS_A_THREAD * GAMES_A_JOB * self.threads.clamp(2, 32)
    }

    /// If the system refuses threads, the calling one does the work.
    fn pool(&self) -> Option<&ThreadPool> {
        self.pool
            .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok())
            .as_ref()
    }

    /// Runs work that uses rayon itself.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match self.pool() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Does jobs in parallel, and gives their results to `finish` in order, on the calling thread. While
    /// that takes one wave of results, the threads work on the next.
    pub fn map_in_order<J: Send, T: Send, E>(
        &self,
        jobs: impl Iterator<Item = J>,
        work: impl Fn(J) -> T + Sync,
        mut finish: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_worth_threads = self.threads != 1 && jobs.size_hint().1.is_none_or(|jobs| jobs > 1);
        let Some(pool) = is_worth_threads.then(|| self.pool()).flatten() else {
            return jobs.map(work).try_for_each(finish);
        };
        let (mut jobs, mut ready, mut outcome) = (jobs, Vec::new(), Ok(()));
        loop {
            let wave = jobs.by_ref().take(JOBS_A_THREAD * pool.current_num_threads());
            let slots: Vec<_> = wave.map(|job| Mutex::new((Some(job), None))).collect();
            let run = |index: usize| {
                let (job, result) = &mut *lock(&slots[index]);
                *result = job.take().map(&work);
            };
            run_meanwhile(pool, slots.len(), &run, &mut || {
                outcome = mem::take(&mut ready).into_iter().try_for_each(&mut finish);
            });
            if outcome.is_err() || slots.is_empty() {
                return outcome;
            }
            ready.extend(slots.iter().filter_map(|slot| lock(slot).1.take()));
        }
    }
}

/// Calls `job` with each number below `count` on the pool, and `meanwhile` on this thread. It is not
/// generic, because rayon takes long to compile.
fn run_meanwhile(
    pool: &ThreadPool,
    count: usize,
    job: &(dyn Fn(usize) + Sync),
    meanwhile: &mut dyn FnMut(),
) {
    pool.in_place_scope(|scope| {
        scope.spawn(|_| (0..count).into_par_iter().with_max_len(1).for_each(job));
        meanwhile();
    });
}

/// Maps the numbers below `count` on the current pool, a batch at a time to bound the memory.
pub(crate) fn map_range<T: Send>(
    count: usize,
    map: impl Fn(usize) -> T + Sync,
) -> impl Iterator<Item = T> {
    const BATCH: usize = 2048;
    (0..count).step_by(BATCH).flat_map(move |start| {
        (start..count.min(start + BATCH)).into_par_iter().map(&map).collect::<Vec<_>>()
    })
}
