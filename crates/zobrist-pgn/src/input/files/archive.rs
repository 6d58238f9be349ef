//! Recognising and unpacking compressed inputs.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;

use super::{frames, zip};
use crate::{Input, input::sources::Counted};

#[derive(Clone, Copy)]
pub(in crate::input) enum Format {
    Gzip,
    Bzip2,
    Zstd,
    Zip,
}

impl Format {
    /// The format of an input that starts with these four bytes, if it is compressed.
    pub fn of(magic: &[u8]) -> io::Result<Option<Format>> {
        Ok(match magic {
            [0x1f, 0x8b, ..] => Some(Format::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9'] => Some(Format::Bzip2),
            // The second form is a skippable frame, which parallel compressors write first.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Format::Zstd),
            [b'P', b'K', 3 | 5, 4 | 6] => Some(Format::Zip),
            [0xfd, b'7', b'z', b'X'] | [b'7', b'z', 0xbc, 0xaf] | [b'R', b'a', b'r', b'!'] => {
                return Err(io::Error::other("xz, 7z and rar are not supported; unpack it first"));
            }
            _ => None,
        })
    }

    /// What `stream` holds. If it comes from a file, that is at `path`.
    pub fn unpack(
        self,
        name: &str,
        path: Option<&Path>,
        stream: Counted<impl Read + Send + 'static>,
        threads: usize,
    ) -> io::Result<Vec<Input>> {
        let unpacked = match self {
            Format::Gzip => Input::from_reader(name, Archive("gzip", MultiGzDecoder::new(stream))),
            Format::Bzip2 => {
                Input::from_reader(name, Archive("bzip2", MultiBzDecoder::new(stream)))
            }
            Format::Zstd => {
                let text = frames::decompress(Box::new(stream), threads)?;
                Input::from_reader(name, Archive("zstd", text))
            }
            Format::Zip => {
                let file = match path.filter(|path| path.is_file()) {
                    Some(path) => File::open(path)?,
                    None => spool(stream.inner)?,
                };
                return zip::members(name, file, &stream.counter);
            }
        };
        Ok(vec![unpacked])
    }
}

/// A zip archive's directory is at its end, so a stream has to be saved before it can be read.
fn spool(mut stream: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut stream, &mut file)?;
    Ok(file)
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
