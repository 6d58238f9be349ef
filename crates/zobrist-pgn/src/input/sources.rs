//! Opens inputs in turn, and takes off their layers of compression and their encoding.

use std::{
    io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom},
    mem,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    vec,
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

#[cfg(feature = "io")]
use super::files::{FileKind, Format, Unpacked};
use super::{Encoding, Input};
use crate::{
    ReadError,
    encoding::skip_blanks,
    lexer::{Lexer, Token, find_tag_line, starts_with_tag},
};

pub(super) type Stream = Box<dyn Read + Send>;

/// The members of an archive. Each must be read to its end, or dropped, before the next is taken.
pub(super) type Members = Box<dyn Iterator<Item = io::Result<Input>> + Send>;

/// Stops an archive that contains itself.
const MAX_LAYERS: usize = 4;

/// One file's text, in UTF-8 or Windows-1252.
pub(crate) struct Source {
    pub name: Arc<str>,
    pub text: Stream,
}

pub(crate) enum Opened {
    Text(Source),
    /// An [optional](Input::optional) input that is passed over.
    Unread {
        name: Arc<str>,
        cause: io::Error,
    },
}

/// The sources that a list of inputs holds. An archive holds one for each PGN file in it.
pub(crate) struct Sources {
    inputs: vec::IntoIter<Input>,
    /// The archives that are being read, the innermost last.
    archives: Vec<OpenArchive>,
    /// How many sources have been given.
    texts: u64,
    /// How much of the inputs has been read, before decompression.
    bytes_read: Arc<AtomicU64>,
    /// How many threads may decompress.
    #[cfg(feature = "io")]
    pub threads: usize,
}

struct OpenArchive {
    /// It has been opened, so only its name and settings are left.
    input: Input,
    members: Members,
    /// The number of layers around its members.
    layers: usize,
    texts_before: u64,
}

impl Sources {
    pub fn new(inputs: Vec<Input>) -> Sources {
        Sources {
            inputs: inputs.into_iter(),
            archives: Vec::new(),
            texts: 0,
            bytes_read: Arc::default(),
            #[cfg(feature = "io")]
            threads: 1,
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Relaxed)
    }

    pub fn next(&mut self) -> Result<Option<Opened>, ReadError> {
        while let Some((input, layers)) = self.next_input() {
            let (name, is_optional) = (Arc::from(input.name()), input.is_optional);
            match self.open(input, layers) {
                Ok(None) => {}
                Ok(Some(text)) => {
                    self.texts += 1;
                    return Ok(Some(Opened::Text(Source { name, text })));
                }
                Err(cause) if is_optional && cause.kind() == ErrorKind::Unsupported => {
                    return Ok(Some(Opened::Unread { name, cause }));
                }
                Err(cause) => return Err(ReadError::io(&name, cause)),
            }
        }
        Ok(None)
    }

    /// The next input, with the number of layers around it. An archive that fails comes once more, as
    /// an input that cannot be opened.
    fn next_input(&mut self) -> Option<(Input, usize)> {
        while let Some(mut archive) = self.archives.pop() {
            let cause = match archive.members.next() {
                Some(Ok(member)) => {
                    let (encoding, layers) = (archive.input.encoding, archive.layers);
                    self.archives.push(archive);
                    return Some((Input { encoding, ..member }, layers));
                }
                Some(Err(cause)) => cause,
                None if self.texts == archive.texts_before => unsupported("it holds no PGN file"),
                None => continue,
            };
            return Some((Input { open: Box::new(|| Err(cause)), ..archive.input }, 0));
        }
        Some((self.inputs.next()?, 0))
    }

    /// Returns the text under the input's compression. If an archive lies there, it starts on that.
    fn open(&mut self, mut input: Input, layers: usize) -> io::Result<Option<Stream>> {
        if layers > MAX_LAYERS {
            return Err(io::Error::other(format!("more than {MAX_LAYERS} layers of compression")));
        }
        let counter = if layers == 0 { self.bytes_read.clone() } else { Arc::default() };
        let mut inner = mem::replace(&mut input.open, Box::new(|| Ok(Box::new(io::empty()))))()?;
        let head = read_head(&mut inner)?;
        let stream = Counted { inner: Cursor::new(head.clone()).chain(inner), counter };

        #[cfg(feature = "io")]
        match (Format::of(&head), FileKind::of(&input.name)) {
            // A file that the user has named is judged by its content first.
            (format, FileKind::Unsupported(advice))
                if input.is_optional || (format.is_none() && head.contains(&0)) =>
            {
                return Err(unsupported(advice));
            }
            (Some(format), _) => {
                let layers = layers + 1;
                return match format.unpack(&input, stream, self.threads)? {
                    Unpacked::Stream(inner) => {
                        let open = Box::new(|| Ok(inner));
                        self.open(Input { open, path: None, ..input }, layers)
                    }
                    Unpacked::Members(members) => {
                        let texts_before = self.texts;
                        self.archives.push(OpenArchive { input, members, layers, texts_before });
                        Ok(None)
                    }
                };
            }
            // An archive without PGN is named once, and not for each picture in it.
            (None, FileKind::Other) if input.is_optional && !self.archives.is_empty() => {
                return if_pgn(decoded(stream, &head, input.encoding));
            }
            (None, _) => {}
        }
        let text = decoded(stream, &head, input.encoding);
        if !input.is_optional {
            return Ok(Some(text));
        }
        if_pgn(text)?.map(Some).ok_or_else(|| unsupported("it does not start as PGN does"))
    }
}

/// An error that is only a warning for an optional input.
pub(super) fn unsupported(reason: impl Into<String>) -> io::Error {
    io::Error::new(ErrorKind::Unsupported, reason.into())
}

/// Reads enough to tell the format, which takes most in tar. It stops at a line end, since a program
/// at the other end of a pipe may wait for the answer to its first line.
pub(super) fn read_head(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    const TAR_BLOCK: usize = 512;
    let (mut head, mut block) = (Vec::new(), [0; TAR_BLOCK]);
    stream.take(4).read_to_end(&mut head)?;
    while (4..TAR_BLOCK).contains(&head.len()) && memchr2(b'\n', b'\r', &head).is_none() {
        match stream.read(&mut block) {
            Ok(0) => break,
            Ok(count) => head.extend(&block[..count]),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(head)
}

/// The text, if it has a tag near its start or opens with a first move.
fn if_pgn(mut text: Stream) -> io::Result<Option<Stream>> {
    const SNIFFED_BYTES: u64 = 4096;
    let mut head = Vec::new();
    text.by_ref().take(SNIFFED_BYTES).read_to_end(&mut head)?;
    let start = skip_blanks(&head);
    let is_pgn = starts_with_tag(start) || find_tag_line(start).is_some() || has_first_move(start);
    Ok(is_pgn.then(|| Box::new(Cursor::new(head).chain(text)) as Stream))
}

fn has_first_move(text: &[u8]) -> bool {
    let mut lexer = Lexer::new(text);
    lexer.next() == Token::Number && lexer.next() == Token::Word && lexer.is_move_shaped()
}

/// Turns UTF-16 or a named encoding into UTF-8. Other text is decoded game by game.
fn decoded(stream: impl Read + Send + 'static, head: &[u8], named: Option<Encoding>) -> Stream {
    let encoding = match (named, head) {
        (Some(named), _) => named.0,
        (None, [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..]) => UTF_16LE,
        (None, [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..]) => UTF_16BE,
        (None, _) => return Box::new(stream),
    };
    Box::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(stream),
    )
}

pub(super) struct Counted<R> {
    pub inner: R,
    pub counter: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&count| _ = self.counter.fetch_add(count as u64, Relaxed))
    }
}

impl<R: Seek> Seek for Counted<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.inner.seek(place)
    }
}
