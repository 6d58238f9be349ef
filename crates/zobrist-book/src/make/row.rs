//! The unit that is sorted, in memory and on disk.

use std::thread;

use zobrist::PolyglotKey;

use super::Tally;
use crate::PolyglotMove;

/// A key and a small tally. Most moves are played once, so the counts get a byte each; a popular
/// move simply takes several rows.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Row {
    key: u64,
    mv: u16,
    count: u8,
    score: u8,
}

impl Row {
    pub const SIZE: usize = size_of::<Row>();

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

    pub fn to_bytes(self) -> [u8; Row::SIZE] {
        let ([a, b, c, d, e, f, g, h], [i, j]) = (self.key.to_le_bytes(), self.mv.to_le_bytes());
        [a, b, c, d, e, f, g, h, i, j, self.count, self.score]
    }

    pub fn from_bytes([key @ .., low, high, count, score]: [u8; Row::SIZE]) -> Row {
        Row { key: u64::from_le_bytes(key), mv: u16::from_le_bytes([low, high]), count, score }
    }

    /// The key and the move as one number, which compares without a branch.
    fn order(&self) -> u128 {
        u128::from(self.key) << 64 | u128::from(self.mv)
    }

    /// Adds another row of the same move to this one, if there is room.
    fn absorb(&mut self, other: &Row) -> bool {
        if self.order() == other.order()
            && let Some(count) = self.count.checked_add(other.count)
            && let Some(score) = self.score.checked_add(other.score)
        {
            (self.count, self.score) = (count, score);
            return true;
        }
        false
    }
}

/// Sorts rows by key and move, and joins those of the same move, without any more memory.
pub(super) fn compact(rows: &mut Vec<Row>, threads: usize) {
    sort(rows, threads);
    rows.dedup_by(|later, earlier| earlier.absorb(later));
}

/// Splits the rows at their median until each thread has a part.
fn sort(rows: &mut [Row], threads: usize) {
    const WORTH_A_THREAD: usize = 1 << 15;
    if threads < 2 || rows.len() < WORTH_A_THREAD {
        return rows.sort_unstable_by_key(Row::order);
    }
    let (lower, _, upper) = rows.select_nth_unstable_by_key(rows.len() / 2, Row::order);
    let is_shared = thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, || sort(lower, threads / 2));
        sort(upper, threads.div_ceil(2));
        other.is_ok()
    });
    if !is_shared {
        sort(lower, 1);
    }
}
