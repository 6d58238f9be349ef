//! Making a book from games: an external sort of their moves.

#[cfg(feature = "pgn")]
mod batch;
mod row;
mod rules;

use std::{fmt, io::Write, path::PathBuf};

#[cfg(feature = "pgn")]
pub use batch::MoveBatch;
use row::Row;
pub use rules::{Rules, Tally};
use zobrist::{Color, Game};
use zobrist_sort::{SortError, Sorter};

use crate::{BookError, BookSize, write::Writer};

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
    rows: Sorter<Row>,
}

impl BookMaker {
    /// A maker with 1 GiB of memory, every core, and the system's folder for temporary files.
    pub fn new(rules: Rules) -> BookMaker {
        BookMaker { rules, rows: Sorter::new() }
    }

    /// The rules that it was made with.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Sets how many bytes of counts to hold before they go to disk. A ply takes up to 12 bytes, in
    /// either place.
    pub fn memory(self, bytes: usize) -> BookMaker {
        BookMaker { rows: self.rows.memory(bytes), ..self }
    }

    /// Sets the number of threads that sort. 0 means one for each core.
    pub fn threads(self, threads: usize) -> BookMaker {
        BookMaker { rows: self.rows.threads(threads), ..self }
    }

    /// Sets the folder for the counts that do not fit in memory.
    pub fn temp_dir(self, folder: impl Into<PathBuf>) -> BookMaker {
        BookMaker { rows: self.rows.temp_dir(folder), ..self }
    }

    /// Counts a game's moves. `winner` is `None` for a draw or an unknown result.
    ///
    /// # Errors
    ///
    /// If memory or the disk runs out. Part of the game may then have been counted.
    pub fn add_game(&mut self, game: &Game, winner: Option<Color>) -> Result<(), BookError> {
        self.rows.extend(self.rules.tallies(game, winner).map(Row::single)).map_err(book_error)
    }

    /// Takes in moves that were counted elsewhere.
    ///
    /// # Errors
    ///
    /// As for [`BookMaker::add_game`].
    #[cfg(feature = "pgn")]
    pub fn add_batch(&mut self, moves: MoveBatch) -> Result<(), BookError> {
        self.rows.extend(moves.rows).map_err(book_error)
    }

    /// Writes the book. The output needs no buffer.
    ///
    /// # Errors
    ///
    /// If the output or the temporary file fails.
    pub fn write(self, out: impl Write) -> Result<BookSize, BookError> {
        let mut writer = Writer::new(out);
        let (mut key, mut totals) = (Default::default(), Vec::new());
        for row in self.rows.finish().map_err(book_error)? {
            let row = row.map_err(book_error)?;
            if row.key() != key {
                writer.add_position(&self.rules.entries_of_totals(key, &totals))?;
                totals.clear();
                key = row.key();
            }
            rules::add_tally(&mut totals, row.tally());
        }
        writer.add_position(&self.rules.entries_of_totals(key, &totals))?;
        writer.finish()
    }
}

impl fmt::Debug for BookMaker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BookMaker").field("rules", &self.rules).finish_non_exhaustive()
    }
}

fn book_error(error: SortError) -> BookError {
    match error {
        SortError::TempFile { folder, cause } => BookError::Spill { folder, cause },
        SortError::OutOfMemory => BookError::OutOfMemory,
    }
}
