//! The functions that JavaScript supplies. All the `unsafe` of the package is here.

use std::{mem::MaybeUninit, ptr};

use crate::position::Words;

mod imports {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Takes the next argument, which is a number or a boolean.
        pub safe fn take_number() -> u32;
        /// Goes on to the next argument, which is text, bytes or moves, and gives its length.
        pub safe fn take_length() -> usize;
        pub fn take_bytes(start: *mut u8, length: usize);
        pub fn take_moves(start: *mut u16, length: usize);
        pub fn take_position(start: *mut u32);

        pub safe fn give_null();
        pub safe fn give_boolean(value: bool);
        pub safe fn give_number(value: f64);
        pub fn give_text(start: *const u8, length: usize);
        pub fn give_moves(start: *const u16, length: usize);
        pub fn give_position(start: *const u32, words: usize);
        /// The values from here to `end_list` make one array.
        pub safe fn begin_list();
        pub safe fn end_list();

        /// The answer describes an error to throw.
        pub safe fn fail();
        pub fn panicked(start: *const u8, length: usize);
    }
}

pub use imports::{
    begin_list, end_list, fail, give_boolean, give_null, give_number, take_length, take_number,
};

/// Fills `bytes` with the next part of the current argument.
pub fn take_bytes(bytes: &mut [u8]) {
    // SAFETY: JavaScript writes only within the slice.
    unsafe { imports::take_bytes(bytes.as_mut_ptr(), bytes.len()) }
}

pub fn take_moves(moves: &mut [u16]) {
    // SAFETY: JavaScript writes only within the slice.
    unsafe { imports::take_moves(moves.as_mut_ptr(), moves.len()) }
}

#[inline]
pub(crate) fn take_position() -> Words {
    let mut position = MaybeUninit::<Words>::uninit();
    // SAFETY: JavaScript writes back the words that `give_position` gave it, and keeps them private
    // in between. They may come from another module, but all are linked with one build of this crate,
    // and so agree on the layout.
    unsafe {
        imports::take_position(position.as_mut_ptr().cast());
        position.assume_init()
    }
}

pub fn give_text(text: &str) {
    // SAFETY: JavaScript only reads the slice.
    unsafe { imports::give_text(text.as_ptr(), text.len()) }
}

pub fn give_moves(moves: &[u16]) {
    // SAFETY: JavaScript only reads the slice.
    unsafe { imports::give_moves(moves.as_ptr(), moves.len()) }
}

#[inline]
pub(crate) fn give_position(position: &Words) {
    let words = position.bytes_in_use() / size_of::<u32>();
    // SAFETY: JavaScript only reads the value, and to JavaScript padding is memory like any other.
    unsafe { imports::give_position(ptr::from_ref(position).cast(), words) }
}

pub fn panicked(message: &str) {
    // SAFETY: JavaScript only reads the slice.
    unsafe { imports::panicked(message.as_ptr(), message.len()) }
}
