//! Recognising and unpacking compressed inputs.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read},
};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use super::{frames, seven_zip, tar, zip};
use crate::{
    Input,
    input::sources::{Counted, Members, Stream, unsupported},
};

/// The most memory that an xz or 7z decoder may take. It allows xz's largest dictionary, 1.5 GiB.
pub(super) const MAX_DECODER_KIB: u32 = 2 << 20;

#[derive(Clone, Copy)]
pub(in crate::input) enum Format {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
    Zip,
    SevenZip,
    Tar,
    Rar,
}

pub(in crate::input) enum Unpacked {
    Stream(Stream),
    Members(Members),
}

impl Format {
    /// The format of an input that starts with `head`, if it is packed.
    pub fn of(head: &[u8]) -> Option<Format> {
        Some(match head {
            [0x1f, 0x8b, ..] => Format::Gzip,
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Format::Bzip2,
            [0xfd, b'7', b'z', b'X', ..] => Format::Xz,
            // The second form is a skippable frame, which parallel compressors write first.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Format::Zstd,
            [b'P', b'K', 3 | 5, 4 | 6, ..] => Format::Zip,
            [b'7', b'z', 0xbc, 0xaf, ..] => Format::SevenZip,
            [b'R', b'a', b'r', b'!', ..] => Format::Rar,
            // A game may have these letters here too, but no NUL before them.
            _ if head.get(257..262) == Some(b"ustar") && head[..257].contains(&0) => Format::Tar,
            _ => return None,
        })
    }

    /// What `stream`, the content of `input`, holds.
    pub fn unpack(
        self,
        input: &Input,
        stream: Counted<impl Read + Send + 'static>,
        threads: usize,
    ) -> io::Result<Unpacked> {
        let buffered = |stream| BufReader::with_capacity(32 << 10, stream);
        let (name, decoder): (_, Stream) = match self {
            Format::Gzip => (
                "gzip",
                Box::new(Joined::new(buffered(stream), GzDecoder::new, GzDecoder::into_inner)),
            ),
            Format::Bzip2 => (
                "bzip2",
                Box::new(Joined::new(buffered(stream), BzDecoder::new, BzDecoder::into_inner)),
            ),
            Format::Xz => {
                ("xz", Box::new(XzReader::new_mem_limit(buffered(stream), true, MAX_DECODER_KIB)))
            }
            Format::Zstd => ("zstd", frames::decompress(Box::new(stream), threads)?),
            Format::Zip => {
                return zip::members(input, seekable(input, stream)?).map(Unpacked::Members);
            }
            Format::SevenZip => {
                return seven_zip::members(input, seekable(input, stream)?).map(Unpacked::Members);
            }
            Format::Tar => return tar::members(input, Box::new(stream)).map(Unpacked::Members),
            Format::Rar => return Err(unsupported("rar is not supported; unpack it first")),
        };
        Ok(Unpacked::Stream(Box::new(Archive(name, decoder))))
    }
}

/// The directory of a zip or 7z archive is at its end, so a stream has to be saved before it is read.
fn seekable(input: &Input, mut stream: Counted<impl Read>) -> io::Result<Counted<File>> {
    let file = match input.path().filter(|path| path.is_file()) {
        Some(path) => File::open(path)?,
        None => {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut stream.inner, &mut file)?;
            file
        }
    };
    Ok(Counted { inner: file, counter: stream.counter })
}

/// Decodes streams that are joined end to end. Zeros may follow each, since some programs pad their
/// output to a whole block; the libraries' own decoders take those for damage.
struct Joined<R, D> {
    decoder: Option<D>,
    open: fn(R) -> D,
    close: fn(D) -> R,
}

impl<R, D> Joined<R, D> {
    fn new(packed: R, open: fn(R) -> D, close: fn(D) -> R) -> Joined<R, D> {
        Joined { decoder: Some(open(packed)), open, close }
    }
}

impl<R: BufRead, D: Read> Read for Joined<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let count = decoder.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            if let Some(mut rest) = self.decoder.take().map(self.close) {
                while rest.fill_buf()?.first() == Some(&0) {
                    rest.consume(1);
                }
                self.decoder = (!rest.fill_buf()?.is_empty()).then(|| (self.open)(rest));
            }
        }
        Ok(0)
    }
}

/// A decoder, with the name of its format for errors that say what is wrong.
pub(super) struct Archive<R>(pub &'static str, pub R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|cause| explain(self.0, cause))
    }
}

/// Says what a decoder's error means for an archive of this format.
pub(super) fn explain(format: &str, cause: io::Error) -> io::Error {
    let (kind, problem) = match cause.kind() {
        _ if cause.raw_os_error().is_some() => return cause,
        kind @ ErrorKind::UnexpectedEof => (kind, "is truncated".into()),
        kind @ ErrorKind::OutOfMemory => (
            kind,
            format!("needs more than {} GiB of memory; unpack it first", MAX_DECODER_KIB >> 20),
        ),
        _ => (ErrorKind::InvalidData, format!("is damaged: {cause}")),
    };
    io::Error::new(kind, format!("the {format} archive {problem}"))
}

pub(super) fn joined_archives(format: &str) -> io::Error {
    io::Error::other(format!("it is several {format} archives joined end to end; give each apart"))
}
