//! The store of evaluations: a few sorted runs, of which the later ones are smaller and win.
//!
//! It needs no index: keys are spread evenly, so interpolation finds one in about three reads. The
//! embedded stores that we know either allow only one process, or take more than 32 bytes for an entry of 24.

mod dump;
mod folder;
pub(crate) mod import;
pub(crate) mod record;
mod run;
mod writing;

use std::{
    env,
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use record::{LINE_PLIES, Record, StoreKey, key_of};
use run::{Cursor, Run};
use zobrist::{Move, Position};
use zobrist_pgn::{DeepEvaluation, Evaluation};

use crate::{Error, Limit, searcher::legal_line};

/// The engines whose results serve in place of any other's.
pub(crate) const LICHESS: &str = "Lichess";
pub(crate) const SYZYGY: &str = "Syzygy";

/// What is known of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// For White.
    pub evaluation: Evaluation,
    /// The best move, and up to eight that follow it. It is empty if the evaluation came from PGN.
    pub line: Vec<Move>,
    /// In plies, or [`Analysis::EXACT`].
    pub depth: u8,
    /// The nodes that were searched, or 0.
    pub nodes: u64,
    /// Who has searched it.
    pub engine: String,
}

impl Analysis {
    /// The depth of a result from a tablebase.
    pub const EXACT: u8 = u8::MAX;
    /// The centipawns of a win from a tablebase.
    pub const TABLEBASE_WIN: i32 = 20_000;

    /// The best move, if it is known.
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    pub(crate) fn deep_evaluation(&self) -> DeepEvaluation {
        (self.evaluation, Some(self.depth.into()))
    }
}

/// A folder that maps positions to what engines have found. The crate's page has an example.
///
/// It shows the folder as it was when it was opened or last changed through it. Any number of processes may read and
/// write at once, and one that is killed leaves the store whole.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    runs: Vec<Run>,
}

impl Store {
    /// The folder that `ZOBRIST_EVALS` names, or else `zobrist/evals` in the user's folder for data.
    ///
    /// # Errors
    ///
    /// If there is neither.
    pub fn default_folder() -> Result<PathBuf, Error> {
        if let Some(folder) = env::var_os("ZOBRIST_EVALS").filter(|folder| !folder.is_empty()) {
            return Ok(folder.into());
        }
        let folders = etcetera::base_strategy::choose_native_strategy().or(Err(Error::NoFolder))?;
        // Windows copies the other folder to a server at each login, and a store may be large.
        let data = if cfg!(windows) { folders.cache_dir() } else { folders.data_dir() };
        Ok(data.join("zobrist").join("evals"))
    }

    /// A folder that does not exist is an empty store, and is made by the first change.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is damaged, or is from a later release.
    pub fn open(folder: impl AsRef<Path>) -> Result<Store, Error> {
        Ok(Store { folder: folder.as_ref().into(), runs: folder::open_runs(folder.as_ref())? })
    }

    /// Its folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The number of distinct positions.
    pub fn positions(&self) -> u64 {
        self.runs.iter().fold(0, |sum, run| run.positions.saturating_add(sum))
    }

    /// The size of its files.
    pub fn bytes(&self) -> u64 {
        self.runs.iter().map(|run| run.bytes).sum()
    }

    /// The names of the engines whose results it has been given.
    pub fn engines(&self) -> &[String] {
        self.runs.last().map_or(&[], |run| &run.engines)
    }

    /// The deepest result for a position.
    ///
    /// # Errors
    ///
    /// If the store is damaged there. So it is with each look-up.
    pub fn probe(&self, position: &Position) -> Result<Option<Analysis>, Error> {
        self.deepest(position, |_, _| true)
    }

    /// The stored evaluation of a position, unless another that is given is as deep.
    pub fn deeper(
        &self,
        position: &Position,
        other: Option<DeepEvaluation>,
    ) -> Result<Option<DeepEvaluation>, Error> {
        let stored = self.probe(position)?.as_ref().map(Analysis::deep_evaluation);
        Ok(stored.into_iter().chain(other).max_by_key(|&(_, depth)| depth))
    }

    /// The evaluation after a legal move: that of the next position, or else this one's if it is the best move.
    pub fn after(&self, position: &Position, mv: Move) -> Result<Option<Evaluation>, Error> {
        let found = match self.probe(&position.play_unchecked(mv))? {
            None => self.probe(position)?.filter(|found| found.best_move() == Some(mv)),
            found => found,
        };
        Ok(found.map(|found| found.evaluation))
    }

    /// The best line from a position. Where a stored line ends early, it goes on by the later positions' results.
    pub fn best_line(&self, position: &Position) -> Result<Vec<Move>, Error> {
        self.extend_line(position, Vec::new())
    }

    pub(crate) fn extend_line(
        &self,
        position: &Position,
        mut line: Vec<Move>,
    ) -> Result<Vec<Move>, Error> {
        while line.len() < LINE_PLIES
            && let end = line.iter().fold(*position, |position, &mv| position.play_unchecked(mv))
            && let Some(found) = self.deepest(&end, |head, _| head.moves() != [0])?
        {
            line.extend(found.line);
        }
        line.truncate(LINE_PLIES);
        Ok(line)
    }

    /// The deepest result that can stand for a search by this engine.
    pub(crate) fn reusable(
        &self,
        position: &Position,
        engine: &str,
        limit: Limit,
    ) -> Result<Option<Analysis>, Error> {
        let engine = writing::stored_name(engine);
        self.deepest(position, |head, name| {
            name == SYZYGY || (head.reaches(limit) && [&engine, LICHESS].contains(&name))
        })
    }

    fn deepest(
        &self,
        position: &Position,
        is_wanted: impl Fn(&Record, &str) -> bool,
    ) -> Result<Option<Analysis>, Error> {
        if self.runs.is_empty() {
            return Ok(None);
        }
        let mut records = Vec::new();
        find(&mut self.cursors(), key_of(position), &mut records)?;
        let analysis = |result: &[Record]| {
            let (head, engine) = (&result[0], self.engines().get(usize::from(result[0].engine))?);
            if head.part != 0 || !is_wanted(head, engine) {
                return None;
            }
            let moves = result.iter().flat_map(Record::moves);
            let line = legal_line(*position, moves, |&bits, _| Move::from_bits(bits));
            let (evaluation, depth, nodes) = (head.evaluation(), head.depth, head.nodes());
            // A best move that cannot be played belongs to another position with the same key.
            (!line.is_empty() || head.moves() == [0]).then(|| Analysis {
                evaluation,
                line,
                depth,
                nodes,
                engine: engine.clone(),
            })
        };
        let results = records.chunk_by(|a, b| a.engine == b.engine);
        Ok(results.filter_map(analysis).max_by_key(|found| (found.depth, found.nodes)))
    }

    fn cursors(&self) -> Vec<Cursor<'_>> {
        self.runs.iter().map(Cursor::new).collect()
    }
}

/// Makes `records` the latest result of each engine for a key.
fn find(cursors: &mut [Cursor<'_>], key: StoreKey, records: &mut Vec<Record>) -> Result<(), Error> {
    records.clear();
    for cursor in cursors {
        let older = records.len();
        cursor.find(key, records)?;
        drop_replaced(records, older);
    }
    Ok(())
}

/// Removes those of the first records whose engine is among the later ones.
fn drop_replaced(records: &mut Vec<Record>, older: usize) {
    let mut end = older;
    for place in (0..older).rev() {
        if records[end..].iter().any(|newer| newer.engine == records[place].engine) {
            records.remove(place);
            end -= 1;
        }
    }
}
