//! Removing stored games, and giving them other notes or tags.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use zobrist_pgn::Tags;
use zobrist_variants::Variant;

use crate::{
    Error, IndexWriter, Removal, Task,
    index::format::{Decoded, GameData, NoteKind, SegmentReader},
};

/// Games that take the place of stored ones, once the segments of those are written again.
#[derive(Default)]
pub(crate) struct Replacements {
    games: BTreeMap<u64, GameData>,
    /// Each fingerprint with the id of its game.
    fingerprints: BTreeSet<(u64, u64)>,
    memory: usize,
}

impl Replacements {
    pub fn get(&self, id: u64) -> Option<&GameData> {
        self.games.get(&id)
    }

    pub fn with_fingerprint(&self, key: u64) -> impl Iterator<Item = &GameData> {
        self.fingerprints.range((key, 0)..=(key, u64::MAX)).filter_map(|&(_, id)| self.get(id))
    }

    pub fn insert(&mut self, game: GameData) {
        self.forget(game.variant, game.id..game.id + 1);
        self.fingerprints.extend(game.fingerprints().own(&game.notes).map(|key| (key, game.id)));
        self.memory += game.memory();
        self.games.insert(game.id, game);
    }

    pub fn forget(&mut self, variant: Variant, ids: Range<u64>) {
        for (id, game) in self.games.extract_if(ids, |_, game| game.variant == variant) {
            game.fingerprints()
                .own(&game.notes)
                .for_each(|key| _ = self.fingerprints.remove(&(key, id)));
            self.memory -= game.memory();
        }
    }

    pub fn memory(&self) -> u64 {
        self.memory as u64
    }
}

impl IndexWriter {
    /// Removes games, and returns how many. No answer shows them after the commit, and
    /// [`IndexWriter::compact`] frees their room. Their ids are never used again.
    ///
    /// # Errors
    ///
    /// If one of the ids has no game, or the index is damaged or cannot be written. No game is then
    /// removed.
    pub fn remove(&mut self, removal: &Removal) -> Result<u64, Error> {
        self.migrate()?;
        self.apply_replacements()?;
        let chosen = removal.choose(&self.index)?;
        let mut plies = Vec::new();
        for (segment, games) in self.index.segments.iter().zip(&chosen) {
            let sum = |reader: SegmentReader<'_>| {
                games.iter().map(|&game| reader.plies(game)).sum::<Decoded<usize>>()
            };
            plies.push(segment.read(sum)? as u64);
        }
        for ((segment, games), plies) in self.index.segments.iter_mut().zip(&chosen).zip(plies) {
            games.iter().for_each(|&game| segment.entry.removed.insert(game));
            segment.entry.plies = segment.entry.plies.saturating_sub(plies);
        }
        Ok(chosen.iter().map(|games| games.len() as u64).sum())
    }

    /// Gives a stored game other tags. It keeps its id, moves, result, notes and source. The commit
    /// writes the game's whole segment again, so make many such changes with one writer.
    ///
    /// # Errors
    ///
    /// If no game has the id, or the game is kept as text because a variation is bad, or the index is
    /// damaged or cannot be written.
    pub fn replace_tags(&mut self, id: u64, tags: Tags) -> Result<(), Error> {
        let game = self.game_to_replace(id)?;
        if game.notes.kind == NoteKind::Text {
            return Err(Error::bad_game("it has a bad variation, so its text cannot be changed"));
        }
        self.replacements.insert(GameData { tags, ..game });
        self.limit_replacements()
    }

    /// Sets some tags of a stored game. One that is kept as text takes none.
    pub(crate) fn add_tags(&mut self, id: u64, additions: &Tags) -> Result<(), Error> {
        let mut game = self.game_to_replace(id)?;
        if game.notes.kind != NoteKind::Text {
            additions.iter().for_each(|(name, value)| game.tags.set(name, value));
            self.replacements.insert(game);
        }
        self.limit_replacements()
    }

    fn game_to_replace(&mut self, id: u64) -> Result<GameData, Error> {
        self.migrate()?;
        self.seal_draft()?;
        Ok(match self.replacements.get(id) {
            Some(game) => game.clone(),
            None => self.index.stored_game(id)?.ok_or(Error::NoSuchGame { id })?.data,
        })
    }

    pub(crate) fn limit_replacements(&mut self) -> Result<(), Error> {
        if self.replacements.memory() > self.building_memory() / 2 {
            self.apply_replacements()
        } else {
            Ok(())
        }
    }

    /// Writes the draft, and then each segment again that has a game to replace.
    pub(crate) fn apply_replacements(&mut self) -> Result<(), Error> {
        self.seal_draft()?;
        while let Some((&id, _)) = self.replacements.games.first_key_value() {
            let (place, _) = self.index.locate(id)?;
            self.rewrite(place..place + 1, Task::Updating)?;
        }
        Ok(())
    }
}
