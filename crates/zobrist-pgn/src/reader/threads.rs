//! Parsing chunks on several threads, with the results in order.

use std::{
    num::NonZero,
    sync::{Mutex, mpsc},
    thread,
};

use super::chunker::{Chunk, Chunker};
use crate::ReadError;

/// How many threads to use if so many are `wanted`, or else one for each core.
pub(super) fn count(wanted: Option<NonZero<usize>>) -> usize {
    const MAX_THREADS: usize = 256;
    let threads = wanted.or_else(|| thread::available_parallelism().ok());
    threads.map_or(1, NonZero::get).min(MAX_THREADS)
}

/// Each worker takes the next chunk and, before it lets go of the chunker, queues the channel on
/// which it will answer. That queue puts the answers in order, and its bound limits memory.
pub(super) fn map_in_order<T: Send, E: From<ReadError>>(
    chunker: Chunker,
    threads: usize,
    map: impl Fn(Chunk) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (chunker, map) = (&Mutex::new(chunker), &map);
    thread::scope(|scope| {
        let (queue, answers) = mpsc::sync_channel(2 * threads);
        for _ in 0..threads {
            let queue = queue.clone();
            let work = move || -> Option<()> {
                loop {
                    let (answer, receiver) = mpsc::sync_channel(1);
                    let mut chunker = chunker.lock().ok()?;
                    let chunk = chunker.next().transpose()?;
                    queue.send(receiver).ok()?;
                    drop(chunker);
                    answer.send(chunk.map(map)).ok()?;
                }
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.map_err(|cause| ReadError::io("on so many threads", cause))?;
        }
        drop(queue);
        // A missing answer means that a worker panicked, which the scope passes on.
        answers.into_iter().map_while(|answer| answer.recv().ok()).try_for_each(|t| deliver(t?))
    })
}
