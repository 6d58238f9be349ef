//! The list of the named sections in a file.

use super::{Cursor, Decoded, Fault};

/// Whether a reader that does not know a section may pass over it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// The section follows from the others, so a writer may drop it too.
    Optional = 0,
    Required = 1,
}

/// The named sections of a file. Each is taken out as it is understood.
pub(crate) struct Directory<'a, T>(Vec<(&'a [u8], Need, T)>);

impl<'a, T> Directory<'a, T> {
    /// Reads a list of entries: a name, a byte for its [`Need`], and what `read` takes.
    pub fn read(
        cursor: &mut Cursor<'a>,
        read: impl Fn(&mut Cursor<'a>) -> Decoded<T>,
    ) -> Decoded<Self> {
        let entries = cursor.list(|cursor| {
            let name = cursor.blob()?;
            let need = if cursor.array()? == [0] { Need::Optional } else { Need::Required };
            Ok((name, need, read(cursor)?))
        });
        entries.map(Directory)
    }

    pub fn take(&mut self, name: &str) -> Option<T> {
        let place = self.0.iter().position(|entry| entry.0 == name.as_bytes())?;
        Some(self.0.remove(place).2)
    }

    pub fn into_entries(self) -> Vec<(&'a [u8], Need, T)> {
        self.0
    }

    /// Refuses the file if a section that was not taken is required.
    pub fn finish(self) -> Decoded<()> {
        let is_understood = self.0.iter().all(|entry| entry.1 == Need::Optional);
        if is_understood { Ok(()) } else { Err(Fault::UnknownSection) }
    }
}
