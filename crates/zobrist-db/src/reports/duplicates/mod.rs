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

pub(crate) mod candidate;
pub(crate) mod evidence;
pub(crate) mod grouping;
pub(crate) mod keys;
pub(crate) mod notes;
pub(crate) mod original;

use std::{
    collections::BTreeMap,
    fmt,
    io::{self, Write},
    mem,
};

use zobrist_pgn::{Tags, parse_tree};
use zobrist_sort::Sorter;
use zobrist_variants::Variant;

use candidate::{Candidate, CandidateStore};
use grouping::{KeyedCandidate, Pair};
use keys::{KeyFilter, Keys};
use original::Original;

use crate::{
    Collection, Error, GameFilter, IndexWriter, Progress, Removal, ReplayedGame, Search,
    collection::{Piece, export::BLANK_LINE},
};

/// The games of a collection that are copies of others. [`Collection::duplicates`] finds them.
///
/// ```
/// use zobrist_db::{Collection};
///
/// let game = |white| format!(
///     "[White \"{white}\"] [Black \"Tal\"] [Date \"1960.03.15\"] [Round \"1\"] 1. e4 e6 0-1\n"
/// );
/// let mut games = Collection::new();
/// games.add_bytes("match.pgn", (game("Botvinnik, Mikhail") + &game("Botvinnik,M")).as_bytes());
///
/// let duplicates = games.duplicates(64 << 20)?;
/// assert_eq!((duplicates.copies()[0].id, duplicates.copies()[0].kept), (1, 0));
/// # Ok::<(), zobrist_db::Error>(())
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
    pub fn duplicates(&self, memory: usize) -> Result<Duplicates, Error> {
        let (games, shared) = self.shared_keys(memory / 4)?;
        let mut duplicates = Duplicates { games, ..Duplicates::default() };
        if shared.is_empty() {
            return Ok(duplicates);
        }

        let (mut sorter, mut store) =
            (Sorter::new().memory(memory / 4), CandidateStore::new(self.variant, memory / 8));
        let as_candidate = |game: ReplayedGame<'_>| {
            let keys = Keys::of(game);
            let all =
                keys.at_end().map(|key| (key, 0)).chain(keys.before_end().map(|key| (key, 1)));
            let keys: Vec<_> = all.filter(|&(key, _)| shared.may_hold(key)).collect();
            (!keys.is_empty())
                .then(|| Ok::<_, Error>((keys, candidate::rank(&game), game.text()?.into_owned())))
                .transpose()
        };
        self.reading(2).map_games(&GameFilter::new(), as_candidate, |id, found| {
            let Some((keys, rank, text)) = found else { return Ok(()) };
            let game = store.add(id, rank, &text).map_err(Error::temporary_file)?;
            let entries =
                keys.into_iter().map(|(key, goes_on)| KeyedCandidate { key, game, goes_on });
            sorter.extend(entries).map_err(Error::temporary_file)
        })?;

        let sorted = sorter.finish().map_err(Error::temporary_file)?.map(|keyed| Ok(keyed?));
        let pairs =
            grouping::find_pairs(sorted, &mut store, memory / 8).map_err(Error::temporary_file)?;
        for pairs in pairs.chunk_by(|a, b| a.kept == b.kept) {
            duplicates.confirm(pairs, &mut store).map_err(Error::temporary_file)?;
        }
        duplicates.copies.sort_unstable();
        Ok(duplicates)
    }

    /// Writes each game that is no copy, with the tags that it takes from its copies, and returns how
    /// many it wrote. Nothing else is left out: bad games come as they stood, and so do those of other
    /// variants.
    pub fn export_without(
        &self,
        duplicates: &Duplicates,
        out: &mut dyn Write,
    ) -> Result<u64, Error> {
        let (copies, games, mut follows_text) = (duplicates.sorted_ids(), self.quietly(), false);
        let read = games.for_each_piece(&|game| game.to_pgn(), &mut |piece| {
            let text = match piece {
                Piece::Other(text) if text.trim().is_empty() => return Ok(()),
                Piece::Game(id, _) if copies.binary_search(&id).is_ok() => return Ok(()),
                Piece::Other(text) => {
                    follows_text = true;
                    text
                }
                Piece::Game(id, pgn) => {
                    let pgn = with_tags(pgn, self.variant, duplicates.additions(id));
                    if mem::take(&mut follows_text) { format!("{BLANK_LINE}{pgn}") } else { pgn }
                }
            };
            out.write_all(text.as_bytes()).map_err(Error::Output)
        })?;
        if follows_text {
            out.write_all(BLANK_LINE.as_bytes()).map_err(Error::Output)?;
        }
        let mut written =
            (read.games + read.filtered + read.skipped).saturating_sub(copies.len() as u64);
        let mut indexes = games;
        indexes.parts.retain(|part| part.as_index().is_some());
        for &other in Variant::ALL.iter().filter(|&&other| other != self.variant) {
            written +=
                indexes.clone().variant(other).export(&Search::all(GameFilter::new()), out)?.games;
        }
        Ok(written)
    }

    /// The games for one of the three readings. Each is a third of the work, and only the first reports
    /// bad games.
    fn reading(&self, number: u64) -> Collection {
        let total = self.bytes().unwrap_or(0);
        let games = self.map_progress(move |progress| Progress {
            bytes: (number * total + progress.bytes) / 3,
            ..progress
        });
        if number == 0 { games } else { games.quietly() }
    }

    /// The number of games, and the keys of the final positions that a second game reaches.
    fn shared_keys(&self, memory: usize) -> Result<(u64, KeyFilter), Error> {
        let [mut endings, mut shared] = [(); 2].map(|()| KeyFilter::new(memory, self.bytes()));
        let all = GameFilter::new();
        let at_end = |game: ReplayedGame<'_>| Ok(Keys::of(game).at_end());
        let summary = self.reading(0).map_games(&all, at_end, |_, keys| {
            for key in keys {
                if endings.may_hold(key) { shared.insert(key) } else { endings.insert(key) }
            }
            Ok(())
        })?;
        let passed = |keys: &mut Vec<_>, game: ReplayedGame<'_>| {
            keys.extend(Keys::of(game).before_end().filter(|&key| endings.may_hold(key)))
        };
        self.reading(1).replay(&all, Vec::new, passed, |keys| {
            keys.into_iter().for_each(|key| shared.insert(key));
            Ok(())
        })?;
        shared.shrink();
        Ok((summary.games, shared))
    }
}

/// A game with a bad variation takes no tags, so one that does can be read again.
fn with_tags(pgn: String, variant: Variant, additions: Option<&Tags>) -> String {
    let Some(additions) = additions else { return pgn };
    let Ok(mut tree) = parse_tree(variant.start(), &pgn) else { return pgn };
    for (name, value) in additions.iter() {
        tree.tags.set(name, value);
    }
    tree.to_pgn().unwrap_or(pgn)
}

impl IndexWriter {
    /// Removes the copies, and gives the kept games the tags that they take from those. Returns how
    /// many it removed. The duplicates must have been found in this index alone, since it was locked.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::remove`].
    pub fn dedupe(&mut self, duplicates: &Duplicates) -> Result<u64, Error> {
        let removed = self.remove(&Removal::new().ids(duplicates.sorted_ids()))?;
        for (&id, additions) in &duplicates.additions {
            self.add_tags(id, additions)?;
        }
        Ok(removed)
    }
}
