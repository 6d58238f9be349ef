//! Changing a board without the atomic operations of PyO3's own borrows, which take longer than a move.

use std::{cell::RefCell, ops::Deref};

/// A `RefCell` that only threads with the GIL can reach.
pub struct GilCell<T>(RefCell<T>);

// SAFETY: The one `GilCell` is a field of a class, and no method of that detaches from the interpreter. The stable ABI
// always has the GIL, so two threads never run those methods at once.
#[expect(unsafe_code, reason = "PyO3 has no such cell")]
unsafe impl<T: Send> Sync for GilCell<T> {}

impl<T> From<T> for GilCell<T> {
    fn from(value: T) -> GilCell<T> {
        GilCell(value.into())
    }
}

impl<T> Deref for GilCell<T> {
    type Target = RefCell<T>;

    #[inline]
    fn deref(&self) -> &RefCell<T> {
        &self.0
    }
}
