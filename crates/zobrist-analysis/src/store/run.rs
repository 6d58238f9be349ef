//! A *run*: a file of sorted records, which never changes. `docs/index-format.md` describes its bytes.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use bytemuck::Zeroable;
use positioned_io::{RandomAccessFile, ReadAt};

use super::record::{Record, StoreKey};
use crate::Error;

const MAGIC: &[u8; 8] = b"zobevals";
const FORMAT: u32 = 1;
/// The magic, the format, the length of the names, the records and the positions.
const FIXED_BYTES: usize = 32;
const CHECKSUM_BYTES: usize = 4;
const BLOCK_RECORDS: usize = 42;
const BLOCK_BYTES: usize = BLOCK_RECORDS * size_of::<Record>() + CHECKSUM_BYTES;

#[derive(Debug)]
pub(super) struct Run {
    pub path: PathBuf,
    /// The numbers of the changes that it holds.
    pub changes: RangeInclusive<u64>,
    /// Those of every earlier run, and then its own.
    pub engines: Vec<String>,
    pub records: u64,
    /// The keys that no earlier run has.
    pub positions: u64,
    pub bytes: u64,
    header_bytes: u64,
    file: RandomAccessFile,
}

impl Run {
    pub fn open(path: PathBuf, changes: RangeInclusive<u64>) -> Result<Run, Error> {
        let open = || {
            let file = File::open(&path)?;
            Ok((file.metadata()?.len(), RandomAccessFile::try_new(file)?))
        };
        let (bytes, file) = open().map_err(Error::io("read", &path))?;
        let mut header = vec![0; FIXED_BYTES];
        read_at(&file, &path, 0, &mut header)?;
        let word = |header: &[u8], at: usize| {
            u32::from_le_bytes(header[at..at + 4].try_into().expect("four bytes"))
        };
        let header_bytes = (FIXED_BYTES + CHECKSUM_BYTES) as u64 + u64::from(word(&header, 12));
        header.resize(header_bytes.min(bytes).min(1 << 25) as usize, 0);
        read_at(&file, &path, 0, &mut header)?;
        let Some(header) = checked(&header, 0)
            .filter(|header| header.len() >= FIXED_BYTES && header.starts_with(MAGIC))
        else {
            return Err(Error::Damaged { path, problem: "fails the checksum of its header" });
        };
        if word(header, 8) != FORMAT {
            return Err(Error::NewerFormat { path, format: word(header, 8) });
        }
        let [records, positions] =
            [16, 24].map(|at| u64::from(word(header, at + 4)) << 32 | u64::from(word(header, at)));
        let engines =
            String::from_utf8_lossy(&header[FIXED_BYTES..]).lines().map(String::from).collect();
        // A forged count must not make a repair read for ever.
        let records = records.min(bytes + BLOCK_RECORDS as u64);
        Ok(Run { path, changes, engines, records, positions, bytes, header_bytes, file })
    }

    pub fn ensure_whole(&self) -> Result<(), Error> {
        let checksums = self.blocks() * CHECKSUM_BYTES as u64;
        let is_whole =
            self.header_bytes + self.records * size_of::<Record>() as u64 + checksums == self.bytes;
        if is_whole {
            Ok(())
        } else {
            Err(self.damaged("does not have the length that it was written with"))
        }
    }

    pub fn blocks(&self) -> u64 {
        self.records.div_ceil(BLOCK_RECORDS as u64)
    }

    fn damaged(&self, problem: &'static str) -> Error {
        Error::Damaged { path: self.path.clone(), problem }
    }
}

fn read_at(
    file: &RandomAccessFile,
    path: &Path,
    offset: u64,
    buffer: &mut [u8],
) -> Result<(), Error> {
    file.read_exact_at(offset, buffer).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => {
            Error::Damaged { path: path.into(), problem: "is cut short" }
        }
        _ => Error::io("read", path)(cause),
    })
}

/// The seed tells a block from one that belongs elsewhere.
fn checksum(bytes: &[u8], seed: u64) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new_with_initial(seed as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

/// The bytes before the checksum at their end, if they pass it.
fn checked(bytes: &[u8], seed: u64) -> Option<&[u8]> {
    let (content, stored) = bytes.split_last_chunk()?;
    (checksum(content, seed) == *stored).then_some(content)
}

/// Reads a run, and keeps the last block. So keys in rising order cost each block once.
pub(super) struct Cursor<'a> {
    run: &'a Run,
    number: Option<u64>,
    records: [Record; BLOCK_RECORDS],
    length: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(run: &'a Run) -> Cursor<'a> {
        Cursor { run, number: None, records: [Record::zeroed(); BLOCK_RECORDS], length: 0 }
    }

    /// A block is never empty.
    pub fn block(&mut self, number: u64) -> Result<&[Record], Error> {
        if self.number != Some(number) {
            let (run, mut bytes) = (self.run, [0; BLOCK_BYTES]);
            let length =
                (run.records - number * BLOCK_RECORDS as u64).min(BLOCK_RECORDS as u64) as usize;
            let bytes = &mut bytes[..length * size_of::<Record>() + CHECKSUM_BYTES];
            read_at(&run.file, &run.path, run.header_bytes + number * BLOCK_BYTES as u64, bytes)?;
            let content =
                checked(bytes, number + 1).ok_or_else(|| run.damaged("fails a checksum"))?;
            bytemuck::cast_slice_mut(&mut self.records[..length]).copy_from_slice(content);
            self.records.iter_mut().for_each(|record| *record = record.to_le());
            (self.number, self.length) = (Some(number), length);
        }
        Ok(&self.records[..self.length])
    }

    /// Appends the records of a key.
    pub fn find(&mut self, key: StoreKey, found: &mut Vec<Record>) -> Result<(), Error> {
        for number in self.first_block_reaching(key)?..self.run.blocks() {
            let block = self.block(number)?;
            let rest = &block[block.partition_point(|record| record.key < key)..];
            found.extend(rest.iter().take_while(|record| record.key == key));
            if block[block.len() - 1].key != key {
                break;
            }
        }
        Ok(())
    }

    /// Keys are spread evenly, so the distance from one key to another says how many records lie between them. Three
    /// guesses nearly always do, and a run needs no index.
    fn first_block_reaching(&mut self, key: StoreKey) -> Result<u64, Error> {
        const GUESSES: u32 = 8;
        let top = |key: StoreKey| i128::from(key[0]) << 32 | i128::from(key[1]);
        let (mut low, mut high, records) = (0, self.run.blocks(), i128::from(self.run.records));
        let mut guess =
            self.number.unwrap_or((((top(key) * records) >> 64) as u64) / BLOCK_RECORDS as u64);
        for step in 0.. {
            if low == high {
                break;
            }
            let number =
                if step < GUESSES { guess.clamp(low, high - 1) } else { low.midpoint(high) };
            let block = self.block(number)?;
            match (block[0].key < key, block[block.len() - 1].key < key) {
                (true, false) => return Ok(number),
                (_, true) => low = number + 1,
                (false, false) => high = number,
            }
            let place = i128::from(number) * BLOCK_RECORDS as i128
                + (((top(key) - top(block[0].key)) * records) >> 64);
            guess = (place.max(0) / BLOCK_RECORDS as i128) as u64;
        }
        Ok(low)
    }
}

/// Writes records that come in order.
pub(super) struct RunWriter {
    out: BufWriter<File>,
    names: String,
    block: Vec<Record>,
    pub records: u64,
}

impl RunWriter {
    pub fn create(path: &Path, engines: &[String]) -> io::Result<RunWriter> {
        let (out, names) =
            (BufWriter::with_capacity(1 << 18, File::create(path)?), engines.join("\n"));
        let mut writer = RunWriter { out, names, block: Vec::new(), records: 0 };
        writer.write_header(0).map(|()| writer)
    }

    pub fn push(&mut self, record: Record) -> io::Result<()> {
        self.block.push(record.to_le());
        self.records += 1;
        if self.block.len() == BLOCK_RECORDS { self.write_block() } else { Ok(()) }
    }

    /// Brings the file to the disk.
    pub fn finish(mut self, positions: u64) -> io::Result<()> {
        if !self.block.is_empty() {
            self.write_block()?;
        }
        self.out.rewind()?;
        self.write_header(positions)?;
        zobrist_output::sync_file(&self.out.into_inner()?)
    }

    fn write_block(&mut self) -> io::Result<()> {
        let bytes = bytemuck::cast_slice(&self.block);
        self.out.write_all(bytes)?;
        self.out.write_all(&checksum(bytes, self.records.div_ceil(BLOCK_RECORDS as u64)))?;
        self.block.clear();
        Ok(())
    }

    fn write_header(&mut self, positions: u64) -> io::Result<()> {
        let words = [FORMAT, self.names.len() as u32].map(u32::to_le_bytes);
        let counts = [self.records, positions].map(u64::to_le_bytes);
        let header =
            [MAGIC, words.as_flattened(), counts.as_flattened(), self.names.as_bytes()].concat();
        self.out.write_all(&header)?;
        self.out.write_all(&checksum(&header, 0))
    }
}
