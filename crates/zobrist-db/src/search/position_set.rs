//! Numbering distinct positions.

use std::ops::Index;

use foldhash::HashMap;
use zobrist::Rules;
use zobrist_variants::VariantPosition;

use super::MainLine;

/// Positions that do not repeat each other, numbered from 0 in the order in which they came.
#[derive(Clone, Debug)]
pub(crate) struct PositionSet<P = VariantPosition> {
    /// A position whose key is taken by another goes under the next free one.
    numbers: HashMap<u64, usize>,
    positions: Vec<P>,
}

impl<P> Default for PositionSet<P> {
    fn default() -> Self {
        PositionSet { numbers: HashMap::default(), positions: Vec::new() }
    }
}

impl<P: Rules> PositionSet<P> {
    /// Gives the position's number, new or old.
    pub fn insert(&mut self, position: &P) -> usize {
        self.look_up(position).unwrap_or_else(|free_key| {
            self.numbers.insert(free_key, self.positions.len());
            self.positions.push(*position);
            self.positions.len() - 1
        })
    }

    #[inline]
    pub fn find(&self, position: &P) -> Option<usize> {
        self.look_up(position).ok()
    }

    /// The ply of the last of a game's positions that is in the set, and its number here.
    pub fn last_among(&self, positions: &[P]) -> Option<(usize, usize)> {
        let mut backwards = positions.iter().enumerate().rev();
        backwards.find_map(|(ply, position)| Some((ply, self.find(position)?)))
    }

    pub fn as_slice(&self) -> &[P] {
        &self.positions
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline]
    fn look_up(&self, position: &P) -> Result<usize, u64> {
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

impl<P> Index<usize> for PositionSet<P> {
    type Output = P;

    fn index(&self, number: usize) -> &P {
        &self.positions[number]
    }
}

impl<P: Rules> FromIterator<P> for PositionSet<P> {
    fn from_iter<I: IntoIterator<Item = P>>(positions: I) -> Self {
        let mut set = PositionSet::default();
        for position in positions {
            set.insert(&position);
        }
        set
    }
}

impl PositionSet {
    /// Each ply at which a game has a position of the set, with that position's number.
    #[inline]
    pub fn find_in(&self, line: MainLine<'_>) -> impl Iterator<Item = (usize, usize)> {
        // Most keys are absent, and a standard position then need not be converted.
        let candidates = (0..=line.plies())
            .filter(move |&ply| self.numbers.contains_key(&line.key(ply).to_bits()));
        candidates.filter_map(move |ply| Some((ply, self.find(&line.position(ply))?)))
    }
}
