//! An index, opened for reading.

pub(crate) mod copy_estimate;
pub(crate) mod exploring;
pub(crate) mod files;
pub(crate) mod finding;
pub(crate) mod games;
pub(crate) mod matching;
pub(crate) mod rows;
pub(crate) mod scanning;
pub(crate) mod search;
pub(crate) mod stored_game;

pub(crate) use files::{NameFile, Segment, StoredFile};
pub(crate) use finding::Match;
pub(crate) use rows::Rows;
pub(crate) use scanning::Scan;
pub(crate) use search::SegmentSearch;

use std::{fmt, ops::Range, path::Path, sync::Arc};

use zobrist::Position;
use zobrist_output::index_folder;
use zobrist_variants::Variant;

use super::{
    folder,
    format::{FileEntry, Manifest, PageCache, SegmentEntry, manifest::VERSION},
};
use crate::{Error, Opening, Query, search::Collector};

/// Games with their tags and notes, stored so that any position in them is found at once.
///
/// An `Index` is a snapshot: writers do not disturb it, and it does not see what they add. It is
/// `Send` and `Sync`. A query verifies the checksums of what it reads, and of nothing else. Up to
/// 256 MiB of verified pages stay in memory for later queries.
///
/// [`Collection`](crate::Collection) asks it questions, and [`IndexWriter`](crate::IndexWriter) has an example.
#[derive(Clone, Default)]
pub struct Index {
    pub(crate) last_number: u64,
    pub(crate) next_id: u64,
    /// They are in the order of [`Manifest::segments`].
    pub(crate) segments: Vec<Segment>,
    pub(crate) names: Option<Arc<NameFile>>,
    pub(crate) cache: Arc<PageCache>,
    /// What is on the disk, if that is of format 1 and its games have been indexed in memory.
    pub(crate) old_manifest: Option<Manifest>,
}

impl Index {
    pub(crate) fn open_files(path: &Path, manifest: &Manifest) -> Result<Index, Error> {
        let cache = Arc::default();
        let open = |entry: FileEntry, extension| {
            StoredFile::open(&folder::file_path(path, entry.number, extension), entry, &cache)
        };
        let segment = |(place, entry): (usize, &SegmentEntry)| {
            Segment::new(open(entry.file, index_folder::SEGMENT)?, entry.clone(), place)
        };
        let segments =
            manifest.segments.iter().enumerate().map(segment).collect::<Result<_, _>>()?;
        let names = manifest
            .names
            .map(|entry| NameFile::new(open(entry, index_folder::NAMES)?).map(Arc::new))
            .transpose()?;
        let &Manifest { last_number, next_id, .. } = manifest;
        Ok(Index { last_number, next_id, segments, names, cache, old_manifest: None })
    }

    /// The number of games, those of variants included. Removed ones do not count, here or anywhere.
    pub fn games(&self) -> u64 {
        self.segments.iter().map(|segment| segment.entry.live_games()).sum()
    }

    /// Each variant other than standard chess that it has games of, with their number.
    pub fn variants(&self) -> Vec<(Variant, u64)> {
        let runs = self.segments.chunk_by(|one, next| one.entry.variant == next.entry.variant);
        let count = |run: &[Segment]| run.iter().map(|segment| segment.entry.live_games()).sum();
        runs.filter_map(|run| Some((run[0].entry.variant.nonstandard()?, count(run)))).collect()
    }

    /// The id that the next game will get. Ids count from 0 in the order of adding, never change, and
    /// are never used again, so this is more than [`Index::games`] once a game has been removed.
    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    pub(crate) fn has_variations(&self, variant: Variant) -> bool {
        // Damage is for the query that follows to report.
        let has_live_ones =
            |segment: &Segment| segment.read(|reader| reader.has_variations()).unwrap_or(true);
        self.segments_of(variant)
            .iter()
            .any(|segment| segment.sections.has_variations() && has_live_ones(segment))
    }

    /// The number of plies in all the games.
    pub fn plies(&self) -> u64 {
        self.segments.iter().map(|segment| segment.entry.plies).fold(0, u64::saturating_add)
    }

    /// The size of all the files.
    pub fn bytes(&self) -> u64 {
        self.manifest().total_size()
    }

    /// The number of segments, each of which a query must look in.
    pub fn segments(&self) -> usize {
        self.old_manifest.as_ref().map_or(self.segments.len(), |old| old.segments.len())
    }

    /// The number of positions that [`IndexWriter::add_openings`](crate::IndexWriter::add_openings) has named.
    pub fn opening_names(&self) -> u64 {
        self.names.as_ref().map_or(0, |names| names.array.len as u64)
    }

    /// The version of the format.
    pub fn format(&self) -> u32 {
        self.manifest().version
    }

    /// The name that [`IndexWriter::add_openings`](crate::IndexWriter::add_openings) has given to this very position.
    ///
    /// # Errors
    ///
    /// If the names are damaged.
    pub fn opening(&self, position: &Position) -> Result<Option<Opening>, Error> {
        self.names.as_ref().map_or(Ok(None), |names| names.read(|names| names.get(position)))
    }

    pub(crate) fn collect<'a>(&self, query: &'a Query) -> Result<Collector<'a>, Error> {
        let mut total = Collector::new(query);
        for segment in self.segments_of(query.position().variant()) {
            total.merge(segment.read(|reader| exploring::collect(reader, query))?, 0);
        }
        Ok(total)
    }

    /// Whether it is what opening the folder would give now.
    pub(crate) fn is_as_in(&self, path: &Path) -> Result<bool, Error> {
        Ok(folder::read_manifest(path)? == self.manifest())
    }

    /// Where the segments of standard chess, or of a variant, stand among all.
    pub(crate) fn places_of(&self, variant: Variant) -> Range<usize> {
        let start = self.segments.partition_point(|segment| segment.entry.variant < variant);
        start..self.segments.partition_point(|segment| segment.entry.variant <= variant)
    }

    pub(crate) fn segments_of(&self, variant: Variant) -> &[Segment] {
        &self.segments[self.places_of(variant)]
    }

    /// The place of the only segment of a variant that can hold an id.
    pub(crate) fn place_of(&self, variant: Variant, id: u64) -> Option<usize> {
        let has_begun =
            |Segment { entry, .. }: &Segment| (entry.variant, entry.first_id) <= (variant, id);
        let place = self.segments.partition_point(has_begun).checked_sub(1)?;
        (self.segments[place].entry.variant == variant).then_some(place)
    }

    pub(crate) fn segment_of(&self, variant: Variant, id: u64) -> Option<&Segment> {
        self.place_of(variant, id).map(|place| &self.segments[place])
    }

    /// The place of a game's segment, and its number there, whatever its variant.
    pub(crate) fn find_id(&self, id: u64) -> Result<Option<(usize, usize)>, Error> {
        for place in Variant::ALL.iter().copied().filter_map(|variant| self.place_of(variant, id)) {
            if let Some(game) = self.segments[place].read(|reader| reader.game_with_id(id))? {
                return Ok(Some((place, game)));
            }
        }
        Ok(None)
    }

    /// As [`Index::find_id`], for a game that must exist.
    pub(crate) fn locate(&self, id: u64) -> Result<(usize, usize), Error> {
        self.find_id(id)?.ok_or(Error::NoSuchGame { id })
    }

    pub(crate) fn manifest(&self) -> Manifest {
        self.old_manifest.clone().unwrap_or_else(|| Manifest {
            version: VERSION,
            last_number: self.last_number,
            next_id: self.next_id,
            names: self.names.as_ref().map(|names| names.file.entry),
            segments: self.segments.iter().map(|segment| segment.entry.clone()).collect(),
        })
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("games", &self.games()).finish_non_exhaustive()
    }
}
