//! Recognising the same game across sources.
//!
//! Keys find the candidates, and their tags and notes decide. The games are read three times:
//!
//! 1. The position that each game ends in goes into a filter.
//! 2. Each such position that a second game reaches goes into another filter. So a game that was cut
//!    short meets the whole one, and another move order meets it at the end.
//! 3. The games that reach one of those are the candidates. An external sort brings them together.
//!
//! | File | Job |
//! | --- | --- |
//! | `keys` | The keys that a game is filed under |
//! | `candidate`, `notes` | Holding the candidates, and reading them back |
//! | `evidence` | Whether two candidates are one game |
//! | `original` | A kept game, and the tags that it takes from its copies |
//! | `grouping` | Which of the games under one key are kept |

mod candidate;
mod evidence;
mod grouping;
mod keys;
mod notes;
mod original;

use std::{cell::RefCell, collections::BTreeMap, env, fmt, io};

use candidate::{Candidate, CandidateStore};
use grouping::{Pair, Sighting};
use keys::{KeyFilter, Keys};
use original::Original;
use zobrist::Position;
use zobrist_pgn::{GameFilter, ReadError, Tags, parse_tree};
use zobrist_sort::Sorter;

use crate::{
    Collection, FoundGame, IndexError, IndexWriter, Progress, Removal, ReplayedGame, Search,
};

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

impl Likeness {
    fn between(copy: &Candidate, kept: &Candidate) -> Likeness {
        if copy.has_moves_of(kept) {
            Likeness::SameMoves
        } else if copy.record.game().position().repeats(kept.record.game().position()) {
            Likeness::OtherOrder
        } else {
            Likeness::CutShort
        }
    }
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

    /// The tags that a kept game takes because only its copies had them, if there are any.
    pub fn additions(&self, kept: u64) -> Option<&Tags> {
        self.additions.get(&kept)
    }

    /// Takes in the pairs of one kept game. A copy that was paired through another is judged afresh.
    fn confirm(&mut self, pairs: &[Pair], store: &mut CandidateStore) -> io::Result<()> {
        let kept = pairs[0].kept;
        let Some(mut original) = store.load(kept)?.map(Original::new) else { return Ok(()) };
        for pair in pairs {
            if let Some(copy) = store.load(pair.copy)?.filter(|copy| original.can_absorb(copy)) {
                let likeness = Likeness::between(&copy, &original.game);
                self.copies.push(Duplicate { kept: kept.id, id: pair.copy.id, likeness });
                original.absorb(copy);
            }
        }
        if original.additions.iter().len() > 0 {
            self.additions.insert(kept.id, original.additions);
        }
        Ok(())
    }

    fn sorted_ids(&self) -> Vec<u64> {
        let mut ids: Vec<_> = self.copies.iter().map(|copy| copy.id).collect();
        ids.sort_unstable();
        ids
    }
}

impl Collection {
    /// Finds the games that are copies of others, in about `memory` bytes and 100 more for each copy.
    /// The rest goes to the system's folder for temporary files.
    ///
    /// Of each game it keeps the longest copy, then the one with a result, then the one with the
    /// most notes, then the first. A copy with a note that the kept game lacks is no duplicate.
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
        let (games, shared) = self.shared_keys(memory / 4, &mut report)?;
        let mut duplicates = Duplicates { games, ..Duplicates::default() };
        if shared.is_empty() {
            return Ok(duplicates);
        }

        let (mut sorter, mut store) =
            (Sorter::new().memory(memory / 4), CandidateStore::new(memory / 8));
        let as_candidate = |game: ReplayedGame<'_>| {
            let keys = Keys::of(game);
            let all =
                keys.at_end().map(|key| (key, 0)).chain(keys.before_end().map(|key| (key, 1)));
            let keys: Vec<_> = all.filter(|&(key, _)| shared.may_hold(key)).collect();
            (!keys.is_empty()).then(|| {
                Ok::<_, IndexError>((keys, candidate::rank(&game), game.text()?.into_owned()))
            })
        };
        self.map_games(
            &GameFilter::new(),
            |progress| report(2, progress),
            as_candidate,
            |id, found| {
                let Some((keys, rank, text)) = found.transpose()? else { return Ok(()) };
                let game = store.add(id, rank, &text).map_err(temporary_file_error)?;
                let sightings =
                    keys.into_iter().map(|(key, goes_on)| Sighting { key, game, goes_on });
                Ok(sorter.extend(sightings).map_err(IndexError::unsorted)?)
            },
        )?;

        let sorted = sorter.finish().map_err(IndexError::unsorted)?.map(|sighting| Ok(sighting?));
        let pairs =
            grouping::find_pairs(sorted, &mut store, memory / 8).map_err(temporary_file_error)?;
        for pairs in pairs.chunk_by(|a, b| a.kept == b.kept) {
            duplicates.confirm(pairs, &mut store).map_err(temporary_file_error)?;
        }
        duplicates.copies.sort_unstable();
        Ok(duplicates)
    }

    /// Gives the PGN of each game that is no copy, with the tags that it takes from its copies, and
    /// returns how many it gave. Nothing else is left out: bad games come as they stood, and so do
    /// those of variants.
    ///
    /// # Errors
    ///
    /// As for [`Collection::export`].
    pub fn export_without<E: From<ReadError> + From<IndexError>>(
        &self,
        duplicates: &Duplicates,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        give: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<u64, E> {
        let (copies, give) = (duplicates.sorted_ids(), RefCell::new(give));
        let mut others = 0;
        let give_skipped = |progress: Progress<'_>| {
            others += progress.skipped.len() as u64;
            if !progress.rejected_text.is_empty() {
                give.borrow_mut()(progress.rejected_text)?;
            }
            watch(progress)
        };
        let give_kept = |game: FoundGame, pgn| match duplicates.additions(game.id) {
            _ if copies.binary_search(&game.id).is_ok() => Ok(()),
            Some(additions) => give.borrow_mut()(with_tags(pgn, additions).as_bytes()),
            None => give.borrow_mut()(pgn.as_bytes()),
        };
        let all = self.export(&Search::all(GameFilter::new()), give_skipped, give_kept)?.games;
        for (variant, _) in self.variants() {
            let search = Search::variant_games(variant, GameFilter::new());
            let give = |_, pgn: String| give.borrow_mut()(pgn.as_bytes());
            others += self.without_pgn().export(&search, |_| Ok(()), give)?.games;
        }
        Ok(all.saturating_sub(copies.len() as u64) + others)
    }

    /// The number of games, and the keys of the final positions that a second game reaches.
    fn shared_keys<E: From<ReadError> + From<IndexError>>(
        &self,
        memory: usize,
        report: &mut impl FnMut(u64, Progress<'_>) -> Result<(), E>,
    ) -> Result<(u64, KeyFilter), E> {
        let [mut endings, mut shared] = [(); 2].map(|()| KeyFilter::new(memory, self.bytes()));
        let summary = self.replay(
            &GameFilter::new(),
            Vec::new,
            |keys, game| keys.extend(Keys::of(game).at_end()),
            |keys, progress| {
                for key in keys {
                    if endings.may_hold(key) { shared.insert(key) } else { endings.insert(key) }
                }
                report(0, progress)
            },
        )?;
        self.replay(
            &GameFilter::new(),
            Vec::new,
            |keys, game| {
                keys.extend(Keys::of(game).before_end().filter(|&key| endings.may_hold(key)))
            },
            |keys, progress| {
                keys.into_iter().for_each(|key| shared.insert(key));
                report(1, progress)
            },
        )?;
        Ok((summary.games, shared))
    }
}

/// A game with a bad variation takes no tags, so one that does can be read again.
fn with_tags(pgn: String, additions: &Tags) -> String {
    let Ok(mut tree) = parse_tree(Position::START, &pgn) else { return pgn };
    for (name, value) in additions.iter() {
        tree.tags.set(name, value);
    }
    tree.to_pgn().unwrap_or(pgn)
}

fn temporary_file_error(cause: io::Error) -> IndexError {
    IndexError::io("compare games in", &env::temp_dir())(cause)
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
