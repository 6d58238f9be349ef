//! Reading a segment of either format: some games, and the tables that find them.
//!
//! A segment numbers its games from 0, in the order of their ids.

mod games;
mod scan;
mod tables;

use super::{
    Decoded,
    container::partition_point,
    manifest::SegmentEntry,
    notes::{NoteKind, blocks::Block},
    pages::Pages,
    postings::Table,
    sections::Sections,
    totals::READING,
    version_1,
};

/// Where a segment's parts lie.
pub(crate) struct Layout {
    structures: Table,
    positions: Table,
    games: Games,
}

enum Games {
    Version1(version_1::Games),
    Version2(Box<Sections>),
}

impl Layout {
    pub fn read(pages: &Pages<'_>, games: usize) -> Decoded<Layout> {
        let (games, [structures, positions]) = if pages.is_version_1() {
            let (arrays, tables) = version_1::Games::locate(pages, games)?;
            (Games::Version1(arrays), tables)
        } else {
            let (sections, tables) = Sections::locate(pages, games)?;
            (Games::Version2(Box::new(sections)), tables)
        };
        Ok(Layout { structures, positions, games })
    }

    /// Whether the totals were made as this release would make them.
    pub fn is_current(&self) -> bool {
        self.sections().is_some_and(|sections| sections.reading == Some(READING))
    }

    /// Whether a game, removed or not, has variations, which only a kind with the higher bit stands for.
    pub fn has_variations(&self) -> bool {
        self.sections().is_some_and(|sections| sections.note_kinds.width > 1)
    }

    #[inline]
    fn sections(&self) -> Option<&Sections> {
        match &self.games {
            Games::Version1(_) => None,
            Games::Version2(sections) => Some(sections),
        }
    }
}

pub(crate) struct SegmentReader<'a> {
    pub pages: Pages<'a>,
    pub entry: &'a SegmentEntry,
    layout: &'a Layout,
    /// The block of notes that was last read.
    block: Block,
}

impl<'a> SegmentReader<'a> {
    pub fn new(pages: Pages<'a>, entry: &'a SegmentEntry, layout: &'a Layout) -> SegmentReader<'a> {
        SegmentReader { pages, entry, layout, block: Block::default() }
    }

    /// Another reader of the same segment.
    pub fn fork(&self) -> SegmentReader<'a> {
        SegmentReader::new(self.pages.fork(), self.entry, self.layout)
    }

    /// For a pass over many games, whose moves and notes would crowd more useful pages out of
    /// memory. A writer puts those two first in the file.
    pub fn passing_through(mut self) -> SegmentReader<'a> {
        self.pages.keeps_from = self.layout.sections().map_or(0, |sections| sections.plies.start);
        self
    }

    /// Whether a game that has not been removed has variations.
    pub fn has_variations(&self) -> Decoded<bool> {
        let Some(sections) = self.layout.sections() else { return Ok(false) };
        if self.entry.removed.count() == 0 {
            return Ok(self.layout.has_variations());
        }
        let live = (0..self.entry.games).filter(|&game| !self.entry.removed.contains(game));
        let mut has_any = false;
        self.pages.numbers(sections.note_kinds, live, |kind| {
            has_any |= NoteKind::ALL[kind as usize].has_variations();
            Ok(())
        })?;
        Ok(has_any)
    }

    #[inline]
    pub fn id(&self, game: usize) -> Decoded<u64> {
        let gaps = self.layout.sections().map(|sections| self.pages.number(sections.id_gaps, game));
        Ok(self.entry.first_id + game as u64 + gaps.unwrap_or(Ok(0))?)
    }

    /// The game with this id, unless the segment never held it or it has been removed.
    pub fn game_with_id(&self, id: u64) -> Decoded<Option<usize>> {
        let games = self.entry.games;
        let Some(offset) = id.checked_sub(self.entry.first_id) else { return Ok(None) };
        let game = match self.layout.sections().is_some_and(|sections| sections.id_gaps.width > 0) {
            true => partition_point(games, |game| Ok(self.id(game)? < id))?,
            false => offset.min(games as u64) as usize,
        };
        let is_held = game < games && !self.entry.removed.contains(game) && self.id(game)? == id;
        Ok(is_held.then_some(game))
    }
}
