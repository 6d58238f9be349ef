//! Recognising the same game across sources.
//!
//! Keys find the candidates, and tags decide. The games are read three times:
//!
//! 1. The position that each game ends in goes into a filter.
//! 2. Each game is filed under every such position that it reaches, in an external sort. So a game
//!    that was cut short meets the whole one, and another move order meets it at the end.
//! 3. The games that dropped copies can add to are looked up, with those copies.
//!
//! | File | Job |
//! | --- | --- |
//! | `sighting` | What is filed for a game, and under which keys |
//! | `evidence` | Whether the tags of two candidates show one game |
//! | `grouping` | Which of the games under one key are kept |
//! | `completing` | The tags that a kept game takes from its copies |

mod completing;
mod evidence;
mod grouping;
mod sighting;

use std::{collections::BTreeMap, fmt};

use zobrist_pgn::{GameFilter, ReadError, Tags};
use zobrist_sort::Sorter;

use crate::{Collection, IndexError, IndexWriter, Progress, Removal, Search};
use sighting::{Endings, Sighting};

/// The games of a collection that are copies of others. [`Collection::duplicates`] finds them.
///
/// ```
/// use zobrist_db::{Collection, Progress};
///
/// let game = |white| format!(
///     "[White \"{white}\"] [Black \"Tal\"] [Date \"1960.03.15\"] [Round \"1\"] 1. e4 e6 0-1\n"
/// );
/// let mut games = Collection::new();
/// games.add_bytes("match.pgn", (game("Botvinnik, Mikhail") + &game("Botvinnik,M")).as_bytes());
///
/// let duplicates = games.duplicates(64 << 20, Progress::ignore)?;
/// assert_eq!((duplicates.copies()[0].id, duplicates.copies()[0].kept), (1, 0));
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Duplicates {
    games: u64,
    copies: Vec<Duplicate>,
    additions: BTreeMap<u64, Tags>,
}

/// A game that is a copy of another. [`Duplicates`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Duplicate {
    /// The id of the game that is kept in its place.
    pub kept: u64,
    /// Its own id.
    pub id: u64,
    /// How their moves are related.
    pub likeness: Likeness,
    /// Whether it has a date, a rating or an event that the kept game may lack.
    knows_more: bool,
}

/// How the moves of a copy are related to those of the kept game. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Likeness {
    /// They are the same.
    SameMoves,
    /// They reach the same final position in another order.
    OtherOrder,
    /// They end in a position from which the kept game goes on.
    CutShort,
}

impl fmt::Display for Likeness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["same moves", "other move order", "cut short"][*self as usize])
    }
}

impl Duplicates {
    /// How many games the collection has, copies included.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Every copy, in the order of the kept games' ids and then of its own.
    pub fn copies(&self) -> &[Duplicate] {
        &self.copies
    }

    /// The copies of each kept game that has any.
    pub fn groups(&self) -> impl Iterator<Item = &[Duplicate]> {
        self.copies.chunk_by(|a, b| a.kept == b.kept)
    }

    /// The date, ratings or event that a kept game takes from its copies, if there are any.
    pub fn additions(&self, kept: u64) -> Option<&Tags> {
        self.additions.get(&kept)
    }

    fn sorted_ids(&self) -> Vec<u64> {
        let mut ids: Vec<_> = self.copies.iter().map(|copy| copy.id).collect();
        ids.sort_unstable();
        ids
    }
}

impl Collection {
    /// Finds the games that are copies of others, in about `memory` bytes and 50 more for each copy.
    /// The rest goes to the system's folder for temporary files.
    ///
    /// Of each game it keeps the longest copy, then the one with a result, then the one with notes,
    /// then the first. A copy whose notes the kept game lacks is no duplicate.
    ///
    /// # Errors
    ///
    /// As for [`Collection::replay`], or if a part can be read only once, or the sort runs out of room.
    pub fn duplicates<E: From<ReadError> + From<IndexError>>(
        &self,
        memory: usize,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Duplicates, E> {
        // Each reading is a third of the work, and only the first reports bad games.
        let total = self.bytes().unwrap_or(0);
        let mut report = |reading: u64, progress: Progress<'_>| {
            let bytes = (reading * total + progress.bytes) / 3;
            watch(Progress {
                bytes,
                ..if reading == 0 { progress } else { progress.without_reports() }
            })
        };
        let endings = self.endings(memory / 16, |progress| report(0, progress))?;
        let mut sorter = Sorter::new().memory(memory / 3);
        let games = self.file_games(&endings, &mut sorter, |progress| report(1, progress))?;
        drop(endings);

        let sorted = sorter.finish().map_err(IndexError::unsorted)?;
        let copies = grouping::find_copies(sorted, memory / 16).map_err(IndexError::unsorted)?;
        let mut duplicates = Duplicates { games, copies, additions: BTreeMap::new() };
        if !duplicates.copies.is_empty() {
            completing::look_up(self, &mut duplicates, |progress| report(2, progress))?;
        }
        Ok(duplicates)
    }

    /// Gives the PGN of each game that is no copy, with the tags that it takes from its copies.
    ///
    /// # Errors
    ///
    /// As for [`Collection::export`].
    pub fn export_without<E: From<ReadError> + From<IndexError>>(
        &self,
        duplicates: &Duplicates,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        mut give: impl FnMut(String) -> Result<(), E>,
    ) -> Result<(), E> {
        let (copies, all) = (duplicates.sorted_ids(), Search::all(GameFilter::new()));
        let keep = |game: crate::FoundGame, pgn| match duplicates.additions(game.id) {
            _ if copies.binary_search(&game.id).is_ok() => Ok(()),
            Some(additions) => give(completing::completed_pgn(pgn, additions)),
            None => give(pgn),
        };
        self.export(&all, watch, keep).map(drop)
    }

    fn endings<E: From<ReadError> + From<IndexError>>(
        &self,
        memory: usize,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Endings, E> {
        let mut endings = Endings::new(memory, self.bytes());
        self.replay(
            &GameFilter::new(),
            Vec::new,
            |keys, game| keys.push(sighting::final_key(&game)),
            |keys, progress| {
                keys.into_iter().for_each(|key| endings.insert(key));
                watch(progress)
            },
        )?;
        Ok(endings)
    }

    /// Returns the number of games. Their sightings name them by their places, from 0.
    fn file_games<E: From<ReadError> + From<IndexError>>(
        &self,
        endings: &Endings,
        sorter: &mut Sorter<Sighting>,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<u64, E> {
        let mut games = 0;
        self.replay(
            &GameFilter::new(),
            || (Vec::new(), 0),
            |(sightings, place), game| {
                Sighting::collect(&game, *place, endings, sightings);
                *place += 1;
            },
            |(sightings, count), progress| {
                let renumbered = sightings.into_iter().map(|sighting| sighting.after(games));
                sorter.extend(renumbered).map_err(IndexError::unsorted)?;
                games += count;
                watch(progress)
            },
        )?;
        Ok(games)
    }
}

impl IndexWriter {
    /// Removes the copies, and gives the kept games the tags that they take from those. Returns how
    /// many it removed. The duplicates must have been found in this index alone, since it was locked.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::remove`].
    pub fn dedupe(&mut self, duplicates: &Duplicates) -> Result<u64, IndexError> {
        let removed = self.remove(&Removal::new().ids(duplicates.sorted_ids()))?;
        for (&id, additions) in &duplicates.additions {
            self.add_tags(id, additions)?;
        }
        Ok(removed)
    }
}
