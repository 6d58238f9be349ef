//! An index, opened for reading.

pub(crate) mod copy_estimate;
pub(crate) mod exploring;
pub(crate) mod files;
pub(crate) mod finding;
pub(crate) mod games;
pub(crate) mod ids;
pub(crate) mod matching;
pub(crate) mod players;
pub(crate) mod rows;
pub(crate) mod salvage;
pub(crate) mod scanning;
pub(crate) mod screen;
pub(crate) mod search;
pub(crate) mod sources;
pub(crate) mod stored_game;

pub(crate) use files::{NameFile, Segment, StoredFile};
pub(crate) use finding::Match;
pub(crate) use rows::Rows;
pub(crate) use search::SegmentSearch;

use std::{fmt, path::Path, sync::Arc};

use zobrist::Position;
use zobrist_output::index_folder;
use zobrist_variants::Variant;

use super::{
    folder,
    format::{FileEntry, Manifest, PageCache, SegmentEntry},
};
use crate::{
    Error, Opening, Query, Spellings, index::workers::Workers, openings::Names, search::Collector,
};
use std::sync::OnceLock;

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
    pub(crate) sources: Option<Arc<StoredFile>>,
    /// The file of aliases, and its content once that has been read.
    pub(crate) spellings: Option<Arc<(StoredFile, OnceLock<Spellings>)>>,
    pub(crate) cache: Arc<PageCache>,
    /// What is on the disk. If that is of format 1, the games have been indexed in memory.
    pub(crate) stored: Arc<Manifest>,
    pub(crate) bytes: u64,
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
        let sources =
            manifest.sources.map(|entry| open(entry, index_folder::SOURCES).map(Arc::new));
        let spellings =
            manifest.spellings.map(|entry| open(entry, index_folder::SPELLINGS)).transpose()?;
        let spellings = spellings.map(|file| Arc::new((file, OnceLock::new())));
        let (&Manifest { last_number, next_id, .. }, sources) = (manifest, sources.transpose()?);
        let index = Index {
            last_number,
            next_id,
            segments,
            names,
            sources,
            spellings,
            cache,
            ..Index::default()
        };
        Ok(index.stored_as(manifest.clone()))
    }

    pub(crate) fn stored_as(self, manifest: Manifest) -> Index {
        Index { bytes: manifest.total_size(), stored: manifest.into(), ..self }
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

    /// The size of all the files, those that only an undo needs included.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The number of segments, each of which a query must look in.
    pub fn segments(&self) -> usize {
        self.stored.segments.len()
    }

    /// The number of positions that [`IndexWriter::add_openings`](crate::IndexWriter::add_openings) has named.
    pub fn opening_names(&self) -> u64 {
        self.names.as_ref().map_or(0, |names| names.array.len as u64)
    }

    /// The version of the format.
    pub fn format(&self) -> u32 {
        self.stored.version
    }

    /// Whether [`IndexWriter::undo`](crate::IndexWriter::undo) has a change to take back.
    pub fn can_undo(&self) -> bool {
        self.stored.previous.is_some()
    }

    /// The name that [`IndexWriter::add_openings`](crate::IndexWriter::add_openings) has given to this very position.
    ///
    /// # Errors
    ///
    /// If the names are damaged.
    pub fn opening(&self, position: &Position) -> Result<Option<Opening>, Error> {
        self.names.as_ref().map_or(Ok(None), |names| names.read(|names| names.get(position)))
    }

    pub(crate) fn all_openings(&self) -> Result<Names, Error> {
        self.names.as_ref().map_or(Ok(Names::new()), |names| names.read(|names| names.all()))
    }

    pub(crate) fn collect<'a>(
        &self,
        query: &'a Query,
        threads: usize,
    ) -> Result<Collector<'a>, Error> {
        let (mut total, segments) =
            (Collector::new(query), self.segments_of(query.position().variant()));
        // Precomputed totals are read sooner than a thread starts.
        let is_quick = query.filter.is_empty()
            && !query.history
            && segments.iter().all(|segment| segment.entry.removed.count() == 0);
        let collect = |segment: &Segment| segment.read(|reader| exploring::collect(reader, query));
        Workers::new(if is_quick { 1 } else { threads }).map_in_order(
            segments.iter(),
            collect,
            |part| part.map(|part| total.merge(part, 0)),
        )?;
        Ok(total)
    }

    /// Whether it is what opening the folder would give now.
    pub(crate) fn is_as_in(&self, path: &Path) -> Result<bool, Error> {
        // An open file can still be read after it has gone from the folder.
        let is_there = |segment: &SegmentEntry| {
            let file =
                folder::file_path(path, segment.file.number, index_folder::SEGMENT).metadata();
            file.is_ok_and(|file| file.len() == segment.file.size())
        };
        Ok(folder::read_manifest(path)? == *self.stored
            && self.stored.segments.iter().all(is_there))
    }

    /// The manifest of its files, without a state to go back to.
    pub(crate) fn manifest(&self) -> Manifest {
        Manifest {
            last_number: self.last_number,
            next_id: self.next_id,
            names: self.names.as_ref().map(|names| names.file.entry),
            sources: self.sources.as_ref().map(|file| file.entry),
            spellings: self.spellings.as_ref().map(|stored| stored.0.entry),
            segments: self.segments.iter().map(|segment| segment.entry.clone()).collect(),
            ..Manifest::default()
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("games", &self.games()).finish_non_exhaustive()
    }
}
