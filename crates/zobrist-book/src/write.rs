//! Turning weighted moves into entries, and entries into a file.

use std::{
    cmp::Reverse,
    io::{BufWriter, Write},
};

use zobrist::PolyglotKey;

use crate::{BookError, Entry, PolyglotMove, entry::HEADER_KEY};

/// How much a book holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BookSize {
    /// The distinct keys.
    pub positions: u64,
    /// The entries, of 16 bytes each.
    pub entries: u64,
}

/// Writes entries as a book: sorted by key, heaviest first, and otherwise unchanged.
///
/// # Errors
///
/// If the output fails.
///
/// ```
/// use zobrist_book::{Book, Entry, write_entries};
///
/// # let book = Book::from_bytes("", 0x463b96181691fc9c_031c_0007_00000000_u128.to_be_bytes())?;
/// let entries: Vec<Entry> = book.entries().collect::<Result<_, _>>()?;
/// let uniform = entries.into_iter().map(|entry| Entry { weight: 1, ..entry });
/// let mut bytes = Vec::new();
/// assert_eq!(write_entries(uniform, &mut bytes)?.entries, 1);
/// # Ok::<(), zobrist_book::BookError>(())
/// ```
pub fn write_entries(
    entries: impl IntoIterator<Item = Entry>,
    out: impl Write,
) -> Result<BookSize, BookError> {
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_by_key(|entry| (entry.key, (entry.key != HEADER_KEY).then_some(!entry.weight)));
    let mut writer = Writer::new(out);
    entries.chunk_by(|a, b| a.key == b.key).try_for_each(|entries| writer.add_position(entries))?;
    writer.finish()
}

/// A move whose weight may be too large for an entry.
pub(crate) struct WeightedMove {
    pub mv: PolyglotMove,
    pub weight: u64,
    pub learn: u32,
}

/// One position's entries, heaviest first and then by move. If a weight overflows, all shrink in
/// proportion. They round up, so that no move that could be played gets a weight of 0.
pub(crate) fn fit_weights(key: PolyglotKey, moves: &[WeightedMove]) -> Vec<Entry> {
    const LIMIT: u128 = u16::MAX as u128;
    let heaviest = moves.iter().map(|each| u128::from(each.weight)).max().unwrap_or(0);
    let fit =
        |weight| if heaviest > LIMIT { u128::div_ceil(weight * LIMIT, heaviest) } else { weight };
    let to_entry = |&WeightedMove { mv, weight, learn }| Entry {
        key,
        mv,
        weight: fit(weight.into()) as u16,
        learn,
    };
    let mut entries: Vec<_> = moves.iter().map(to_entry).collect();
    entries.sort_unstable_by_key(|entry| (Reverse(entry.weight), entry.mv));
    entries
}

/// Takes positions in the order of their keys.
pub(crate) struct Writer<W: Write> {
    out: BufWriter<W>,
    size: BookSize,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Writer<W> {
        Writer { out: BufWriter::with_capacity(64 << 10, out), size: BookSize::default() }
    }

    pub fn add_position(&mut self, entries: &[Entry]) -> Result<(), BookError> {
        self.size.positions += u64::from(!entries.is_empty());
        self.size.entries += entries.len() as u64;
        let write = |entry: &Entry| self.out.write_all(&entry.to_bytes());
        entries.iter().try_for_each(write).map_err(BookError::Write)
    }

    pub fn finish(mut self) -> Result<BookSize, BookError> {
        self.out.flush().map_err(BookError::Write)?;
        Ok(self.size)
    }
}
