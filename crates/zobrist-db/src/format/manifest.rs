//! The list of the files that make up an index.
//!
//! ```text
//! +-----------+--------------+----------------------------------------+----------+
//! | "ZOBRIDX" | u32: version | a list of sections: name, need, blob   | u32: CRC |
//! +-----------+--------------+----------------------------------------+----------+
//! ```

use zobrist_variants::Variant;

use super::{
    Decoded, Directory, Fault, Need,
    bytes::{Cursor, put_blob, put_list, put_varint},
    ensure,
    pages::{CHECKSUM_SIZE, PAGE},
    postings::MAX_GAMES,
    version_1,
};

const MAGIC: &[u8; 8] = b"ZOBRIDX\n";
pub(crate) const VERSION: u32 = 2;
/// Far more ids than can be used, and few enough that their sums cannot overflow.
const MAX_IDS: u64 = 1 << 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Manifest {
    pub version: u32,
    /// The highest number that a file has had. No file takes an earlier one's.
    pub last_number: u64,
    /// One more than the highest id that a game has had.
    pub next_id: u64,
    pub names: Option<FileEntry>,
    /// Those of standard chess and then those of each variant, in the order of their ids.
    pub segments: Vec<SegmentEntry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileEntry {
    pub number: u64,
    pub body_length: u64,
    /// A file of format 1 has none.
    pub checksum: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SegmentEntry {
    /// That of all its games. The ids of two variants' segments may interleave.
    pub variant: Option<Variant>,
    pub file: FileEntry,
    pub first_id: u64,
    /// Those in the file, the removed ones included.
    pub games: usize,
    /// Those of the games that have not been removed.
    pub plies: u64,
    pub removed: Removed,
}

/// A bit for each game of a segment, up to the last that has been removed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Removed {
    bits: Vec<u8>,
    count: usize,
}

impl Removed {
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn contains(&self, game: usize) -> bool {
        self.bits.get(game / 8).is_some_and(|byte| byte >> (game % 8) & 1 == 1)
    }

    pub fn insert(&mut self, game: usize) {
        self.count += usize::from(!self.contains(game));
        self.bits.resize(self.bits.len().max(game / 8 + 1), 0);
        self.bits[game / 8] |= 1 << (game % 8);
    }
}

/// Standard chess and each variant, in the order of their segments.
pub(crate) fn all_variants() -> impl Iterator<Item = Option<Variant>> {
    debug_assert!(Variant::ALL.is_sorted());
    [None].into_iter().chain(Variant::ALL.iter().copied().map(Some))
}

/// A release that does not know a variant thus refuses its section.
fn section_name(variant: Option<Variant>) -> String {
    variant.map_or("segments".into(), |variant| format!("segments.{variant}"))
}

impl Default for Manifest {
    fn default() -> Manifest {
        Manifest { version: VERSION, last_number: 0, next_id: 0, names: None, segments: Vec::new() }
    }
}

impl Manifest {
    /// The manifest in the current version.
    pub fn encode(&self) -> Vec<u8> {
        let [mut counters, mut names] = [const { Vec::new() }; 2];
        [self.last_number, self.next_id].into_iter().for_each(|n| put_varint(&mut counters, n));
        put_list(&mut names, self.names.as_slice(), |out, file| file.put(out));

        let mut out = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let mut sections = vec![("counters".into(), counters)];
        for variant in all_variants() {
            let (mut list, mut segments) = (Vec::new(), self.segments.iter().collect::<Vec<_>>());
            segments.retain(|segment| segment.variant == variant);
            put_list(&mut list, &segments, |out, segment| segment.put(out));
            if variant.is_none() || !segments.is_empty() {
                sections.push((section_name(variant), list));
            }
        }
        sections.push(("openings".into(), names));
        put_list(&mut out, &sections, |out, (name, bytes)| {
            put_blob(out, name.as_bytes());
            out.push(Need::Required as u8);
            put_blob(out, bytes);
        });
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
        ensure(cursor.array()? == *MAGIC)?;
        let manifest = match u32::from_le_bytes(cursor.array()?) {
            1 => version_1::take_manifest(&mut cursor)?,
            VERSION => Manifest::take(&mut cursor)?,
            _ => return Err(Fault::Malformed),
        };
        ensure(cursor.is_empty() && manifest.is_consistent())?;
        Ok(manifest)
    }

    fn take(cursor: &mut Cursor<'_>) -> Decoded<Manifest> {
        let mut directory = Directory::read(cursor, |cursor| cursor.blob().map(Cursor))?;
        let known = ["counters", "openings"].map(|name| directory.take(name));
        let lists = all_variants().map(|variant| (variant, directory.take(&section_name(variant))));
        let (lists, mut segments) = (Vec::from_iter(lists), Vec::new());
        directory.finish()?;
        let [Some(mut counters), Some(mut names)] = known else { return Err(Fault::Malformed) };
        for (variant, list) in lists {
            match list {
                Some(mut list) => segments.extend(list.list(|at| SegmentEntry::take(at, variant))?),
                None => ensure(variant.is_some())?,
            }
        }
        Ok(Manifest {
            version: VERSION,
            last_number: counters.varint()?,
            next_id: counters.varint()?,
            segments,
            names: names.list(FileEntry::take)?.pop(),
        })
    }

    fn is_consistent(&self) -> bool {
        let fits = |(place, segment): (usize, &SegmentEntry)| {
            segment.games <= MAX_GAMES
                && segment.first_id.saturating_add(segment.games as u64) <= self.end_of_ids(place)
        };
        self.next_id.max(self.last_number) <= MAX_IDS
            && self.segments.iter().enumerate().all(fits)
            && self.files().all(|file| file.number <= self.last_number)
    }

    /// The first id that the segment at this place cannot have.
    pub fn end_of_ids(&self, place: usize) -> u64 {
        let variant = self.segments[place].variant;
        let next = self.segments.get(place + 1).filter(|next| next.variant == variant);
        next.map_or(self.next_id, |next| next.first_id)
    }

    pub fn files(&self) -> impl Iterator<Item = FileEntry> {
        self.segments.iter().map(|segment| segment.file).chain(self.names)
    }

    /// The size of all the files, this one included.
    pub fn total_size(&self) -> u64 {
        let own = match self.version {
            1 => version_1::manifest_size(self.segments.len()),
            _ => self.encode().len(),
        };
        self.files().map(FileEntry::size).sum::<u64>() + own as u64
    }
}

impl FileEntry {
    /// The size of the whole file.
    pub fn size(self) -> u64 {
        let checksums = self.body_length.div_ceil(PAGE as u64) + u64::from(self.checksum.is_some());
        self.body_length.saturating_add(checksums * CHECKSUM_SIZE as u64)
    }

    fn put(&self, out: &mut Vec<u8>) {
        [self.number, self.body_length].into_iter().for_each(|number| put_varint(out, number));
        out.extend(self.checksum.unwrap_or(0).to_le_bytes());
    }

    fn take(cursor: &mut Cursor<'_>) -> Decoded<FileEntry> {
        let (number, body_length) = (cursor.varint()?, cursor.varint()?);
        Ok(FileEntry { number, body_length, checksum: Some(u32::from_le_bytes(cursor.array()?)) })
    }
}

impl SegmentEntry {
    /// The number of games that have not been removed.
    pub fn live_games(&self) -> u64 {
        (self.games - self.removed.count) as u64
    }

    fn put(&self, out: &mut Vec<u8>) {
        self.file.put(out);
        [self.first_id, self.games as u64, self.plies].into_iter().for_each(|n| put_varint(out, n));
        put_blob(out, &self.removed.bits);
    }

    fn take(cursor: &mut Cursor<'_>, variant: Option<Variant>) -> Decoded<SegmentEntry> {
        let (file, first_id) = (FileEntry::take(cursor)?, cursor.varint()?);
        let (games, plies, bits) = (cursor.varint::<usize>()?, cursor.varint()?, cursor.blob()?);
        let count = bits.iter().map(|byte| byte.count_ones() as usize).sum();
        let end = bits.last().map_or(0, |last| 8 * bits.len() - last.leading_zeros() as usize);
        ensure(end <= games)?;
        let removed = Removed { bits: bits.to_vec(), count };
        Ok(SegmentEntry { variant, file, first_id, games, plies, removed })
    }
}
