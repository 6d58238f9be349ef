//! The games and opening names of format 1, which every release must read.
//!
//! Its tables and totals are not used. Its games are indexed afresh, as those of PGN are. The terms
//! below are those of `docs/index-format.md`.
//!
//! It holds no notes, sources or removals, and its ids count through the segments without gaps. The
//! manifest is:
//!
//! | Offset | Size | Content |
//! | --- | --- | --- |
//! | 12 | u64 | The highest file number used so far |
//! | 20 | 2 × u64 | The number and body length of the file of names, or zeros |
//! | 36 | u64 | The number of segments |
//! | 44 | 4 × u64 each | For each segment, in the order of the games: its number, body length, games and plies |
//!
//! Each other file is a body, and then the plain CRC of each page. The body is `ZOBRARR` and a line
//! feed; some arrays; and for each array three u64: its place, count and stride. The file of names has
//! one array, as in format 2. A segment has 13:
//!
//! | Array | Items |
//! | --- | --- |
//! | 0 | Each game's short line |
//! | 1 | Each game's header |
//! | 2 | Strings, numbered from 0. String 0 is empty |
//! | 3-5 | A table of fingerprints, with 12 slot bits. A game's key is 2³² times the wrapping sum of the CRCs of its line and of each tag's value. A duplicate of an earlier game of the segment is left out |
//! | 6-8 | The table `structures` |
//! | 9-11 | The table `positions` |
//! | 12 | The totals, whose openings hold the numbers of strings |
//!
//! In a header, a varint holds four times the number of a string, plus the result. That string holds
//! the names of the game's tags in their order, each as a blob. For each name, a varint follows: the
//! number of the string that is its value.

use super::{
    Array, Cursor, Decoded, Fault, GameData, NameReader, Pages, bytes::text, fault::ensure,
    game::RESULTS, short_line,
};
use crate::{openings::Names, search::MainLine};

pub(crate) const MAGIC: &[u8; 8] = b"ZOBRARR\n";

/// Gives the games of a segment in their order, without ids.
pub(crate) fn games<'a>(
    mut pages: Pages<'a>,
) -> Decoded<impl ExactSizeIterator<Item = Decoded<GameData>> + use<'a>> {
    let [lines, headers, strings, ..] = directory::<13>(&pages)?;
    ensure(lines.len == headers.len)?;
    Ok((0..lines.len).map(move |game| {
        pages.trim();
        let line = short_line::decode_standard(pages.item(lines, game)?)?;
        let mut data = GameData::bare(MainLine::Standard(&line));

        // A header starts with its result and the string that lists its tags' names. Each value follows.
        let mut header = Cursor(pages.item(headers, game)?);
        let first: usize = header.varint()?;
        data.result = RESULTS[first % RESULTS.len()];
        let mut names = Cursor(pages.item(strings, first / RESULTS.len())?);
        while !names.is_empty() {
            data.tags.push(names.text()?, text(pages.item(strings, header.varint()?)?)?);
        }
        Ok(data)
    }))
}

pub(crate) fn opening_names(pages: Pages<'_>) -> Decoded<Names> {
    let [array] = directory(&pages)?;
    NameReader::new(pages, array).all()
}

/// The arrays of a file, which have no names.
fn directory<const N: usize>(pages: &Pages<'_>) -> Decoded<[Array; N]> {
    // A damaged first page costs only its own games.
    ensure(pages.get(0..8).ok().is_none_or(|magic| magic == MAGIC))?;
    let start = pages.len().checked_sub(N * size_of::<[u64; 3]>()).ok_or(Fault::Malformed)?;
    let mut cursor = Cursor(pages.get(start..pages.len())?);
    let mut arrays = [Array::default(); N];
    for array in &mut arrays {
        let extent = [cursor.size()?, cursor.size()?, cursor.size()?];
        ensure(extent[0] < start)?;
        *array = Array::new(extent)?;
    }
    Ok(arrays)
}
