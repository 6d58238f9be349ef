//! What is filed for a game, and under which keys.

use std::{cmp::Reverse, hash::BuildHasher};

use bytemuck::{Pod, Zeroable};
use foldhash::quality::FixedState;
use zobrist::{Color, Position};
use zobrist_pgn::{GameResult, Tags};

use super::evidence::{LONG, SHORT};
use crate::ReplayedGame;

/// With so few pieces, two different games may well end on the same squares. Copies must then also
/// share their last position with more pieces.
const SPARSE: u32 = 6;
const NAME_BYTES: usize = 48;

/// A game at a position that some game ends in. A hash of 0 stands for a tag that says nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sighting {
    pub key: u64,
    /// The game's place in the collection.
    pub place: u64,
    pub moves: u64,
    /// Of the notes together with the moves that they are about.
    pub notes: u64,
    /// Of all the tags but the implied ones.
    pub tags: u64,
    pub event: u32,
    pub site: u32,
    pub time: u32,
    pub round: u16,
    pub plies: u16,
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub result: u8,
    pub is_final: u8,
    pub is_rated: [u8; 2],
    names: [[u8; NAME_BYTES]; 2],
}

impl Sighting {
    /// Adds a sighting for the game's final position, and for each other that `endings` may hold.
    pub fn collect(
        game: &ReplayedGame<'_>,
        place: u64,
        endings: &Endings,
        out: &mut Vec<Sighting>,
    ) {
        let last = Sighting::at_end(game, place);
        let passed = (SHORT..game.game.moves().len()).map(|ply| key_at(game, ply, last.year));
        for key in passed.filter(|&key| key != last.key && endings.may_hold(key)) {
            out.push(Sighting { key, is_final: 0, ..last });
        }
        out.push(last);
    }

    fn at_end(replayed: &ReplayedGame<'_>, place: u64) -> Sighting {
        let (tags, game, date) = (replayed.tags, replayed.game, replayed.tags.date());
        let text = |name| known(tags, name).map_or(0, |text| hash(text.to_lowercase()) as u32 | 1);
        let moves = hash((game.start().key(), game.moves()));
        let said = tags.iter().filter(|&(name, value)| !Tags::is_implied(name, value));
        Sighting {
            key: final_key(replayed),
            place,
            moves,
            notes: replayed
                .with_notes(|notes| if notes.is_empty() { 0 } else { hash((moves, notes)) | 1 }),
            tags: said.map(hash).fold(0, u64::wrapping_add),
            event: text("Event"),
            site: text("Site"),
            time: text("UTCTime"),
            round: round(tags),
            plies: game.moves().len().try_into().unwrap_or(u16::MAX),
            year: year(tags),
            month: date.and_then(|date| date.month()).unwrap_or(0),
            day: date.and_then(|date| date.day()).unwrap_or(0),
            result: replayed.result as u8,
            is_final: 1,
            is_rated: Color::ALL.map(|color| tags.rating(color).is_some().into()),
            names: Color::ALL.map(|color| stored_name(tags.player(color).unwrap_or_default())),
        }
    }

    /// The same sighting, if so many games come before its batch.
    pub fn after(self, games: u64) -> Sighting {
        Sighting { place: games + self.place, ..self }
    }

    pub fn name(&self, color: Color) -> &str {
        str::from_utf8(&self.names[color.index()]).unwrap_or_default().trim_end_matches('\0')
    }

    pub fn has_result(&self) -> bool {
        self.result != GameResult::Unfinished as u8
    }

    /// Is the same for copies that spell their players and date alike.
    pub fn spelling(&self) -> u64 {
        hash((self.names, self.year, self.month, self.day, self.round, self.time))
    }

    /// Takes on what only a copy knew, so that a further game must agree with that too.
    pub fn learn_from(&mut self, copy: &Sighting) {
        fn fill<T: Default + PartialEq>(own: &mut T, other: T) {
            if *own == T::default() {
                *own = other;
            }
        }
        fill(&mut self.year, copy.year);
        fill(&mut self.month, copy.month);
        fill(&mut self.day, copy.day);
        fill(&mut self.round, copy.round);
        fill(&mut self.time, copy.time);
        self.result = if self.has_result() { self.result } else { copy.result };
        for color in Color::ALL {
            if zobrist_pgn::PlayerName::new(self.name(color)).is_unknown() {
                self.names[color.index()] = copy.names[color.index()];
            }
        }
    }

    /// Under one key, the game that is most worth keeping comes first.
    fn rank(&self) -> impl Ord {
        (self.key, Reverse(self.plies), !self.has_result(), self.notes == 0, self.place)
    }
}

impl zobrist_sort::Record for Sighting {
    /// A game that repeats a position is filed there once.
    fn absorb(&mut self, next: &Sighting) -> bool {
        self == next
    }
}

impl Ord for Sighting {
    fn cmp(&self, other: &Sighting) -> std::cmp::Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Sighting {
    fn partial_cmp(&self, other: &Sighting) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Sighting {
    fn eq(&self, other: &Sighting) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Sighting {}

pub(super) fn final_key(game: &ReplayedGame<'_>) -> u64 {
    key_at(game, game.game.moves().len(), year(game.tags))
}

/// The position's key, mixed with what copies must share anyway. Early positions are reached by many
/// games, and this keeps most of those apart.
fn key_at(game: &ReplayedGame<'_>, ply: usize, year: u16) -> u64 {
    let (positions, position) = (game.game.positions(), &game.game.positions()[ply]);
    let is_crowded = |position: &Position| position.occupied().count() > SPARSE;
    match ply {
        ..SHORT => hash((position.key(), year, round(game.tags))),
        SHORT..LONG => hash((position.key(), year)),
        _ if !is_crowded(position) => {
            let last_crowded = positions.partition_point(is_crowded).saturating_sub(1);
            hash((position.key(), positions[last_crowded].key()))
        }
        _ => position.key().to_bits(),
    }
}

pub(super) fn known<'a>(tags: &'a Tags, name: &str) -> Option<&'a str> {
    tags.get(name).map(str::trim).filter(|value| !matches!(*value, "" | "?" | "-"))
}

fn year(tags: &Tags) -> u16 {
    tags.date().map_or(0, |date| date.year())
}

/// The first number of the round, since some sources add the board, as in `3.12`.
fn round(tags: &Tags) -> u16 {
    let number = |round: &str| round.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    known(tags, "Round").and_then(number).unwrap_or(0)
}

fn stored_name(name: &str) -> [u8; NAME_BYTES] {
    let (mut bytes, start) = ([0; NAME_BYTES], &name[..name.floor_char_boundary(NAME_BYTES)]);
    bytes[..start.len()].copy_from_slice(start.as_bytes());
    bytes
}

fn hash(value: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(value)
}

/// The keys that games end in, as a Bloom filter that keeps each key's bits in one word.
pub(super) struct Endings(Vec<u64>);

impl Endings {
    /// `input_bytes` bounds the number of games, so that a small collection gets a small filter.
    pub fn new(memory: usize, input_bytes: Option<u64>) -> Endings {
        const INPUT_BYTES_A_FILTER_BYTE: u64 = 32;
        let enough = input_bytes.map_or(u64::MAX, |bytes| bytes / INPUT_BYTES_A_FILTER_BYTE);
        Endings(vec![0; 1 + enough.min(memory as u64) as usize / size_of::<u64>()])
    }

    pub fn insert(&mut self, key: u64) {
        let (word, bits) = self.place(key);
        self.0[word] |= bits;
    }

    fn may_hold(&self, key: u64) -> bool {
        let (word, bits) = self.place(key);
        self.0[word] & bits == bits
    }

    /// The high bits of the key choose the word, and its low bits five of that word's bits.
    fn place(&self, key: u64) -> (usize, u64) {
        let word = ((u128::from(key) * self.0.len() as u128) >> u64::BITS) as usize;
        (word, (0..5).fold(0, |bits, field| bits | 1 << (key >> (6 * field) & 63)))
    }
}
