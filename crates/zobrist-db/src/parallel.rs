//! Parallel work whose results are used in order.

use rayon::prelude::*;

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
