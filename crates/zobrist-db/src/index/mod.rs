//! An index, opened for reading.

mod copy_estimate;
mod error;
mod exploring;
mod files;
mod finding;
mod folder;
mod reading;
mod removal;
mod rows;
pub(crate) mod scanning;
mod search;
mod stored_game;
mod work;
mod writer;

use std::{fmt, ops::Range, path::Path, sync::Arc};

pub use error::IndexError;
use files::{NameFile, Segment, StoredFile};
pub use removal::Removal;
pub use stored_game::StoredGame;
pub use work::{Task, Work};
pub use writer::{Added, IndexWriter};
use zobrist::Position;
use zobrist_pgn::Reader;
use zobrist_variants::Variant;

use crate::{
    Exploration, Explorer, Opening, Query, Searchable,
    collector::Collector,
    format::{
        manifest::{FileEntry, Manifest, SegmentEntry, VERSION, all_variants},
        pages::PageBudget,
    },
    query::Question,
};

/// Games with their tags and notes, stored so that any position in them is found at once.
///
/// An `Index` is a snapshot: writers do not disturb it, and it does not see what they add. It is
/// `Send` and `Sync`. A query verifies the checksums of what it reads, and of nothing else. Up to
/// 256 MiB of verified pages stay in memory for later queries.
///
/// ```
/// use zobrist_db::Index;
/// use zobrist_pgn::{Input, Reader, format_line};
///
/// let games = Input::from_bytes("games", "1. e4 e5 *\n1. d4 *");
/// let index = Index::from_pgn(Reader::new([games]))?; // or Index::open("games.index")?
/// assert_eq!((index.games(), index.plies()), (2, 3));
/// assert_eq!(format_line(&index.game(1)?.unwrap().to_game()?), "1. d4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Index {
    version: u32,
    last_number: u64,
    next_id: u64,
    /// In the order of [`Manifest::segments`].
    segments: Vec<Segment>,
    names: Option<NameFile>,
    budget: Arc<PageBudget>,
}

impl Default for Index {
    fn default() -> Index {
        let (segments, budget) = Default::default();
        Index { version: VERSION, last_number: 0, next_id: 0, segments, names: None, budget }
    }
}

impl Index {
    /// Opens the index in a folder. This reads a few kilobytes a segment.
    ///
    /// # Errors
    ///
    /// If there is none, or it is damaged or of a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Index, IndexError> {
        let path = path.as_ref();
        let mut manifest = folder::read_manifest(path)?;
        loop {
            let error = match Index::open_files(path, &manifest) {
                Ok(index) => return Ok(index),
                Err(error) => error,
            };
            // A writer may just have merged a segment away.
            let current = folder::read_manifest(path)?;
            if current == manifest {
                return Err(error);
            }
            manifest = current;
        }
    }

    fn open_files(path: &Path, manifest: &Manifest) -> Result<Index, IndexError> {
        let budget = Arc::default();
        let open = |entry: FileEntry, extension| {
            StoredFile::open(&folder::file_path(path, entry.number, extension), entry, &budget)
        };
        let segment = |(place, entry): (usize, &SegmentEntry)| {
            Segment::new(open(entry.file, folder::SEGMENT)?, entry.clone(), place)
        };
        let segments =
            manifest.segments.iter().enumerate().map(segment).collect::<Result<_, _>>()?;
        let names =
            manifest.names.map(|entry| NameFile::new(open(entry, folder::NAMES)?)).transpose()?;
        let &Manifest { version, last_number, next_id, .. } = manifest;
        Ok(Index { version, last_number, next_id, segments, names, budget })
    }

    /// Whether a path is the folder of an index, sound or not. Segments without a manifest are one.
    pub fn exists(path: impl AsRef<Path>) -> bool {
        folder::is_index(path.as_ref())
    }

    /// An index in memory of all the good games of some PGN, duplicates included. To hear of skipped
    /// games or to add opening names, use [`IndexWriter::in_memory`].
    ///
    /// # Errors
    ///
    /// If an input cannot be read.
    pub fn from_pgn(reader: Reader<impl Searchable>) -> Result<Index, IndexError> {
        let mut writer = IndexWriter::in_memory().keep_duplicates(true);
        writer.add_pgn(reader, |_| Ok::<_, IndexError>(()))?;
        writer.commit()
    }

    /// The number of games, those of variants included. Removed ones do not count, here or anywhere.
    pub fn games(&self) -> u64 {
        self.segments.iter().map(|segment| segment.entry.live_games()).sum()
    }

    /// Each variant that it has games of, with their number.
    ///
    /// ```
    /// use zobrist_db::Index;
    /// use zobrist_pgn::{Input, Reader};
    /// use zobrist_variants::Variant;
    ///
    /// let reader = Reader::new([Input::from_bytes("games", "[Variant \"Horde\"] 1. e5 *")]);
    /// assert_eq!(Index::from_pgn(reader.variant(Variant::Horde))?.variants(), [(Variant::Horde, 1)]);
    /// # Ok::<(), zobrist_db::IndexError>(())
    /// ```
    pub fn variants(&self) -> Vec<(Variant, u64)> {
        let runs = self.segments.chunk_by(|one, next| one.entry.variant == next.entry.variant);
        let count = |run: &[Segment]| run.iter().map(|segment| segment.entry.live_games()).sum();
        runs.filter_map(|run| Some((run[0].entry.variant?, count(run)))).collect()
    }

    /// The id that the next game will get. Ids count from 0 in the order of adding, never change, and
    /// are never used again, so this is more than [`Index::games`] once a game has been removed.
    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    /// Whether a game of standard chess has variations.
    pub fn has_variations(&self) -> bool {
        self.has_variations_in(None)
    }

    pub(crate) fn has_variations_in(&self, variant: Option<Variant>) -> bool {
        // Damage is for the query that follows to report.
        let has_live_ones =
            |segment: &Segment| segment.read(|reader| reader.has_variations()).unwrap_or(true);
        self.segments_of(variant)
            .iter()
            .any(|segment| segment.layout.has_variations() && has_live_ones(segment))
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
        self.segments.len()
    }

    /// The number of positions that [`IndexWriter::add_openings`] has named.
    pub fn opening_names(&self) -> u64 {
        self.names.as_ref().map_or(0, |names| names.array.len as u64)
    }

    /// The version of the format.
    pub fn format(&self) -> u32 {
        self.version
    }

    /// Answers a query on the calling thread, exactly as the games' PGN would. With a filter, with
    /// more than 15 games to list, or with removed games, the time grows with the games that reach
    /// the position. For a variant, ask a [`Collection`](crate::Collection).
    ///
    /// # Errors
    ///
    /// If the part of the index that the query reads is damaged.
    pub fn explore(&self, query: &Query) -> Result<Exploration, IndexError> {
        let mut explorer = Explorer::new(query);
        explorer.add_index(self)?;
        explorer.finish()
    }

    /// The name that [`IndexWriter::add_openings`] has given to this very position.
    ///
    /// # Errors
    ///
    /// If the names are damaged.
    pub fn opening(&self, position: &Position) -> Result<Option<Opening>, IndexError> {
        self.names.as_ref().map_or(Ok(None), |names| names.read(|names| names.get(position)))
    }

    pub(crate) fn collect<'a>(&self, query: &'a Question) -> Result<Collector<'a>, IndexError> {
        let mut total = Collector::new(query);
        for segment in self.segments_of(query.position.variant()) {
            total.merge(segment.read(|reader| exploring::collect(reader, query))?, 0);
        }
        Ok(total)
    }

    /// Whether it is what opening the folder would give now.
    pub(crate) fn is_as_in(&self, path: &Path) -> Result<bool, IndexError> {
        Ok(folder::read_manifest(path)? == self.manifest())
    }

    /// Where the segments of standard chess, or of a variant, stand among all.
    fn places_of(&self, variant: Option<Variant>) -> Range<usize> {
        let start = self.segments.partition_point(|segment| segment.entry.variant < variant);
        start..self.segments.partition_point(|segment| segment.entry.variant <= variant)
    }

    fn segments_of(&self, variant: Option<Variant>) -> &[Segment] {
        &self.segments[self.places_of(variant)]
    }

    /// The place of the only segment of a variant that can hold an id.
    fn place_of(&self, variant: Option<Variant>, id: u64) -> Option<usize> {
        let has_begun =
            |Segment { entry, .. }: &Segment| (entry.variant, entry.first_id) <= (variant, id);
        let place = self.segments.partition_point(has_begun).checked_sub(1)?;
        (self.segments[place].entry.variant == variant).then_some(place)
    }

    fn segment_of(&self, variant: Option<Variant>, id: u64) -> Option<&Segment> {
        self.place_of(variant, id).map(|place| &self.segments[place])
    }

    /// The place of a game's segment, and its number there, whatever its variant.
    fn find_id(&self, id: u64) -> Result<Option<(usize, usize)>, IndexError> {
        for place in all_variants().filter_map(|variant| self.place_of(variant, id)) {
            if let Some(game) = self.segments[place].read(|reader| reader.game_with_id(id))? {
                return Ok(Some((place, game)));
            }
        }
        Ok(None)
    }

    /// As [`Index::find_id`], for a game that must exist.
    fn locate(&self, id: u64) -> Result<(usize, usize), IndexError> {
        self.find_id(id)?.ok_or(IndexError::NoSuchGame { id })
    }

    fn manifest(&self) -> Manifest {
        Manifest {
            version: self.version,
            last_number: self.last_number,
            next_id: self.next_id,
            names: self.names.as_ref().map(|names| names.file.entry),
            segments: self.segments.iter().map(|segment| segment.entry.clone()).collect(),
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("games", &self.games()).finish_non_exhaustive()
    }
}
