//! The bytes of an index, as `docs/index-format.md` gives them. Nothing here may change within a
//! version, but sections may be added.

mod bits;
pub(crate) mod bytes;
pub(crate) mod container;
pub(crate) mod game;
pub(crate) mod line;
pub(crate) mod manifest;
pub(crate) mod move_code;
pub(crate) mod names;
pub(crate) mod notes;
pub(crate) mod pages;
pub(crate) mod postings;
pub(crate) mod sections;
pub(crate) mod segment;
pub(crate) mod short_line;
pub(crate) mod signature;
pub(crate) mod tags;
pub(crate) mod totals;
pub(crate) mod variant_line;
mod version_1;
pub(crate) mod visits;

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

/// Whether a reader that does not know a section may pass over it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// The section follows from the others, so a writer may drop it too.
    Optional = 0,
    Required = 1,
}

/// The named sections of a file. Each is taken out as it is understood.
struct Directory<'a, T>(Vec<(&'a [u8], Need, T)>);

impl<'a, T> Directory<'a, T> {
    /// Reads a list of entries: a name, a byte for its [`Need`], and what `read` takes.
    fn read(
        cursor: &mut bytes::Cursor<'a>,
        read: impl Fn(&mut bytes::Cursor<'a>) -> Decoded<T>,
    ) -> Decoded<Self> {
        let entries = cursor.list(|cursor| {
            let name = cursor.blob()?;
            let need = if cursor.array()? == [0] { Need::Optional } else { Need::Required };
            Ok((name, need, read(cursor)?))
        });
        entries.map(Directory)
    }

    fn take(&mut self, name: &str) -> Option<T> {
        let place = self.0.iter().position(|entry| entry.0 == name.as_bytes())?;
        Some(self.0.remove(place).2)
    }

    /// Refuses the file if a section that was not taken is required.
    fn finish(self) -> Decoded<()> {
        match self.0.iter().all(|entry| entry.1 == Need::Optional) {
            true => Ok(()),
            false => Err(Fault::UnknownSection),
        }
    }
}
