//! Opens inputs in turn, and takes off their layers of compression and their encoding.

use std::{
    fs::File,
    io::{self, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use bzip2::read::MultiBzDecoder;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::{Input, Origin, zip};
use crate::ReadError;

pub(super) type Stream = Box<dyn Read + Send>;

/// Stops an archive that contains itself.
const MAX_LAYERS: usize = 4;

/// One file's text, in UTF-8 or Windows-1252.
pub(crate) struct Source {
    pub name: Arc<str>,
    pub text: Stream,
}

/// The sources that a list of inputs holds. A zip archive holds one for each PGN file in it.
pub(crate) struct Sources {
    /// What is still to be opened, last first, each with the number of layers around it.
    pending: Vec<(Input, usize)>,
    /// How much of the inputs has been read, before decompression.
    bytes_read: Arc<AtomicU64>,
}

impl Sources {
    pub fn new(inputs: Vec<Input>) -> Sources {
        Sources {
            pending: inputs.into_iter().rev().map(|input| (input, 0)).collect(),
            bytes_read: Arc::default(),
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Relaxed)
    }

    pub fn next(&mut self) -> Result<Option<Source>, ReadError> {
        while let Some((input, layers)) = self.pending.pop() {
            let name = input.name.clone();
            if let Some(text) = self.peel(input, layers).map_err(|e| ReadError::io(&name, e))? {
                return Ok(Some(Source { name: name.into(), text }));
            }
        }
        Ok(None)
    }

    /// Returns the text if `input` is text. Otherwise it queues what lies under its outer layer.
    fn peel(&mut self, input: Input, layers: usize) -> io::Result<Option<Stream>> {
        if layers > MAX_LAYERS {
            return Err(io::Error::other(format!("more than {MAX_LAYERS} layers of compression")));
        }
        let counter = if layers == 0 { self.bytes_read.clone() } else { Arc::default() };
        let encoding = input.encoding;
        let inner = |input| (Input { encoding, ..input }, layers + 1);
        let (mut stream, file): (Stream, _) = match input.origin {
            Origin::File(path) => {
                let file = File::open(path)?;
                (Box::new(file.try_clone()?), input.size.map(|_| file))
            }
            Origin::Stream(stream) => (stream, None),
        };
        let mut magic = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut magic)?;
        let stream = io::Cursor::new(magic.clone()).chain(stream);
        if matches!(magic[..], [b'P', b'K', 3 | 5, 4 | 6]) {
            let members =
                zip::members(&input.name, file.map_or_else(|| spool(stream), Ok)?, &counter)?;
            self.pending.extend(members.into_iter().rev().map(inner));
            return Ok(None);
        }

        let stream = Counted { inner: stream, counter };
        let unpacked: Stream = match magic[..] {
            [0x1f, 0x8b, ..] => Box::new(Archive("gzip", MultiGzDecoder::new(stream))),
            [b'B', b'Z', b'h', b'1'..=b'9'] => {
                Box::new(Archive("bzip2", MultiBzDecoder::new(stream)))
            }
            // The second form is a skippable frame, which parallel compressors write first.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                let mut decoder = zstd::Decoder::new(stream)?;
                decoder.window_log_max(if usize::BITS == 64 { 31 } else { 30 })?;
                Box::new(Archive("zstd", decoder))
            }
            [0xfd, b'7', b'z', b'X'] | [b'7', b'z', 0xbc, 0xaf] | [b'R', b'a', b'r', b'!'] => {
                return Err(io::Error::other("xz, 7z and rar are not supported; unpack it first"));
            }
            _ if let Some(named) = encoding => return Ok(Some(transcode(stream, named.0))),
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0] => {
                return Ok(Some(transcode(stream, UTF_16LE)));
            }
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80] => {
                return Ok(Some(transcode(stream, UTF_16BE)));
            }
            _ => return Ok(Some(Box::new(stream))),
        };
        self.pending.push(inner(Input::from_reader(&input.name, unpacked)));
        Ok(None)
    }
}

fn transcode(stream: impl Read + Send + 'static, encoding: &'static Encoding) -> Stream {
    Box::new(
        DecodeReaderBytesBuilder::new().encoding(Some(encoding)).bom_override(true).build(stream),
    )
}

/// A zip archive's directory is at its end, so a stream has to be saved before it can be read.
fn spool(mut stream: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut stream, &mut file)?;
    Ok(file)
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

/// A decoder, with the name of its format for errors that say what is wrong.
pub(super) struct Archive<R>(pub &'static str, pub R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|cause| match cause.kind() {
            _ if cause.raw_os_error().is_some() => cause,
            io::ErrorKind::UnexpectedEof => {
                io::Error::new(cause.kind(), format!("the {} archive is truncated", self.0))
            }
            kind => io::Error::new(kind, format!("the {} archive is damaged: {cause}", self.0)),
        })
    }
}
