//! The bytes of an index, as `docs/index.md` gives them. Nothing here may change within a version.

mod bits;
pub(crate) mod bytes;
pub(crate) mod container;
pub(crate) mod line;
pub(crate) mod manifest;
pub(crate) mod names;
pub(crate) mod pages;
pub(crate) mod postings;
pub(crate) mod segment;
pub(crate) mod totals;

/// Why stored bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The page that starts at this offset fails its checksum.
    Checksum(usize),
    /// The bytes pass their checksum, but no writer would have written them.
    Malformed,
    /// The file has become shorter since it was opened.
    Shrunk,
    /// The system failed to read it, with this error number if it gave one.
    Unreadable(Option<i32>),
}

pub(crate) type Decoded<T> = Result<T, Fault>;

pub(crate) fn ensure(is_sound: bool) -> Decoded<()> {
    if is_sound { Ok(()) } else { Err(Fault::Malformed) }
}
