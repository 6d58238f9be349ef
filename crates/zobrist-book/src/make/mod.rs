//! Making a book from games: an external sort of their moves.

mod row;
mod rules;
mod spill;

use std::{
    env, fmt,
    io::{self, Write},
    iter,
    num::NonZero,
    path::PathBuf,
    thread,
};

use row::Row;
pub use rules::{Rules, Tally};
use spill::Spill;
use zobrist::{Color, Game};
#[cfg(feature = "pgn")]
use zobrist_pgn::{Batch, GameResult, ReadError, Reader, Summary};

use crate::{BookError, BookSize, write::Writer};

const DEFAULT_MEMORY: usize = 1 << 30;
const MIN_ROWS: usize = 1024;

/// Counts the moves of any number of games exactly, in bounded memory, and writes their book.
///
/// The bytes depend on the games and the [`Rules`] alone: not on the order of the games, the memory
/// or the threads.
///
/// ```
/// use zobrist::{Color, Game};
/// use zobrist_book::{BookMaker, Rules};
///
/// let mut game = Game::new();
/// for text in ["e4", "c5", "Nf3"] {
///     game.push_text(text)?;
/// }
/// let mut maker = BookMaker::new(Rules::new().min_games(1).only(Some(Color::White)));
/// maker.add_game(&game, None)?;
/// assert_eq!(maker.write(Vec::new())?.entries, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct BookMaker {
    rules: Rules,
    max_rows: usize,
    threads: Option<NonZero<usize>>,
    temp_dir: PathBuf,
    rows: Vec<Row>,
    spill: Option<Spill>,
}

impl BookMaker {
    /// A maker with 1 GiB of memory, every core, and the system's folder for temporary files.
    pub fn new(rules: Rules) -> BookMaker {
        BookMaker {
            rules,
            max_rows: DEFAULT_MEMORY / Row::SIZE,
            threads: None,
            temp_dir: env::temp_dir(),
            rows: Vec::new(),
            spill: None,
        }
    }

    /// Sets how many bytes of counts to hold before they go to disk. A ply takes up to 12 bytes, in
    /// either place.
    pub fn memory(self, bytes: usize) -> BookMaker {
        BookMaker { max_rows: (bytes / Row::SIZE).max(MIN_ROWS), ..self }
    }

    /// Sets the number of threads that sort. 0 means one for each core.
    pub fn threads(self, threads: usize) -> BookMaker {
        BookMaker { threads: NonZero::new(threads), ..self }
    }

    /// Sets the folder for the counts that do not fit in memory.
    pub fn temp_dir(self, folder: impl Into<PathBuf>) -> BookMaker {
        BookMaker { temp_dir: folder.into(), ..self }
    }

    /// Counts a game's moves. `winner` is `None` for a draw or an unknown result.
    ///
    /// # Errors
    ///
    /// If memory or the disk runs out. Part of the game may then have been counted.
    pub fn add_game(&mut self, game: &Game, winner: Option<Color>) -> Result<(), BookError> {
        self.add_rows(self.rules.tallies(game, winner).map(Row::single))
    }

    /// Counts the main line of every game that a reader gives. As in polyglot, a game is a draw
    /// unless its `Result` tag names a winner. `watch` is told of progress and of skipped games.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`] and [`BookMaker::add_game`].
    ///
    /// ```
    /// use zobrist_book::{BookMaker, Rules};
    /// use zobrist_pgn::{Input, Reader};
    ///
    /// let reader = Reader::new([Input::from_bytes("two.pgn", "1. e4 e5 *\n1. e4 c5 *")]);
    /// let mut maker = BookMaker::new(Rules::new().min_games(2));
    /// maker.add_pgn(reader, |_| Ok::<(), Box<dyn std::error::Error>>(()))?;
    /// assert_eq!(maker.write(std::io::sink())?.entries, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "pgn")]
    pub fn add_pgn<E: From<ReadError> + From<BookError>>(
        &mut self,
        reader: Reader,
        mut watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let rules = self.rules;
        reader.run(
            Vec::new,
            |rows, record| {
                let winner = record.tags().result().and_then(GameResult::winner);
                rows.extend(rules.tallies(record.game(), winner).map(Row::single));
            },
            |batch| {
                let (rows, batch) = batch.split();
                self.add_rows(rows)?;
                watch(&batch)
            },
        )
    }

    /// Writes the book. The output needs no buffer.
    ///
    /// # Errors
    ///
    /// If the output or the temporary file fails.
    pub fn write(mut self, out: impl Write) -> Result<BookSize, BookError> {
        self.compact();
        let Some(mut spill) = self.spill.take() else {
            return write_sorted(self.rules, self.rows.into_iter().map(Ok), out);
        };
        spill.add_run(&self.rows).map_err(|cause| self.spill_error(cause))?;
        // The merge's buffers take the place of the rows.
        self.rows = Vec::new();
        let merge = spill.merge(self.max_rows * Row::SIZE);
        let mut merge = merge.map_err(|cause| self.spill_error(cause))?;
        let next = || merge.next().map_err(|cause| self.spill_error(cause)).transpose();
        write_sorted(self.rules, iter::from_fn(next), out)
    }

    fn add_rows(&mut self, rows: impl IntoIterator<Item = Row>) -> Result<(), BookError> {
        for row in rows {
            if self.rows.len() == self.rows.capacity() {
                self.make_room()?;
            }
            self.rows.push(row);
        }
        Ok(())
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), BookError> {
        let length = self.rows.len();
        if length < self.max_rows {
            let more = length.max(MIN_ROWS).min(self.max_rows - length);
            return self.rows.try_reserve_exact(more).map_err(|_| BookError::OutOfMemory);
        }
        self.compact();
        // Short lines repeat so much that they may never need the disk.
        if self.rows.len() > self.max_rows / 2 {
            self.spill_rows().map_err(|cause| self.spill_error(cause))?;
        }
        Ok(())
    }

    fn compact(&mut self) {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        row::compact(&mut self.rows, threads.map_or(1, NonZero::get));
    }

    fn spill_rows(&mut self) -> io::Result<()> {
        let spill = match &mut self.spill {
            Some(spill) => spill,
            None => self.spill.insert(Spill::create(&self.temp_dir)?),
        };
        spill.add_run(&self.rows)?;
        self.rows.clear();
        Ok(())
    }

    fn spill_error(&self, cause: io::Error) -> BookError {
        BookError::Spill { folder: self.temp_dir.clone(), cause }
    }
}

impl fmt::Debug for BookMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BookMaker").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// Writes the book of rows that come in the order of their keys.
fn write_sorted(
    rules: Rules,
    rows: impl Iterator<Item = Result<Row, BookError>>,
    out: impl Write,
) -> Result<BookSize, BookError> {
    let mut writer = Writer::new(out);
    let (mut key, mut totals) = (Default::default(), Vec::new());
    for row in rows {
        let row = row?;
        if row.key() != key {
            writer.add_position(&rules.entries_of_totals(key, &totals))?;
            totals.clear();
            key = row.key();
        }
        rules::add_tally(&mut totals, row.tally());
    }
    writer.add_position(&rules.entries_of_totals(key, &totals))?;
    writer.finish()
}
