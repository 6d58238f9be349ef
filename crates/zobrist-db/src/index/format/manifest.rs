//! The list of the files that make up an index.
//!
//! ```text
//! +-----------+--------------+----------------------------------------+----------+
//! | "ZOBRIDX" | u32: version | a list of sections: name, need, blob   | u32: CRC |
//! +-----------+--------------+----------------------------------------+----------+
//! ```

use std::collections::BTreeMap;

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
    /// Without this file, each game's source is in its segment.
    pub sources: Option<FileEntry>,
    pub spellings: Option<FileEntry>,
    /// Those of standard chess and then those of each variant. Each variant's come in the order of their
    /// ids, and then its segments of edited games in the order of writing.
    pub segments: Vec<SegmentEntry>,
    /// The index before the last change. It has no such state itself.
    pub previous: Option<Box<Manifest>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SegmentEntry {
    /// That of all its games. The ids of two variants' segments may interleave.
    pub variant: Variant,
    /// Whether its games are later versions of games that other segments mark as removed. Their ids
    /// then lie anywhere among those of the others.
    pub has_edits: bool,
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

/// Each kind of segment with the name of its section, in their order. A release that does not know a
/// kind thus refuses it.
fn segment_lists() -> impl Iterator<Item = (Variant, bool, String)> {
    Variant::ALL.iter().flat_map(|&variant| {
        let suffix = variant.nonstandard().map(|variant| format!(".{variant}")).unwrap_or_default();
        [(variant, false, format!("segments{suffix}")), (variant, true, format!("edits{suffix}"))]
    })
}

impl Default for Manifest {
    fn default() -> Manifest {
        let (names, sources, spellings, segments, previous) = Default::default();
        Manifest {
            version: VERSION,
            last_number: 0,
            next_id: 0,
            names,
            sources,
            spellings,
            segments,
            previous,
        }
    }
}

impl Manifest {
    /// The manifest in the current version.
    pub fn encode(&self) -> Vec<u8> {
        let mut sections = Vec::new();
        let mut section = |name: &str, need: Need, put: &dyn Fn(&mut Vec<u8>)| {
            let mut bytes = Vec::new();
            put(&mut bytes);
            sections.push((name.to_owned(), need, bytes));
        };
        section("counters", Need::Required, &|out| {
            put_varint(out, self.last_number);
            put_varint(out, self.next_id);
        });
        for (variant, has_edits, name) in segment_lists() {
            let is_listed =
                |entry: &&SegmentEntry| (entry.variant, entry.has_edits) == (variant, has_edits);
            let segments = Vec::from_iter(self.segments.iter().filter(is_listed));
            if name == "segments" || !segments.is_empty() {
                section(&name, Need::Required, &|out| {
                    put_list(out, &segments, |out, entry| entry.put(out))
                });
            }
        }
        section("openings", Need::Required, &|out| {
            put_list(out, self.names.as_slice(), |out, file| file.put(out));
        });
        for (name, file) in [("sources", self.sources), ("spellings", self.spellings)] {
            if let Some(file) = file {
                section(name, Need::Required, &|out| file.put(out));
            }
        }
        if let Some(previous) = &self.previous {
            section("undo", Need::Optional, &|out| out.extend(previous.encode()));
        }

        let mut out = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        put_list(&mut out, &sections, |out, (name, need, bytes)| {
            put_blob(out, name.as_bytes());
            out.push(*need as u8);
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
        Manifest::decode_state(bytes, true)
    }

    fn decode_state(bytes: &[u8], is_current: bool) -> Decoded<Manifest> {
        let (body, checksum) = bytes.split_last_chunk().ok_or(Fault::Checksum(0))?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(Fault::Checksum(0));
        }
        let mut cursor = Cursor(body);
        ensure(cursor.array()? == *MAGIC)?;
        let manifest = match u32::from_le_bytes(cursor.array()?) {
            1 => Manifest::take_version_1(&mut cursor)?,
            VERSION => Manifest::take(&mut cursor, is_current)?,
            _ => return Err(Fault::Malformed),
        };
        ensure(cursor.is_empty() && manifest.is_consistent())?;
        Ok(manifest)
    }

    fn take(cursor: &mut Cursor<'_>, is_current: bool) -> Decoded<Manifest> {
        let mut directory = Directory::read(cursor, |cursor| cursor.blob().map(Cursor))?;
        let [counters, names, sources, spellings, previous] =
            ["counters", "openings", "sources", "spellings", "undo"]
                .map(|name| directory.take(name));
        let lists = segment_lists()
            .map(|(variant, has_edits, name)| (variant, has_edits, directory.take(&name)));
        let (lists, mut segments) = (Vec::from_iter(lists), Vec::new());
        directory.finish()?;
        let (Some(mut counters), Some(mut names), Some(_)) = (counters, names, lists[0].2) else {
            return Err(Fault::Malformed);
        };
        for (variant, has_edits, list) in lists {
            if let Some(mut list) = list {
                segments.extend(list.list(|at| SegmentEntry::take(at, variant, has_edits))?);
            }
        }
        // A state that only a later release can read cannot be gone back to, which is no damage.
        let previous = previous
            .filter(|_| is_current)
            .and_then(|state| Manifest::decode_state(state.0, false).ok());
        Ok(Manifest {
            version: VERSION,
            last_number: counters.varint()?,
            next_id: counters.varint()?,
            segments,
            names: names.list(FileEntry::take)?.pop(),
            sources: sources.map(|mut file| FileEntry::take(&mut file)).transpose()?,
            spellings: spellings.map(|mut file| FileEntry::take(&mut file)).transpose()?,
            previous: previous.filter(|state| state.version == VERSION).map(Box::new),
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
                has_edits: false,
                file,
                first_id: next_id,
                games,
                plies,
                removed,
            });
            next_id = next_id.saturating_add(games as u64);
        }
        Ok(Manifest { version: 1, last_number, next_id, names, segments, ..Manifest::default() })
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
        let next =
            self.segments.get(place + 1).filter(|next| next.variant == variant && !next.has_edits);
        next.map_or(self.next_id, |next| next.first_id)
    }

    /// The files of the index as it is.
    pub fn current_files(&self) -> impl Iterator<Item = FileEntry> {
        self.segments
            .iter()
            .map(|segment| segment.file)
            .chain(self.names)
            .chain(self.sources)
            .chain(self.spellings)
    }

    /// Those files, and the ones that only an undo needs.
    pub fn files(&self) -> impl Iterator<Item = FileEntry> {
        let earlier = self.previous.iter().flat_map(|previous| previous.current_files());
        let files = self.current_files().chain(earlier).map(|file| (file.number, file));
        BTreeMap::from_iter(files).into_values()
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

    /// The numbers of those games.
    pub fn live(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.games).filter(|&game| !self.removed.contains(game))
    }

    fn put(&self, out: &mut Vec<u8>) {
        self.file.put(out);
        [self.first_id, self.games as u64, self.plies].into_iter().for_each(|n| put_varint(out, n));
        put_blob(out, &self.removed.bits);
    }

    fn take(cursor: &mut Cursor<'_>, variant: Variant, has_edits: bool) -> Decoded<SegmentEntry> {
        let (file, first_id) = (FileEntry::take(cursor)?, cursor.varint()?);
        let (games, plies, bits) = (cursor.varint::<usize>()?, cursor.varint()?, cursor.blob()?);
        let count = bits.iter().map(|byte| byte.count_ones() as usize).sum();
        let end = bits.last().map_or(0, |last| 8 * bits.len() - last.leading_zeros() as usize);
        ensure(end <= games)?;
        let removed = Removed { bits: bits.to_vec(), count };
        Ok(SegmentEntry { variant, has_edits, file, first_id, games, plies, removed })
    }
}
