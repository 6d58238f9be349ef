//! Tables from keys to the games that may have them.
//!
//! A frequent key has a list of its own. The others share slots, and are not stored at all: the
//! caller must confirm each game anyway.

use std::io;

use super::{
    Decoded,
    bits::{decode_set, encode_set},
    container::{Array, ContainerWriter},
    pages::Pages,
};
use crate::parallel::map_in_order;

const GAME_BITS: u32 = 24;
const HASH_BITS: u32 = u64::BITS - GAME_BITS;
pub(crate) const MAX_GAMES: usize = 1 << GAME_BITS;

/// A key with this many postings is frequent. It bounds the games that a look-up must replay.
const FREQUENT: usize = 256;

/// The top 40 bits of a key, above the number of a game in its segment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Posting(u64);

impl Posting {
    pub fn new(key: u64, game: usize) -> Posting {
        Posting(hash(key) << GAME_BITS | game as u64)
    }

    pub fn hash(self) -> u64 {
        hash(self.0)
    }

    pub fn game(self) -> usize {
        self.0 as usize % MAX_GAMES
    }
}

pub(crate) fn hash(key: u64) -> u64 {
    key >> GAME_BITS
}

/// Big-endian, so that the bytes sort as the numbers do.
fn hash_bytes(hash: u64) -> [u8; 5] {
    let [_, _, _, bytes @ ..] = hash.to_be_bytes();
    bytes
}

/// Trades a table's size against the games that it names in vain.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    slot_bits: u32,
    /// Not part of the format.
    postings_per_bucket: usize,
}

impl Shape {
    /// Names about eight games in vain, which a query replays in microseconds.
    pub const COMPACT: Shape = Shape { slot_bits: 4, postings_per_bucket: 128 };
    /// Names a game in vain once in a hundred look-ups, for a table that each new game is sought in.
    pub const PRECISE: Shape = Shape { slot_bits: 12, postings_per_bucket: 32 };

    /// The bucket, and the slot within it. Both rise with the hash.
    fn locate(self, hash: u64, buckets: usize) -> (usize, u64) {
        let slot = (u128::from(hash) * buckets as u128) >> (HASH_BITS - self.slot_bits);
        ((slot >> self.slot_bits) as usize, slot as u64 % (1 << self.slot_bits))
    }
}

/// Writes a table of sorted entries, and returns those of each frequent key.
pub(crate) fn write_table<'a, T: Sync>(
    out: &mut ContainerWriter<'_>,
    shape: Shape,
    games: usize,
    entries: &'a [T],
    posting: impl Fn(&T) -> Posting + Sync,
) -> io::Result<Vec<&'a [T]>> {
    let same_key = |a: &T, b: &T| posting(a).hash() == posting(b).hash();
    let frequent: Vec<_> = entries.chunk_by(same_key).filter(|run| run.len() >= FREQUENT).collect();
    let rare = entries.len() - frequent.iter().map(|run| run.len()).sum::<usize>();
    let buckets = 1 + rare / shape.postings_per_bucket;

    let locate = |entry: &T| shape.locate(posting(entry).hash(), buckets);
    let encode_bucket = |bucket: usize| {
        let start = |bucket| entries.partition_point(|entry| locate(entry).0 < bucket);
        let runs = entries[start(bucket)..start(bucket + 1)].chunk_by(same_key);
        let rare = runs.filter(|run| run.len() < FREQUENT).flatten();
        encode(rare.map(|entry| locate(entry).1 * games as u64 + posting(entry).game() as u64))
    };
    let encode_list =
        |key: usize| encode(frequent[key].iter().map(|entry| posting(entry).game() as u64));

    out.array(4, map_in_order(buckets, encode_bucket))?;
    out.array(16, frequent.iter().map(|run| hash_bytes(posting(&run[0]).hash())))?;
    out.array(1, map_in_order(frequent.len(), encode_list))?;
    Ok(frequent)
}

fn encode(numbers: impl Iterator<Item = u64>) -> Vec<u8> {
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    encode_set(&numbers)
}

#[derive(Clone, Copy)]
pub(crate) struct Table {
    shape: Shape,
    games: u64,
    buckets: Array,
    keys: Array,
    lists: Array,
}

impl Table {
    pub fn new(shape: Shape, games: usize, [buckets, keys, lists]: [Array; 3]) -> Table {
        Table { shape, games: games as u64, buckets, keys, lists }
    }

    /// The key's place among the frequent ones, if it is one.
    pub fn frequent(&self, pages: &Pages<'_>, key: u64) -> Decoded<Option<usize>> {
        pages.search(self.keys, &hash_bytes(hash(key)))
    }

    /// In rising order, every game that has the key, and perhaps a few others.
    pub fn candidates(&self, pages: &Pages<'_>, key: u64) -> Decoded<Vec<usize>> {
        let (set, slot) = match self.frequent(pages, key)? {
            Some(place) => (pages.item(self.lists, place)?, 0),
            None => {
                let (bucket, slot) = self.shape.locate(hash(key), self.buckets.len);
                (pages.item(self.buckets, bucket)?, slot)
            }
        };
        let mut games = Vec::new();
        for number in decode_set(set)? {
            match number?.checked_sub(slot * self.games) {
                Some(game) if game < self.games => games.push(game as usize),
                Some(_) => break,
                None => {}
            }
        }
        Ok(games)
    }
}
