//! What can go wrong with a collection or an index.

use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

use zobrist_pgn::ReadError;

use super::format::{Fault, manifest::VERSION};
use crate::OpeningListError;

/// Why a [`Collection`](crate::Collection) cannot answer, or an index cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// Openings were to be named, but there is no list of them.
    #[error(
        "no opening has a name: add the .tsv files of https://github.com/lichess-org/chess-openings as openings"
    )]
    NoOpeningNames,
    /// The system refused to read or write a file, for instance because the disk is full.
    #[error("cannot {action} {}: {cause}", path.display())]
    #[non_exhaustive]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    /// There is no index at the path, or none may be made there.
    #[error("{} is not an index: {reason}", path.display())]
    #[non_exhaustive]
    NotAnIndex { path: PathBuf, reason: &'static str },
    /// A later release wrote the index.
    #[error(
        "{} is an index of format {format}, and this release reads only up to format {VERSION}",
        path.display()
    )]
    #[non_exhaustive]
    NewerFormat { path: PathBuf, format: u32 },
    /// A later release has stored something that this one does not know, and must not pass over.
    #[error("{} has a section that only a later release can read", path.display())]
    #[non_exhaustive]
    NewerSection { path: PathBuf },
    /// No game has the id that a change names.
    #[error("no game has the id {id}")]
    #[non_exhaustive]
    NoSuchGame { id: u64 },
    /// No source of the index has this name, and no path leads from it to one.
    #[error("no games were added from {name:?}; the sources are {}", listed(sources))]
    #[non_exhaustive]
    NoSuchSource { name: String, sources: Vec<String> },
    /// A name fits several sources.
    #[error("{name:?} fits more than one source: {}", listed(sources))]
    #[non_exhaustive]
    AmbiguousSource { name: String, sources: Vec<String> },
    /// An edit names a tag that cannot be changed, or gives it a value that it cannot have.
    #[error("cannot change the tag {name:?}: {reason}")]
    #[non_exhaustive]
    BadEdit { name: String, reason: &'static str },
    /// The last change was a compaction or an undo, or there has been none.
    #[error("there is nothing to undo: only the last change can be, and not a compaction")]
    NothingToUndo,
    /// A name by which games are to be changed may mean more than one person.
    #[error("{name:?} matches more than one name: {spellings:?}")]
    #[non_exhaustive]
    AmbiguousName { name: String, spellings: Vec<String> },
    /// A file of the index is missing or is not as it was written.
    #[error(
        "the index is damaged: {} {problem}; `index salvage` writes out the games that can still be read",
        path.display()
    )]
    #[non_exhaustive]
    Damaged { path: PathBuf, problem: String },
    /// Another writer has the index open.
    #[error("another writer is changing {}; try again when it has finished", path.display())]
    #[non_exhaustive]
    Locked { path: PathBuf },
    /// A list of opening names cannot be used.
    #[error(transparent)]
    OpeningList(#[from] OpeningListError),
    /// A book cannot be made.
    #[error(transparent)]
    Book(#[from] zobrist_book::BookError),
    /// The games cannot be written where the caller wants them.
    #[error("cannot save the games")]
    Output(#[source] io::Error),
    /// A game cannot be stored, or cannot be given whole.
    #[error("bad game: {reason}")]
    #[non_exhaustive]
    BadGame { reason: String },
    /// A sound index stands where only PGN will do.
    #[error("{input} is an index, not PGN")]
    #[non_exhaustive]
    NotPgn { input: String },
    /// An earlier question has used up a stream.
    #[error("{input} can be read only once")]
    #[non_exhaustive]
    AlreadyRead { input: String },
    /// An input cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// An observer or another closure of the caller's has ended the work, for this reason.
    #[error(transparent)]
    Stopped(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// The error by which an observer, or another closure of the caller's, ends the work.
    pub fn stopped(reason: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::Stopped(reason.into())
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { action, path: path.into(), cause }
    }

    /// For a file that the manifest names.
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::NotFound => Error::damaged(path, "is missing"),
            _ => Error::io("read", path)(cause),
        }
    }

    pub(crate) fn temporary_file(cause: impl Into<io::Error>) -> Error {
        Error::io("sort games in", &std::env::temp_dir())(cause.into())
    }

    pub(crate) fn bad_game(reason: impl Display) -> Error {
        Error::BadGame { reason: reason.to_string() }
    }

    pub(crate) fn damaged(path: &Path, problem: impl Into<String>) -> Error {
        Error::Damaged { path: path.into(), problem: problem.into() }
    }
}

impl Fault {
    pub(crate) fn in_file(self, path: &Path) -> Error {
        let problem = match self {
            Fault::Checksum(at) => format!("fails the checksum of the block at byte {at}"),
            Fault::Malformed => "does not follow the format".into(),
            Fault::UnknownSection => return Error::NewerSection { path: path.into() },
            Fault::Shrunk => "has become shorter since the index was opened".into(),
            Fault::Unreadable(number) => {
                let cause =
                    number.map_or(io::ErrorKind::Other.into(), io::Error::from_raw_os_error);
                return Error::unreadable(path, cause);
            }
        };
        Error::damaged(path, problem)
    }
}

fn listed(names: &[String]) -> String {
    const SHOWN: usize = 10;
    let (shown, others) = names.split_at(names.len().min(SHOWN));
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    format!("{shown:?}{more}")
}
