//! Reading games from inputs, on one thread or many.

mod batch;
pub(crate) mod boundary;
mod chunker;
mod iterators;
mod sieve;
#[cfg(feature = "io")]
mod threads;

use std::num::NonZero;

pub use batch::{Batch, Summary};
use batch::{Parsed, Tally};
use chunker::Chunker;
pub use iterators::{Games, Header};
use sieve::Sieve;
use zobrist::Position;
use zobrist_variants::{Variant, VariantPosition};

use crate::{AnyPosition, GameFilter, Input, ReadError, Record, input::Sources, parser::Checks};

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
pub struct Reader<P = Position> {
    inputs: Vec<Input>,
    /// It stands for the rules by which games are read.
    usual_start: P,
    threads: Option<NonZero<usize>>,
    chunk_size: usize,
    strict: bool,
    variations: bool,
    salvage: bool,
    filter: Sieve,
}

impl Reader {
    /// A lenient reader that uses every core.
    pub fn new(inputs: impl IntoIterator<Item = Input>) -> Reader {
        Reader {
            inputs: inputs.into_iter().collect(),
            usual_start: Position::START,
            threads: None,
            chunk_size: DEFAULT_CHUNK_SIZE,
            strict: false,
            variations: false,
            salvage: false,
            filter: Sieve::default(),
        }
    }

    /// Reads the games whose `Variant` tag names this variant. The others count as filtered.
    ///
    /// ```
    /// use zobrist_pgn::{Input, Reader};
    /// use zobrist_variants::Variant;
    ///
    /// let pgn = "1. d4 * [Variant \"Crazyhouse\"] 1. e4 d5 2. exd5 Qxd5 3. P@e4 {Again.} *";
    /// let reader = Reader::new([Input::from_bytes("two.pgn", pgn)]).variant(Variant::Crazyhouse);
    /// let tree = reader.games().next().unwrap()?.tree()?;
    /// assert_eq!(tree.main_line.nodes[4].comments, ["Again."]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn variant(self, variant: Variant) -> Reader<VariantPosition> {
        let Reader { inputs, threads, chunk_size, strict, variations, salvage, filter, .. } = self;
        let usual_start = variant.start();
        Reader { inputs, usual_start, threads, chunk_size, strict, variations, salvage, filter }
    }

    /// Each game's tags, result and text, for less work than [`Reader::games`]: no move is replayed.
    /// So a game of any variant, or with an illegal move, is given like any other. One with a broken
    /// tag or an unclosed bracket is still skipped.
    pub fn headers(self) -> impl Iterator<Item = Result<Header, ReadError>> + Send {
        self.games_with(Checks::Brackets).map(|game| game.map(Header))
    }
}

impl<P: AnyPosition> Reader<P> {
    /// Sets the number of threads that [`Reader::run`] parses on. 0 means one for each core.
    pub fn threads(self, threads: usize) -> Reader<P> {
        Reader { threads: NonZero::new(threads), ..self }
    }

    /// Sets about how many bytes of PGN make a [`Batch`]. The default is 256 KiB.
    pub fn chunk_size(self, chunk_size: usize) -> Reader<P> {
        Reader { chunk_size, ..self }
    }

    /// Skips every game that departs from the standard's import format, or has a bad variation.
    pub fn strict(self, strict: bool) -> Reader<P> {
        Reader { strict, ..self }
    }

    /// Replays variations too, and skips every game that has a bad one.
    pub fn variations(self, variations: bool) -> Reader<P> {
        Reader { variations, ..self }
    }

    /// Replays variations too, but keeps a game that has a bad one. [`Reader::run`] gives a
    /// [`Warning`](crate::Warning) for each fault, and [`Record::salvaged_tree`] gives what is left.
    pub fn salvage(self, salvage: bool) -> Reader<P> {
        Reader { salvage, ..self }
    }

    /// Leaves out the games that do not pass a filter.
    pub fn filter(self, filter: GameFilter) -> Reader<P> {
        Reader { filter: Sieve::new(filter), ..self }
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
        visit: impl Fn(&mut T, &Record<P>) + Sync,
        mut finish: impl FnMut(Batch<T>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let (checks, usual_start) = (self.checks(), self.usual_start);
        #[cfg(feature = "io")]
        let threads = threads::count(self.threads);
        let (mut chunker, filter) = self.into_chunker(checks);
        let parse = |chunk| {
            Parsed::new(chunk, &usual_start, checks, &filter, start(), |output, record, _| {
                visit(output, record)
            })
        };
        let mut tally = Tally::default();
        let mut deliver = |parsed| finish(tally.add(parsed)?);

        #[cfg(feature = "io")]
        if threads > 1 {
            chunker.sources.threads = threads;
            threads::map_in_order(chunker, threads, parse, deliver)?;
            return Ok(tally.summary);
        }
        while let Some(chunk) = chunker.next()? {
            deliver(parse(chunk))?;
        }
        Ok(tally.summary)
    }

    /// The games one by one, parsed on the calling thread.
    pub fn games(self) -> Games<P> {
        let checks = self.checks();
        self.games_with(checks)
    }

    fn games_with(self, checks: Checks) -> Games<P> {
        let (usual_start, (chunker, filter)) = (self.usual_start, self.into_chunker(checks));
        Games::new(chunker, usual_start, checks, filter)
    }

    /// The chunker must find the ends of games just as the parser will.
    fn into_chunker(self, checks: Checks) -> (Chunker, Sieve) {
        let checks = if self.usual_start.variant().is_some() { Checks::Brackets } else { checks };
        (Chunker::new(Sources::new(self.inputs), self.chunk_size, checks), self.filter)
    }

    fn checks(&self) -> Checks {
        match (self.strict, self.variations) {
            (true, _) => Checks::Standard,
            (false, true) => Checks::Variations,
            (false, false) if self.salvage => Checks::Salvage,
            (false, false) => Checks::MainLine,
        }
    }
}
