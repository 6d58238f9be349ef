//! Reading games from inputs, on one thread or many.

mod batch;
mod boundary;
mod chunker;

use std::{
    fmt,
    num::NonZero,
    sync::{Mutex, mpsc},
    thread, vec,
};

pub use batch::{Batch, Summary};
use batch::{Parsed, Tally};
use chunker::{Chunk, Chunker};

use crate::{GameFilter, Input, ReadError, Record, input::Sources, parser::Checks};

/// Small enough to stay in a core's cache between being read and being parsed.
const DEFAULT_CHUNK_SIZE: usize = 256 << 10;

/// Reads the games of some inputs in order, in bounded memory. A bad game is skipped and reported,
/// and its neighbours survive.
///
/// ```
/// use zobrist_pgn::{GameFilter, Input, Reader};
///
/// let pgn = "[White \"Tal\"] 1. e4 c5 1-0\n[White \"Petrosian\"] 1. d4 1/2-1/2";
/// let reader = Reader::new([Input::from_bytes("two.pgn", pgn)]);
/// let mut plies = 0;
/// for record in reader.filter(GameFilter::new().player("tal", None)).games() {
///     plies += record?.game().moves().len();
/// }
/// assert_eq!(plies, 2);
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Reader {
    inputs: Vec<Input>,
    threads: Option<NonZero<usize>>,
    chunk_size: usize,
    strict: bool,
    variations: bool,
    filter: GameFilter,
}

impl Reader {
    /// A lenient reader that uses every core.
    pub fn new(inputs: impl IntoIterator<Item = Input>) -> Reader {
        Reader {
            inputs: inputs.into_iter().collect(),
            threads: None,
            chunk_size: DEFAULT_CHUNK_SIZE,
            strict: false,
            variations: false,
            filter: GameFilter::new(),
        }
    }

    /// Sets the number of threads that [`Reader::run`] parses on. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Reader {
        Reader { threads: NonZero::new(threads), ..self }
    }

    /// Sets about how many bytes of PGN make a [`Batch`]. The default is 256 KiB.
    pub fn chunk_size(self, chunk_size: usize) -> Reader {
        Reader { chunk_size, ..self }
    }

    /// Skips every game that departs from the standard's import format, or has a bad variation.
    pub fn strict(self, strict: bool) -> Reader {
        Reader { strict, ..self }
    }

    /// Replays variations too, and skips every game that has a bad one.
    pub fn variations(self, variations: bool) -> Reader {
        Reader { variations, ..self }
    }

    /// Leaves out the games that do not pass a filter.
    pub fn filter(self, filter: GameFilter) -> Reader {
        Reader { filter, ..self }
    }

    /// Replays the games in parallel, and allocates nothing for a game.
    ///
    /// For each run of games, some thread calls `start` for a value, and `visit` with that value and
    /// each game. `finish` then gets the values on the calling thread, in the order of the input.
    ///
    /// # Errors
    ///
    /// If an input cannot be read or is not PGN, or with the error of `finish`, which ends the read.
    ///
    /// ```
    /// use zobrist_pgn::{Input, ReadError, Reader};
    ///
    /// let input = Input::from_bytes("three.pgn", "1. e4 e5 *\n1. e5 *\n1. d4 *");
    /// let mut plies = 0;
    /// let summary = Reader::new([input]).run(
    ///     || 0,
    ///     |sum, record| *sum += record.game().moves().len(),
    ///     |batch| {
    ///         batch.skipped.iter().for_each(|game| eprintln!("{game}"));
    ///         plies += batch.output;
    ///         Ok::<(), ReadError>(())
    ///     },
    /// )?;
    /// assert_eq!((summary.games, summary.skipped, plies), (2, 1, 3));
    /// # Ok::<(), ReadError>(())
    /// ```
    pub fn run<T: Send, E: From<ReadError>>(
        self,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, &Record) + Sync,
        mut finish: impl FnMut(Batch<T>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let checks = self.checks();
        let Reader { inputs, threads, chunk_size, filter, .. } = self;
        let mut chunker = Chunker::new(Sources::new(inputs), chunk_size, checks);
        let parse = |chunk| {
            Parsed::new(chunk, checks, &filter, start(), |output, record, _| visit(output, record))
        };
        let mut tally = Tally::default();
        let mut deliver = |parsed| finish(tally.add(parsed)?);

        match threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get) {
            1 => {
                while let Some(chunk) = chunker.next()? {
                    deliver(parse(chunk))?;
                }
            }
            threads => map_in_order(chunker, threads, parse, deliver)?,
        }
        Ok(tally.summary)
    }

    /// The games one by one, parsed on the calling thread.
    pub fn games(self) -> Games {
        let checks = self.checks();
        Games {
            chunker: Chunker::new(Sources::new(self.inputs), self.chunk_size, checks),
            checks,
            filter: self.filter,
            tally: Tally::default(),
            ready: Vec::new().into_iter(),
        }
    }

    fn checks(&self) -> Checks {
        match (self.strict, self.variations) {
            (true, _) => Checks::Standard,
            (false, true) => Checks::Variations,
            (false, false) => Checks::MainLine,
        }
    }
}

/// Each worker takes the next chunk and, before it lets go of the chunker, queues the channel on
/// which it will answer. That queue puts the answers in order, and its bound limits memory.
fn map_in_order<T: Send, E: From<ReadError>>(
    chunker: Chunker,
    threads: usize,
    map: impl Fn(Chunk) -> T + Sync,
    mut deliver: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    const MAX_THREADS: usize = 256;
    let (chunker, map, threads) = (&Mutex::new(chunker), &map, threads.min(MAX_THREADS));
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

/// An iterator over games. After [`ReadError::Skipped`] it goes on with the next game.
///
/// ```
/// use zobrist_pgn::{Input, Reader};
///
/// let games = Reader::new([Input::from_bytes("three.pgn", "1. e4 *\n1. e5 *\n1. d4 *")]).games();
/// assert_eq!(games.map(|game| game.is_ok()).collect::<Vec<_>>(), [true, false, true]);
/// ```
pub struct Games {
    chunker: Chunker,
    checks: Checks,
    filter: GameFilter,
    tally: Tally,
    ready: vec::IntoIter<Result<Record, ReadError>>,
}

impl Games {
    /// The games of the next chunk, good and bad in their order.
    fn read_chunk(&mut self) -> Result<Option<Vec<Result<Record, ReadError>>>, ReadError> {
        let Some(chunk) = self.chunker.next()? else { return Ok(None) };
        let keep = |records: &mut Vec<_>, record: &Record, skipped_before| {
            records.push((skipped_before, record.clone()))
        };
        let batch =
            self.tally.add(Parsed::new(chunk, self.checks, &self.filter, Vec::new(), keep))?;

        let bad = batch.skipped.into_iter().map(|game| Err(ReadError::Skipped(game))).enumerate();
        let good = batch.output.into_iter().map(|(place, record)| (place, Ok(record)));
        let mut games: Vec<_> = good.chain(bad).collect();
        games.sort_by_key(|&(place, _)| place);
        Ok(Some(games.into_iter().map(|(_, game)| game).collect()))
    }
}

impl Iterator for Games {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            self.ready =
                self.read_chunk().unwrap_or_else(|error| Some(vec![Err(error)]))?.into_iter();
        }
        self.ready.next()
    }
}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").field("summary", &self.tally.summary).finish_non_exhaustive()
    }
}
