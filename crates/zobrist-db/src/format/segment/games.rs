//! Reading the moves, tags and notes of a segment's games.

use zobrist_pgn::{GameResult, Tags};

use super::{Games, SegmentReader};
use crate::format::{
    Decoded, Fault,
    bytes::text,
    container::partition_point,
    ensure,
    game::{GameData, RESULTS},
    line::{Line, MOVE_SIZE},
    notes::{NoteKind, Notes, blocks::Block},
    sections::{MOVES_STRIDE, Sections},
    tags::{self, Field},
};

impl SegmentReader<'_> {
    /// Reads all of a game into `data`, whose buffers are used again.
    pub fn read_game(&mut self, game: usize, data: &mut GameData) -> Decoded<()> {
        self.pages.trim();
        (data.id, data.result) = (self.id(game)?, self.result(game)?);
        self.tags(game, &mut data.tags)?;
        let source = self.text(Field::Source, self.code(Field::Source, game)?)?;
        if *data.source != *source {
            data.source = source.into();
        }
        let line = self.line(game)?;
        data.variant = line.variant;
        line.start.clone_into(&mut data.start);
        line.words(line.plies)?[..].clone_into(&mut data.moves);
        self.read_notes(game, &mut data.notes)
    }

    pub fn line(&self, game: usize) -> Decoded<Line<'_>> {
        let sections = match &self.layout.games {
            Games::Version1(games) => return games.line(&self.pages, game),
            Games::Version2(sections) => sections,
        };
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
        match &self.layout.games {
            Games::Version1(games) => Ok(games.line(&self.pages, game)?.plies),
            Games::Version2(sections) => Ok(self.pages.number(sections.plies, game)? as usize),
        }
    }

    pub fn result(&self, game: usize) -> Decoded<GameResult> {
        match &self.layout.games {
            Games::Version1(games) => games.result(&self.pages, game),
            Games::Version2(sections) => {
                Ok(RESULTS[self.pages.number(sections.results, game)? as usize])
            }
        }
    }

    /// Sets `results` to those of some games.
    pub fn results(
        &self,
        mut games: impl Iterator<Item = usize>,
        results: &mut Vec<GameResult>,
    ) -> Decoded<()> {
        results.clear();
        let Some(sections) = self.layout.sections() else {
            return games.try_for_each(|game| self.result(game).map(|result| results.push(result)));
        };
        self.pages.numbers(sections.results, games, |code| {
            results.push(RESULTS[code as usize % RESULTS.len()]);
            Ok(())
        })
    }

    pub fn tags(&self, game: usize, tags: &mut Tags) -> Decoded<()> {
        match &self.layout.games {
            Games::Version1(games) => games.tags(&self.pages, game, tags),
            Games::Version2(sections) => tags::decode(
                |field| self.value(field, self.code(field, game)?),
                |number| self.pages.item(sections.strings, number),
                tags,
            ),
        }
    }

    #[inline]
    pub fn code(&self, field: Field, game: usize) -> Decoded<u64> {
        match &self.layout.games {
            Games::Version1(games) if field.is_tag() => games.code(&self.pages, game, field.name()),
            Games::Version1(_) => Ok(0),
            Games::Version2(sections) => self.pages.number(sections.codes[field as usize], game),
        }
    }

    /// Gives `take` the code that each of some games has in a field.
    #[inline(always)]
    pub fn codes(
        &self,
        field: Field,
        mut games: impl Iterator<Item = usize>,
        mut take: impl FnMut(u64) -> Decoded<()>,
    ) -> Decoded<()> {
        match self.layout.sections() {
            Some(sections) => self.pages.numbers(sections.codes[field as usize], games, take),
            None => games.try_for_each(|game| take(self.code(field, game)?)),
        }
    }

    /// The highest code that a field can have.
    pub fn highest_code(&self, field: Field) -> usize {
        match &self.layout.games {
            Games::Version1(games) => games.strings.len,
            Games::Version2(sections) => sections.values[field as usize].len,
        }
    }

    /// The text that a code stands for. That of code 0 is empty.
    pub fn text(&self, field: Field, code: u64) -> Decoded<&str> {
        text(self.value(field, code)?)
    }

    #[inline]
    pub(super) fn value(&self, field: Field, code: u64) -> Decoded<&[u8]> {
        let values = match &self.layout.games {
            Games::Version1(games) => games.strings,
            Games::Version2(sections) => sections.values[field as usize],
        };
        match usize::try_from(code).map_err(|_| Fault::Malformed)? {
            0 => Ok(&[]),
            code => self.pages.item(values, code - 1),
        }
    }

    fn read_notes(&mut self, game: usize, notes: &mut Notes) -> Decoded<()> {
        notes.kind = NoteKind::None;
        notes.bytes.clear();
        let Some(sections) = self.layout.sections() else { return Ok(()) };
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
