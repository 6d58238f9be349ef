//! A list of moves that needs no allocation.

#![allow(unsafe_code)]

use core::{
    fmt,
    iter::FusedIterator,
    mem::MaybeUninit,
    ops::{Deref, DerefMut, Range},
    slice,
};

use crate::{
    Move, MoveSet,
    cpu::{SET_SLOTS, Vectors},
};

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
pub struct MoveList {
    /// The first `len` are initialised. The spare ones let a whole set be written at once.
    slots: [MaybeUninit<Move>; MAX_MOVES + SET_SLOTS],
    len: usize,
}

impl MoveList {
    /// An empty list.
    #[inline]
    pub const fn new() -> MoveList {
        MoveList { slots: [const { MaybeUninit::uninit() }; MAX_MOVES + SET_SLOTS], len: 0 }
    }

    /// A list that `fill` has appended to. Starting it in the callee lets the compiler build it in
    /// the caller's place for the result, where it would otherwise copy all of its slots.
    #[inline(always)]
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
        self.slots[self.len].write(mv);
        self.len += 1;
    }

    /// Removes and returns the last move.
    #[inline]
    pub fn pop(&mut self) -> Option<Move> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    /// Removes every move.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Keeps only the moves that `keep` accepts, in their order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Move) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            let mv = self[index];
            self[kept] = mv;
            kept += usize::from(keep(mv));
        }
        self.len = kept;
    }

    /// Appends the sets that `generate` hands to its argument.
    #[inline(always)]
    pub(crate) fn append_sets<V: Vectors>(
        &mut self,
        vectors: V,
        generate: impl FnOnce(&mut Appender<'_, V>),
    ) {
        let mut appender = Appender { vectors, slots: &mut self.slots, len: self.len };
        generate(&mut appender);
        self.len = appender.len;
    }
}

/// The end of a list, with its length held apart so that it stays in a register.
pub(crate) struct Appender<'a, V> {
    vectors: V,
    slots: &'a mut [MaybeUninit<Move>; MAX_MOVES + SET_SLOTS],
    len: usize,
}

impl<V: Vectors> Appender<'_, V> {
    #[inline(always)]
    pub fn append(&mut self, moves: MoveSet) {
        assert!(self.len <= MAX_MOVES, "the move list is full");
        let spare = self.slots[self.len..].first_chunk_mut().expect("the spare slots");
        self.len += self.vectors.write_moves(moves, spare);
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
        // SAFETY: the first `len` slots are initialised.
        unsafe { slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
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
        MoveListIntoIter { unread: 0..self.len, list: self }
    }
}

/// The moves of a [`MoveList`], by value.
///
/// ```
/// assert_eq!(zobrist::Position::START.legal_moves().into_iter().len(), 20);
/// ```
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
