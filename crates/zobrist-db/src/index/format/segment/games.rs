//! Reading the moves, tags and notes of a segment's games.

use zobrist_pgn::{GameResult, Tags};

use super::SegmentReader;
use crate::index::format::{
    Block, Decoded, Fault, Field, GameData, Line, NoteKind, Notes, Sections, Version, bytes::text,
    container::partition_point, fault::ensure, game::RESULTS, line::MOVE_SIZE,
    sections::MOVES_STRIDE, tags,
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
        let line = self.line(game)?;
        data.variant = line.variant;
        line.start.clone_into(&mut data.start);
        line.words.clone_into(&mut data.moves);
        Ok(())
    }

    pub fn line(&self, game: usize) -> Decoded<Line<'_>> {
        let sections = self.sections;
        let (mut before, mut plies) =
            (self.pages.number(sections.moves_before, game / MOVES_STRIDE)?, 0);
        self.pages.numbers(sections.plies, game - game % MOVES_STRIDE..game + 1, |next| {
            (before, plies) = (before + plies, next);
            Ok(())
        })?;
        ensure(before + plies <= sections.moves.len as u64)?;
        let at = sections.moves.start + before as usize * MOVE_SIZE;
        let start = self.value(Field::Start, self.code(Field::Start, game)?)?;
        Ok(Line::new(
            self.entry.variant,
            start,
            self.pages.get(at..at + plies as usize * MOVE_SIZE)?,
        ))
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

    /// The highest code that a field can have.
    pub fn highest_code(&self, field: Field) -> usize {
        self.sections.values[field as usize].len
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
            code => self.pages.item(values, code - 1),
        }
    }

    fn read_notes(&mut self, game: usize, notes: &mut Notes) -> Decoded<()> {
        notes.bytes.clear();
        let sections = self.sections;
        notes.kind = NoteKind::ALL[self.pages.number(sections.note_kinds, game)? as usize];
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
