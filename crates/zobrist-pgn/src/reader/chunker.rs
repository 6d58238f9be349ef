//! Cuts the inputs into chunks of whole games, which threads can parse apart.

use std::{io::Read, mem, sync::Arc};

use super::boundary;
use crate::{
    ReadError,
    encoding::{first_line, is_binary, skip_blanks, without_padding},
    input::{Opened, Source, Sources},
    lexer::{MAX_OPENING, find_tag_line, starts_with_tag},
    limits::MAX_GAME_BYTES,
    parser::Checks,
};

pub(super) struct Chunk {
    pub input: Arc<str>,
    pub text: Vec<u8>,
    pub content: Content,
    pub ends_input: bool,
    pub bytes_read: u64,
}

pub(super) enum Content {
    Games,
    /// Nothing, since the input is passed over for this reason.
    Unread(String),
    /// A piece of a game that is too long to hold.
    Oversized {
        is_first: bool,
        is_last: bool,
    },
}

pub(super) struct Chunker {
    pub sources: Sources,
    current: Option<Cutter>,
    chunk_size: usize,
    checks: Checks,
}

impl Chunker {
    pub fn new(sources: Sources, chunk_size: usize, checks: Checks) -> Chunker {
        Chunker { sources, current: None, chunk_size: chunk_size.clamp(1, MAX_GAME_BYTES), checks }
    }

    /// The next chunk. After an error there are no more.
    pub fn next(&mut self) -> Result<Option<Chunk>, ReadError> {
        self.read().inspect_err(|_| self.sources = Sources::new(Vec::new()))
    }

    fn read(&mut self) -> Result<Option<Chunk>, ReadError> {
        let mut cutter = match self.current.take() {
            Some(cutter) => cutter,
            None => match self.sources.next()? {
                Some(Opened::Text(source)) => Cutter::open(source)?,
                Some(Opened::Unread { name, cause }) => {
                    return Ok(Some(Chunk {
                        input: name,
                        text: Vec::new(),
                        content: Content::Unread(cause.to_string()),
                        ends_input: false,
                        bytes_read: self.sources.bytes_read(),
                    }));
                }
                None => return Ok(None),
            },
        };
        let (text, content) = cutter.next(self.chunk_size, self.checks)?;
        let ends_input = cutter.is_exhausted && cutter.buffer.is_empty();
        let input = cutter.source.name.clone();
        self.current = (!ends_input).then_some(cutter);
        Ok(Some(Chunk { input, text, content, ends_input, bytes_read: self.sources.bytes_read() }))
    }
}

/// Cuts one source.
struct Cutter {
    source: Source,
    /// Text that has been read but not handed out.
    buffer: Vec<u8>,
    is_exhausted: bool,
    /// Set while an oversized game is being passed over.
    skip: Option<Skip>,
}

impl Cutter {
    fn open(source: Source) -> Result<Cutter, ReadError> {
        const SNIFFED_BYTES: usize = 4096;
        let mut cutter = Cutter { source, buffer: Vec::new(), is_exhausted: false, skip: None };
        cutter.fill(SNIFFED_BYTES)?;
        if is_binary_file(&cutter.buffer) {
            let input = cutter.source.name.to_string();
            return Err(ReadError::NotPgn { input, reason: "it holds binary data" });
        }
        Ok(cutter)
    }

    fn next(&mut self, chunk_size: usize, checks: Checks) -> Result<(Vec<u8>, Content), ReadError> {
        if let Some(skip) = self.skip.take() {
            return self.pass_over(skip, false);
        }
        let mut size = chunk_size;
        loop {
            self.fill(size)?;
            if self.is_exhausted && self.buffer.len() <= size {
                self.buffer.truncate(without_padding(&self.buffer).len());
                return Ok((mem::take(&mut self.buffer), Content::Games));
            }
            let (text, is_full) = (&self.buffer[..size], size == MAX_GAME_BYTES);
            let last_resort = || is_full.then(|| boundary::find_in_full(text, checks))?;
            match boundary::find(text, checks).or_else(last_resort) {
                Some(cut) => return Ok((self.take(cut), Content::Games)),
                None if is_full => return self.pass_over(Skip::START, true),
                None => size = MAX_GAME_BYTES.min(2 * size),
            }
        }
    }

    fn pass_over(
        &mut self,
        mut skip: Skip,
        is_first: bool,
    ) -> Result<(Vec<u8>, Content), ReadError> {
        const PIECE_BYTES: usize = 1 << 20;
        self.fill(PIECE_BYTES + MAX_OPENING)?;
        let length = self.buffer.len().min(PIECE_BYTES);
        let next_game = skip.find_next_game(&self.buffer, length);
        let is_last = next_game.is_some() || length == self.buffer.len();
        self.skip = (!is_last).then_some(skip);
        Ok((self.take(next_game.unwrap_or(length)), Content::Oversized { is_first, is_last }))
    }

    fn fill(&mut self, size: usize) -> Result<(), ReadError> {
        let missing = size.saturating_sub(self.buffer.len());
        if missing > 0 && !self.is_exhausted {
            self.buffer.reserve_exact(missing);
            let read = self.source.text.by_ref().take(missing as u64).read_to_end(&mut self.buffer);
            self.is_exhausted = read.map_err(|e| ReadError::io(&self.source.name, e))? < missing;
        }
        Ok(())
    }

    /// Hands out the first `length` bytes, copying the shorter part.
    fn take(&mut self, length: usize) -> Vec<u8> {
        if length < self.buffer.len() / 2 {
            return self.buffer.drain(..length).collect();
        }
        let rest = self.buffer.split_off(length);
        mem::replace(&mut self.buffer, rest)
    }
}

/// Progress through an oversized game, which ends where a tag follows a line that is not one.
struct Skip {
    is_at_line_start: bool,
    is_in_tags: bool,
}

impl Skip {
    const START: Skip = Skip { is_at_line_start: true, is_in_tags: true };

    /// Where the next game starts, if that is within the first `length` bytes of `text`.
    fn find_next_game(&mut self, text: &[u8], length: usize) -> Option<usize> {
        let mut at = 0;
        while at < length {
            if self.is_at_line_start {
                at = length - skip_blanks(&text[at..length]).len();
                if at == length {
                    break;
                }
                let is_tag = starts_with_tag(&text[at..]);
                if !mem::replace(&mut self.is_in_tags, is_tag) && is_tag {
                    return Some(at);
                }
            }
            at += first_line(&text[at..length]).len();
            self.is_at_line_start = at < length;
        }
        None
    }
}

/// Whether a file that starts with `head` is plainly not text.
fn is_binary_file(head: &[u8]) -> bool {
    let has_tag = starts_with_tag(skip_blanks(head)) || find_tag_line(head).is_some();
    let text = Some(without_padding(head)).filter(|text| !text.is_empty()).unwrap_or(head);
    !has_tag && text.iter().copied().any(is_binary)
}
