//! Reading a segment: some games, and the tables that find them.
//!
//! A segment numbers its games from 0, in the order of their ids.

pub(crate) mod games;
pub(crate) mod players;
pub(crate) mod scan;
pub(crate) mod tables;

use super::{Block, Decoded, NoteKind, Pages, Sections, SegmentEntry, container::partition_point};

pub(crate) struct SegmentReader<'a> {
    pub pages: Pages<'a>,
    pub entry: &'a SegmentEntry,
    sections: &'a Sections,
    /// The block of notes that was last read.
    block: Block,
}

impl<'a> SegmentReader<'a> {
    pub fn new(
        pages: Pages<'a>,
        entry: &'a SegmentEntry,
        sections: &'a Sections,
    ) -> SegmentReader<'a> {
        SegmentReader { pages, entry, sections, block: Block::default() }
    }

    /// Another reader of the same segment.
    pub fn fork(&self) -> SegmentReader<'a> {
        SegmentReader::new(self.pages.fork(), self.entry, self.sections)
    }

    /// For a pass over many games, whose moves and notes would crowd more useful pages out of
    /// memory. A writer puts those two first in the file.
    pub fn passing_through(mut self) -> SegmentReader<'a> {
        self.pages.keeps_from = self.sections.plies.start;
        self
    }

    /// Whether a game that has not been removed has variations.
    pub fn has_variations(&self) -> Decoded<bool> {
        if self.entry.removed.count() == 0 {
            return Ok(self.sections.has_variations());
        }
        let mut has_any = false;
        self.pages.numbers(self.sections.note_kinds, self.entry.live(), |kind| {
            has_any |= NoteKind::ALL[kind as usize].has_variations();
            Ok(())
        })?;
        Ok(has_any)
    }

    #[inline]
    pub fn id(&self, game: usize) -> Decoded<u64> {
        Ok(self.entry.first_id + game as u64 + self.pages.number(self.sections.id_gaps, game)?)
    }

    /// The id of each of some games.
    pub fn ids(&self, games: impl Iterator<Item = usize> + Clone) -> Decoded<Vec<u64>> {
        let mut ids: Vec<_> = games.clone().map(|game| self.entry.first_id + game as u64).collect();
        let mut rest = ids.iter_mut();
        self.pages.numbers(self.sections.id_gaps, games, |gap| {
            *rest.next().expect("each game has one gap") += gap;
            Ok(())
        })?;
        Ok(ids)
    }

    /// The game with this id, unless the segment never held it or it has been removed.
    pub fn game_with_id(&self, id: u64) -> Decoded<Option<usize>> {
        let games = self.entry.games;
        let Some(offset) = id.checked_sub(self.entry.first_id) else { return Ok(None) };
        let game = if self.sections.id_gaps.width > 0 {
            partition_point(games, |game| Ok(self.id(game)? < id))?
        } else {
            offset.min(games as u64) as usize
        };
        let is_held = game < games && !self.entry.removed.contains(game) && self.id(game)? == id;
        Ok(is_held.then_some(game))
    }
}
