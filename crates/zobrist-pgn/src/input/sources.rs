//! Opens inputs in turn, and takes off their layers of compression and their encoding.

use std::{
    io::{self, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Encoding, Input};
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
    /// How many threads may decompress.
    #[cfg(feature = "io")]
    pub threads: usize,
}

impl Sources {
    pub fn new(inputs: Vec<Input>) -> Sources {
        Sources {
            pending: inputs.into_iter().rev().map(|input| (input, 0)).collect(),
            bytes_read: Arc::default(),
            #[cfg(feature = "io")]
            threads: 1,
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
        let (mut inner, mut magic) = ((input.open)()?, Vec::new());
        inner.by_ref().take(4).read_to_end(&mut magic)?;
        let stream = Counted { inner: io::Cursor::new(magic.clone()).chain(inner), counter };

        #[cfg(feature = "io")]
        if let Some(format) = super::files::Format::of(&magic)? {
            let contents =
                format.unpack(&input.name, input.path.as_deref(), stream, self.threads)?;
            let inside = |inner| (Input { encoding: input.encoding, ..inner }, layers + 1);
            self.pending.extend(contents.into_iter().rev().map(inside));
            return Ok(None);
        }
        Ok(Some(decoded(stream, &magic, input.encoding)))
    }
}

/// Turns UTF-16 or a named encoding into UTF-8. Other text is decoded game by game.
fn decoded(stream: impl Read + Send + 'static, magic: &[u8], named: Option<Encoding>) -> Stream {
    let encoding = match (named, magic) {
        (Some(named), _) => named.0,
        (None, [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0]) => UTF_16LE,
        (None, [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80]) => UTF_16BE,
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
