//! Values that come from JavaScript.

use std::io::{self, Read};

use zobrist_variants::Variant;

use crate::{Failure, host};

/// A value that JavaScript can pass. It has checked the type, and arguments are taken in their order.
pub trait Argument {
    fn take() -> Self;
}

impl Argument for u32 {
    #[inline]
    fn take() -> u32 {
        host::take_number()
    }
}

impl Argument for bool {
    fn take() -> bool {
        host::take_number() != 0
    }
}

impl Argument for Vec<u8> {
    fn take() -> Vec<u8> {
        let mut bytes = vec![0; host::take_length()];
        host::take_bytes(&mut bytes);
        bytes
    }
}

impl Argument for String {
    fn take() -> String {
        String::from_utf8(Vec::take()).expect("JavaScript encodes text as UTF-8")
    }
}

/// A flag, and then the value if the flag is set.
impl<T: Argument> Argument for Option<T> {
    fn take() -> Option<T> {
        bool::take().then(T::take)
    }
}

/// A variant's name, which may be wrong.
impl Argument for Result<Variant, Failure> {
    fn take() -> Self {
        let name = String::take();
        name.parse().map_err(|cause| {
            let name = Failure::quote(&name);
            Failure::new("RangeError", format_args!("unknown variant {name}; {cause}"))
        })
    }
}

/// Text or bytes that stay in JavaScript until they are read, so that memory here stays small. It must
/// be the last argument.
pub struct Stream {
    unread: usize,
}

impl Argument for Stream {
    fn take() -> Stream {
        Stream { unread: host::take_length() }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.unread);
        host::take_bytes(&mut buffer[..length]);
        self.unread -= length;
        Ok(length)
    }
}
