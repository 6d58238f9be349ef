//! The games of a segment that has not been written yet.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use zobrist_pgn::{GameResult, Tags};

use super::{
    PreparedGame,
    seal::Sighting,
    strings::{Dictionary, Strings},
};
use crate::{
    collector::OPENING_TAGS,
    format::{
        bytes::{put_blob, put_varint},
        manifest::SegmentEntry,
        postings::{MAX_GAMES, Posting},
        segment::{RESULTS, decode_header},
        totals::OpeningTags,
    },
    ranking::Facts,
};

/// A game's [`Entry`], and its share of the tables that are built from those.
const BYTES_PER_GAME: usize = 96;

/// About the [`Draft::cost`] that a written segment had.
pub(crate) fn estimated_cost(segment: &SegmentEntry) -> u64 {
    const BYTES_PER_PLY: u64 = size_of::<Sighting>() as u64 + 3;
    let tables = segment.plies.saturating_mul(BYTES_PER_PLY);
    tables.saturating_add(segment.games * BYTES_PER_GAME as u64 + segment.file.body_length)
}

pub(crate) struct Draft {
    pub(super) lines: Strings,
    pub(super) headers: Strings,
    pub(super) dictionary: Dictionary,
    pub(super) entries: Vec<Entry>,
    pub(super) structures: Vec<Posting>,
    plies: u64,
    /// The numbers of the games, but not of their duplicates.
    pub(super) by_fingerprint: HashTable<u32>,
    hasher: RandomState,
    scratch: Vec<u8>,
}

/// What the tables and totals need to know of a game.
pub(super) struct Entry {
    pub fingerprint: u64,
    pub facts: Facts,
    pub result: GameResult,
    pub opening: OpeningTags,
}

impl Default for Draft {
    fn default() -> Draft {
        let mut dictionary = Dictionary::default();
        dictionary.number(b"");
        Draft {
            lines: Strings::default(),
            headers: Strings::default(),
            dictionary,
            entries: Vec::new(),
            structures: Vec::new(),
            plies: 0,
            by_fingerprint: HashTable::new(),
            hasher: RandomState::default(),
            scratch: Vec::new(),
        }
    }
}

impl Draft {
    pub fn games(&self) -> usize {
        self.entries.len()
    }

    pub fn plies(&self) -> u64 {
        self.plies
    }

    pub fn is_full(&self, memory: u64) -> bool {
        const MAX_STRINGS: usize = 1 << 31;
        self.cost() >= memory
            || self.games() == MAX_GAMES
            || self.dictionary.strings.len() >= MAX_STRINGS
    }

    /// The most memory that writing the draft can take, which is when every ply becomes a sighting.
    fn cost(&self) -> u64 {
        let strings = self.lines.memory() + self.headers.memory() + self.dictionary.memory();
        let held = strings + size_of_val(&self.structures[..]) + self.games() * BYTES_PER_GAME;
        held as u64 + self.plies * size_of::<Sighting>() as u64
    }

    pub fn contains(&self, game: &PreparedGame) -> bool {
        let is_equal = |&number: &u32| {
            let (number, strings) = (number as usize, &self.dictionary.strings);
            let header = |tags: &mut Tags| {
                decode_header(self.headers.get(number), |n| Ok(strings.get(n)), |_| true, tags)
            };
            self.entries[number].fingerprint == game.fingerprint
                && game.equals(self.lines.get(number), header) == Ok(true)
        };
        self.by_fingerprint.find(self.hasher.hash_one(game.fingerprint), is_equal).is_some()
    }

    pub fn push(&mut self, game: &PreparedGame) {
        let number = self.games();
        if !self.contains(game) {
            let hash_of =
                |&other: &u32| self.hasher.hash_one(self.entries[other as usize].fingerprint);
            let hash = self.hasher.hash_one(game.fingerprint);
            self.by_fingerprint.insert_unique(hash, number as u32, hash_of);
        }
        let opening = self.push_header(&game.tags, game.result);
        let &PreparedGame { fingerprint, facts, result, .. } = game;
        self.entries.push(Entry { fingerprint, facts, result, opening });
        self.lines.push(&game.line);
        self.structures
            .extend(game.structures.iter().map(|key| Posting::new(key.to_bits(), number)));
        self.plies += game.plies as u64;
    }

    fn push_header(&mut self, tags: &Tags, result: GameResult) -> OpeningTags {
        let Draft { scratch, dictionary, headers, .. } = self;
        scratch.clear();
        tags.iter().for_each(|(name, _)| put_blob(scratch, name.as_bytes()));
        let names = u64::from(dictionary.number(scratch));
        let result = RESULTS.iter().take_while(|&&other| other != result).count();

        scratch.clear();
        put_varint(scratch, names * RESULTS.len() as u64 + result as u64);
        let mut opening = OpeningTags::default();
        for (name, value) in tags.iter() {
            let number = dictionary.number(value.as_bytes());
            put_varint(scratch, number.into());
            if let Some(part) = OPENING_TAGS.iter().position(|tag| tag.eq_ignore_ascii_case(name)) {
                opening[part] = number;
            }
        }
        headers.push(scratch);
        opening
    }
}
