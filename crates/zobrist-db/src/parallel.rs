//! Parallel work whose results are used in order.

use std::{io, mem, path::Path};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::IndexError;

/// A pool of so many threads, where 0 means one for each core.
pub(crate) fn pool(threads: usize) -> Result<ThreadPool, IndexError> {
    const MAX_THREADS: usize = 256;
    let pool = ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS)).build();
    pool.map_err(io::Error::other)
        .map_err(IndexError::io("start threads for", Path::new("an index")))
}

/// Maps the numbers below `count` on the current pool, a batch at a time to bound the memory.
pub(crate) fn map_in_order<T: Send>(
    count: usize,
    map: impl Fn(usize) -> T + Sync,
) -> impl Iterator<Item = T> {
    const BATCH: usize = 2048;
    (0..count).step_by(BATCH).flat_map(move |start| {
        (start..count.min(start + BATCH)).into_par_iter().map(&map).collect::<Vec<_>>()
    })
}

/// Does jobs on a pool, and gives their results to `finish` in order, on the calling thread. While
/// that takes one wave of results, the pool works on the next.
pub(crate) fn pipeline<J: Send, T: Send, E>(
    pool: &ThreadPool,
    mut jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> T + Sync,
    mut finish: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    const JOBS_PER_THREAD: usize = 8;
    let mut results = Vec::new();
    loop {
        let wave: Vec<_> =
            jobs.by_ref().take(JOBS_PER_THREAD * pool.current_num_threads()).collect();
        let (ready, is_last) = (mem::take(&mut results), wave.is_empty());
        pool.in_place_scope(|scope| {
            scope.spawn(|_| results = wave.into_par_iter().with_max_len(1).map(&work).collect());
            ready.into_iter().try_for_each(&mut finish)
        })?;
        if is_last {
            return Ok(());
        }
    }
}
