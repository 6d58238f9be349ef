//! Counting the distinct positions that share a truncated key.
//!
//! Positions are sorted by their keys read from the lowest bit up. Those that share their low *n*
//! bits are then neighbours for every *n* at once, so one pass answers for all widths.

use bytemuck::{Pod, Zeroable};
use zobrist::{Game, Key128, Position};
use zobrist_sort::Record;

use super::distinct::Identity;
use crate::{Collection, Error, GameFilter, Summary};

const KEY_BITS: usize = u128::BITS as usize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct KeyedPosition {
    /// The key with its bits reversed, high word first.
    key: [u64; 2],
    position: Identity,
}

impl Record for KeyedPosition {
    fn absorb(&mut self, next: &KeyedPosition) -> bool {
        self == next
    }
}

impl Collection {
    /// Counts key collisions exactly, over every position in the main lines of the standard games that
    /// pass a filter. A position takes 40 bytes, and those that do not fit in `memory` go to a file in
    /// [`std::env::temp_dir`].
    ///
    /// ```
    /// let games = zobrist_db::Collection::from_pgn("games", "1. d4 d5 2. Nf3 *\n1. Nf3 d5 2. d4 *");
    /// let (found, _) = games.collisions(&Default::default(), 1 << 20)?;
    /// assert_eq!((found.positions(), found.at(64)), (6, 0));
    /// assert!(found.at(2) >= 2, "six positions cannot fit four keys");
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn collisions(
        &self,
        filter: &GameFilter,
        memory: usize,
    ) -> Result<(Collisions, Summary), Error> {
        let (entries, summary) = self.distinct(
            filter,
            memory,
            || (),
            |(), _, line, entries| {
                push_entries(line, entries);
                Ok(())
            },
        )?;
        Ok((Collisions::among(entries)?, summary))
    }
}

fn push_entries(game: &Game, entries: &mut Vec<KeyedPosition>) {
    let mut key = game.start().key128();
    for (position, &mv) in game.positions().iter().zip(game.moves()) {
        entries.push(entry(position, key));
        key = key.after(position, mv);
    }
    entries.push(entry(game.position(), key));
}

fn entry(position: &Position, key: Key128) -> KeyedPosition {
    let reversed = key.to_bits().reverse_bits();
    KeyedPosition {
        key: [(reversed >> 64) as u64, reversed as u64],
        position: Identity::of(position),
    }
}

fn shared_low_bits(a: &KeyedPosition, b: &KeyedPosition) -> usize {
    let difference = u128::from(a.key[0] ^ b.key[0]) << 64 | u128::from(a.key[1] ^ b.key[1]);
    difference.leading_zeros() as usize
}

/// How often distinct positions share the low bits of their [`Key128`], of which the low 64 are
/// their [`Key`](zobrist::Key).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collisions {
    positions: u64,
    /// How many positions share exactly so many low bits with the one sorted before them.
    by_shared_bits: [u64; KEY_BITS + 1],
}

impl Collisions {
    fn among(
        entries: impl Iterator<Item = Result<KeyedPosition, Error>>,
    ) -> Result<Collisions, Error> {
        let mut found = Collisions { positions: 0, by_shared_bits: [0; KEY_BITS + 1] };
        let mut last = None;
        for entry in entries {
            let entry = entry?;
            found.positions += 1;
            if let Some(before) = last.replace(entry) {
                found.by_shared_bits[shared_low_bits(&before, &entry)] += 1;
            }
        }
        Ok(found)
    }

    /// The number of distinct positions.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The number of distinct positions less the number of distinct keys, when keys are cut to
    /// `bits` bits. A width above 128 counts as 128.
    pub fn at(&self, bits: u32) -> u64 {
        self.by_shared_bits[bits.min(u128::BITS) as usize..].iter().sum()
    }

    /// The mean of [`Collisions::at`] for as many random keys. While keys are plentiful, this is the
    /// birthday bound: the number of pairs of positions over the number of keys.
    pub fn expected_at(&self, bits: u32) -> f64 {
        if self.positions < 2 {
            return 0.0;
        }
        let (n, keys) = (self.positions as f64, f64::from(bits.min(u128::BITS)).exp2());
        // The exact form subtracts two nearly equal numbers, which leaves only rounding error here.
        if n / keys < 1e-6 {
            return n * (n - 1.0) / 2.0 / keys;
        }
        n + keys * (n * (-1.0 / keys).ln_1p()).exp_m1()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_positions_with_the_same_whole_key_are_told_apart() {
        let (start, key) = (Position::START, Position::START.key128());
        let other = start.play(start.legal_moves()[0]);
        let mut sorter = zobrist_sort::Sorter::new();
        sorter.extend([start, other, start, other].map(|position| entry(&position, key))).unwrap();
        let found =
            Collisions::among(sorter.finish().unwrap().joined().map(|entry| Ok(entry.unwrap())))
                .unwrap();
        assert_eq!((found.positions(), found.at(128)), (2, 1));
    }
}
