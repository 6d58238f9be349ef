//! The members of a zip archive, as inputs.
//!
//! The zip crate reads the directory. Its member readers borrow the archive, and ours must outlive
//! this call, so the bytes are inflated here.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{Arc, atomic::AtomicU64},
};

use deflate64::Deflate64Decoder;
use flate2::{CrcReader, read::DeflateDecoder};
use zip::{CompressionMethod, ZipArchive};

use super::{
    archive::{Archive, joined_archives},
    selection::Selection,
};
use crate::{
    Input,
    input::sources::{Counted, Members, Stream, unsupported},
};

pub(super) fn members(input: &Input, file: Counted<File>) -> io::Result<Members> {
    let damaged =
        |cause| io::Error::other(format!("the zip archive is truncated or damaged: {cause}"));
    let (file, counter) = (Arc::new(file.inner), file.counter);
    let mut archive = ZipArchive::new(BufReader::new(&*file)).map_err(damaged)?;
    // The file starts with a zip's signature, so what stands before this archive is another.
    if archive.offset() > 0 {
        return Err(joined_archives("zip"));
    }
    if count_entries(&file, archive.central_directory_start())? > archive.len() {
        return Err(unsupported("two files in the zip archive have one name; unpack it first"));
    }
    let selection = Selection::among(input, archive.file_names());

    let mut inputs = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        if !selection.takes(entry.name()) {
            continue;
        }
        let method = entry.compression();
        if entry.encrypted()
            || ![CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64]
                .contains(&method)
        {
            let problem =
                "is encrypted, or packed with another method than deflate; unpack it first";
            return Err(unsupported(format!("{:?} {problem}", entry.name())));
        }
        let member = Member {
            file: file.clone(),
            counter: counter.clone(),
            start: entry.data_start(),
            packed_size: entry.compressed_size(),
            method,
            checksum: entry.crc32(),
            unpacked: None,
        };
        inputs.push(selection.input(entry.name(), Archive("zip", member)));
    }
    Ok(Box::new(inputs.into_iter().map(Ok)))
}

/// Counts the entries of the directory by their signatures, and fails if another archive follows it.
/// The zip crate notices neither that, nor a name that comes twice.
fn count_entries(mut file: &File, directory_start: u64) -> io::Result<usize> {
    file.seek(SeekFrom::Start(directory_start))?;
    let (mut window, mut entries, mut has_ended) = ([0; 4], 0, false);
    for byte in BufReader::new(file).bytes() {
        window = [window[1], window[2], window[3], byte?];
        match &window {
            b"PK\x01\x02" => entries += 1,
            b"PK\x05\x06" => has_ended = true,
            b"PK\x03\x04" if has_ended => return Err(joined_archives("zip")),
            _ => {}
        }
    }
    Ok(entries)
}

/// Members share the file's cursor, which is sound because each is read to its end before the next.
struct Member {
    file: Arc<File>,
    counter: Arc<AtomicU64>,
    start: u64,
    packed_size: u64,
    method: CompressionMethod,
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
        Ok(CrcReader::new(match self.method {
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
            // Windows's Explorer packs large files so.
            CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::new(packed)),
            _ => Box::new(packed),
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
