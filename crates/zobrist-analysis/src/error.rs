//! What can go wrong in analysis.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::uci::EngineError;

/// Why games cannot be analysed, or a store cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// The system refused to read or write a file, for instance because the disk is full.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    /// A file of the store is missing or is not as it was written.
    #[error(
        "the store of evaluations is damaged: {} {problem}; `evals repair` keeps all that can still be read",
        path.display()
    )]
    Damaged { path: PathBuf, problem: &'static str },
    /// A later release wrote the store.
    #[error("{} is of format {format}, which only a later release can read", path.display())]
    NewerFormat { path: PathBuf, format: u32 },
    /// The user has no folder for data.
    #[error("there is no home folder for the store of evaluations; name a folder in ZOBRIST_EVALS")]
    NoFolder,
    /// An engine cannot be started or set up.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// An engine has failed at a position, and again after a restart.
    #[error("{cause}, twice, at {fen}")]
    Search { fen: String, cause: EngineError },
    /// A tablebase is damaged.
    #[error(transparent)]
    Tablebase(#[from] zobrist_syzygy::ProbeError),
    /// The games cannot be read or written, or an observer has ended the work.
    #[error(transparent)]
    Games(zobrist_db::Error),
}

impl Error {
    /// The error by which an observer ends the work.
    pub fn stopped(reason: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::Games(zobrist_db::Error::stopped(reason))
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { action, path: path.into(), cause }
    }
}

/// Lets an error pass through a closure that a collection calls.
impl From<Error> for zobrist_db::Error {
    fn from(error: Error) -> zobrist_db::Error {
        match error {
            Error::Games(error) => error,
            error => zobrist_db::Error::stopped(error),
        }
    }
}

impl From<zobrist_db::Error> for Error {
    fn from(error: zobrist_db::Error) -> Error {
        match error {
            zobrist_db::Error::Stopped(reason) => {
                reason.downcast().map_or_else(Error::stopped, |own| *own)
            }
            error => Error::Games(error),
        }
    }
}
