//! Changing an index.

pub(crate) mod adding;
pub(crate) mod checkpoint;
pub(crate) mod committing;
pub(crate) mod copies;
pub(crate) mod draft;
pub(crate) mod editing;
pub(crate) mod joining;
pub(crate) mod ledger;
pub(crate) mod migration;
pub(crate) mod occurrences;
pub(crate) mod prepared;
pub(crate) mod replacements;
pub(crate) mod rewriting;
pub(crate) mod seal;
pub(crate) mod selection;
pub(crate) mod storage;
pub(crate) mod stored_fingerprints;
pub(crate) mod strings;
pub(crate) mod summary;
pub(crate) mod tag_edit;
pub(crate) mod untagged;

pub(crate) use copies::{Copies, Verdict};
pub(crate) use draft::{Draft, DraftRow};
pub(crate) use migration::OldIndex;
pub(crate) use occurrences::Occurrence;
pub(crate) use prepared::PreparedGame;
pub(crate) use replacements::Replacements;
pub(crate) use stored_fingerprints::StoredFingerprints;
pub(crate) use strings::{Dictionary, Strings};

use std::{
    fmt,
    path::{Path, PathBuf},
};

use zobrist_pgn::{Input, Warning};
use zobrist_variants::Variant;

use checkpoint::Import;
use ledger::Ledger;
use storage::Storage;
use untagged::Reading;

use super::{
    LockedFolder,
    folder::read_manifest,
    format::{Manifest, manifest::VERSION},
};
use crate::{
    Error, Index, Spellings, Work,
    openings::{Names, list},
};

pub(crate) const DEFAULT_MEMORY: usize = 1 << 30;

type WorkObserver = dyn FnMut(Work) -> Result<(), Error> + Send + Sync;

/// Changes an index. Nothing shows before [`IndexWriter::commit`], which shows it all at once; a
/// writer that is dropped or killed changes nothing. An index has one writer at a time. One in
/// an earlier format is migrated by the first commit, and keeps its ids.
///
/// ```
/// use zobrist_db::{Collection, GameFilter, IndexWriter, Position, Query};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.index");
///
/// let games = Collection::from_pgn("games", "[White \"Tal\"] 1. e4 1-0\n[White \"Tal\"] 1. e4 1-0");
/// let mut writer = IndexWriter::open_or_create(&path)?;
/// let added = writer.add(&games, &GameFilter::new())?;
/// writer.commit()?;
/// assert_eq!((added.games, added.duplicates), (1, 1));
///
/// let found = Collection::open([path])?.explore(&Query::new(Position::START))?;
/// assert_eq!(found.results().white, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct IndexWriter {
    /// The index as it will be after the commit, but for the drafts, the replacements, the ledger and the
    /// new names.
    index: Index,
    /// The index before this writer's changes.
    unchanged: Manifest,
    /// One for each variant.
    drafts: [Draft; Variant::ALL.len()],
    replacements: Replacements,
    fingerprints: StoredFingerprints,
    /// It is read only if a change concerns it.
    ledger: Option<Ledger>,
    reading: Reading,
    /// The current add, if it can be taken up again.
    import: Option<Import>,
    pub(crate) new_names: Names,
    list_warnings: Vec<Warning>,
    memory: u64,
    keep_duplicates: bool,
    observer: Box<WorkObserver>,
    /// The index on the disk, if that is of format 1 and has yet to be migrated.
    old_index: Option<OldIndex>,
    /// This comes last, so that files are closed before its folder removes them.
    storage: Storage,
}

impl IndexWriter {
    /// Opens an index, and removes what a killed writer left in it.
    ///
    /// # Errors
    ///
    /// As for [`Index::open`], or if another writer has it open.
    pub fn open(path: impl AsRef<Path>) -> Result<IndexWriter, Error> {
        IndexWriter::in_folder(path.as_ref(), false)
    }

    /// Opens an index, or makes an empty one if the folder is missing or empty.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::open`].
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<IndexWriter, Error> {
        IndexWriter::in_folder(path.as_ref(), true)
    }

    /// Starts an index that lives only in memory, beyond what [`IndexWriter::memory`] allows.
    pub fn in_memory() -> IndexWriter {
        IndexWriter::new(Index::default(), None)
    }

    /// Starts an index in files without names, in the system's folder for temporary files. They go when the index is
    /// dropped, or the process ends in any way.
    pub fn temporary() -> IndexWriter {
        let mut writer = IndexWriter::in_memory();
        writer.storage.is_temporary = true;
        writer
    }

    fn in_folder(path: &Path, may_create: bool) -> Result<IndexWriter, Error> {
        let open = || {
            let manifest = read_manifest(path)?;
            if manifest.version == VERSION {
                return Ok((Index::open_files(path, &manifest)?, None));
            }
            let empty = Index { last_number: manifest.last_number, ..Index::default() };
            let old = OldIndex::open(path, &manifest)?;
            Ok((empty.stored_as(manifest), Some(old)))
        };
        let (folder, (index, old_index)) = LockedFolder::open(path, may_create, open)?;
        Ok(IndexWriter { old_index, ..IndexWriter::new(index, Some(folder)) })
    }

    fn new(index: Index, folder: Option<LockedFolder>) -> IndexWriter {
        let (last_number, cache) = (index.last_number, index.cache.clone());
        let writer = IndexWriter {
            unchanged: index.manifest(),
            index,
            drafts: Default::default(),
            replacements: Replacements::default(),
            fingerprints: StoredFingerprints::default(),
            ledger: None,
            reading: Reading::default(),
            import: None,
            new_names: Names::new(),
            list_warnings: Vec::new(),
            memory: 0,
            keep_duplicates: false,
            observer: Box::new(|_| Ok(())),
            old_index: None,
            storage: Storage { folder, last_number, cache, threads: 0, is_temporary: false },
        };
        writer.memory(DEFAULT_MEMORY)
    }

    /// The files that opening the index has removed, because its manifest did not name them.
    pub fn removed_leftovers(&self) -> &[PathBuf] {
        self.storage.folder.as_ref().map_or(&[], |folder| &folder.removed_leftovers)
    }

    /// Whether an add was cut short after some of its games had been saved. The same add goes on from there, and any
    /// other change drops them.
    pub fn has_unfinished_add(&self) -> bool {
        self.storage.folder.as_ref().is_some_and(|folder| folder.checkpoint().is_some())
    }

    /// Sets how many bytes building may take; the default is 1 GiB. More makes larger segments. Under
    /// about 32 MiB, the buffers for reading are more than this leaves for them.
    pub fn memory(self, bytes: usize) -> IndexWriter {
        self.index.cache.set_limit(bytes / 32);
        IndexWriter { memory: bytes as u64, ..self }
    }

    /// Sets the number of threads that build a segment. 0, the default, means one for each core.
    pub fn threads(mut self, threads: usize) -> IndexWriter {
        self.storage.threads = threads;
        self
    }

    /// Has `observer` told how far a migration, a merge or an update has come, on the calling thread.
    /// It can end the work by failing.
    pub fn observer(
        self,
        observer: impl FnMut(Work) -> Result<(), Error> + Send + Sync + 'static,
    ) -> IndexWriter {
        IndexWriter { observer: Box::new(observer), ..self }
    }

    /// Adds every game as a new one, even if a copy of it is there.
    pub fn keep_duplicates(self, keep_duplicates: bool) -> IndexWriter {
        IndexWriter { keep_duplicates, ..self }
    }

    /// Names positions from a list in Lichess's format, and returns how many. Each line has a code, a
    /// name and moves, with tabs, semicolons or commas between them. A position's new name replaces
    /// its old one.
    ///
    /// # Errors
    ///
    /// If the list cannot be read or has a bad line. No name of it is then added.
    ///
    /// ```
    /// use zobrist_db::{Collection, IndexWriter, Input, Position, Query, parse_line};
    ///
    /// let mut writer = IndexWriter::in_memory();
    /// writer.add_openings(Input::from_bytes("b.tsv", "B20\tSicilian Defense\t1. e4 c5"))?;
    ///
    /// let query = Query::reaching(&parse_line(Position::START, "1. e4 c5 2. a3")?);
    /// let found = Collection::from(writer.commit()?).explore(&query)?;
    /// assert_eq!(found.opening().unwrap().to_string(), "B20 Sicilian Defense");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_openings(&mut self, list: Input) -> Result<u64, Error> {
        let (names, warning) = list::read(list)?;
        self.list_warnings.extend(warning);
        let count = names.len() as u64;
        self.new_names.extend(names);
        Ok(count)
    }

    /// Stores the aliases of a list beside those that the index has. Names then match them in every question.
    ///
    /// # Errors
    ///
    /// If the index is damaged or cannot be written.
    pub fn add_spellings(&mut self, spellings: &Spellings) -> Result<(), Error> {
        self.migrate()?;
        let stored = self.index.aliases()?.map_or(&[][..], |stored| &stored.people);
        let all = Spellings::new([stored, &spellings.people].concat());
        if all.people.len() > stored.len() {
            self.index.spellings = Some((self.storage.write_spellings(&all)?, all.into()).into());
        }
        Ok(())
    }

    /// A warning for each list of [`IndexWriter::add_openings`] that was not UTF-8.
    pub fn list_warnings(&self) -> &[Warning] {
        &self.list_warnings
    }

    fn ledger(&mut self) -> Result<&mut Ledger, Error> {
        self.migrate()?;
        Ok(match &mut self.ledger {
            Some(ledger) => ledger,
            unread => unread.insert(Ledger::new(self.index.read_sources()?)),
        })
    }

    /// The memory that a draft and the replacements may take. The rest is for reading, for kept pages
    /// and for work in progress.
    fn building_memory(&self) -> u64 {
        const RESERVE: u64 = 20 << 20;
        self.memory.saturating_sub(RESERVE + self.memory / 16).max(self.memory / 4)
    }

    fn draft_memory(&self) -> u64 {
        let all = self.building_memory();
        all - (self.replacements.memory() + self.fingerprints.memory()).min(all / 2)
    }

    fn seal_drafts(&mut self) -> Result<(), Error> {
        (0..self.drafts.len()).try_for_each(|draft| self.seal_draft(draft))
    }

    fn seal_draft(&mut self, draft: usize) -> Result<(), Error> {
        if let Some(segment) =
            self.storage.seal(&mut self.drafts[draft], false, self.index.segments.len())?
        {
            self.insert_segment(segment);
        }
        Ok(())
    }
}

impl fmt::Debug for IndexWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.storage.folder.as_ref().map(|folder| &folder.path);
        f.debug_struct("IndexWriter").field("path", &path).finish_non_exhaustive()
    }
}
