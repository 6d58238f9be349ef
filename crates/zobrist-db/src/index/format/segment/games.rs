//! Reading the moves, tags and notes of a segment's games.

use std::mem;

use zobrist_pgn::{GameResult, Tags};

use super::SegmentReader;
use crate::index::format::{
    Block, Decoded, Fault, Field, GameData, Line, NoteKind, Notes, Sections, Version, bytes::text,
    container::partition_point, fault::ensure, game::RESULTS, packed_moves, sections::MOVES_STRIDE,
    tags,
};

impl SegmentReader<'_> {
    /// Reads all of a game into `data`, whose buffers are used again.
    pub fn read_game(&mut self, game: usize, data: &mut GameData) -> Decoded<()> {
        self.pages.trim();
        (data.id, data.result) = (self.id(game)?, self.result(game)?);
        self.tags(game, &mut data.tags)?;
        let former = self.sections.former_versions.map(|array| self.pages.item(array, game));
        data.former_versions = Version::decode(former.transpose()?.unwrap_or_default())?;
        self.read_line(game, data)?;
        self.read_notes(game, &mut data.notes)
    }

    /// Reads what is left of a game that [`SegmentReader::read_game`] fails on. Only its moves must be whole.
    pub fn read_remains(&mut self, game: usize) -> Decoded<GameData> {
        let mut data = GameData::default();
        self.read_line(game, &mut data)?;
        if self.tags(game, &mut data.tags).is_err() {
            let tag = |&field: &Field| {
                let value = self.text(field, self.code(field, game).ok()?).ok()?;
                (!value.is_empty()).then_some((field.name(), value))
            };
            data.tags = Field::ALL[..tags::TAG_FIELDS].iter().filter_map(tag).collect();
        }
        data.result =
            self.result(game).ok().or(data.tags.result()).unwrap_or(GameResult::Unfinished);
        if self.read_notes(game, &mut data.notes).is_err() {
            data.notes = Notes::default();
        }
        Ok(data)
    }

    fn read_line(&self, game: usize, data: &mut GameData) -> Decoded<()> {
        let mut buffer = mem::take(&mut data.moves);
        let Line { variant, start, words } = self.line(game, &mut buffer)?;
        data.variant = variant;
        start.clone_into(&mut data.start);
        data.moves = words.into();
        Ok(())
    }

    /// Packed moves are unpacked into `buffer`.
    pub fn line<'b>(&'b self, game: usize, buffer: &'b mut Vec<u8>) -> Decoded<Line<'b>> {
        let sections = self.sections;
        let (mut before, mut count) =
            (self.pages.number(sections.moves_before, game / MOVES_STRIDE)?, 0);
        self.pages.numbers(sections.move_counts, game - game % MOVES_STRIDE..game + 1, |next| {
            (before, count) = (before + count, next);
            Ok(())
        })?;
        let bytes =
            self.pages.get(self.moves_offset(before)?..self.moves_offset(before + count)?)?;
        let start = self.value(Field::Start, self.code(Field::Start, game)?)?;
        Ok(Line::new(self.entry.variant, start, self.words(bytes, buffer)?))
    }

    /// Where in the file the moves start that follow so many items.
    #[inline]
    pub(super) fn moves_offset(&self, items: u64) -> Decoded<usize> {
        let moves = self.sections.moves;
        ensure(items <= moves.len as u64).map(|()| moves.start + items as usize * (moves.width / 8))
    }

    #[inline]
    pub(super) fn words<'b>(&self, stored: &'b [u8], buffer: &'b mut Vec<u8>) -> Decoded<&'b [u8]> {
        if self.sections.moves.width == 8 {
            packed_moves::unpack(stored, buffer)
        } else {
            Ok(stored)
        }
    }

    pub fn plies(&self, game: usize) -> Decoded<usize> {
        Ok(self.pages.number(self.sections.plies, game)? as usize)
    }

    pub fn result(&self, game: usize) -> Decoded<GameResult> {
        Ok(RESULTS[self.pages.number(self.sections.results, game)? as usize])
    }

    /// Sets `results` to those of some games.
    pub fn results(
        &self,
        games: impl Iterator<Item = usize>,
        results: &mut Vec<GameResult>,
    ) -> Decoded<()> {
        results.clear();
        self.pages.numbers(self.sections.results, games, |code| {
            results.push(RESULTS[code as usize % RESULTS.len()]);
            Ok(())
        })
    }

    pub fn tags(&self, game: usize, tags: &mut Tags) -> Decoded<()> {
        tags::decode(
            |field| self.value(field, self.code(field, game)?),
            |number| self.pages.item(self.sections.strings, number),
            tags,
        )
    }

    #[inline]
    pub fn code(&self, field: Field, game: usize) -> Decoded<u64> {
        self.pages.number(self.sections.codes[field as usize], game)
    }

    /// Gives `take` the code that each of some games has in a field.
    #[inline(always)]
    pub fn codes(
        &self,
        field: Field,
        games: impl Iterator<Item = usize>,
        take: impl FnMut(u64) -> Decoded<()>,
    ) -> Decoded<()> {
        self.pages.numbers(self.sections.codes[field as usize], games, take)
    }

    /// Sets `codes` to those that some rising games have in a field.
    pub fn gather_codes(&self, field: Field, games: &[u32], codes: &mut Vec<u32>) -> Decoded<()> {
        self.pages.gather(self.sections.codes[field as usize], games, codes)
    }

    /// The highest code that a field can have.
    pub fn highest_code(&self, field: Field) -> usize {
        self.sections.values[field as usize]
            .len
            .saturating_sub((field == Field::Site && self.sections.has_site_rests).into())
    }

    /// The text that a code stands for. That of code 0 is empty.
    pub fn text(&self, field: Field, code: u64) -> Decoded<&str> {
        text(self.value(field, code)?)
    }

    #[inline]
    pub(crate) fn value(&self, field: Field, code: u64) -> Decoded<&[u8]> {
        let values = self.sections.values[field as usize];
        match usize::try_from(code).map_err(|_| Fault::Malformed)? {
            0 => Ok(&[]),
            code if field == Field::Site && self.sections.has_site_rests => Ok(self
                .pages
                .joined(code, [self.pages.item(values, 0)?, self.pages.item(values, code)?])),
            code => self.pages.item(values, code - 1),
        }
    }

    pub fn note_kind(&self, game: usize) -> Decoded<NoteKind> {
        Ok(NoteKind::ALL[self.pages.number(self.sections.note_kinds, game)? as usize])
    }

    fn read_notes(&mut self, game: usize, notes: &mut Notes) -> Decoded<()> {
        notes.bytes.clear();
        let sections = self.sections;
        notes.kind = self.note_kind(game)?;
        if !notes.is_empty() {
            if self.block.notes(game).is_none() {
                self.block = self.block_of(sections, game)?;
            }
            notes.bytes.extend_from_slice(self.block.notes(game).ok_or(Fault::Malformed)?);
        }
        Ok(())
    }

    fn block_of(&self, sections: &Sections, game: usize) -> Decoded<Block> {
        let has_begun = |block| Ok(self.pages.number(sections.note_starts, block)? <= game as u64);
        let after = partition_point(sections.note_starts.len, has_begun)?;
        Block::unpack(self.pages.item(sections.note_blocks, after.wrapping_sub(1))?)
    }
}
