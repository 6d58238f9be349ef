//! Reporting the bad games of a read.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::{exceptions::PyValueError, prelude::*};
use zobrist_pgn::SkippedGame;

use crate::errors::{PgnError, SkippedGameWarning};

const MOST_KEPT: usize = 1000;
const MOST_WARNINGS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnError {
    Warn,
    Ignore,
    Raise,
}

impl OnError {
    pub fn parse(text: &str) -> PyResult<OnError> {
        match text {
            "warn" => Ok(OnError::Warn),
            "ignore" => Ok(OnError::Ignore),
            "raise" => Ok(OnError::Raise),
            _ => Err(PyValueError::new_err(format!(
                "bad errors {text:?}: expected \"warn\", \"ignore\" or \"raise\""
            ))),
        }
    }
}

/// The bad games of a table's latest read. The lock is never held while Python code runs.
#[derive(Default)]
pub struct Skipped(Mutex<Log>);

#[derive(Default)]
struct Log {
    first: Vec<SkippedGame>,
    count: u64,
}

impl Skipped {
    pub fn first(&self) -> Vec<SkippedGame> {
        self.log().first.clone()
    }

    pub fn count(&self) -> u64 {
        self.log().count
    }

    pub fn clear(&self) {
        *self.log() = Log::default();
    }

    pub fn report(&self, py: Python<'_>, game: &SkippedGame, on_error: OnError) -> PyResult<()> {
        let earlier = self.add(game);
        let message = match (on_error, earlier) {
            (OnError::Raise, _) => return Err(PgnError::new_err(game.to_string())),
            (OnError::Warn, ..MOST_WARNINGS) => format!("skipped {game}"),
            (OnError::Warn, MOST_WARNINGS) => "skipped more games; see Table.skipped".into(),
            _ => return Ok(()),
        };
        let category = py.get_type::<SkippedGameWarning>();
        py.import("warnings")?.call_method1("warn", (message, category)).map(drop)
    }

    /// Returns how many came before.
    fn add(&self, game: &SkippedGame) -> u64 {
        let mut log = self.log();
        if log.first.len() < MOST_KEPT {
            log.first.push(game.clone());
        }
        log.count += 1;
        log.count - 1
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
