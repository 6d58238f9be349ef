//! New versions of stored games, which keep their ids.

use std::collections::BTreeMap;

use roaring::RoaringTreemap;
use zobrist_variants::Variant;

use super::{Draft, PreparedGame};
use crate::{
    Error, IndexWriter,
    index::{
        format::{Decoded, GameData, ReplayBuffer, SegmentReader},
        read::Segment,
    },
};

/// The versions that have not been written yet.
#[derive(Default)]
pub(crate) struct Replacements {
    games: BTreeMap<u64, GameData>,
    memory: usize,
}

impl Replacements {
    /// The version that will take a stored game's place, or else that game.
    pub fn latest<'a>(&'a self, stored: &'a GameData) -> &'a GameData {
        self.games.get(&stored.id).unwrap_or(stored)
    }

    pub fn insert(&mut self, game: GameData) {
        self.memory += game.memory();
        self.memory -= self.games.insert(game.id, game).map_or(0, |earlier| earlier.memory());
    }

    pub fn memory(&self) -> u64 {
        self.memory as u64
    }
}

impl IndexWriter {
    pub(crate) fn limit_replacements(&mut self) -> Result<(), Error> {
        if self.replacements.memory() > self.building_memory() / 8 { self.flush() } else { Ok(()) }
    }

    /// Writes the drafts and the replacements, so that the writer's index has every change so far.
    pub(crate) fn flush(&mut self) -> Result<(), Error> {
        self.migrate()?;
        // Without a file of their own, the sources must be read before the segments that name them change.
        if self.index.sources.is_none() {
            self.ledger()?;
        }
        self.seal_drafts()?;
        if self.replacements.games.is_empty() {
            return Ok(());
        }
        let (mut buffer, mut written) = (ReplayBuffer::default(), Vec::new());
        for &variant in Variant::ALL {
            let mut draft = Draft::default();
            for game in self.replacements.games.values().filter(|game| game.variant == variant) {
                let game = PreparedGame::from_stored(game.clone(), &mut buffer);
                draft.push(&game.map_err(|_| Error::bad_game("it has a bad move"))?);
            }
            written.extend(self.storage.seal(&mut draft, true, self.index.segments.len())?);
        }
        self.mark_removed(&self.replacements.games.keys().copied().collect())?;
        self.replacements = Replacements::default();
        for segment in written {
            let variant = segment.entry.variant;
            self.insert_segment(segment);
            let [_, edits] = self.index.places_by_kind(variant);
            self.merge_small_tail(edits)?;
        }
        Ok(())
    }

    pub(crate) fn insert_segment(&mut self, segment: Segment) {
        let places = self.index.places_by_kind(segment.entry.variant);
        self.index.segments.insert(places[usize::from(segment.entry.has_edits)].end, segment);
        self.reading.forget_lists();
    }

    /// Marks games as removed in their segments. A failure marks none.
    pub(crate) fn mark_removed(&mut self, ids: &RoaringTreemap) -> Result<(), Error> {
        let (chosen, mut plies) = (self.index.locate(ids)?, Vec::new());
        for (segment, games) in self.index.segments.iter().zip(&chosen) {
            let sum = |reader: SegmentReader<'_>| {
                games.iter().map(|&game| reader.plies(game)).sum::<Decoded<usize>>()
            };
            plies.push(segment.read(sum)? as u64);
        }
        for ((segment, games), plies) in self.index.segments.iter_mut().zip(chosen).zip(plies) {
            for game in games {
                segment.entry.removed.insert(game);
            }
            segment.entry.plies = segment.entry.plies.saturating_sub(plies);
        }
        Ok(())
    }
}
