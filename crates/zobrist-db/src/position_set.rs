//! Numbering distinct positions.

use std::ops::Index;

use foldhash::HashMap;
use zobrist::Position;

/// Positions that do not repeat each other, numbered from 0 in the order in which they came.
#[derive(Clone, Debug, Default)]
pub(crate) struct PositionSet {
    /// A position whose key is taken by another goes under the next free one.
    numbers: HashMap<u64, usize>,
    positions: Vec<Position>,
}

impl PositionSet {
    /// Gives the position's number, new or old.
    pub fn insert(&mut self, position: &Position) -> usize {
        self.look_up(position).unwrap_or_else(|free_key| {
            self.numbers.insert(free_key, self.positions.len());
            self.positions.push(*position);
            self.positions.len() - 1
        })
    }

    #[inline]
    pub fn find(&self, position: &Position) -> Option<usize> {
        self.look_up(position).ok()
    }

    /// The ply of the last of a game's positions that is in the set, and its number here.
    pub fn last_among(&self, positions: &[Position]) -> Option<(usize, usize)> {
        let mut backwards = positions.iter().enumerate().rev();
        backwards.find_map(|(ply, position)| Some((ply, self.find(position)?)))
    }

    pub fn as_slice(&self) -> &[Position] {
        &self.positions
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    fn look_up(&self, position: &Position) -> Result<usize, u64> {
        let mut key = position.key().to_bits();
        loop {
            match self.numbers.get(&key) {
                None => return Err(key),
                Some(&number) if self.positions[number].repeats(position) => return Ok(number),
                Some(_) => key = key.wrapping_add(1),
            }
        }
    }
}

impl Index<usize> for PositionSet {
    type Output = Position;

    fn index(&self, number: usize) -> &Position {
        &self.positions[number]
    }
}

impl<'a> FromIterator<&'a Position> for PositionSet {
    fn from_iter<I: IntoIterator<Item = &'a Position>>(positions: I) -> PositionSet {
        let mut set = PositionSet::default();
        for position in positions {
            set.insert(position);
        }
        set
    }
}
