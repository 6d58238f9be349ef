//! Tables from keys to the games that may have them.
//!
//! A frequent key has a list of its own. The others share slots, and are not stored at all: the
//! caller must confirm each game anyway.

use std::io;

use super::{Array, ContainerWriter, Decoded, Fault, Need, Pages, SetReader, bits::encode_set};
use crate::index::workers::map_range;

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
    /// Without this, the slots tell the top 32 bits of the keys apart.
    slot_bits: Option<u32>,
    /// Not part of the format.
    postings_per_bucket: usize,
}

impl Shape {
    /// Names about 32 games in vain, most of which their signatures rule out.
    pub const COMPACT: Shape = Shape { slot_bits: Some(4), postings_per_bucket: 512 };
    /// Names a game in vain once in a hundred look-ups, for a table that each new game is sought in.
    pub const PRECISE: Shape = Shape { slot_bits: Some(12), postings_per_bucket: 32 };

    /// Keeps the top 32 bits of each key, so that the keys can be listed. Its buckets are a power of two.
    pub const WHOLE: Shape = Shape { slot_bits: None, postings_per_bucket: 48 };

    fn slot_bits(self, buckets: usize) -> u32 {
        self.slot_bits.unwrap_or_else(|| u32::BITS.saturating_sub(buckets.max(1).ilog2()))
    }

    fn buckets(self, postings: usize) -> usize {
        let buckets = 1 + postings / self.postings_per_bucket;
        if self.slot_bits.is_some() { buckets } else { buckets.next_power_of_two() }
    }

    /// The bucket, and the slot within it. Both rise with the hash.
    fn locate(self, hash: u64, buckets: usize) -> (usize, u64) {
        let slot_bits = self.slot_bits(buckets);
        let slot = (u128::from(hash) * buckets as u128) >> (HASH_BITS - slot_bits);
        ((slot >> slot_bits) as usize, slot as u64 % (1 << slot_bits))
    }
}

/// Writes a table of sorted entries, and returns those of each frequent key.
pub(crate) fn write_table<'a, T: Sync>(
    out: &mut ContainerWriter<'_>,
    (name, shape): (&str, Shape),
    games: usize,
    entries: &'a [T],
    posting: impl Fn(&T) -> Posting + Sync,
) -> io::Result<Vec<&'a [T]>> {
    let same_key = |a: &T, b: &T| posting(a).hash() == posting(b).hash();
    let frequent: Vec<_> = entries.chunk_by(same_key).filter(|run| run.len() >= FREQUENT).collect();
    let rare = entries.len() - frequent.iter().map(|run| run.len()).sum::<usize>();
    let buckets = shape.buckets(rare);

    let locate = |entry: &T| shape.locate(posting(entry).hash(), buckets);
    let encode_bucket = |bucket: usize| {
        let rest = &entries[entries.partition_point(|entry| locate(entry).0 < bucket)..];
        let runs =
            rest[..rest.partition_point(|entry| locate(entry).0 == bucket)].chunk_by(same_key);
        let rare = runs.filter(|run| run.len() < FREQUENT).flatten();
        encode(rare.map(|entry| locate(entry).1 * games as u64 + posting(entry).game() as u64))
    };
    let encode_list =
        |key: usize| encode(frequent[key].iter().map(|entry| posting(entry).game() as u64));

    let [buckets_name, keys_name, lists_name] = array_names(name);
    let keys = frequent.iter().map(|run| hash_bytes(posting(&run[0]).hash()));
    out.array(&buckets_name, Need::Required, 2, map_range(buckets, encode_bucket))?;
    out.array(&keys_name, Need::Required, 16, keys)?;
    out.array(&lists_name, Need::Required, 1, map_range(frequent.len(), encode_list))?;
    Ok(frequent)
}

/// The names of the three sections of a table.
pub(crate) fn array_names(table: &str) -> [String; 3] {
    [".buckets", ".keys", ".lists"].map(|part| [table, part].concat())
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

    pub fn is_whole(&self) -> bool {
        self.shape.slot_bits.is_none()
    }

    /// Shows `visit` the top 32 bits of each key of a [whole](Shape::WHOLE) table.
    pub fn for_each_key(&self, pages: &mut Pages<'_>, visit: &mut dyn FnMut(u32)) -> Decoded<()> {
        for place in 0..self.keys.len {
            visit(u32::from_be_bytes(
                *pages.item(self.keys, place)?.first_chunk().ok_or(Fault::Malformed)?,
            ));
        }
        let slot_bits = self.shape.slot_bits(self.buckets.len);
        for bucket in 0..self.buckets.len {
            pages.trim();
            for number in SetReader::new(pages.item(self.buckets, bucket)?)? {
                visit(((bucket as u64) << slot_bits | (number? / self.games.max(1))) as u32);
            }
        }
        Ok(())
    }

    /// The key's place among the frequent ones, if it is one.
    pub fn frequent(&self, pages: &Pages<'_>, key: u64) -> Decoded<Option<usize>> {
        pages.search(self.keys, &hash_bytes(hash(key)))
    }

    /// The games of the frequent key at this place.
    pub(crate) fn list<'a>(&self, pages: &'a Pages<'_>, place: usize) -> Decoded<SetReader<'a>> {
        SetReader::new(pages.item(self.lists, place)?)
    }

    /// In rising order, every game that has the key, and perhaps a few others.
    pub fn candidates<'a>(
        &self,
        pages: &'a Pages<'_>,
        key: u64,
    ) -> Decoded<impl Iterator<Item = Decoded<usize>> + use<'a>> {
        let (set, slot) = match self.frequent(pages, key)? {
            Some(place) => (self.list(pages, place)?, 0),
            None => {
                let (bucket, slot) = self.shape.locate(hash(key), self.buckets.len);
                (SetReader::new(pages.item(self.buckets, bucket)?)?, slot)
            }
        };
        let (first, end) = (slot * self.games, (slot + 1) * self.games);
        let in_slot = set
            .skip_while(move |number| number.is_ok_and(|number| number < first))
            .take_while(move |number| !number.is_ok_and(|number| number >= end));
        Ok(in_slot.map(move |number| Ok((number? - first) as usize)))
    }
}
