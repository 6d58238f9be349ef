//! What can go wrong with an index.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use thiserror::Error;
use zobrist_pgn::ReadError;

use crate::format::{Fault, manifest::VERSION};

/// Why an index cannot be read or written, or a [`Collection`](crate::Collection) cannot answer.
///
/// ```
/// use zobrist_db::{Index, IndexError};
///
/// assert!(matches!(Index::open("no such folder"), Err(IndexError::NotAnIndex { .. })));
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The system refused to read or write a file, for instance because the disk is full.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// There is no index at the path, or none may be made there.
    #[error("{} is not an index: {reason}", path.display())]
    #[non_exhaustive]
    NotAnIndex {
        /// The path.
        path: PathBuf,
        /// What is there instead.
        reason: &'static str,
    },
    /// A later release wrote the index.
    #[error(
        "{} is an index of format {format}, and this release reads only up to format {VERSION}",
        path.display()
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The folder.
        path: PathBuf,
        /// Its format.
        format: u32,
    },
    /// A later release has stored something that this one does not know, and must not pass over.
    #[error("{} has a section that only a later release can read", path.display())]
    #[non_exhaustive]
    NewerSection {
        /// The file.
        path: PathBuf,
    },
    /// No game has the id that a change names.
    #[error("no game has the id {id}")]
    #[non_exhaustive]
    NoSuchGame {
        /// The id.
        id: u64,
    },
    /// A name by which games are to be removed may mean more than one person.
    #[error("{name:?} matches more than one name: {spellings:?}")]
    #[non_exhaustive]
    AmbiguousName {
        /// The name that was given.
        name: String,
        /// The names that it matches.
        spellings: Vec<String>,
    },
    /// A file of the index is missing or is not as it was written.
    #[error("the index is damaged: {} {problem}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, as a predicate.
        problem: String,
    },
    /// Another writer has the index open.
    #[error("another writer is changing {}; try again when it has finished", path.display())]
    #[non_exhaustive]
    Locked {
        /// The folder.
        path: PathBuf,
    },
    /// A list of opening names has a bad line.
    #[error("{input}:{line}: {reason}")]
    #[non_exhaustive]
    OpeningList {
        /// The name of the list.
        input: String,
        /// The line, from 1.
        line: u64,
        /// What is wrong with it.
        reason: String,
    },
    /// A game cannot be stored, or cannot be given whole.
    #[error("bad game: {reason}")]
    #[non_exhaustive]
    BadGame {
        /// What is wrong with it.
        reason: String,
    },
    /// A sound index stands where only PGN will do.
    #[error("{input} is an index, not PGN")]
    #[non_exhaustive]
    NotPgn {
        /// The name of the index.
        input: String,
    },
    /// An earlier question has used up a stream.
    #[error("{input} can be read only once")]
    #[non_exhaustive]
    AlreadyRead {
        /// The name of the stream.
        input: String,
    },
    /// An input cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The caller's [`watch`](crate::IndexWriter::watch) has ended the work.
    #[error("the work was stopped")]
    Stopped,
}

impl IndexError {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> IndexError {
        move |cause| IndexError::Io { action, path: path.into(), cause }
    }

    /// For a file that the manifest names.
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> IndexError {
        match cause.kind() {
            io::ErrorKind::NotFound => IndexError::damaged(path, "is missing"),
            _ => IndexError::io("read", path)(cause),
        }
    }

    pub(crate) fn unsorted(cause: zobrist_sort::SortError) -> IndexError {
        IndexError::io("sort games in", &std::env::temp_dir())(io::Error::other(cause))
    }

    pub(crate) fn bad_game(reason: impl Display) -> IndexError {
        IndexError::BadGame { reason: reason.to_string() }
    }

    pub(crate) fn damaged(path: &Path, problem: impl Into<String>) -> IndexError {
        IndexError::Damaged { path: path.into(), problem: problem.into() }
    }
}

impl Fault {
    pub(crate) fn in_file(self, path: &Path) -> IndexError {
        let problem = match self {
            Fault::Checksum(at) => format!("fails the checksum of the block at byte {at}"),
            Fault::Malformed => "does not follow the format".into(),
            Fault::UnknownSection => return IndexError::NewerSection { path: path.into() },
            Fault::Shrunk => "has become shorter since the index was opened".into(),
            Fault::Unreadable(number) => {
                let cause =
                    number.map_or(io::ErrorKind::Other.into(), io::Error::from_raw_os_error);
                return IndexError::unreadable(path, cause);
            }
        };
        IndexError::damaged(path, problem)
    }
}
