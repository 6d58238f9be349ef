//! The unit that is sorted, in memory and on disk.

use std::cmp::Ordering;

use bytemuck::{Pod, Zeroable};
use zobrist::PolyglotKey;
use zobrist_sort::Record;

use super::Tally;
use crate::PolyglotMove;

/// A key and a small tally. Most moves are played once, so the counts get a byte each; a popular
/// move simply takes several rows.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Row {
    key: u64,
    mv: u16,
    count: u8,
    score: u8,
}

impl Row {
    /// The row for a move that was played once.
    #[inline]
    pub fn single((key, tally): (PolyglotKey, Tally)) -> Row {
        Row { key: key.to_bits(), mv: tally.mv.to_bits(), count: 1, score: tally.score as u8 }
    }

    pub fn key(self) -> PolyglotKey {
        PolyglotKey::from_bits(self.key)
    }

    pub fn tally(self) -> Tally {
        let mv = PolyglotMove::from_bits(self.mv);
        Tally { mv, count: self.count.into(), score: self.score.into() }
    }

    /// The key and the move as one number, which compares without a branch.
    #[inline]
    fn order(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.mv)
    }
}

impl Record for Row {
    /// Adds another row of the same move to this one, if there is room.
    #[inline]
    fn absorb(&mut self, other: &Row) -> bool {
        if self == other
            && let Some(count) = self.count.checked_add(other.count)
            && let Some(score) = self.score.checked_add(other.score)
        {
            (self.count, self.score) = (count, score);
            return true;
        }
        false
    }
}

/// Rows compare by key and move alone.
impl Ord for Row {
    #[inline]
    fn cmp(&self, other: &Row) -> Ordering {
        self.order().cmp(&other.order())
    }
}

impl PartialOrd for Row {
    #[inline]
    fn partial_cmp(&self, other: &Row) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Row {
    #[inline]
    fn eq(&self, other: &Row) -> bool {
        self.order() == other.order()
    }
}

impl Eq for Row {}
