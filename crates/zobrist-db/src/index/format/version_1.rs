//! The games and opening names of format 1, which every release must read.
//!
//! Its tables and totals are not used. Its games are indexed afresh, as those of PGN are.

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
