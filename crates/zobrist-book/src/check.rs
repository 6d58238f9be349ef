//! Finding the damage in a book.

use std::{fmt, iter, path::Path};

use zobrist::Position;

use crate::{Book, BookError, BookSize, Entry, PolyglotMove, entry::HEADER_KEY, walk::Walk};

const MAX_LISTED: usize = 20;

/// What [`check_file`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The whole entries, and their keys.
    pub size: BookSize,
    /// The positions that were reached from a start position, and whose moves were tested there.
    pub reached: u64,
    /// The first 20 problems.
    pub problems: Vec<Problem>,
    /// How many problems there are in all.
    pub problem_count: u64,
}

/// Something wrong with a book. An offset is the byte at which the entry starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// The file ends within an entry.
    Truncated {
        /// Where.
        offset: usize,
    },
    /// A key is lower than the one before it. Only the first is reported, and no position is tested,
    /// because look-ups cannot be trusted.
    Unsorted {
        /// Where.
        offset: usize,
    },
    /// No position has this move.
    ImpossibleMove {
        /// Where.
        offset: usize,
        /// The move.
        mv: PolyglotMove,
    },
    /// The position with the entry's key does not have this move.
    IllegalMove {
        /// Where.
        offset: usize,
        /// The move.
        mv: PolyglotMove,
        /// The position.
        position: Position,
    },
}

/// Reads a whole book, however damaged, and reports what is wrong with it.
///
/// A key does not reveal its position. So moves are tested for legality in the positions that the
/// book's lines reach from the standard and Chess960 starts, and elsewhere only for their shape.
///
/// # Errors
///
/// If the file cannot be read.
///
/// ```
/// use zobrist_book::{Problem, check_file};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("cut.bin");
/// std::fs::write(&path, [0; 20])?;
/// assert_eq!(check_file(&path)?.problems, [Problem::Truncated { offset: 16 }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_file(path: impl AsRef<Path>) -> Result<Report, BookError> {
    let book = Book::open_unchecked(path.as_ref())?;
    let book = book.loaded().unwrap_or(book);
    let mut report = Report { size: measure(&book), ..Report::default() };
    if book.stray_bytes() > 0 {
        report.add(Problem::Truncated { offset: book.entry_count() * Entry::SIZE });
    }
    match book.first_unsorted(1) {
        Some(index) => report.add(Problem::Unsorted { offset: index * Entry::SIZE }),
        None => {
            report.find_impossible_moves(&book);
            report.find_illegal_moves(&book);
        }
    }
    book.ensure_readable()?;
    Ok(report)
}

fn measure(book: &Book) -> BookSize {
    let mut previous = None;
    let firsts =
        book.readable_entries().filter(|entry| previous.replace(entry.key) != Some(entry.key));
    BookSize { positions: firsts.count() as u64, entries: book.entry_count() as u64 }
}

impl Report {
    fn add(&mut self, problem: Problem) {
        self.problem_count += 1;
        if self.problems.len() < MAX_LISTED {
            self.problems.push(problem);
        }
    }

    fn find_impossible_moves(&mut self, book: &Book) {
        for (index, Entry { key, mv, .. }) in book.readable_entries().enumerate() {
            if key != HEADER_KEY && mv != PolyglotMove::NONE && !mv.is_possible() {
                self.add(Problem::ImpossibleMove { offset: index * Entry::SIZE, mv });
            }
        }
    }

    fn find_illegal_moves(&mut self, book: &Book) {
        let starts = iter::once(Position::START).chain((0..).map_while(Position::chess960_start));
        for step in Walk::new(book, starts, usize::MAX).filter(|step| !step.is_revisit) {
            let (position, indices) = (step.position, step.entries);
            self.reached += u64::from(!indices.is_empty());
            for (index, Entry { mv, .. }) in indices.clone().zip(book.entries_at(indices)) {
                if mv.is_possible() && mv.to_move(&position).is_none() {
                    self.add(Problem::IllegalMove { offset: index * Entry::SIZE, mv, position });
                }
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Problem::Truncated { offset } => {
                write!(f, "byte {offset}: the file is truncated within an entry")
            }
            Problem::Unsorted { offset } => {
                write!(f, "byte {offset}: the keys are not sorted, so look-ups miss moves")
            }
            Problem::ImpossibleMove { offset, mv } => {
                write!(f, "byte {offset}: {mv} is illegal in every position")
            }
            Problem::IllegalMove { offset, mv, position } => {
                write!(f, "byte {offset}: {mv} is illegal in {position}")
            }
        }
    }
}
