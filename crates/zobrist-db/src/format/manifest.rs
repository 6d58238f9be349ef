//! The list of the files that make up an index.

use super::{Decoded, Fault, bytes::Cursor, ensure};

const MAGIC: &[u8; 8] = b"ZOBRIDX\n";
pub(crate) const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Manifest {
    /// The highest number that a file has had. No file takes an earlier one's.
    pub last_number: u64,
    pub names: Option<FileEntry>,
    pub segments: Vec<SegmentEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FileEntry {
    pub number: u64,
    pub body_length: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SegmentEntry {
    pub file: FileEntry,
    pub games: u64,
    pub plies: u64,
}

impl Manifest {
    pub fn encode(&self) -> Vec<u8> {
        let names = self.names.unwrap_or_default();
        let head = [self.last_number, names.number, names.body_length, self.segments.len() as u64];
        let segments = self.segments.iter().flat_map(|&SegmentEntry { file, games, plies }| {
            [file.number, file.body_length, games, plies]
        });
        let mut out = MAGIC.to_vec();
        out.extend(VERSION.to_le_bytes());
        out.extend(head.into_iter().chain(segments).flat_map(u64::to_le_bytes));
        out.extend(crc32fast::hash(&out).to_le_bytes());
        out
    }

    /// The version, which stands in the same place in all of them.
    pub fn version(bytes: &[u8]) -> Option<u32> {
        Cursor(bytes.strip_prefix(MAGIC)?).array().ok().map(u32::from_le_bytes)
    }

    pub fn decode(bytes: &[u8]) -> Decoded<Manifest> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(Fault::Checksum(0))?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(Fault::Checksum(0));
        }
        let mut cursor = Cursor(body);
        ensure(cursor.array()? == *MAGIC && cursor.array()? == VERSION.to_le_bytes())?;
        let last_number = cursor.u64()?;
        let names = Some(FileEntry::take(&mut cursor)?).filter(|file| file.number > 0);
        let segments = (0..cursor.u64()?).map(|_| {
            let file = FileEntry::take(&mut cursor)?;
            Ok(SegmentEntry { file, games: cursor.u64()?, plies: cursor.u64()? })
        });
        let manifest = Manifest { last_number, names, segments: segments.collect::<Decoded<_>>()? };
        ensure(cursor.is_empty() && manifest.files().all(|file| file.number <= last_number))?;
        Ok(manifest)
    }

    pub fn files(&self) -> impl Iterator<Item = FileEntry> {
        self.segments.iter().map(|segment| segment.file).chain(self.names)
    }
}

impl FileEntry {
    fn take(cursor: &mut Cursor<'_>) -> Decoded<FileEntry> {
        Ok(FileEntry { number: cursor.u64()?, body_length: cursor.u64()? })
    }
}
