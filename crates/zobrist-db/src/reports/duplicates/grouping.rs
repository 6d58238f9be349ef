//! Deciding which of the candidates are kept.

use std::io;

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;

use super::{
    candidate::{Candidate, CandidateRef, CandidateStore},
    keys::hash,
    original::Original,
    suspects::Suspect,
};

/// Each game is compared with so many kept ones, and then only with one whose tags are spelled as
/// its own are. So a short draw that thousands have played does not take quadratic time.
const MAX_COMPARED: usize = 48;

/// The key is that of the position in which the game ends.
pub(crate) const ENDS: u64 = 0;
/// The key is that of an earlier position.
pub(crate) const GOES_ON: u64 = 1;
/// The key is that of the game's pairing.
pub(crate) const PAIRING: u64 = 2;

/// A candidate under one of its keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct KeyedCandidate {
    pub key: u64,
    pub game: CandidateRef,
    /// [`ENDS`], [`GOES_ON`] or [`PAIRING`].
    pub role: u64,
}

impl zobrist_sort::Record for KeyedCandidate {
    /// A game that repeats a position is filed there once.
    fn absorb(&mut self, next: &KeyedCandidate) -> bool {
        (self.key, self.game) == (next.key, next.game)
    }
}

/// A game that seems to be a copy of another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pair {
    pub kept: CandidateRef,
    pub copy: CandidateRef,
}

/// What the keys have brought together.
#[derive(Default)]
pub(crate) struct Findings {
    /// In the order of the kept games.
    pub pairs: Vec<Pair>,
    pub suspects: Vec<Suspect>,
    /// The games under the keys of their pairings, sorted.
    pub pairings: Vec<KeyedCandidate>,
}

/// Goes through sorted entries. `memory` bounds what one key may hold.
pub(crate) fn compare(
    entries: impl Iterator<Item = io::Result<KeyedCandidate>>,
    store: &mut CandidateStore,
    memory: usize,
) -> io::Result<Findings> {
    let (mut group, mut found) = (Group::default(), Findings::default());
    let max_held = memory / (2 * size_of::<KeyedCandidate>());
    for keyed in entries {
        let keyed = keyed?;
        if keyed.role == PAIRING {
            found.pairings.push(keyed);
            continue;
        }
        if group.key != Some(keyed.key) {
            group = Group { key: Some(keyed.key), max_held, ..Group::default() };
        }
        found.pairs.extend(group.add(keyed, store, &mut found.suspects)?);
    }
    point_at_kept_games(&mut found.pairs);
    Ok(found)
}

/// The games that are kept under one key.
#[derive(Default)]
struct Group {
    key: Option<u64>,
    max_held: usize,
    /// These are read only once a game ends here that may be a copy of one.
    unread: Vec<CandidateRef>,
    compared: Vec<Original>,
    by_spelling: HashMap<u64, CandidateRef>,
}

impl Group {
    fn add(
        &mut self,
        keyed: KeyedCandidate,
        store: &mut CandidateStore,
        suspects: &mut Vec<Suspect>,
    ) -> io::Result<Option<Pair>> {
        let is_first = self.unread.is_empty() && self.compared.is_empty();
        // A game that goes on from here is judged where it ends.
        if is_first || keyed.role == GOES_ON {
            if self.unread.len() < self.max_held.max(1) {
                self.unread.push(keyed.game);
            }
            return Ok(None);
        }
        for earlier in std::mem::take(&mut self.unread) {
            self.keep(store.load(earlier)?);
        }
        let game = store.load(keyed.game)?;
        let copy = game.reference;
        if let Some(original) = self.compared.iter_mut().find(|kept| kept.can_absorb(&game)) {
            original.absorb(game);
            return Ok(Some(Pair { kept: original.game.reference, copy }));
        }
        if let Some(&kept) = self.by_spelling.get(&spelling(&game))
            && Original::new(store.load(kept)?).can_absorb(&game)
        {
            return Ok(Some(Pair { kept, copy }));
        }
        suspects.extend(
            self.compared.iter().filter_map(|kept| Suspect::by_moves(&kept.game, &game)).min(),
        );
        self.keep(game);
        Ok(None)
    }

    fn keep(&mut self, game: Candidate) {
        if self.compared.len() < MAX_COMPARED {
            self.compared.push(Original::new(game));
        } else if self.by_spelling.len() < self.max_held {
            self.by_spelling.entry(spelling(&game)).or_insert(game.reference);
        }
    }
}

/// Is the same for copies that spell their players, date and round alike.
fn spelling(game: &Candidate) -> u64 {
    let tags = ["White", "Black", "Round", "UTCTime"].map(|name| game.tag(name));
    hash((tags, game.tags.date()))
}

/// The game that a copy gave way to may itself be a copy of a longer one. Each step leads to a game
/// of a higher rank, so the chain ends.
fn point_at_kept_games(pairs: &mut Vec<Pair>) {
    pairs.sort_unstable_by_key(|pair| (pair.copy, pair.kept));
    pairs.dedup_by_key(|pair| pair.copy);
    for index in 0..pairs.len() {
        if let Ok(next) = pairs.binary_search_by_key(&pairs[index].kept, |pair| pair.copy) {
            // That pair comes earlier, so it already points at a kept game.
            pairs[index].kept = pairs[next].kept;
        }
    }
    pairs.sort_unstable();
}
