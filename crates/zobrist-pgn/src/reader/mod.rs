//! Reading games from inputs, on one thread or many.

mod batch;
pub(crate) mod boundary;
mod chunker;
mod iterators;
mod threads;

use std::{
    num::NonZero,
    ops::ControlFlow,
    sync::{Arc, Mutex, PoisonError},
};

use batch::Parsed;
use chunker::Chunker;
use zobrist::{Position, Rules};
use zobrist_variants::{Variant, VariantPosition};

use crate::{
    GameResult, Input, ReadError, Record, Tags,
    input::Sources,
    parser::{Checks, GameParser, TagFilter, queue, variants},
};

use batch::Visited;
pub use batch::{Batch, Summary};
pub use iterators::{Games, Header};

/// Small enough to stay in a core's cache between being read and being parsed.
const DEFAULT_CHUNK_SIZE: usize = 256 << 10;

/// Parses a chunk, and shows each good game to its argument.
type ReadGames<'a, P> = &'a mut dyn FnMut(&mut dyn FnMut(Visited<'_, P>));
type VisitVariant<'a, T> = &'a (dyn Fn(&mut T, &Record<VariantPosition>) + Sync);

/// Reads the games of some inputs in order, in bounded memory. A bad game is skipped and reported,
/// and its neighbours survive.
///
/// ```
/// use zobrist_pgn::{Input, Reader};
///
/// let pgn = "[White \"Tal\"] 1. e4 c5 1-0\n[White \"Petrosian\"] 1. d4 1/2-1/2";
/// let reader = Reader::new([Input::from_bytes("two.pgn", pgn)]);
/// let mut plies = 0;
/// for record in reader.games() {
///     plies += record?.game().moves().len();
/// }
/// assert_eq!(plies, 3);
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Reader<P: Rules = Position> {
    inputs: Vec<Input>,
    variant: Variant,
    parser: GameParser<P>,
    threads: Option<NonZero<usize>>,
    chunk_size: usize,
    strict: bool,
    variations: bool,
    salvage: bool,
    filter: Option<TagFilter>,
}

impl Reader {
    /// A lenient reader that uses every core.
    pub fn new(inputs: impl IntoIterator<Item = Input>) -> Reader {
        Reader {
            inputs: inputs.into_iter().collect(),
            variant: Variant::Standard,
            parser: |_, text, checks, filter, visit| {
                queue::for_each_game(text, checks, filter, &mut |entry, record| {
                    visit(Some((entry, record)))
                })
            },
            threads: None,
            chunk_size: DEFAULT_CHUNK_SIZE,
            strict: false,
            variations: false,
            salvage: false,
            filter: None,
        }
    }

    /// Reads the games whose `Variant` tag names this variant. The others count as filtered. Standard
    /// chess is read faster without this call.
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
        let parser = variants::for_each_game;
        Reader { inputs, variant, parser, threads, chunk_size, strict, variations, salvage, filter }
    }

    /// Each game's tags, result and text, for less work than [`Reader::games`]: no move is replayed.
    /// So a game of any variant, or with an illegal move, is given like any other. One with a broken
    /// tag or an unclosed bracket is still skipped.
    pub fn headers(self) -> impl Iterator<Item = Result<Header, ReadError>> + Send {
        self.games_with(Checks::Brackets).map(|game| game.map(Header))
    }
}

impl<P: Rules + Into<VariantPosition>> Reader<P> {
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

    /// Lets [`Reader::run`] drop a game of standard chess without playing its moves, so that an illegal one goes unnoticed.
    /// `judge` gives a reason of your choice to drop a game, which [`Batch::dropped`] hands back. A few games are visited
    /// without being judged, or in spite of it, so the visitor must still test each.
    pub fn dropping(
        self,
        judge: impl Fn(&Tags, GameResult) -> Option<u32> + Send + Sync + 'static,
    ) -> Reader<P> {
        Reader { filter: Some(TagFilter(Arc::new(judge))), ..self }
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
        finish: impl FnMut(Batch<T>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        self.run_with_variants(start, visit, None, finish)
    }

    /// As [`Reader::run`]. If there is a `visit_variant`, a reader of standard chess shows it the games of
    /// the variants, in their places among the others, and does not skip them.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`].
    pub fn run_with_variants<T: Send, E: From<ReadError>>(
        self,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, &Record<P>) + Sync,
        visit_variant: Option<VisitVariant<'_, T>>,
        mut finish: impl FnMut(Batch<T>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        // The outputs wait here, so that the threads and the parser are compiled only once.
        let (outputs, mut failure) = (Mutex::new(Vec::new()), None);
        let lock = || outputs.lock().unwrap_or_else(PoisonError::into_inner);
        let summary = self.run_batches(
            visit_variant.is_some(),
            &|number, read_games| {
                let mut output = start();
                read_games(&mut |game| match (game, visit_variant) {
                    (Visited::Wanted(record), _) => visit(&mut output, record),
                    (Visited::OfVariant(record), Some(visit)) => visit(&mut output, record),
                    (Visited::OfVariant(_), None) => {}
                });
                lock().push((number, output));
            },
            &mut |number, batch| {
                let visited = lock().extract_if(.., |(other, _)| *other == number).next();
                let (_, output) = visited.expect("each batch has been visited");
                failure = finish(batch.with_output(output)).err();
                if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )?;
        failure.map_or(Ok(summary), Err)
    }

    /// Has `visit` read each chunk on any thread, and gives the batches to `finish` in order. Both are
    /// told the chunk's number.
    fn run_batches(
        self,
        takes_variants: bool,
        visit: &(dyn Fn(u64, ReadGames<'_, P>) + Sync),
        finish: &mut dyn FnMut(u64, Batch<()>) -> ControlFlow<()>,
    ) -> Result<Summary, ReadError> {
        let (checks, parser, variant, threads) =
            (self.checks(), self.parser, self.variant, self.threads);
        let filter = self.filter.clone().filter(|_| checks != Checks::Salvage);
        let parse = |number, chunk| {
            let (mut chunk, mut parsed) = (Some(chunk), None);
            visit(number, &mut |visit| {
                let parse = |chunk| {
                    Parsed::new(
                        chunk,
                        parser,
                        variant,
                        (checks, filter.as_ref()),
                        takes_variants,
                        &mut |game, _| visit(game),
                    )
                };
                parsed = chunk.take().map(parse);
            });
            parsed.expect("the visitor reads its games")
        };
        threads::read_in_order(self.into_chunker(checks), threads, &parse, finish)
    }

    /// The games one by one, parsed on the calling thread.
    pub fn games(self) -> Games<P> {
        let checks = self.checks();
        self.games_with(checks)
    }

    fn games_with(self, checks: Checks) -> Games<P> {
        let (parser, variant) = (self.parser, self.variant);
        let (chunker, (tally, file_warnings, ready)) =
            (self.into_chunker(checks), Default::default());
        Games { chunker, parser, variant, checks, tally, file_warnings, ready }
    }

    /// The chunker must find the ends of games just as the parser will.
    fn into_chunker(self, checks: Checks) -> Chunker {
        let checks = if self.variant == Variant::Standard { checks } else { Checks::Brackets };
        Chunker::new(Sources::new(self.inputs), self.chunk_size, checks)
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
