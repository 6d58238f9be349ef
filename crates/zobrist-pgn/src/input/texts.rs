//! Reading an input as plain bytes, for a format that is not ours.

use std::{fmt, io::Read};

use super::sources::{Opened, Sources};
use crate::ReadError;

/// The name and the bytes of each text in an [`Input`](super::Input), without compression, and in UTF-8 if it was UTF-16.
/// An archive has one for each PGN file in it, which must be read to its end, or dropped, before the next is taken.
pub struct Texts(pub(super) Sources);

impl Texts {
    /// How much has been read, on the scale of [`Input::size`](super::Input::size).
    pub fn bytes_read(&self) -> u64 {
        self.0.bytes_read()
    }
}

impl Iterator for Texts {
    type Item = Result<(String, Box<dyn Read + Send>), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.0.next().transpose()?.and_then(|opened| match opened {
            Opened::Text(source) => Ok((source.name.to_string(), source.text)),
            Opened::Unread { name, cause } => Err(ReadError::io(&name, cause)),
        }))
    }
}

impl fmt::Debug for Texts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Texts").finish_non_exhaustive()
    }
}
