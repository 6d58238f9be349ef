//! Parsing chunks on one thread or several, with the results in order.

use std::{num::NonZero, ops::ControlFlow};

use super::{
    Batch, Summary,
    batch::{Parsed, Tally},
    chunker::{Chunk, Chunker},
};
use crate::ReadError;

type Parse<'a> = &'a (dyn Fn(u64, Chunk) -> Parsed + Sync);

/// Gives `finish` each chunk's number and batch, until it breaks. By default each core gets a thread.
#[cfg_attr(not(feature = "io"), expect(unused_variables))]
pub(super) fn read_in_order(
    mut chunker: Chunker,
    threads: Option<NonZero<usize>>,
    parse: Parse<'_>,
    finish: &mut dyn FnMut(u64, Batch<()>) -> ControlFlow<()>,
) -> Result<Summary, ReadError> {
    let mut tally = Tally::default();
    let mut deliver = |number, parsed| Ok(finish(number, tally.add(parsed)?));
    #[cfg(feature = "io")]
    if let Some(threads @ 2..) =
        threads.or_else(|| std::thread::available_parallelism().ok()).map(NonZero::get)
    {
        const MAX_THREADS: usize = 256;
        parse_in_parallel(chunker, threads.min(MAX_THREADS), parse, &mut deliver)?;
        return Ok(tally.summary);
    }
    for number in 0.. {
        let Some(chunk) = chunker.next()? else { break };
        let flow: Result<_, ReadError> = deliver(number, parse(number, chunk));
        if flow?.is_break() {
            break;
        }
    }
    Ok(tally.summary)
}

/// Each worker takes the next chunk and, before it lets go of the chunker, queues the channel on
/// which it will answer. That queue puts the answers in order, and its bound limits memory.
#[cfg(feature = "io")]
fn parse_in_parallel(
    mut chunker: Chunker,
    threads: usize,
    parse: Parse<'_>,
    deliver: &mut dyn FnMut(u64, Parsed) -> Result<ControlFlow<()>, ReadError>,
) -> Result<(), ReadError> {
    use std::{
        sync::{Mutex, mpsc},
        thread,
    };

    chunker.sources.threads = threads;
    let chunks = &Mutex::new((0..).zip(std::iter::from_fn(|| chunker.next().transpose())));
    thread::scope(|scope| {
        let (queue, answers) = mpsc::sync_channel(2 * threads);
        for _ in 0..threads {
            let queue = queue.clone();
            let work = move || -> Option<()> {
                loop {
                    let (answer, receiver) = mpsc::sync_channel(1);
                    let mut chunks = chunks.lock().ok()?;
                    let (number, chunk) = chunks.next()?;
                    queue.send(receiver).ok()?;
                    drop(chunks);
                    answer.send(chunk.map(|chunk| (number, parse(number, chunk)))).ok()?;
                }
            };
            let spawned = thread::Builder::new().spawn_scoped(scope, work);
            spawned.map_err(|cause| ReadError::io("on so many threads", cause))?;
        }
        drop(queue);
        // A missing answer means that a worker panicked, which the scope passes on.
        for answer in answers.into_iter().map_while(|answer| answer.recv().ok()) {
            let (number, parsed) = answer?;
            if deliver(number, parsed)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
