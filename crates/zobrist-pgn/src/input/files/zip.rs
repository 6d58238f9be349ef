//! The members of a zip archive, as inputs.
//!
//! The zip crate reads the directory. Its member readers borrow the archive, and ours must outlive
//! this call, so the bytes are inflated here.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{Arc, atomic::AtomicU64},
};

use flate2::{CrcReader, read::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::{archive::Archive, has_pgn_name, is_hidden};
use crate::{
    Input,
    input::sources::{Counted, Stream},
};

/// The PGN files in the archive, in its order; or all its files, if none has a PGN file's name.
pub(super) fn members(name: &str, file: File, counter: &Arc<AtomicU64>) -> io::Result<Vec<Input>> {
    let damaged =
        |cause| io::Error::other(format!("the zip archive is truncated or damaged: {cause}"));
    let file = Arc::new(file);
    let mut archive = ZipArchive::new(BufReader::new(&*file)).map_err(damaged)?;
    let is_visible = |path: &str| {
        !path.ends_with('/') && !path.split('/').any(|part| part != "." && is_hidden(part))
    };
    let has_pgn = archive.file_names().any(|path| is_visible(path) && has_pgn_name(path));

    let mut inputs = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        if !is_visible(entry.name()) || (has_pgn && !has_pgn_name(entry.name())) {
            continue;
        }
        let is_deflated = entry.compression() == CompressionMethod::DEFLATE;
        if entry.encrypted() || !(is_deflated || entry.compression() == CompressionMethod::STORE) {
            let problem =
                "is encrypted, or packed with another method than deflate; unpack it first";
            return Err(io::Error::other(format!("{:?} {problem}", entry.name())));
        }
        let member = Member {
            file: file.clone(),
            counter: counter.clone(),
            start: entry.data_start(),
            packed_size: entry.compressed_size(),
            is_deflated,
            checksum: entry.crc32(),
            unpacked: None,
        };
        inputs
            .push(Input::from_reader(&format!("{name}/{}", entry.name()), Archive("zip", member)));
    }
    Ok(inputs)
}

/// Members share the file's cursor, which is sound because each is read to its end before the next.
struct Member {
    file: Arc<File>,
    counter: Arc<AtomicU64>,
    start: u64,
    packed_size: u64,
    is_deflated: bool,
    checksum: u32,
    /// Made on the first read, so that thousands of waiting members hold no buffers.
    unpacked: Option<CrcReader<Stream>>,
}

impl Member {
    fn open(&mut self) -> io::Result<CrcReader<Stream>> {
        self.file.seek(SeekFrom::Start(self.start))?;
        let packed = Counted {
            inner: self.file.clone().take(self.packed_size),
            counter: self.counter.clone(),
        };
        Ok(CrcReader::new(match self.is_deflated {
            true => Box::new(DeflateDecoder::new(packed)),
            false => Box::new(packed),
        }))
    }
}

impl Read for Member {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let unpacked = self.unpacked.take().map_or_else(|| self.open(), Ok)?;
        let unpacked = self.unpacked.insert(unpacked);
        match unpacked.read(buffer)? {
            0 if !buffer.is_empty() && unpacked.crc().sum() != self.checksum => {
                Err(io::Error::new(io::ErrorKind::InvalidData, "the checksum is wrong"))
            }
            count => Ok(count),
        }
    }
}
