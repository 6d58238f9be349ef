//! The positions of a game so far.

use alloc::{vec, vec::Vec};
use core::iter;

const MIN_BUCKETS: usize = 64;

/// A stack of the positions of a game or a line of search, for rules such as superko.
///
/// A key only finds candidates. The positions themselves, of your type `P`, confirm a repetition, so
/// a collision never changes the game. With Zobrist keys, a look-up takes the same time however many
/// other positions there are.
///
/// ```
/// use zobrist::any_game::History;
///
/// let mut history = History::new();
/// history.push(7_u64, "x.o");
/// history.push(9_u64, ".xo");
/// history.push(7_u64, "x.o");
///
/// assert_eq!(history.occurrences(7_u64, &"x.o").collect::<Vec<_>>(), [2, 0]);
/// assert!(!history.contains(7_u64, &"oxo"), "an equal key is not enough");
/// assert_eq!(history.pop(), Some("x.o"));
/// ```
#[derive(Clone, Debug)]
pub struct History<P> {
    entries: Vec<Entry<P>>,
    /// The latest entry for each value of a key's low bits. The length is a power of two.
    buckets: Vec<Option<usize>>,
}

#[derive(Clone, Debug)]
struct Entry<P> {
    key: u64,
    position: P,
    /// The entry before this one in its bucket.
    earlier: Option<usize>,
}

impl<P> History<P> {
    /// An empty history. Push the starting position first.
    pub fn new() -> History<P> {
        History { entries: Vec::new(), buckets: vec![None; MIN_BUCKETS] }
    }

    /// Adds a position. Equal positions must have equal keys.
    pub fn push(&mut self, key: impl Into<u64>, position: P) {
        if self.len() == self.buckets.len() {
            self.buckets = vec![None; 2 * self.len()];
            (0..self.len()).for_each(|index| self.link(index));
        }
        self.entries.push(Entry { key: key.into(), position, earlier: None });
        self.link(self.len() - 1);
    }

    /// Takes back the latest position.
    pub fn pop(&mut self) -> Option<P> {
        let Entry { key, position, earlier } = self.entries.pop()?;
        let bucket = self.bucket(key);
        self.buckets[bucket] = earlier;
        Some(position)
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are no positions.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Puts an entry at the head of its bucket.
    fn link(&mut self, index: usize) {
        let bucket = self.bucket(self.entries[index].key);
        self.entries[index].earlier = self.buckets[bucket].replace(index);
    }

    fn bucket(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }
}

impl<P: PartialEq> History<P> {
    /// Whether the position has occurred.
    pub fn contains(&self, key: impl Into<u64>, position: &P) -> bool {
        self.occurrences(key, position).next().is_some()
    }

    /// When the position occurred, latest first. The first position that was pushed is number 0.
    pub fn occurrences(&self, key: impl Into<u64>, position: &P) -> impl Iterator<Item = usize> {
        let key = key.into();
        let latest = self.buckets[self.bucket(key)];
        iter::successors(latest, |&index| self.entries[index].earlier).filter(move |&index| {
            let entry = &self.entries[index];
            entry.key == key && entry.position == *position
        })
    }
}

impl<P> Default for History<P> {
    fn default() -> History<P> {
        History::new()
    }
}
