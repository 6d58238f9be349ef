//! An index, opened for reading.

mod error;
mod files;
mod folder;
mod search;
mod writer;

use std::{fmt, iter, path::Path, sync::Mutex};

pub use error::IndexError;
use files::{NameFile, Segment, StoredFile};
use rayon::prelude::*;
use search::Search;
pub use writer::{Added, IndexWriter};
use zobrist::Position;
use zobrist_pgn::{GameTree, MissingTags, Reader, Tags};

use crate::{
    Exploration, Explorer, FoundGame, Matching, Opening, Query,
    collector::Collector,
    format::{
        container::file_size,
        manifest::{Manifest, VERSION},
        pages::PageCache,
    },
};

/// Games with their tags and main lines, stored so that any position in them is found at once.
///
/// An `Index` is a snapshot: writers do not disturb it, and it does not see what they add. It is
/// `Send` and `Sync`. A query verifies the checksums of what it reads, and of nothing else.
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
#[derive(Default)]
pub struct Index {
    last_number: u64,
    segments: Vec<Segment>,
    names: Option<NameFile>,
    /// The pages that [`Index::game`] last read, with their segment's first id. An export asks for
    /// game after game, and neighbours share most of their pages.
    recent_pages: Mutex<Option<(u64, PageCache)>>,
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
        let segments = manifest.segments.iter().enumerate().map(|(place, entry)| {
            let path = folder::file_path(path, entry.file.number, folder::SEGMENT);
            Segment::new(StoredFile::open(path, entry.file)?, place, entry.games, entry.plies)
        });
        let names = manifest.names.map(|entry| {
            NameFile::new(StoredFile::open(
                folder::file_path(path, entry.number, folder::NAMES),
                entry,
            )?)
        });
        Ok(Index {
            last_number: manifest.last_number,
            segments: segments.collect::<Result<_, _>>()?,
            names: names.transpose()?,
            recent_pages: Mutex::default(),
        })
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
    pub fn from_pgn(reader: Reader) -> Result<Index, IndexError> {
        let mut writer = IndexWriter::in_memory().keep_duplicates(true);
        writer.add_pgn(reader, |_| Ok::<_, IndexError>(()))?;
        writer.commit()
    }

    /// The number of games. Their ids count from 0 in the order of adding, and never change.
    pub fn games(&self) -> u64 {
        self.segments.iter().map(|segment| segment.entry.games).sum()
    }

    /// The number of plies in all the games.
    pub fn plies(&self) -> u64 {
        self.segments.iter().map(|segment| segment.entry.plies).fold(0, u64::saturating_add)
    }

    /// The size of all the files.
    pub fn bytes(&self) -> u64 {
        let manifest = self.manifest();
        let files: u64 = manifest.files().map(|file| file_size(file.body_length)).sum();
        files + manifest.encode().len() as u64
    }

    /// The number of segments, each of which a query must look in.
    pub fn segments(&self) -> usize {
        self.segments.len()
    }

    /// The number of positions that [`IndexWriter::add_openings`] has named.
    pub fn opening_names(&self) -> u64 {
        self.names.as_ref().map_or(0, |names| names.count)
    }

    /// The version of the format.
    pub fn format(&self) -> u32 {
        VERSION
    }

    /// Answers a query on the calling thread, exactly as the games' PGN would. With a filter, or with
    /// more than 15 games to list, the time grows with the games that reach the position.
    ///
    /// # Errors
    ///
    /// If the part of the index that the query reads is damaged.
    pub fn explore(&self, query: &Query) -> Result<Exploration, IndexError> {
        let mut explorer = Explorer::new(query);
        explorer.add_index(self)?;
        explorer.finish()
    }

    /// Every game that matches the query's position and passes its filter, in the order of the ids.
    /// A match by material replays every game. Damage is reported as an item.
    ///
    /// ```
    /// use zobrist::Position;
    /// use zobrist_db::{Index, Matching, Query};
    /// use zobrist_pgn::{Input, Reader, parse_line};
    ///
    /// let pgn = Input::from_bytes("games", "1. d4 d5 *\n1. Nf3 Nc6 2. e4 e5 *");
    /// let index = Index::from_pgn(Reader::new([pgn]))?;
    /// let query = Query::after(&parse_line(Position::START, "1. e4 e5")?);
    ///
    /// assert_eq!(index.find_games(&query, Matching::Position).count(), 0);
    /// let found = index.find_games(&query, Matching::Pawns).next().unwrap()?;
    /// assert!(index.game(found.id)?.unwrap().to_pgn()?.contains("1. Nf3 Nc6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_games<'a>(
        &'a self,
        query: &'a Query,
        matching: Matching,
    ) -> impl Iterator<Item = Result<FoundGame, IndexError>> + Send + 'a {
        self.matches(query, matching, drop)
    }

    /// As [`Index::find_games`]. `note_missing` hears of the games that lack a tag for the filter.
    pub(crate) fn matches<'a>(
        &'a self,
        query: &'a Query,
        matching: Matching,
        mut note_missing: impl FnMut(MissingTags) + Send + 'a,
    ) -> impl Iterator<Item = Result<FoundGame, IndexError>> + Send + 'a {
        let mut searches = self.numbered_segments().map(move |(first_id, segment)| {
            (first_id, segment, Search::new(segment.reader(), query, matching))
        });
        // Damage ends the search of its segment, which is then not put back here.
        let mut current = None;
        iter::from_fn(move || {
            loop {
                let (first_id, segment, search) = current.take().or_else(|| searches.next())?;
                match segment.blame(search.and_then(|mut search| Ok((search.next()?, search)))) {
                    Ok((Some(hit), search)) => {
                        let (id, tags) = (first_id + hit.game as u64, search.tags.clone());
                        current = Some((first_id, segment, Ok(search)));
                        return Some(Ok(FoundGame::new(id, tags, hit.result, hit.visit)));
                    }
                    Ok((None, search)) => note_missing(search.missing_tags),
                    Err(error) => return Some(Err(error)),
                }
            }
        })
    }

    /// The tags, main line and result of the game with this id, if there is one.
    ///
    /// # Errors
    ///
    /// If the game is damaged.
    pub fn game(&self, id: u64) -> Result<Option<GameTree>, IndexError> {
        let holds_it = |&(first_id, segment): &(u64, &Segment)| id < first_id + segment.entry.games;
        let Some((first_id, segment)) = self.numbered_segments().find(holds_it) else {
            return Ok(None);
        };
        let (mut reader, game, mut tags) =
            (segment.reader(), (id - first_id) as usize, Tags::new());
        let recent = self.recent_pages.lock().ok().and_then(|mut recent| recent.take());
        if let Some((_, cache)) = recent.filter(|&(owner, _)| owner == first_id) {
            reader.pages.cache = cache;
            reader.pages.trim();
        }
        let result = segment.blame(reader.header(game, &mut tags))?;
        let line = segment.blame(reader.line(game).and_then(|line| line.to_game()))?;
        if let Ok(mut recent) = self.recent_pages.lock() {
            *recent = Some((first_id, reader.pages.cache));
        }
        let mut tree = GameTree::from_game(&line);
        (tree.tags, tree.result) = (tags, result);
        Ok(Some(tree))
    }

    /// The name that [`IndexWriter::add_openings`] has given to this very position.
    ///
    /// # Errors
    ///
    /// If the names are damaged.
    pub fn opening(&self, position: &Position) -> Result<Option<Opening>, IndexError> {
        self.names.as_ref().map_or(Ok(None), |names| names.read(|names| names.get(position)))
    }

    /// Verifies every checksum, and replays every game.
    ///
    /// # Errors
    ///
    /// With the first damage.
    pub fn check(&self) -> Result<(), IndexError> {
        let check = |segment: &Segment| segment.blame(segment.reader().check(segment.entry.plies));
        self.segments.par_iter().map(check).find_first(Result::is_err).unwrap_or(Ok(()))?;
        self.names.iter().try_for_each(|names| names.read(|names| names.all().map(drop)))
    }

    pub(crate) fn collect<'a>(&self, query: &'a Query) -> Result<Collector<'a>, IndexError> {
        let mut total = Collector::new(query);
        for (first_id, segment) in self.numbered_segments() {
            total.merge(segment.blame(search::collect(segment.reader(), query))?, first_id);
        }
        Ok(total)
    }

    /// Each segment with the id of its first game.
    fn numbered_segments(&self) -> impl Iterator<Item = (u64, &Segment)> {
        self.segments.iter().scan(0, |next_id, segment| {
            *next_id += segment.entry.games;
            Some((*next_id - segment.entry.games, segment))
        })
    }

    fn manifest(&self) -> Manifest {
        Manifest {
            last_number: self.last_number,
            names: self.names.as_ref().map(|names| names.file.entry),
            segments: self.segments.iter().map(|segment| segment.entry).collect(),
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("games", &self.games()).finish_non_exhaustive()
    }
}
