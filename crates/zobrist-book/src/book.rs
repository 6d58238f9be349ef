//! Looking up positions in a book.

use std::{cmp::Reverse, fmt, io, iter, ops::Range, path::Path};

use zobrist::{Move, PolyglotKey, Position};

use crate::{BookError, Entry, storage::Storage};

/// A Polyglot book. A look-up is a binary search that reads a few pages of the file, and gives legal
/// moves only, whatever the file holds.
///
/// ```
/// use zobrist::Position;
/// use zobrist_book::Book;
///
/// let bytes = 0x463b96181691fc9c_031c_0007_00000000_u128.to_be_bytes();
/// let book = Book::from_bytes("tiny", bytes)?; // or Book::open("book.bin")?
/// let e4 = book.random_move(&Position::START, 42)?.unwrap();
/// assert_eq!(e4.to_string(), "e2e4");
/// assert_eq!(book.best_move(&Position::START.play(e4))?, None);
/// # Ok::<(), zobrist_book::BookError>(())
/// ```
pub struct Book {
    name: String,
    storage: Storage,
}

/// A legal move that a book has for a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// As [`Entry::weight`].
    pub weight: u16,
    /// As [`Entry::learn`].
    pub learn: u32,
}

impl Book {
    /// Opens a file. A large one is read as look-ups need it, so it should be replaced by renaming.
    /// If it is cut short instead, look-ups fail.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is truncated, or a sample of its entries is out of order.
    /// [`check_file`](crate::check_file) looks at them all.
    pub fn open(path: impl AsRef<Path>) -> Result<Book, BookError> {
        Book::open_unchecked(path.as_ref())?.if_plausible()
    }

    /// A book in memory, with a name for error messages.
    ///
    /// # Errors
    ///
    /// As for [`Book::open`].
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Book, BookError> {
        Book { name: name.to_owned(), storage: Storage::Memory(bytes.into()) }.if_plausible()
    }

    /// Confirms that the file is whole, and that no read of it has failed. Look-ups do this themselves.
    ///
    /// # Errors
    ///
    /// With the first failure, such as that the file has shrunk since it was opened.
    pub fn ensure_readable(&self) -> Result<(), BookError> {
        let cause = match self.storage.failure() {
            None if !self.storage.has_shrunk() => return Ok(()),
            Some(failure) if failure.kind() != io::ErrorKind::UnexpectedEof => {
                io::Error::new(failure.kind(), failure.to_string())
            }
            _ => io::Error::new(io::ErrorKind::UnexpectedEof, "it has shrunk since it was opened"),
        };
        Err(BookError::Read { book: self.name.clone(), cause })
    }

    /// The number of entries.
    pub fn entry_count(&self) -> usize {
        self.storage.len() / Entry::SIZE
    }

    /// Every entry, in the order of the file. If the file [cannot be read](Book::ensure_readable),
    /// the last item is the error.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, BookError>> {
        let failure = iter::once_with(|| self.ensure_readable().err()).flatten();
        self.readable_entries().map(Ok).chain(failure.map(Err))
    }

    /// The entry at a place in the file, counted from 0, if there is one.
    ///
    /// # Errors
    ///
    /// If the file [cannot be read](Book::ensure_readable).
    pub fn entry(&self, index: usize) -> Result<Option<Entry>, BookError> {
        if index >= self.entry_count() {
            return Ok(None);
        }
        let entry = self.storage.entry(index);
        self.ensure_readable()?;
        Ok(entry)
    }

    /// The position's legal entries, heaviest first, and in the order of the file among equals.
    ///
    /// # Errors
    ///
    /// If the file [cannot be read](Book::ensure_readable).
    pub fn moves(&self, position: &Position) -> Result<Vec<BookMove>, BookError> {
        let moves = self.readable_moves(position);
        self.ensure_readable()?;
        Ok(moves)
    }

    /// The heaviest legal move. A move of weight 0 is never chosen.
    ///
    /// # Errors
    ///
    /// As for [`Book::moves`].
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>, BookError> {
        Ok(self.moves(position)?.first().filter(|found| found.weight > 0).map(|found| found.mv))
    }

    /// A legal move, chosen with a probability in proportion to its weight. The same book, position
    /// and seed always give the same move, and one seed can serve a whole game.
    ///
    /// # Errors
    ///
    /// As for [`Book::moves`].
    pub fn random_move(&self, position: &Position, seed: u64) -> Result<Option<Move>, BookError> {
        let moves = self.moves(position)?;
        let total = moves.iter().map(|found| u64::from(found.weight)).sum();
        let draw = scramble(seed ^ position.polyglot_key().to_bits()).checked_rem(total);
        let mut cumulative = 0;
        Ok(moves.into_iter().find_map(|found| {
            cumulative += u64::from(found.weight);
            (draw? < cumulative).then_some(found.mv)
        }))
    }

    /// The entries up to the first that cannot be read. The caller must end with `ensure_readable`.
    pub(crate) fn readable_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries_at(0..self.entry_count())
    }

    /// The moves that can be read. The caller must end with `ensure_readable`.
    pub(crate) fn readable_moves(&self, position: &Position) -> Vec<BookMove> {
        let legal = |Entry { mv, weight, learn, .. }| {
            Some(BookMove { mv: mv.to_move(position)?, weight, learn })
        };
        let mut moves: Vec<_> =
            self.entries_at(self.find(position.polyglot_key())).filter_map(legal).collect();
        moves.sort_by_key(|found| Reverse(found.weight));
        moves
    }

    pub(crate) fn open_unchecked(path: &Path) -> Result<Book, BookError> {
        let name = path.display().to_string();
        match Storage::open(path) {
            Ok(storage) => Ok(Book { name, storage }),
            Err(cause) => Err(BookError::Read { book: name, cause }),
        }
    }

    /// A copy in memory of a book that is read from a file, for a job of very many look-ups.
    pub(crate) fn loaded(&self) -> Option<Book> {
        Some(Book { name: self.name.clone(), storage: self.storage.load()? })
    }

    /// The indices of a key's entries.
    pub(crate) fn find(&self, key: PolyglotKey) -> Range<usize> {
        let (mut start, mut end) = (0, self.entry_count());
        while start < end {
            let middle = start.midpoint(end);
            match self.storage.entry(middle) {
                Some(entry) if entry.key < key => start = middle + 1,
                _ => end = middle,
            }
        }
        let rest = self.entries_at(start..self.entry_count());
        start..start + rest.take_while(|entry| entry.key == key).count()
    }

    pub(crate) fn entries_at(&self, indices: Range<usize>) -> impl Iterator<Item = Entry> {
        self.storage.entries(indices)
    }

    /// The index of the first entry that is out of order, looking at one in every `step`.
    pub(crate) fn first_unsorted(&self, step: usize) -> Option<usize> {
        let mut previous = None;
        let mut keys = self.readable_entries().step_by(step).map(|entry| entry.key);
        keys.position(|key| previous.replace(key) > Some(key)).map(|sample| sample * step)
    }

    pub(crate) fn ensure_sorted(&self, step: usize) -> Result<(), BookError> {
        self.first_unsorted(step).map_or_else(
            || self.ensure_readable(),
            |index| {
                Err(BookError::Unsorted { book: self.name.clone(), offset: index * Entry::SIZE })
            },
        )
    }

    /// The bytes after the last whole entry.
    pub(crate) fn stray_bytes(&self) -> usize {
        self.storage.len() % Entry::SIZE
    }

    /// The format has no signature, but no other kind of file passes these two cheap tests.
    fn if_plausible(self) -> Result<Book, BookError> {
        const SAMPLES: usize = 32;
        if self.stray_bytes() > 0 {
            return Err(BookError::Truncated { bytes: self.storage.len(), book: self.name });
        }
        self.ensure_sorted(1 + self.entry_count() / SAMPLES)?;
        Ok(self)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entry_count();
        f.debug_struct("Book").field("name", &self.name).field("entries", &entries).finish()
    }
}

/// SplitMix64's output function. A random-number crate might change what a seed gives.
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
