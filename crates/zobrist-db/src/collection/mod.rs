//! Any mix of PGN and indexes, asked as one.

pub(crate) mod destination;
pub(crate) mod explore;
pub(crate) mod export;
pub(crate) mod finder;
pub(crate) mod indexing;
pub(crate) mod names;
pub(crate) mod page;
pub(crate) mod part;
pub(crate) mod pending;
pub(crate) mod pieces;
pub(crate) mod progress;
pub(crate) mod reading;
pub(crate) mod refresh;
pub(crate) mod replay;
pub(crate) mod replayed_game;
pub(crate) mod sheet;
pub(crate) mod sorting;
pub(crate) mod stored;
pub(crate) mod survey;

use std::{collections::BTreeMap, fmt, path::Path, sync::Arc};

pub(crate) use part::Part;
use part::PgnSource;
pub(crate) use pending::{Content, PendingGame};
pub(crate) use pieces::Piece;
pub(crate) use progress::ProgressMeter;
use progress::{Observer, Progress};
pub(crate) use reading::{OpenPart, PgnBatch, PgnPart};
pub(crate) use sorting::Sorting;
use zobrist_pgn::{Encoding, Input, Reader, Warning};
use zobrist_variants::Variant;

use crate::{
    Error, Index,
    openings::{Names, list},
};

/// PGN files, folders, archives, streams and indexes, which answer as one list of games in the order
/// of adding. Ids count the good games from 0, and go on from each part to the next.
///
/// A question with a position is about the games of that position's variant, and any other is about
/// those of [`Collection::variant`]. In PGN, only the games of that variant have ids.
///
/// A question fails if PGN cannot be read or an index is damaged, or with the error of the observer or of
/// another closure of the caller's. One that reads PGN twice [keeps its streams](Collection::keep_streams).
///
/// PGN is read afresh for each question. A collection is `Send` and `Sync`, and its clones share their
/// parts.
///
/// ```
/// use zobrist_db::{Collection, Position, Query};
/// # let folder = tempfile::tempdir()?;
/// # let club = folder.path().join("club.pgn");
/// # std::fs::write(&club, "1. e4 1-0")?;
///
/// let mut games = Collection::open([club])?;
/// games.add_bytes("typed", "1. d4 0-1".as_bytes());
///
/// assert_eq!(games.explore(&Query::new(Position::START))?.results().games(), 2);
/// assert!(games.game(1)?.unwrap().to_pgn()?.contains("1. d4"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Collection {
    pub(crate) parts: Vec<Part>,
    pub(crate) variant: Variant,
    /// Whether the variant was set, and is not only the default.
    pub(crate) has_variant: bool,
    is_partial: bool,
    /// The names of openings, besides those in the indexes.
    pub(crate) openings: Arc<Names>,
    pub(crate) threads: usize,
    observer: Option<Arc<Observer>>,
    encoding: Option<Encoding>,
    variations: bool,
    pub(crate) salvage: bool,
    checks_filtered: bool,
    chunk_size: Option<usize>,
}

impl Collection {
    /// A collection without games.
    pub fn new() -> Collection {
        Collection::default()
    }

    /// The games at some paths.
    ///
    /// # Errors
    ///
    /// As for [`Collection::add_path`].
    pub fn open(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Collection, Error> {
        let mut collection = Collection::new();
        paths.into_iter().try_for_each(|path| collection.add_path(path))?;
        Ok(collection)
    }

    /// The games of some PGN in memory, with the name that errors call it by.
    pub fn from_pgn(name: &str, pgn: impl AsRef<[u8]>) -> Collection {
        let mut collection = Collection::new();
        collection.add_bytes(name, pgn.as_ref());
        collection
    }

    /// Adds an index, or else the PGN files that [`Input::find`] finds.
    ///
    /// # Errors
    ///
    /// As for [`Index::open`] if the path is an index, sound or not, and otherwise as for
    /// [`Input::find`].
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if Index::exists(path) {
            self.parts.push(Part::open(path)?);
        } else {
            let (files, added) = (Input::find(path)?, path.into());
            for file in files.iter().filter_map(|file| PgnSource::file(file, &added)) {
                self.add_pgn(file);
            }
        }
        Ok(())
    }

    /// Adds an index that is open already.
    pub fn add_index(&mut self, index: Index) {
        self.parts.push(Part::Index {
            name: "a part of the collection".into(),
            index,
            folder: None,
        });
    }

    /// Adds PGN in memory, compressed or not, with the name that errors call it by.
    pub fn add_bytes(&mut self, name: &str, bytes: impl Into<Arc<[u8]>>) {
        self.add_pgn(PgnSource::bytes(name, bytes.into()));
    }

    /// Adds a stream of PGN. The first question uses it up, and later ones fail, unless
    /// [`Collection::keep_streams`] comes first.
    pub fn add_input(&mut self, input: Input) {
        self.add_pgn(PgnSource::stream(input));
    }

    /// Adds PGN that `open` gives afresh for each question. It is also called once now, for the
    /// input's name and size, so it should leave the work to the first read.
    pub fn add_with(&mut self, open: impl Fn() -> Input + Send + Sync + 'static) {
        self.add_pgn(PgnSource::opener(Arc::new(open)));
    }

    /// Names positions from a list, as [`IndexWriter::add_openings`](crate::IndexWriter::add_openings) does. These
    /// names win over those in the indexes. Gives a warning if the list was not UTF-8.
    ///
    /// # Errors
    ///
    /// If the list cannot be read or has a bad line.
    pub fn add_openings(&mut self, list: Input) -> Result<Option<Warning>, Error> {
        let (names, warning) = list::read(list)?;
        Arc::make_mut(&mut self.openings).extend(names);
        Ok(warning)
    }

    /// Adds the games of another collection, which are then read with the settings of this one.
    pub fn append(&mut self, other: Collection) {
        self.parts.extend(other.parts);
    }

    /// The games of another collection, with the settings and the observer of this one.
    pub fn with_games_of(&self, other: &Collection) -> Collection {
        Collection { parts: other.parts.clone(), ..self.clone() }
    }

    /// Neighbours share one reader, which keeps its threads busy from file to file.
    fn add_pgn(&mut self, source: PgnSource) {
        match self.parts.last_mut() {
            Some(Part::Pgn(sources)) => sources.push(source),
            _ => self.parts.push(Part::Pgn(vec![source])),
        }
    }

    /// Sets the variant for the questions that have no position. The default is standard chess.
    pub fn variant(self, variant: Variant) -> Collection {
        Collection { variant, has_variant: true, ..self }
    }

    /// Tells `observer` how far each question has come, and of the bad games. It is called on the thread
    /// that asks, and can end the work by failing, as with [`Error::stopped`].
    pub fn observer(
        self,
        observer: impl Fn(Progress<'_>) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Collection {
        Collection { observer: Some(Arc::new(observer)), ..self }
    }

    /// Sets the number of threads that read games. 0, the default, means one for each core.
    pub fn threads(self, threads: usize) -> Collection {
        Collection { threads, ..self }
    }

    /// Reads all the PGN as [`Input::encoding`] does.
    pub fn encoding(self, encoding: Encoding) -> Collection {
        Collection { encoding: Some(encoding), ..self }
    }

    /// Reads all the PGN as [`Reader::variations`] does.
    pub fn variations(self, variations: bool) -> Collection {
        Collection { variations, ..self }
    }

    /// Reads all the PGN as [`Reader::salvage`] does. [`Collection::replay`] then reports the bad
    /// variations of an index too.
    pub fn salvage(self, salvage: bool) -> Collection {
        Collection { salvage, ..self }
    }

    /// Has [`Collection::replay`] play the moves of the games that its filter drops too, so that it reports every bad game.
    /// That takes over twice as long if the filter drops most. The questions that give ids always do it.
    pub fn check_filtered(self, checks_filtered: bool) -> Collection {
        Collection { checks_filtered, ..self }
    }

    /// Reads all the PGN as [`Reader::chunk_size`] does.
    pub fn chunk_size(self, bytes: usize) -> Collection {
        Collection { chunk_size: Some(bytes), ..self }
    }

    /// Says that these are only some of the games, as in one task of a cluster. They then decide nothing about
    /// whom a name means, so that all tasks agree.
    pub fn partial(self) -> Collection {
        Collection { is_partial: true, ..self }
    }

    /// Copies each stream to the system's folder for temporary files, so that it can be read many times.
    ///
    /// # Errors
    ///
    /// If one cannot be read or has been used up, or the folder has no room.
    pub fn keep_streams(&self) -> Result<(), Error> {
        self.pgn_sources().try_for_each(PgnSource::keep_copy)
    }

    pub(crate) fn pgn_bytes(&self) -> Option<u64> {
        self.pgn_sources().map(PgnSource::bytes_to_read).sum()
    }

    /// A text that changes whenever the games do, if they are all in PGN files.
    pub(crate) fn description(&self) -> Option<String> {
        let describe = |source: &PgnSource| {
            let path = zobrist_output::canonical(source.path()?).ok()?;
            let file = path.metadata().ok().filter(|file| file.is_file())?;
            Some(format!("{path:?} {} {:?}", file.len(), file.modified().ok()?))
        };
        let files: String = self.pgn_sources().map(describe).collect::<Option<_>>()?;
        let options = (
            self.has_variant.then_some(self.variant),
            self.encoding,
            self.variations,
            &self.openings,
        );
        self.indexes().next().is_none().then(|| format!("{files} {options:?}"))
    }

    pub(crate) fn pgn_sources(&self) -> impl Iterator<Item = &PgnSource> {
        self.parts.iter().flat_map(Part::sources)
    }

    /// The number of games of any variant, unless there is PGN, which would have to be read.
    pub fn games(&self) -> Option<u64> {
        self.parts.iter().map(|part| part.as_index().map(Index::games)).sum()
    }

    /// Each variant other than standard chess that the indexes have games of, with their number.
    /// PGN is not read for this.
    pub fn variants(&self) -> Vec<(Variant, u64)> {
        let mut counts = BTreeMap::new();
        for (variant, games) in self.indexes().flat_map(Index::variants) {
            *counts.entry(variant).or_default() += games;
        }
        counts.into_iter().collect()
    }

    /// The size of all the parts, which [`Progress::bytes`] counts up to. A stream may have none.
    pub fn bytes(&self) -> Option<u64> {
        self.parts.iter().map(Part::bytes).sum()
    }

    /// The PGN files among the parts.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.pgn_sources().filter_map(PgnSource::path)
    }

    /// Each file or stream of PGN, to share out among readers of one's own.
    ///
    /// # Errors
    ///
    /// If a part is an index, or a stream has been used up.
    pub fn inputs(&self) -> Result<Vec<Input>, Error> {
        let mut sources = Vec::new();
        for part in &self.parts {
            match part {
                Part::Index { name, .. } => return Err(Error::NotPgn { input: name.clone() }),
                Part::Pgn(more) => sources.extend(more),
            }
        }
        sources.into_iter().map(|source| source.input(self.encoding)).collect()
    }

    pub(crate) fn reader_of(&self, sources: &[PgnSource]) -> Result<Reader, Error> {
        let inputs = sources.iter().map(|source| source.input(self.encoding));
        Ok(self.reader_of_inputs(inputs.collect::<Result<_, _>>()?))
    }

    fn reader_of_inputs(&self, inputs: Vec<Input>) -> Reader {
        let reader = Reader::new(inputs)
            .threads(self.threads)
            .variations(self.variations)
            .salvage(self.salvage);
        match self.chunk_size {
            Some(bytes) => reader.chunk_size(bytes),
            None => reader,
        }
    }
}

impl From<Index> for Collection {
    fn from(index: Index) -> Collection {
        let mut collection = Collection::new();
        collection.add_index(index);
        collection
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collection").field("parts", &self.parts.len()).finish_non_exhaustive()
    }
}
