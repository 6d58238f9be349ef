//! Slots for moves that need not be cleared first, and that take a whole set at once.

#![allow(unsafe_code)]

use core::{
    mem::MaybeUninit,
    ops::{Deref, DerefMut},
    slice,
};

use crate::{
    Move, MoveSet,
    cpu::{SET_SLOTS, Vectors},
};

/// The first `len` slots are initialised. No set may start in the last [`SET_SLOTS`].
#[derive(Clone)]
pub(crate) struct MoveBuffer<const SLOTS: usize> {
    slots: [MaybeUninit<Move>; SLOTS],
    len: usize,
}

impl<const SLOTS: usize> MoveBuffer<SLOTS> {
    #[inline(always)]
    pub const fn new() -> Self {
        MoveBuffer { slots: [const { MaybeUninit::uninit() }; SLOTS], len: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move) {
        self.slots[self.len].write(mv);
        self.len += 1;
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Appends the sets that `generate` hands to its argument.
    #[inline(always)]
    pub fn append_sets<V: Vectors>(
        &mut self,
        vectors: V,
        generate: impl FnOnce(&mut Appender<'_, V, SLOTS>),
    ) {
        let mut appender = Appender { vectors, slots: &mut self.slots, len: self.len };
        generate(&mut appender);
        self.len = appender.len;
    }
}

/// The end of a buffer, with its length held apart so that it stays in a register.
pub(crate) struct Appender<'a, V, const SLOTS: usize> {
    vectors: V,
    slots: &'a mut [MaybeUninit<Move>; SLOTS],
    len: usize,
}

impl<V: Vectors, const SLOTS: usize> Appender<'_, V, SLOTS> {
    #[inline(always)]
    pub fn append(&mut self, moves: MoveSet) {
        assert!(self.len <= SLOTS - SET_SLOTS, "the move list is full");
        let spare = self.slots[self.len..].first_chunk_mut().expect("the spare slots");
        self.len += self.vectors.write_moves(moves, spare);
    }
}

impl<const SLOTS: usize> Deref for MoveBuffer<SLOTS> {
    type Target = [Move];

    #[inline(always)]
    fn deref(&self) -> &[Move] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { slice::from_raw_parts(self.slots.as_ptr().cast(), self.len) }
    }
}

impl<const SLOTS: usize> DerefMut for MoveBuffer<SLOTS> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Move] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { slice::from_raw_parts_mut(self.slots.as_mut_ptr().cast(), self.len) }
    }
}
