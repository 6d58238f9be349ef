//! The library's errors as Python exceptions, whose classes are in `_errors.py`.

use std::{error::Error as StdError, ffi::CString, io, iter};

use pyo3::{
    PyErr, PyResult, Python,
    exceptions::{PyIndexError, PyMemoryError, PyValueError},
    import_exception,
};
use zobrist::{DroppedRights, MoveError};
use zobrist_analysis::uci::{self, Failure};
use zobrist_book::BookError;
use zobrist_db::{Error, FilterError};
use zobrist_pgn::{GameError, GameErrorKind, ReadError};
use zobrist_syzygy::{OpenError, ProbeError};

import_exception!(zobrist, AmbiguousMoveError);
import_exception!(zobrist, CastlingWarning);
import_exception!(zobrist, DamagedFileError);
import_exception!(zobrist, EngineError);
import_exception!(zobrist, EngineTerminatedError);
import_exception!(zobrist, EngineTimeoutError);
import_exception!(zobrist, IllegalMoveError);
import_exception!(zobrist, InvalidMoveError);
import_exception!(zobrist, InvalidPositionError);
import_exception!(zobrist, MissingTableError);
import_exception!(zobrist, PgnError);
import_exception!(zobrist, PgnWarning);
import_exception!(zobrist, PatternError);
import_exception!(zobrist, SkippedGameWarning);

/// Warns that a FEN has lost castling rights. Level 1 points at the innermost line of Python.
pub fn warn_of_rights(
    py: Python<'_>,
    prefix: &str,
    cause: DroppedRights,
    level: i32,
) -> PyResult<()> {
    let message = CString::new(format!("{prefix}{}", cause.warning("chess960=True")))?;
    PyErr::warn(py, &py.get_type::<CastlingWarning>(), &message, level)
}

/// An error that has a Python class.
pub trait Raise {
    fn raise(self) -> PyErr;
}

/// The message with all its causes.
fn describe(error: &dyn StdError) -> String {
    causes(error).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

fn causes(error: &dyn StdError) -> impl Iterator<Item = &dyn StdError> {
    iter::successors(Some(error), |&error| error.source().map(|cause| cause as _))
}

/// The subclass of `OSError` that the kind calls for, such as `FileNotFoundError`.
fn os_error(kind: io::ErrorKind, error: &dyn StdError) -> PyErr {
    io::Error::new(kind, describe(error)).into()
}

pub fn move_error(cause: MoveError, message: String) -> PyErr {
    match cause {
        MoveError::Illegal => IllegalMoveError::new_err(message),
        MoveError::Ambiguous => AmbiguousMoveError::new_err(message),
        _ => InvalidMoveError::new_err(message),
    }
}

impl Raise for GameError {
    fn raise(self) -> PyErr {
        match self.kind() {
            GameErrorKind::Move(cause) => move_error(*cause, self.to_string()),
            GameErrorKind::Fen(_) => InvalidPositionError::new_err(self.to_string()),
            _ => PgnError::new_err(self.to_string()),
        }
    }
}

impl Raise for ReadError {
    fn raise(self) -> PyErr {
        match &self {
            ReadError::Io { cause, .. } => os_error(cause.kind(), &self),
            _ => PgnError::new_err(describe(&self)),
        }
    }
}

impl Raise for BookError {
    fn raise(self) -> PyErr {
        match &self {
            BookError::OutOfMemory => PyMemoryError::new_err(describe(&self)),
            BookError::Read { cause, .. }
            | BookError::Write(cause)
            | BookError::Spill { cause, .. } => os_error(cause.kind(), &self),
            _ => DamagedFileError::new_err(describe(&self)),
        }
    }
}

impl Raise for Error {
    fn raise(self) -> PyErr {
        match self {
            Error::Read(error) => error.raise(),
            Error::Book(error) => error.raise(),
            Error::Output(error) => error.into(),
            // Python's own error, as at Ctrl-C.
            Error::Stopped(reason) => reason
                .downcast()
                .map_or_else(|other| PgnError::new_err(other.to_string()), |own| *own),
            Error::NotPgn { .. } | Error::BadGame { .. } => PgnError::new_err(describe(&self)),
            Error::NoSuchGame { .. } => PyIndexError::new_err(describe(&self)),
            Error::OpeningList { .. }
            | Error::AlreadyRead { .. }
            | Error::NoSuchSource { .. }
            | Error::AmbiguousSource { .. }
            | Error::BadEdit { .. }
            | Error::NoOpeningNames
            | Error::NothingToUndo => PyValueError::new_err(describe(&self)),
            Error::AmbiguousName { .. } => PyValueError::new_err(format!(
                "{}; give one of them with exact_names=True",
                describe(&self)
            )),
            Error::Locked { .. } => os_error(io::ErrorKind::WouldBlock, &self),
            Error::Io { ref cause, .. } => os_error(cause.kind(), &self),
            Error::NotAnIndex { ref path, .. } if !path.exists() => {
                os_error(io::ErrorKind::NotFound, &self)
            }
            _ => DamagedFileError::new_err(describe(&self)),
        }
    }
}

impl Raise for OpenError {
    fn raise(self) -> PyErr {
        os_error(self.io_error().kind(), &self)
    }
}

impl Raise for ProbeError {
    fn raise(self) -> PyErr {
        match &self {
            ProbeError::Unreadable { cause, .. } => os_error(cause.kind(), &self),
            ProbeError::Damaged { .. } => DamagedFileError::new_err(describe(&self)),
            _ => MissingTableError::new_err(describe(&self)),
        }
    }
}

impl Raise for zobrist_query::PatternError {
    fn raise(self) -> PyErr {
        PatternError::new_err(format!("bad query: {}\n{}", self.message(), self.excerpt()))
    }
}

impl Raise for FilterError {
    fn raise(self) -> PyErr {
        PyValueError::new_err(self.to_string())
    }
}

impl Raise for uci::EngineError {
    fn raise(self) -> PyErr {
        match &self.failure {
            Failure::CannotStart(cause) => os_error(cause.kind(), &self),
            Failure::Ended(_) => EngineTerminatedError::new_err(self.to_string()),
            Failure::Hangs(..) => EngineTimeoutError::new_err(self.to_string()),
            _ => EngineError::new_err(self.to_string()),
        }
    }
}

impl Raise for zobrist_analysis::Error {
    fn raise(self) -> PyErr {
        match self {
            Self::Games(error) => error.raise(),
            Self::Engine(error) => error.raise(),
            Self::Tablebase(error) => error.raise(),
            Self::Search { .. } => EngineError::new_err(self.to_string()),
            Self::Io { ref cause, .. } => os_error(cause.kind(), &self),
            Self::NoFolder => os_error(io::ErrorKind::NotFound, &self),
            _ => DamagedFileError::new_err(
                self.to_string().replace("`evals repair`", "Store.repair()"),
            ),
        }
    }
}
