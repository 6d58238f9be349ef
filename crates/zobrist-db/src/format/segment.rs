//! Reading a segment: some games, and the tables that find them.

use zobrist::Position;
use zobrist_pgn::{GameResult, Tags};

use super::{
    Decoded,
    bytes::{Cursor, text},
    container::Array,
    ensure,
    line::Line,
    pages::Pages,
    postings::{MAX_GAMES, Shape, Table},
    totals::Totals,
};
use crate::Matching;

/// In the order of their codes.
pub(crate) const RESULTS: [GameResult; 4] =
    [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unfinished];

/// The key by which duplicates are found. The order of the tags plays no part.
pub(crate) fn fingerprint(line: &[u8], tags: &Tags) -> u64 {
    let values = tags.iter().map(|(_, value)| crc32fast::hash(value.as_bytes()));
    u64::from(values.fold(crc32fast::hash(line), u32::wrapping_add)) << 32
}

/// Reads the wanted tags of a header into `tags`, given a way to get a string by its number.
pub(crate) fn decode_header<'a>(
    header: &[u8],
    string: impl Fn(usize) -> Decoded<&'a [u8]>,
    is_wanted: impl Fn(&[u8]) -> bool,
    tags: &mut Tags,
) -> Decoded<GameResult> {
    let mut header = Cursor(header);
    let head: usize = header.varint()?;
    let mut names = Cursor(string(head / RESULTS.len())?);
    tags.clear();
    while !names.is_empty() {
        let (name, value) = (names.blob()?, header.varint()?);
        if is_wanted(name) {
            tags.push(text(name)?, text(string(value)?)?);
        }
    }
    Ok(RESULTS[head % RESULTS.len()])
}

/// Where a segment's arrays lie.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    lines: Array,
    headers: Array,
    strings: Array,
    fingerprints: Table,
    structures: Table,
    positions: Table,
    totals: Array,
}

impl Layout {
    pub fn read(pages: &Pages<'_>, games: u64) -> Decoded<Layout> {
        let arrays: [Array; 13] = pages.directory()?;
        let [lines, headers, strings, .., totals] = arrays;
        ensure(lines.len as u64 == games && headers.len == lines.len && lines.len <= MAX_GAMES)?;
        let table =
            |shape, at: usize| Table::new(shape, lines.len, [0, 1, 2].map(|n| arrays[at + n]));
        Ok(Layout {
            lines,
            headers,
            strings,
            fingerprints: table(Shape::PRECISE, 3),
            structures: table(Shape::COMPACT, 6),
            positions: table(Shape::COMPACT, 9),
            totals,
        })
    }
}

pub(crate) struct SegmentReader<'a> {
    pub pages: Pages<'a>,
    pub layout: &'a Layout,
}

impl SegmentReader<'_> {
    pub fn games(&self) -> usize {
        self.layout.lines.len
    }

    pub fn line_bytes(&self, game: usize) -> Decoded<&[u8]> {
        self.pages.item(self.layout.lines, game)
    }

    pub fn line(&self, game: usize) -> Decoded<Line<'_>> {
        Line::parse(self.line_bytes(game)?)
    }

    /// Reads a game's tags into `tags`, and returns its result.
    pub fn header(&self, game: usize, tags: &mut Tags) -> Decoded<GameResult> {
        self.some_tags(game, |_| true, tags)
    }

    /// As [`SegmentReader::header`], but leaves out the tags whose names are not wanted.
    pub fn some_tags(
        &self,
        game: usize,
        is_wanted: impl Fn(&[u8]) -> bool,
        tags: &mut Tags,
    ) -> Decoded<GameResult> {
        let string = |number| self.pages.item(self.layout.strings, number);
        decode_header(self.pages.item(self.layout.headers, game)?, string, is_wanted, tags)
    }

    pub fn text(&self, number: u32) -> Decoded<&str> {
        text(self.pages.item(self.layout.strings, number as usize)?)
    }

    pub fn with_fingerprint(&self, fingerprint: u64) -> Decoded<Vec<usize>> {
        self.layout.fingerprints.candidates(&self.pages, fingerprint)
    }

    /// In rising order, every game that matches, and some others.
    pub fn candidates(&self, position: &Position, matching: Matching) -> Decoded<Vec<usize>> {
        let (Layout { structures, positions, .. }, pages) = (self.layout, &self.pages);
        let structure = position.pawn_key().to_bits();
        match matching {
            Matching::Position if structures.frequent(pages, structure)?.is_some() => {
                positions.candidates(pages, position.key().to_bits())
            }
            Matching::Position | Matching::Pawns => structures.candidates(pages, structure),
            Matching::Material | Matching::Any => Ok((0..self.games()).collect()),
        }
    }

    /// The ready totals, if the segment has them for this very position.
    pub fn totals(&self, position: &Position) -> Decoded<Option<Totals<'_>>> {
        let Some(place) = self.layout.positions.frequent(&self.pages, position.key().to_bits())?
        else {
            return Ok(None);
        };
        let bytes = self.pages.item(self.layout.totals, place)?;
        let is_wanted = bytes.starts_with(&position.canonical().pack().to_bytes());
        is_wanted.then(|| Totals::decode(bytes)).transpose()
    }

    /// Reads every page and every game.
    pub fn check(mut self, plies: u64) -> Decoded<()> {
        self.pages.verify_all()?;
        let (mut tags, mut replayed) = (Tags::new(), 0);
        for game in 0..self.games() {
            self.pages.trim();
            self.header(game, &mut tags)?;
            replayed += self.line(game)?.to_game()?.moves().len() as u64;
        }
        ensure(replayed == plies)
    }
}
