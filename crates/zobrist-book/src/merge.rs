//! Joining books.

use std::{io::Write, iter};

use zobrist::PolyglotKey;

use crate::{
    Book, BookError, BookSize, Entry,
    entry::HEADER_KEY,
    write::{WeightedMove, Writer, fit_weights},
};

/// What [`merge`] does with a position that several books have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overlap {
    /// Takes every move, and adds its weights. If a sum passes 65,535, the position's weights shrink
    /// in proportion. A move keeps the first of its learn fields that is not 0.
    #[default]
    Add,
    /// Takes the position's entries, unchanged, from the first book that has it.
    FirstWins,
}

/// Writes one book with the positions of several, in one pass over them.
///
/// # Errors
///
/// If a book is not sorted, which is found before anything is written, or if a book or the
/// output fails.
///
/// ```
/// use zobrist::Position;
/// use zobrist_book::{Book, Overlap, merge};
///
/// let e4 = 0x463b96181691fc9c_031c_0007_00000000_u128.to_be_bytes();
/// let books = [Book::from_bytes("one", e4)?, Book::from_bytes("two", e4)?];
/// let mut bytes = Vec::new();
/// merge(&books, Overlap::Add, &mut bytes)?;
/// assert_eq!(Book::from_bytes("both", bytes)?.moves(&Position::START)?[0].weight, 14);
/// # Ok::<(), zobrist_book::BookError>(())
/// ```
pub fn merge<'a>(
    books: impl IntoIterator<Item = &'a Book>,
    overlap: Overlap,
    out: impl Write,
) -> Result<BookSize, BookError> {
    let sources: Vec<_> = books.into_iter().collect();
    sources.iter().try_for_each(|book| book.ensure_sorted(1))?;
    let mut books: Vec<_> = sources.iter().map(|book| book.readable_entries().peekable()).collect();
    let (mut writer, mut entries) = (Writer::new(out), Vec::new());
    while let Some(key) = books.iter_mut().filter_map(|book| Some(book.peek()?.key)).min() {
        let adds = overlap == Overlap::Add && key != HEADER_KEY;
        entries.clear();
        for book in &mut books {
            let is_wanted = adds || entries.is_empty();
            let position = iter::from_fn(|| book.next_if(|entry| entry.key == key));
            entries.extend(position.filter(|_| is_wanted));
        }
        if adds {
            entries = add_weights(key, entries);
        }
        writer.add_position(&entries)?;
    }
    sources.iter().try_for_each(|book| book.ensure_readable())?;
    writer.finish()
}

fn add_weights(key: PolyglotKey, mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_key(|entry| entry.mv);
    let moves = entries.chunk_by(|a, b| a.mv == b.mv).map(|same| WeightedMove {
        mv: same[0].mv,
        weight: same.iter().map(|entry| u64::from(entry.weight)).sum(),
        learn: same.iter().map(|entry| entry.learn).find(|&learn| learn != 0).unwrap_or(0),
    });
    fit_weights(key, &moves.collect::<Vec<_>>())
}
