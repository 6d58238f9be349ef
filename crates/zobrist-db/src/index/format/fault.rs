//! What can be wrong with stored bytes.

/// Why stored bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The page that starts at this offset fails its checksum.
    Checksum(usize),
    /// The bytes pass their checksum, but no writer would have written them.
    Malformed,
    /// A section that this release does not know is marked as required.
    UnknownSection,
    /// The file has become shorter since it was opened.
    Shrunk,
    /// The system failed to read it, with this error number if it gave one.
    Unreadable(Option<i32>),
}

pub(crate) type Decoded<T> = Result<T, Fault>;

#[inline(always)]
pub(crate) fn ensure(is_sound: bool) -> Decoded<()> {
    if is_sound { Ok(()) } else { Err(Fault::Malformed) }
}
