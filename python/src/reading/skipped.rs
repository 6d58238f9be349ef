//! Reporting the bad games of a read, and what is doubtful in it.

use std::{
    fmt::Display,
    sync::{Mutex, MutexGuard, PoisonError},
};

use pyo3::{PyTypeInfo, exceptions::PyValueError, prelude::*};
use zobrist_pgn::{SkippedGame, Warning};

use crate::{
    errors::{PgnError, PgnWarning, SkippedGameWarning},
    values,
};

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

/// A bad game of a file, or a bad row of a column.
#[derive(Clone)]
pub struct BadGame {
    pub file: String,
    pub line: u64,
    pub number: u64,
    pub reason: String,
    /// The reason with its place.
    pub message: String,
    /// Whether it is a good game of a variant that was not asked for.
    pub is_of_variant: bool,
}

impl BadGame {
    /// Rows count from 0, as the column `game` does.
    pub fn in_row(row: u64, reason: String) -> BadGame {
        let message = format!("row {row}: {reason}");
        BadGame {
            file: "<column>".into(),
            line: row + 1,
            number: row + 1,
            reason,
            message,
            is_of_variant: false,
        }
    }
}

impl From<&SkippedGame> for BadGame {
    fn from(game: &SkippedGame) -> BadGame {
        let hint = game
            .error()
            .variant()
            .map(|variant| format!("; variant={:?} reads it", variant.name()));
        BadGame {
            file: game.input().into(),
            line: game.line(),
            number: game.number(),
            reason: game.error().to_string(),
            message: format!("{game}{}", hint.unwrap_or_default()),
            is_of_variant: game.error().variant().is_some(),
        }
    }
}

impl From<&zobrist_analysis::BadLine> for BadGame {
    fn from(bad: &zobrist_analysis::BadLine) -> BadGame {
        let (file, reason) = (bad.input.clone(), bad.reason.clone());
        BadGame {
            file,
            line: bad.line,
            number: bad.line,
            reason,
            message: bad.to_string(),
            is_of_variant: false,
        }
    }
}

/// The bad games of the latest read. The lock is never held while Python code runs.
#[derive(Default)]
pub struct Skipped(Mutex<Log>);

#[derive(Default)]
struct Log {
    first: Vec<BadGame>,
    count: u64,
    warnings: u64,
    of_variants: u64,
}

impl Skipped {
    /// The first of them, as Python's records.
    pub fn first<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let export = |BadGame { file, line, number, reason, .. }| {
            values::record(py, "SkippedGame", (file, line, number, reason))
        };
        let first = self.log().first.clone();
        first.into_iter().map(export).collect()
    }

    pub fn count(&self) -> u64 {
        self.log().count
    }

    pub fn clear(&self) {
        *self.log() = Log::default();
    }

    pub fn report(&self, py: Python<'_>, game: BadGame, on_error: OnError) -> PyResult<()> {
        let (earlier, of_variants) = (self.add(&game), self.log().of_variants);
        self.log().of_variants += u64::from(game.is_of_variant);
        let message = match (on_error, earlier.saturating_sub(of_variants)) {
            (OnError::Raise, _) => return Err(PgnError::new_err(game.message)),
            (OnError::Warn, _) if game.is_of_variant && of_variants == 0 => {
                format!("skipped the games of variants, the first at {}", game.message)
            }
            _ if game.is_of_variant => return Ok(()),
            (OnError::Warn, ..MOST_WARNINGS) => format!("skipped {}", game.message),
            (OnError::Warn, MOST_WARNINGS) => {
                "skipped more games, which a Table lists in `skipped`".into()
            }
            _ => return Ok(()),
        };
        warn::<SkippedGameWarning>(py, &message)
    }

    /// A warning about a whole file is given however many others there are.
    pub fn report_warning(
        &self,
        py: Python<'_>,
        warning: &Warning,
        on_error: OnError,
    ) -> PyResult<()> {
        if warning.is_about_file() && on_error != OnError::Ignore {
            return warn_of_file(py, warning);
        }
        self.report_cause(py, warning, on_error)
    }

    /// A warning skips no game, so it is never raised as an error.
    pub fn report_cause(
        &self,
        py: Python<'_>,
        cause: &dyn Display,
        on_error: OnError,
    ) -> PyResult<()> {
        let earlier = self.add_warning();
        match (on_error, earlier) {
            (OnError::Ignore, _) => Ok(()),
            (_, ..MOST_WARNINGS) => warn::<PgnWarning>(py, &cause.to_string()),
            (_, MOST_WARNINGS) => warn::<PgnWarning>(py, "further warnings are left out"),
            _ => Ok(()),
        }
    }

    /// Returns how many came before.
    fn add_warning(&self) -> u64 {
        let mut log = self.log();
        log.warnings += 1;
        log.warnings - 1
    }

    /// Returns how many came before.
    fn add(&self, game: &BadGame) -> u64 {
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

pub fn warn_of_file(py: Python<'_>, warning: &Warning) -> PyResult<()> {
    const HINT: &str =
        "; if its letters look wrong, name the encoding, as in encoding=\"windows-1251\"";
    let hint = if warning.is_about_encoding() { HINT } else { "" };
    warn::<PgnWarning>(py, &format!("{warning}{hint}"))
}

fn warn<Category: PyTypeInfo>(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<Category>())).map(drop)
}
