//! Changing an index.

use std::{
    fmt,
    fs::File,
    io::{self, Write},
    mem,
    path::{Path, PathBuf},
};

use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};
use zobrist_pgn::{Batch, GameTree, Input, ReadError, Reader};

use super::{
    Index, IndexError,
    files::{NameFile, Segment, StoredFile},
    folder::{self, LockedFolder},
};
use crate::{
    build::{Draft, PreparedGame, estimated_cost},
    format::{
        Decoded,
        container::ContainerWriter,
        line::MAX_PLIES,
        manifest::FileEntry,
        names::{self, Names},
    },
    opening_list,
};

const DEFAULT_MEMORY: u64 = 1 << 30;

/// Adds to an index. Nothing shows before [`IndexWriter::commit`], which shows it all at once; a
/// writer that is dropped or killed changes nothing. An index has one writer at a time.
///
/// ```
/// use zobrist::Position;
/// use zobrist_db::{Index, IndexError, IndexWriter, Query};
/// use zobrist_pgn::{Input, Reader};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("games.index");
///
/// let games = Input::from_bytes("games", "[White \"Tal\"] 1. e4 1-0\n[White \"Tal\"] 1. e4 1-0");
/// let mut writer = IndexWriter::open_or_create(&path)?;
/// let added = writer.add_pgn(Reader::new([games]), |_| Ok::<_, IndexError>(()))?;
/// writer.commit()?;
/// assert_eq!((added.games, added.duplicates), (1, 1));
///
/// let found = Index::open(&path)?.explore(&Query::new(Position::START))?;
/// assert_eq!(found.results().white, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct IndexWriter {
    /// As it will be after the commit, but for the draft and the new names.
    index: Index,
    draft: Draft,
    new_names: Names,
    memory: u64,
    threads: usize,
    keep_duplicates: bool,
    /// Last, so that files are closed before it removes them.
    folder: Option<LockedFolder>,
}

/// What became of the games of some PGN.
///
/// ```
/// use zobrist_db::{IndexError, IndexWriter};
/// use zobrist_pgn::{Input, Reader};
///
/// let reader = Reader::new([Input::from_bytes("games", "1. e4 *\n1. e4 *\n1. e5 *")]);
/// let added = IndexWriter::in_memory().add_pgn(reader, |_| Ok::<_, IndexError>(()))?;
/// assert_eq!((added.games, added.duplicates, added.skipped), (1, 1, 1));
/// # Ok::<(), IndexError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Added {
    /// The games that were added.
    pub games: u64,
    /// The games that were there already.
    pub duplicates: u64,
    /// The bad games.
    pub skipped: u64,
}

impl IndexWriter {
    /// Opens an index, and removes what a killed writer left in it.
    ///
    /// # Errors
    ///
    /// As for [`Index::open`], or if another writer has it open.
    pub fn open(path: impl AsRef<Path>) -> Result<IndexWriter, IndexError> {
        IndexWriter::in_folder(path.as_ref(), false)
    }

    /// Opens an index, or makes an empty one if the folder is missing or empty.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::open`].
    pub fn open_or_create(path: impl AsRef<Path>) -> Result<IndexWriter, IndexError> {
        IndexWriter::in_folder(path.as_ref(), true)
    }

    /// Starts an index that lives only in memory, beyond what [`IndexWriter::memory`] allows.
    pub fn in_memory() -> IndexWriter {
        IndexWriter {
            index: Index::default(),
            draft: Draft::default(),
            new_names: Names::new(),
            memory: DEFAULT_MEMORY,
            threads: 0,
            keep_duplicates: false,
            folder: None,
        }
    }

    fn in_folder(path: &Path, may_create: bool) -> Result<IndexWriter, IndexError> {
        let (folder, index) = LockedFolder::open(path, may_create)?;
        Ok(IndexWriter { index, folder: Some(folder), ..IndexWriter::in_memory() })
    }

    /// The files that opening the index has removed, because its manifest did not name them.
    ///
    /// ```
    /// use zobrist_db::IndexWriter;
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path();
    ///
    /// IndexWriter::open_or_create(path)?.commit()?;
    /// std::fs::write(path.join("00000001.segment"), "what a killed writer left")?;
    /// assert_eq!(IndexWriter::open(path)?.removed_leftovers(), [path.join("00000001.segment")]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn removed_leftovers(&self) -> &[PathBuf] {
        self.folder.as_ref().map_or(&[], |folder| &folder.removed_leftovers)
    }

    /// Sets how many bytes building may take; the default is 1 GiB. More makes larger segments. Under
    /// about 32 MiB, the buffers for reading are more than this leaves for them.
    pub fn memory(self, bytes: usize) -> IndexWriter {
        IndexWriter { memory: bytes as u64, ..self }
    }

    /// Sets the number of threads that build a segment. 0, the default, means one for each core.
    pub fn threads(self, threads: usize) -> IndexWriter {
        IndexWriter { threads, ..self }
    }

    /// Adds a game even if one with the same moves, result and tags, in any order, is there.
    pub fn keep_duplicates(self, keep_duplicates: bool) -> IndexWriter {
        IndexWriter { keep_duplicates, ..self }
    }

    /// Adds the tags and main line of each good game. `watch` is told of progress and of skipped games.
    ///
    /// # Errors
    ///
    /// As for [`Reader::run`], or if the index is damaged or cannot be written. The writer then holds
    /// some of the games; drop it to add none.
    pub fn add_pgn<E: From<ReadError> + From<IndexError>>(
        &mut self,
        reader: Reader,
        mut watch: impl FnMut(&Batch<()>) -> Result<(), E>,
    ) -> Result<Added, E> {
        let mut games = 0;
        let summary = reader.run(
            Vec::new,
            |batch, record| {
                batch.push(PreparedGame::new(record.game(), record.tags().clone(), record.result()))
            },
            |batch| {
                let (prepared, batch) = batch.split();
                games += self.add_batch(prepared)?;
                watch(&batch)
            },
        )?;
        Ok(Added { games, duplicates: summary.games - games, skipped: summary.skipped })
    }

    /// Adds the tags and main line of one game. Returns `false` if it was there already.
    ///
    /// # Errors
    ///
    /// If the main line has an illegal move or more than 65,535 plies, which leaves the writer as it
    /// was, or if the index is damaged or cannot be written.
    ///
    /// ```
    /// use zobrist::Position;
    /// use zobrist_db::IndexWriter;
    /// use zobrist_pgn::{GameTree, parse_line};
    ///
    /// let mut game = GameTree::from_game(&parse_line(Position::START, "1. e4 c5")?);
    /// game.tags.set("White", "Tal");
    ///
    /// let mut writer = IndexWriter::in_memory();
    /// assert!(writer.add_game(&game)?);
    /// assert!(!writer.add_game(&game)?);
    /// assert_eq!(writer.commit()?.game(0)?, Some(game));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_game(&mut self, game: &GameTree) -> Result<bool, IndexError> {
        if game.main_line.nodes.len() > MAX_PLIES {
            return Err(IndexError::bad_game(format_args!("it has more than {MAX_PLIES} plies")));
        }
        let line = game.to_game().map_err(IndexError::bad_game)?;
        let prepared = PreparedGame::new(&line, game.tags.clone(), game.result);
        Ok(self.add_batch(vec![prepared])? > 0)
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
    /// use zobrist::Position;
    /// use zobrist_db::{IndexWriter, Query};
    /// use zobrist_pgn::{Input, parse_line};
    ///
    /// let mut writer = IndexWriter::in_memory();
    /// writer.add_openings(Input::from_bytes("b.tsv", "B20\tSicilian Defense\t1. e4 c5"))?;
    ///
    /// let query = Query::after(&parse_line(Position::START, "1. e4 c5 2. a3")?);
    /// let found = writer.commit()?.explore(&query)?;
    /// assert_eq!(found.opening().unwrap().to_string(), "B20 Sicilian Defense");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_openings(&mut self, list: Input) -> Result<u64, IndexError> {
        let names = opening_list::read(list)?;
        let count = names.len() as u64;
        self.new_names.extend(names);
        Ok(count)
    }

    /// Makes everything that was added part of the index, durably, and returns the index. Small
    /// segments are merged on the way, so that many small adds leave few.
    ///
    /// # Errors
    ///
    /// If the index is damaged or cannot be written.
    pub fn commit(self) -> Result<Index, IndexError> {
        self.finish(IndexWriter::start_of_small_tail)
    }

    /// Commits, and merges all the segments into as few as [`IndexWriter::memory`] allows.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::commit`].
    pub fn compact(self) -> Result<Index, IndexError> {
        self.finish(|writer| (writer.index.segments.len() > 1).then_some(0))
    }

    fn finish(mut self, merge_from: fn(&Self) -> Option<usize>) -> Result<Index, IndexError> {
        self.seal_draft()?;
        if let Some(first) = merge_from(&self) {
            self.merge(first)?;
        }
        self.write_names()?;
        self.folder.iter().try_for_each(|folder| folder.commit(&self.index.manifest()))?;
        Ok(mem::take(&mut self.index))
    }

    /// Returns how many of the games were added.
    fn add_batch(&mut self, games: Vec<PreparedGame>) -> Result<u64, IndexError> {
        let mut pending = games;
        let (mut added, mut searched) = (0, 0);
        while !pending.is_empty() {
            if !self.keep_duplicates {
                for segment in &self.index.segments[searched..] {
                    pending = without_stored(pending, segment)?;
                }
                searched = self.index.segments.len();
            }
            let mut rest = pending.into_iter();
            while !self.is_draft_full()
                && let Some(game) = rest.next()
            {
                if self.keep_duplicates || !self.draft.contains(&game) {
                    self.draft.push(&game);
                    added += 1;
                }
            }
            if self.is_draft_full() {
                self.seal_draft()?;
            }
            pending = rest.collect();
        }
        Ok(added)
    }

    /// The memory that a draft may take. The rest is for reading and for work in progress.
    fn draft_memory(&self) -> u64 {
        const RESERVE: u64 = 20 << 20;
        self.memory.saturating_sub(RESERVE + self.memory / 16).max(self.memory / 4)
    }

    fn is_draft_full(&self) -> bool {
        self.draft.games() > 0 && self.draft.is_full(self.draft_memory())
    }

    fn seal_draft(&mut self) -> Result<(), IndexError> {
        if self.draft.games() == 0 {
            return Ok(());
        }
        let (pool, number, draft) = (self.pool()?, self.next_number(), &mut self.draft);
        let write = |out: &mut ContainerWriter<'_>| pool.install(|| draft.write(out));
        let file = store(self.folder.as_ref(), number, folder::SEGMENT, write)?;
        let segment =
            Segment::new(file, self.index.segments.len(), draft.games() as u64, draft.plies())?;
        self.index.segments.push(segment);
        self.draft = Draft::default();
        Ok(())
    }

    /// The last segments are merged once four or more are none over twice the size of those after it.
    /// That keeps the number of segments, and of times that a game is written, logarithmic.
    fn start_of_small_tail(&self) -> Option<usize> {
        const FEWEST: usize = 4;
        let (segments, room) = (&self.index.segments, self.draft_memory() / 4 * 3);
        let mut tail = 0u64;
        let costs = segments.iter().rev().map(|segment| estimated_cost(&segment.entry));
        let small = costs.take_while(|&cost| {
            let joins = (tail == 0 || cost / 2 <= tail) && tail.saturating_add(cost) <= room;
            tail = tail.saturating_add(cost);
            joins
        });
        Some(small.count()).filter(|&count| count >= FEWEST).map(|count| segments.len() - count)
    }

    /// Builds the segments from `first` on again. Their games keep their order, and so their ids.
    fn merge(&mut self, first: usize) -> Result<(), IndexError> {
        const BATCH: usize = 1024;
        let pool = self.pool()?;
        self.keep_duplicates = true;
        for segment in self.index.segments.split_off(first) {
            let games = segment.entry.games as usize;
            for start in (0..games).step_by(BATCH) {
                let batch = (start..games.min(start + BATCH)).into_par_iter().with_min_len(64);
                let prepared = batch.map_init(
                    || segment.reader(),
                    |from, game| PreparedGame::from_segment(from, game),
                );
                self.add_batch(segment.blame(pool.install(|| prepared.collect::<Decoded<_>>()))?)?;
            }
        }
        self.seal_draft()
    }

    fn write_names(&mut self) -> Result<(), IndexError> {
        if self.new_names.is_empty() {
            return Ok(());
        }
        let stored = self.index.names.as_ref().map(|names| names.read(|names| names.all()));
        let mut all = stored.transpose()?.unwrap_or_default();
        all.append(&mut self.new_names);
        let number = self.next_number();
        let file =
            store(self.folder.as_ref(), number, folder::NAMES, |out| names::write(out, &all))?;
        self.index.names = Some(NameFile::new(file)?);
        Ok(())
    }

    fn next_number(&mut self) -> u64 {
        self.index.last_number += 1;
        self.index.last_number
    }

    fn pool(&self) -> Result<ThreadPool, IndexError> {
        const MAX_THREADS: usize = 256;
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.min(MAX_THREADS)).build();
        let path = self.folder.as_ref().map_or(Path::new("an index"), |folder| &folder.path);
        pool.map_err(io::Error::other).map_err(IndexError::io("start the threads that build", path))
    }
}

fn without_stored(
    games: Vec<PreparedGame>,
    segment: &Segment,
) -> Result<Vec<PreparedGame>, IndexError> {
    let mut reader = segment.reader();
    let keep_if_new = |game: PreparedGame| {
        reader.pages.trim();
        game.is_in(&reader).map(|is_stored| (!is_stored).then_some(game)).transpose()
    };
    segment.blame(games.into_iter().filter_map(keep_if_new).collect())
}

/// Writes a new file, durably, and opens it.
fn store(
    folder: Option<&LockedFolder>,
    number: u64,
    extension: &str,
    write_arrays: impl FnOnce(&mut ContainerWriter<'_>) -> io::Result<()>,
) -> Result<StoredFile, IndexError> {
    let write = |out: &mut (dyn Write + Send)| {
        let mut container = ContainerWriter::new(out);
        write_arrays(&mut container)?;
        container.finish().map(|body_length| FileEntry { number, body_length })
    };
    let Some(folder) = folder else {
        let mut bytes = Vec::new();
        let entry = write(&mut bytes).map_err(IndexError::io("write to", Path::new("memory")))?;
        return Ok(StoredFile::in_memory(bytes, entry));
    };
    let path = folder::file_path(&folder.path, number, extension);
    let written = File::create_new(&path).and_then(|mut file| {
        let entry = write(&mut file)?;
        file.sync_all().map(|()| entry)
    });
    let entry = written.map_err(IndexError::io("write", &path))?;
    StoredFile::open(path, entry)
}

impl fmt::Debug for IndexWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.folder.as_ref().map(|folder| &folder.path);
        f.debug_struct("IndexWriter").field("path", &path).finish_non_exhaustive()
    }
}
