//! The list of the files that make up an index.
//!
//! ```text
//! +-----------+--------------+----------------------------------------+----------+
//! | "ZOBRIDX" | u32: version | a list of sections: name, need, blob   | u32: CRC |
//! +-----------+--------------+----------------------------------------+----------+
//! ```

use zobrist_variants::Variant;

use super::{
    Cursor, Decoded, Directory, Fault, FileEntry, Need,
    bytes::{put_blob, put_list, put_varint},
    fault::ensure,
    postings::MAX_GAMES,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SegmentEntry {
    /// That of all its games. The ids of two variants' segments may interleave.
    pub variant: Variant,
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

/// A release that does not know a variant thus refuses its section.
fn section_name(variant: Variant) -> String {
    if variant == Variant::Standard { "segments".into() } else { format!("segments.{variant}") }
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
        for variant in Variant::ALL.iter().copied() {
            let (mut list, mut segments) = (Vec::new(), self.segments.iter().collect::<Vec<_>>());
            segments.retain(|segment| segment.variant == variant);
            put_list(&mut list, &segments, |out, segment| segment.put(out));
            if variant == Variant::Standard || !segments.is_empty() {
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
            1 => Manifest::take_version_1(&mut cursor)?,
            VERSION => Manifest::take(&mut cursor)?,
            _ => return Err(Fault::Malformed),
        };
        ensure(cursor.is_empty() && manifest.is_consistent())?;
        Ok(manifest)
    }

    fn take(cursor: &mut Cursor<'_>) -> Decoded<Manifest> {
        let mut directory = Directory::read(cursor, |cursor| cursor.blob().map(Cursor))?;
        let known = ["counters", "openings"].map(|name| directory.take(name));
        let lists = Variant::ALL
            .iter()
            .copied()
            .map(|variant| (variant, directory.take(&section_name(variant))));
        let (lists, mut segments) = (Vec::from_iter(lists), Vec::new());
        directory.finish()?;
        let [Some(mut counters), Some(mut names)] = known else { return Err(Fault::Malformed) };
        for (variant, list) in lists {
            match list {
                Some(mut list) => segments.extend(list.list(|at| SegmentEntry::take(at, variant))?),
                None => ensure(variant != Variant::Standard)?,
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

    /// Format 1 has fixed fields in place of sections.
    fn take_version_1(cursor: &mut Cursor<'_>) -> Decoded<Manifest> {
        let take_file = |cursor: &mut Cursor<'_>| {
            Ok(FileEntry { number: cursor.u64()?, body_length: cursor.u64()?, checksum: None })
        };
        let last_number = cursor.u64()?;
        let names = Some(take_file(cursor)?).filter(|file| file.number > 0);
        let (mut segments, mut next_id) = (Vec::new(), 0u64);
        for _ in 0..cursor.u64()? {
            let (file, games, plies) = (take_file(cursor)?, cursor.size()?, cursor.u64()?);
            let removed = Removed::default();
            segments.push(SegmentEntry {
                variant: Variant::Standard,
                file,
                first_id: next_id,
                games,
                plies,
                removed,
            });
            next_id = next_id.saturating_add(games as u64);
        }
        Ok(Manifest { version: 1, last_number, next_id, names, segments })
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
            1 => 48 + 32 * self.segments.len(),
            _ => self.encode().len(),
        };
        self.files().map(FileEntry::size).sum::<u64>() + own as u64
    }
}

impl FileEntry {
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

    fn take(cursor: &mut Cursor<'_>, variant: Variant) -> Decoded<SegmentEntry> {
        let (file, first_id) = (FileEntry::take(cursor)?, cursor.varint()?);
        let (games, plies, bits) = (cursor.varint::<usize>()?, cursor.varint()?, cursor.blob()?);
        let count = bits.iter().map(|byte| byte.count_ones() as usize).sum();
        let end = bits.last().map_or(0, |last| 8 * bits.len() - last.leading_zeros() as usize);
        ensure(end <= games)?;
        let removed = Removed { bits: bits.to_vec(), count };
        Ok(SegmentEntry { variant, file, first_id, games, plies, removed })
    }
}
