//! A list of moves that needs no allocation.

use core::{
    fmt,
    iter::FusedIterator,
    mem::MaybeUninit,
    ops::{Deref, DerefMut, Range},
    slice,
};

use super::MoveBuffer;
use crate::{Move, cpu::SET_SLOTS};

/// A bound on a side's moves: it has at most 15 pieces of 27 moves each, and a king.
pub(crate) const MAX_MOVES: usize = 416;

/// A list of moves on the stack, large enough for any position. It derefs to a slice.
///
/// The order of generated moves is the same on every CPU, but may change between releases.
///
/// ```
/// use zobrist::{Position, Role};
///
/// let mut moves = Position::START.legal_moves();
/// moves.retain(|mv| mv.role() == Role::Pawn);
/// assert_eq!(moves.len(), 16);
/// ```
#[derive(Clone)]
pub struct MoveList(pub(crate) MoveBuffer<{ MAX_MOVES + SET_SLOTS }>);

impl MoveList {
    /// An empty list.
    #[inline]
    pub const fn new() -> MoveList {
        MoveList(MoveBuffer::new())
    }

    /// A list that `fill` has appended to. Starting it in the callee lets the compiler build it in
    /// the caller's place for the result, where it would otherwise copy all of its slots.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn filled_by(fill: impl FnOnce(&mut MoveList)) -> MoveList {
        #[inline(never)]
        fn start(place: &mut MaybeUninit<MoveList>, fill: impl FnOnce(&mut MoveList)) {
            fill(place.write(MoveList::new()));
        }
        let mut list = MaybeUninit::uninit();
        start(&mut list, fill);
        // SAFETY: `start` has written a list.
        unsafe { list.assume_init() }
    }

    /// Appends a move.
    ///
    /// # Panics
    ///
    /// If the list is full, which takes more moves than any position has.
    #[inline]
    pub fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }

    /// Removes and returns the last move.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        let last = *self.last()?;
        self.0.truncate(self.len() - 1);
        Some(last)
    }

    /// Removes every move.
    #[inline]
    pub fn clear(&mut self) {
        self.0.truncate(0);
    }

    /// Keeps only the moves that `keep` accepts, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.0.truncate(kept);
    }
}

impl Default for MoveList {
    #[inline]
    fn default() -> MoveList {
        MoveList::new()
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.0
    }
}

impl PartialEq for MoveList {
    fn eq(&self, other: &MoveList) -> bool {
        **self == **other
    }
}

impl Eq for MoveList {}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Extend<Move> for MoveList {
    #[inline]
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.push(mv));
    }
}

impl FromIterator<Move> for MoveList {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> MoveList {
        let mut list = MoveList::new();
        list.extend(moves);
        list
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> slice::Iter<'a, Move> {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = MoveListIntoIter;

    #[inline]
    fn into_iter(self) -> MoveListIntoIter {
        MoveListIntoIter { unread: 0..self.len(), list: self }
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct MoveListIntoIter {
    list: MoveList,
    unread: Range<usize>,
}

impl Iterator for MoveListIntoIter {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.unread.next().map(|index| self.list[index])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.unread.size_hint()
    }
}

impl ExactSizeIterator for MoveListIntoIter {}
impl FusedIterator for MoveListIntoIter {}
