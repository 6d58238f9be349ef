//! Reading format 1, which every release must do.
//!
//! Only its games and its tables of pawn structures and positions are read. Its ready totals hold
//! ratings and dates as the first release understood them, and its fingerprints serve only a writer,
//! which migrates the index first.

use zobrist_pgn::{GameResult, Tags};

use super::{
    Decoded, Fault,
    bytes::{Cursor, text},
    container::Array,
    ensure,
    game::RESULTS,
    line::Line,
    manifest::{FileEntry, Manifest, Removed, SegmentEntry},
    pages::Pages,
    postings::{Shape, Table},
    short_line,
};

/// Reads what follows the version.
pub(super) fn take_manifest(cursor: &mut Cursor<'_>) -> Decoded<Manifest> {
    let take_file = |cursor: &mut Cursor<'_>| {
        Ok(FileEntry { number: cursor.u64()?, body_length: cursor.u64()?, checksum: None })
    };
    let last_number = cursor.u64()?;
    let names = Some(take_file(cursor)?).filter(|file| file.number > 0);
    let (mut segments, mut next_id) = (Vec::new(), 0u64);
    for _ in 0..cursor.u64()? {
        let (file, games, plies) = (take_file(cursor)?, cursor.size()?, cursor.u64()?);
        let removed = Removed::default();
        segments.push(SegmentEntry {
            variant: None,
            file,
            first_id: next_id,
            games,
            plies,
            removed,
        });
        next_id = next_id.saturating_add(games as u64);
    }
    Ok(Manifest { version: 1, last_number, next_id, names, segments })
}

pub(super) fn manifest_size(segments: usize) -> usize {
    48 + 32 * segments
}

/// The arrays of a file, which have no names.
pub(super) fn directory<const N: usize>(pages: &Pages<'_>) -> Decoded<[Array; N]> {
    ensure(pages.get(0..8)? == b"ZOBRARR\n")?;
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

/// Where a segment's games lie.
pub(super) struct Games {
    lines: Array,
    headers: Array,
    pub strings: Array,
}

impl Games {
    /// Also gives the tables of pawn structures and of positions.
    pub fn locate(pages: &Pages<'_>, games: usize) -> Decoded<(Games, [Table; 2])> {
        let arrays: [Array; 13] = directory(pages)?;
        let [lines, headers, strings, ..] = arrays;
        ensure(lines.len == games && headers.len == games)?;
        let table =
            |at: usize| Table::new(Shape::COMPACT, games, [0, 1, 2].map(|n| arrays[at + n]));
        Ok((Games { lines, headers, strings }, [6, 9].map(table)))
    }

    pub fn line<'a>(&self, pages: &'a Pages<'_>, game: usize) -> Decoded<Line<'a>> {
        short_line::parse(None, pages.item(self.lines, game)?)
    }

    pub fn result(&self, pages: &Pages<'_>, game: usize) -> Decoded<GameResult> {
        Ok(RESULTS[Cursor(pages.item(self.headers, game)?).varint::<usize>()? % RESULTS.len()])
    }

    pub fn tags(&self, pages: &Pages<'_>, game: usize, tags: &mut Tags) -> Decoded<()> {
        tags.clear();
        self.each_tag(pages, game, |name, value| {
            tags.push(text(name)?, text(pages.item(self.strings, value)?)?);
            Ok(())
        })
    }

    /// What a column would hold for a tag: one more than the number of its string, or else 0.
    pub fn code(&self, pages: &Pages<'_>, game: usize, wanted: &str) -> Decoded<u64> {
        let mut code = 0;
        self.each_tag(pages, game, |name, value| {
            if name.eq_ignore_ascii_case(wanted.as_bytes()) {
                code = (value as u64).saturating_add(1);
            }
            Ok(())
        })?;
        Ok(code)
    }

    fn each_tag(
        &self,
        pages: &Pages<'_>,
        game: usize,
        mut take: impl FnMut(&[u8], usize) -> Decoded<()>,
    ) -> Decoded<()> {
        let mut header = Cursor(pages.item(self.headers, game)?);
        let mut names =
            Cursor(pages.item(self.strings, header.varint::<usize>()? / RESULTS.len())?);
        while !names.is_empty() {
            take(names.blob()?, header.varint()?)?;
        }
        Ok(())
    }
}
