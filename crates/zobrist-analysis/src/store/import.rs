//! Adding evaluations from elsewhere, in bounded memory and all at once.

use std::{
    fmt, fs,
    io::{self, Read},
    path::Path,
};

use rayon::prelude::*;
use zobrist_db::{Collection, GameFilter, Input, MainLineNotes, ReplayedGame};
use zobrist_pgn::{Evaluation, Texts};
use zobrist_sort::Sorter;

use super::{
    LICHESS, Store, dump,
    record::{Record, key_of},
};
use crate::{Analysis, Error, searcher::needs_history};

/// PGN does not say which engine has given an evaluation.
const ENGINES: [&str; 2] = [LICHESS, "PGN"];
const FROM_DUMP: u16 = 0;
const FROM_PGN: u16 = 1;
const CHUNK_BYTES: u64 = 4 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line of a dump that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{input}:{line}: {reason}")]
#[non_exhaustive]
pub struct BadLine {
    /// The name of the file.
    pub input: String,
    /// Its number, from 1.
    pub line: u64,
    /// What is wrong with it.
    pub reason: String,
}

/// What an [`Import`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// The evaluations that were new, or deeper than the stored ones from the same source.
    pub added: u64,
    /// The other good ones.
    pub known: u64,
    /// The bad lines and games.
    pub skipped: u64,
    /// The evaluations in PGN that were passed over because they have no depth.
    pub without_depth: u64,
}

/// Evaluations on their way into a store, which gets none of them until [`Import::commit`].
///
/// ```
/// use zobrist_analysis::{Evaluation, Store};
/// use zobrist_db::{Collection, Input, Position};
/// # let folder = tempfile::tempdir()?;
///
/// let fen = Position::START.fen();
/// let line = format!(r#"{{"fen":"{fen}","evals":[{{"depth":50,"knodes":9,"pvs":[{{"cp":18,"line":"e2e4"}}]}}]}}"#);
/// let mut store = Store::open(&folder)?;
/// let mut import = store.import(64 << 20, 0)?;
/// import.add(Input::from_bytes("dump", line), &Collection::new(), &mut |_, _| Ok(()))?;
/// assert_eq!(import.commit()?.added, 1);
/// assert_eq!(store.probe(&Position::START)?.unwrap().evaluation, Evaluation::Centipawns(18));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Import<'a> {
    store: &'a mut Store,
    sorter: Sorter<Record>,
    pool: rayon::ThreadPool,
    counts: Imported,
    /// Whether each of [`ENGINES`] has given a result.
    is_used: [bool; 2],
}

/// Is told how many bytes of an input have been read, and of the bad lines since it was last told.
type Observer<'a> = &'a mut dyn FnMut(u64, &[BadLine]) -> Result<(), Error>;

impl Store {
    /// Starts an import within about so many bytes, on so many threads or, for 0, on every core. What does not fit in
    /// memory waits in the store's folder.
    ///
    /// # Errors
    ///
    /// If that cannot be made.
    pub fn import(&mut self, memory: usize, threads: usize) -> Result<Import<'_>, Error> {
        fs::create_dir_all(&self.folder).map_err(Error::io("write to", &self.folder))?;
        let sorter = Sorter::new().memory(memory / 4 * 3).threads(threads).temp_dir(&self.folder);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.min(256))
            .build()
            .map_err(Error::stopped)?;
        Ok(Import { store: self, sorter, pool, counts: Imported::default(), is_used: [false; 2] })
    }
}

impl Import<'_> {
    /// Reads Lichess's dump or PGN, packed or not. PGN is read with the settings and the observer of `settings`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or with the error of an observer.
    pub fn add(
        &mut self,
        input: Input,
        settings: &Collection,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        let mut texts = input.texts();
        while let Some((name, mut text)) =
            texts.next().transpose().map_err(zobrist_db::Error::from)?
        {
            let mut chunk = Vec::new();
            read_chunk(&mut text, &mut chunk).map_err(Error::io("read", Path::new(&name)))?;
            let start = chunk.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&chunk);
            // The first line may be a bad one.
            if start.split(|byte| b"\r\n".contains(byte)).take(100).any(dump::starts_as_json) {
                self.add_dump(&name, chunk, text, &texts, observer)?;
            } else {
                let mut games = Collection::new();
                games.add_input(Input::from_reader(&name, io::Cursor::new(chunk).chain(text)));
                self.add_games(&settings.with_games_of(&games))?;
            }
        }
        Ok(())
    }

    fn add_dump(
        &mut self,
        name: &str,
        mut chunk: Vec<u8>,
        mut text: Box<dyn Read + Send>,
        texts: &Texts,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        let (mut next, mut line) = (Vec::new(), 0);
        while !chunk.is_empty() {
            let end = end_of_lines(&chunk)
                .ok_or_else(|| io::Error::other(format!("line {} is longer than 4 MiB", line + 1)));
            let end = end.map_err(Error::io("read", Path::new(name)))?;
            next.clear();
            next.extend_from_slice(&chunk[end..]);
            let (read, parsed) =
                self.pool.join(|| read_chunk(&mut text, &mut next), || parse_lines(&chunk[..end]));
            let (mut bad_lines, mut records) = (Vec::new(), Vec::with_capacity(parsed.len()));
            for outcome in parsed {
                line += 1;
                match outcome {
                    Some(Ok(record)) => records.push(record),
                    Some(Err(reason)) => {
                        bad_lines.push(BadLine { input: name.into(), line, reason })
                    }
                    None => {}
                }
            }
            self.counts.skipped += bad_lines.len() as u64;
            self.push(records)?;
            observer(texts.bytes_read(), &bad_lines)?;
            read.map_err(Error::io("read", Path::new(name)))?;
            std::mem::swap(&mut chunk, &mut next);
        }
        Ok(())
    }

    /// Takes the evaluations that have a depth from the main lines of the standard games.
    ///
    /// # Errors
    ///
    /// If they cannot be read.
    pub fn add_games(&mut self, games: &Collection) -> Result<(), Error> {
        let summary = games.map_games(
            &GameFilter::new(),
            evaluations_of,
            |_, (records, without_depth)| {
                self.counts.without_depth += without_depth;
                Ok(self.push(records)?)
            },
        )?;
        self.counts.skipped += summary.skipped;
        Ok(())
    }

    fn push(&mut self, records: Vec<Record>) -> Result<(), Error> {
        if let Some(record) = records.first() {
            self.is_used[usize::from(record.engine)] = true;
        }
        self.counts.known += records.len() as u64;
        self.sorter
            .extend(records)
            .map_err(|cause| Error::io("write to", &self.store.folder)(cause.into()))
    }

    /// Puts them all in the store.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn commit(self) -> Result<Imported, Error> {
        let folder = self.store.folder.clone();
        let cannot_sort =
            |cause: zobrist_sort::SortError| Error::io("write to", &folder)(cause.into());
        // The store lists every name that it is given.
        let engines = [0, 1].map(|own| ENGINES[if self.is_used[own] { own } else { 1 - own }]);
        let sorted = self.sorter.finish().map_err(cannot_sort)?.joined();
        let added =
            self.store.add(&engines, &mut sorted.map(|record| record.map_err(cannot_sort)))?;
        Ok(Imported { added, known: self.counts.known - added, ..self.counts })
    }
}

impl fmt::Debug for Import<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Import").field("counts", &self.counts).finish_non_exhaustive()
    }
}

/// Fills a chunk up, unless the text ends.
fn read_chunk(text: &mut impl Read, chunk: &mut Vec<u8>) -> io::Result<usize> {
    chunk.reserve(CHUNK_BYTES as usize - chunk.len());
    text.take(CHUNK_BYTES - chunk.len() as u64).read_to_end(chunk)
}

/// Where the last whole line of a chunk ends. A CR at its very end may have its LF in the next.
fn end_of_lines(chunk: &[u8]) -> Option<usize> {
    if chunk.len() < CHUNK_BYTES as usize {
        return Some(chunk.len());
    }
    memchr::memrchr(b'\n', chunk)
        .or_else(|| memchr::memrchr(b'\r', &chunk[..chunk.len() - 1]))
        .map(|end| end + 1)
}

/// A blank line gives `None`.
fn parse_lines(text: &[u8]) -> Vec<Option<Result<Record, String>>> {
    let line_end = if memchr::memchr(b'\n', text).is_some() { b'\n' } else { b'\r' };
    let ends = memchr::memchr_iter(line_end, text)
        .map(|end| end + 1)
        .chain((!text.ends_with(&[line_end])).then_some(text.len()));
    let mut start = 0;
    let lines = Vec::from_iter(ends.map(|end| &text[std::mem::replace(&mut start, end)..end]));
    let parse = |line: &[u8]| {
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        (!line.is_empty()).then(|| dump::parse(line, FROM_DUMP))
    };
    lines.into_par_iter().with_min_len(64).map(parse).collect()
}

/// Also counts those without a depth.
fn evaluations_of(game: ReplayedGame<'_>) -> Result<(Vec<Record>, u64), zobrist_db::Error> {
    let (mut records, mut without_depth, mut notes) = (Vec::new(), 0, MainLineNotes::new());
    if let Some(line) = game.standard().filter(|_| game.may_have_notes()) {
        game.read_notes(&mut notes)?;
        for ((ply, position), notes) in (1..).zip(&line.positions()[1..]).zip(notes.iter()) {
            match notes.deep_evaluation(!position.turn()) {
                Some((_, None)) => without_depth += 1,
                Some((evaluation, Some(depth)))
                    if evaluation != Evaluation::Mate(0)
                        && position.has_legal_moves()
                        && !needs_history(&line.positions()[..=ply]) =>
                {
                    let depth = depth.min((Analysis::EXACT - 1).into()) as u8;
                    records.push(Record::head(
                        key_of(position),
                        FROM_PGN,
                        evaluation,
                        None,
                        depth,
                        0,
                    ));
                }
                _ => {}
            }
        }
    }
    Ok((records, without_depth))
}
