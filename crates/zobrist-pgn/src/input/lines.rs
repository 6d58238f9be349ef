//! Reading an input line by line, for EPD and other lists.

use std::{
    fmt,
    io::{self, BufRead, BufReader},
    sync::Arc,
};

use super::sources::{Opened, Sources, Stream};
use crate::{
    ReadError, Warning,
    encoding::{count_line_ends, decode, first_line, is_binary, is_blank, without_padding},
    limits::MAX_GAME_BYTES,
    warning::WarningKind,
};

/// The lines of an [`Input`](super::Input) that are not blank, trimmed, each with its number from 1.
/// Every compression, encoding and line end that PGN may have is read. An error ends the lines.
///
/// ```
/// let input = zobrist_pgn::Input::from_bytes("list", b"\xef\xbb\xbfone\r\r  caf\xe9 \r\n");
/// let lines = input.lines().collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(lines, [(1, "one".into()), (3, "café".into())]);
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
pub struct Lines {
    sources: Sources,
    current: Option<(Arc<str>, BufReader<Stream>)>,
    number: u64,
    warning: Option<Warning>,
}

impl Lines {
    pub(super) fn new(sources: Sources) -> Lines {
        Lines { sources, current: None, number: 1, warning: None }
    }

    /// The warning for the first line so far that was not UTF-8.
    pub fn warning(&self) -> Option<&Warning> {
        self.warning.as_ref()
    }

    /// How many line ends have been read. At the end of the input, this shows the blank lines that
    /// followed the last one given.
    pub fn line_ends(&self) -> u64 {
        self.number - 1
    }

    fn read(&mut self) -> Result<Option<(u64, String)>, ReadError> {
        loop {
            let Some((name, reader)) = &mut self.current else {
                let source = match self.sources.next()? {
                    Some(Opened::Text(source)) => source,
                    Some(Opened::Unread { name, cause }) => {
                        return Err(ReadError::io(&name, cause));
                    }
                    None => return Ok(None),
                };
                (self.current, self.number) = (Some((source.name, BufReader::new(source.text))), 1);
                continue;
            };
            let fail = |cause| ReadError::io(name, cause);
            // Line ends are taken before a line, so that a pipe's line is given as soon as it ends.
            let ends =
                read_while(reader, |text| text.iter().take_while(|b| b"\r\n".contains(b)).count());
            self.number += count_line_ends(&ends.map_err(fail)?);
            let line = read_while(reader, |text| first_line(text).len()).map_err(fail)?;
            if without_padding(&line).iter().copied().any(is_binary) {
                return Err(fail(io::Error::other(format!("line {} is not text", self.number))));
            }
            if self.warning.is_none() && str::from_utf8(&line).is_err() {
                let (input, kind) = (name.clone(), WarningKind::NotUtf8);
                self.warning = Some(Warning { input, place: None, kind });
            }
            match decode(without_padding(&line)).trim_matches(is_blank) {
                _ if line.is_empty() => self.current = None,
                "" => {}
                text => return Ok(Some((self.number, text.into()))),
            }
        }
    }
}

/// Reads for as long as `length` wants all that is buffered.
fn read_while(reader: &mut impl BufRead, length: impl Fn(&[u8]) -> usize) -> io::Result<Vec<u8>> {
    let mut taken = Vec::new();
    while taken.len() <= MAX_GAME_BYTES {
        let buffered = reader.fill_buf()?;
        let (wanted, available) = (length(buffered), buffered.len());
        taken.extend_from_slice(&buffered[..wanted]);
        reader.consume(wanted);
        if wanted < available || available == 0 {
            return Ok(taken);
        }
    }
    Err(io::Error::other(format!("a line is longer than {} MiB", MAX_GAME_BYTES >> 20)))
}

impl Iterator for Lines {
    type Item = Result<(u64, String), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| *self = Lines::new(Sources::new(Vec::new()))).transpose()
    }
}

impl fmt::Debug for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lines").field("number", &self.number).finish_non_exhaustive()
    }
}
