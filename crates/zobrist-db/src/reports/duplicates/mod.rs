//! Recognising the same game across sources.
//!
//! Keys find the candidates, an external sort brings them together, and their tags and notes decide.
//!
//! | File | Job |
//! | --- | --- |
//! | `keys` | The keys that a game is filed under |
//! | `search` | Finding the games that share a key with another |
//! | `candidate`, `notes` | Holding the candidates, and reading them back |
//! | `evidence` | Whether two candidates are one game |
//! | `original` | A kept game, and the tags that it takes from its copies |
//! | `grouping` | Which of the games under one key are kept |
//! | `suspects` | The pairs that are only listed |

pub(crate) mod candidate;
pub(crate) mod evidence;
pub(crate) mod grouping;
pub(crate) mod keys;
pub(crate) mod notes;
pub(crate) mod original;
pub(crate) mod search;
pub(crate) mod suspects;

use std::{
    collections::BTreeMap,
    fmt,
    io::{self, Write},
    mem,
};

use foldhash::{HashMap, HashSet};
use zobrist_pgn::{Tags, parse_tree};
use zobrist_sort::Sorter;
use zobrist_variants::Variant;

use candidate::{Candidate, CandidateStore};
use grouping::{Findings, KeyedCandidate, Pair};
use original::Original;
use suspects::Suspect;

use crate::{
    Collection, Error, GameFilter, IndexWriter, Search, TagEdit,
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
    suspects: Vec<Suspect>,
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
        } else if copy.has_end_of(kept) {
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

    /// The pairs that may be one game but are both kept, the likeliest first.
    pub fn suspects(&self) -> &[Suspect] {
        &self.suspects
    }

    /// Takes in what the keys have found. A spared game is no copy.
    fn judge(
        &mut self,
        found: Findings,
        spared: &[u64],
        store: &mut CandidateStore,
    ) -> io::Result<()> {
        let Findings { mut pairs, suspects, pairings } = found;
        let paired: HashSet<_> = pairs.iter().map(|pair| pair.copy.id).collect();
        pairs.retain(|pair| !spared.contains(&pair.copy.id));
        for pairs in pairs.chunk_by(|a, b| a.kept == b.kept) {
            self.confirm(pairs, store)?;
        }
        self.copies.sort_unstable();

        // A suspect of a copy is one of the game that is kept in its place.
        let kept = self.kept_by_copy();
        let of_kept = |Suspect { difference, ids: [first, second] }| {
            let first = kept.get(&first).copied().unwrap_or(first);
            (!paired.contains(&second) && first != second)
                .then_some(Suspect { difference, ids: [first, second] })
        };
        self.suspects.extend(suspects.into_iter().filter_map(of_kept));
        for games in pairings.chunk_by(|a, b| a.key == b.key) {
            let games =
                games.iter().map(|keyed| keyed.game).filter(|game| !paired.contains(&game.id));
            self.suspects.extend(Suspect::by_pairing(&Vec::from_iter(games), store)?);
        }
        // What the moves have shown of a game comes first, and says more than its pairing does.
        self.suspects.sort_by_key(|suspect| suspect.ids[1]);
        self.suspects.dedup_by_key(|suspect| suspect.ids[1]);
        self.suspects.sort_unstable();
        Ok(())
    }

    /// Takes in the pairs of one kept game. A copy that was paired through another is judged afresh.
    fn confirm(&mut self, pairs: &[Pair], store: &mut CandidateStore) -> io::Result<()> {
        let kept = pairs[0].kept;
        let mut original = Original::new(store.load(kept)?);
        for pair in pairs {
            let copy = store.load(pair.copy)?;
            if original.can_absorb(&copy) {
                let likeness = Likeness::between(&copy, &original.game);
                self.copies.push(Duplicate { kept: kept.id, id: pair.copy.id, likeness });
                original.absorb(copy);
            } else {
                self.suspects.extend(Suspect::by_moves(&original.game, &copy));
            }
        }
        if original.additions.iter().len() > 0 {
            self.additions.insert(kept.id, original.additions);
        }
        Ok(())
    }

    fn kept_by_copy(&self) -> HashMap<u64, u64> {
        self.copies.iter().map(|copy| (copy.id, copy.kept)).collect()
    }
}

impl Collection {
    /// Finds the games that are copies of others, in about `memory` bytes and 100 more for each copy.
    /// The rest goes to the system's folder for temporary files.
    ///
    /// Of each game it keeps the longest copy, then the one with a result, then the one with the
    /// most notes, then the first. A copy with a note that the kept game lacks is no duplicate.
    pub fn duplicates(&self, memory: usize) -> Result<Duplicates, Error> {
        self.duplicates_sparing(&[], memory)
    }

    /// As [`Collection::duplicates`], but none of the games with these ids counts as a copy.
    ///
    /// # Errors
    ///
    /// Also if one of the ids has no game, since a mistyped one would spare nothing.
    pub fn duplicates_sparing(&self, spared: &[u64], memory: usize) -> Result<Duplicates, Error> {
        self.keep_streams()?;
        let (mut sorter, mut store) =
            (Sorter::new().memory(memory / 4), CandidateStore::new(self.variant, memory / 8));
        let games = self.for_each_candidate(spared, memory / 4, &mut |id, candidate, keys| {
            let game = store.add(id, candidate)?;
            Ok(sorter.extend(keys.into_iter().map(|(key, role)| KeyedCandidate {
                key,
                game,
                role,
            }))?)
        })?;
        let mut duplicates = Duplicates { games, ..Duplicates::default() };
        let sorted = sorter.finish().map_err(Error::temporary_file)?.map(|keyed| Ok(keyed?));
        let found = grouping::compare(sorted, &mut store, memory / 8);
        found
            .and_then(|found| duplicates.judge(found, spared, &mut store))
            .map_err(Error::temporary_file)?;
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
        let (copies, games, mut follows_text) = (duplicates.kept_by_copy(), self.quietly(), false);
        let read = games.for_each_piece(&|game| game.to_pgn(), &mut |piece| {
            let text = match piece {
                Piece::Other(text) if text.trim().is_empty() => return Ok(()),
                Piece::Game(id, _) if copies.contains_key(&id) => return Ok(()),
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
    /// Removes the copies, and returns how many. The kept games take their sources, and the tags that only
    /// they had, and adding the copies again brings none back. The duplicates must have been found in this
    /// index alone, since it was locked.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::edit`].
    pub fn dedupe(&mut self, duplicates: &Duplicates) -> Result<u64, Error> {
        let additions = |kept| duplicates.additions(kept).map(TagEdit::copying).unwrap_or_default();
        self.merge_copies(&duplicates.kept_by_copy(), &additions)?;
        Ok(duplicates.copies.len() as u64)
    }
}
