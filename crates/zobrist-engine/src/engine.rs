//! The engine: a table, and threads that search with it.

use std::{fmt, num::NonZero, sync::atomic::Ordering::Relaxed, thread, time::Instant};

use zobrist::{Game, Position, TableSizeError, TranspositionTable};
use zobrist_syzygy::Tablebase;

use crate::{
    Clock, Control, Limits, Line, Report, Score,
    search::{self, Choice, Counts, Entry, Searcher, Shared, TablebaseError, ThreadData},
};

/// A chess engine. What it learns in one search helps the next, until [`Engine::clear`].
///
/// On one thread, a search that is limited by depth or nodes is deterministic.
///
/// ```
/// use zobrist::Game;
/// use zobrist_engine::{Engine, Limits};
///
/// let mut engine = Engine::new(16)?;
/// engine.set_threads(2)?;
/// let mut game = Game::new();
/// while let Some(mv) = engine.search(&game, &Limits::new().depth(4)).best_move() {
///     game.push(mv)?;
///     if game.moves().len() == 10 {
///         break;
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    table: Option<TranspositionTable<Entry>>,
    tablebase: Option<Tablebase>,
    main_thread: ThreadData,
    helpers: Vec<ThreadData>,
}

impl Engine {
    /// The most threads that an engine uses.
    pub const MAX_THREADS: usize = 256;

    /// An engine with one thread and a transposition table of this many MiB, or none for 0.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    pub fn new(mebibytes: usize) -> Result<Engine, TableSizeError> {
        let mut engine = Engine {
            table: None,
            tablebase: None,
            main_thread: ThreadData::new()?,
            helpers: Vec::new(),
        };
        engine.set_table_size(mebibytes)?;
        Ok(engine)
    }

    /// Replaces the transposition table with an empty one of this many MiB, or none for 0.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated. The old table then stays.
    pub fn set_table_size(&mut self, mebibytes: usize) -> Result<(), TableSizeError> {
        self.table = (mebibytes > 0).then(|| TranspositionTable::new(mebibytes)).transpose()?;
        Ok(())
    }

    /// Sets the number of threads, up to [`Engine::MAX_THREADS`]. 0 means one for each core.
    /// They all search the same position, and share only the table (Lazy SMP).
    ///
    /// # Errors
    ///
    /// If a thread's pawn cache cannot be allocated.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), TableSizeError> {
        let threads = NonZero::new(threads).or_else(|| thread::available_parallelism().ok());
        let helpers = threads.map_or(1, NonZero::get).min(Engine::MAX_THREADS) - 1;
        self.helpers.truncate(helpers);
        while self.helpers.len() < helpers {
            self.helpers.push(ThreadData::new()?);
        }
        Ok(())
    }

    /// Sets the endgame tablebase. Positions whose tables are missing or damaged are searched as usual,
    /// and [`Report::tablebase_error`] tells of the damage.
    pub fn set_tablebase(&mut self, tablebase: Option<Tablebase>) {
        self.tablebase = tablebase;
        // Stored scores may rest on the old tablebase.
        self.clear();
    }

    /// Forgets all earlier searches, as for a new game.
    pub fn clear(&mut self) {
        if let Some(table) = &self.table {
            table.clear();
        }
        self.main_thread.clear();
        self.helpers.iter_mut().for_each(ThreadData::clear);
    }

    /// Searches the game's current position. The earlier ones count towards repetitions.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Control::new(), |_| {})
    }

    /// [`Engine::search`] under a [`Control`], with a report after each iteration.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut on_iteration: impl FnMut(&Report),
    ) -> Report {
        let started = Instant::now();
        let tablebase_error = TablebaseError::default();
        let (choices, probing) = search::choices(game, self.tablebase.as_ref(), &tablebase_error);
        let choices = allowed(choices, limits);
        let tablebase_hits = choices.iter().filter_map(|choice| choice.known_score).count() as u64;
        let shared = &Shared {
            started,
            game,
            limits,
            control,
            table: self.table.as_ref().inspect(|table| table.new_search()),
            probing,
            tablebase_error,
            choices,
            budget: limits.clock.map(Clock::budget),
            is_finished: false.into(),
            counts: Counts { tablebase_hits, ..Counts::default() }.into(),
        };
        if shared.choices.is_empty() {
            return Report::new(shared, vec![final_line(game.position())]);
        }
        let lines = thread::scope(|scope| {
            let _finish = FinishOnDrop(shared);
            for data in &mut self.helpers {
                // If the system refuses a thread, the others still find a move.
                let run_helper = || Searcher::new(shared, data).run_helper();
                drop(thread::Builder::new().spawn_scoped(scope, run_helper));
            }
            Searcher::new(shared, &mut self.main_thread).run_main(&mut on_iteration)
        });
        Report::new(shared, lines)
    }
}

/// Stops the helpers, even if the caller's callback panics.
struct FinishOnDrop<'a>(&'a Shared<'a>);

impl Drop for FinishOnDrop<'_> {
    fn drop(&mut self) {
        self.0.is_finished.store(true, Relaxed);
    }
}

fn allowed(mut choices: Vec<Choice>, limits: &Limits) -> Vec<Choice> {
    let is_listed = |choice: &Choice| limits.moves.contains(&choice.mv);
    if choices.iter().any(is_listed) {
        choices.retain(is_listed);
    }
    choices
}

/// The result for a position without legal moves.
fn final_line(position: &Position) -> Line {
    let score = if position.is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
    Line { score, moves: Vec::new(), depth: 0, selective_depth: 0 }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = 1 + self.helpers.len();
        f.debug_struct("Engine").field("table", &self.table).field("threads", &threads).finish()
    }
}
