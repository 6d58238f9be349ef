//! What can go wrong.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{MAX_PIECES, TableName};

/// A directory of tables could not be listed.
#[derive(Debug, thiserror::Error)]
#[error("cannot list the tablebase directory {}: {cause}", directory.display())]
pub struct OpenError {
    pub(crate) directory: PathBuf,
    pub(crate) cause: io::Error,
}

impl OpenError {
    /// The directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// What the operating system reported.
    pub fn io_error(&self) -> &io::Error {
        &self.cause
    }
}

/// Why the tables have no answer for a position. None of these costs an allocation when it recurs,
/// so a search may simply probe and ignore the error.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProbeError {
    /// A side still has the right to castle.
    #[error("tablebases hold no positions with castling rights")]
    CastlingRights,
    /// The position has this many pieces, which is more than any table.
    #[error("the position has {0} pieces, and Syzygy tables hold at most {MAX_PIECES}")]
    TooManyPieces(u32),
    /// None of the directories holds this file. It may be for the position after a capture or a
    /// promotion.
    #[error("missing table {0}")]
    MissingTable(TableName),
    /// A file could not be opened or read.
    #[error("cannot read the table {}: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: Arc<Path>,
        /// What the operating system reported.
        cause: Arc<io::Error>,
    },
    /// A file is not a valid table.
    #[error("the table {} is damaged: {reason}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: Arc<Path>,
        /// What is wrong with it, in words.
        reason: &'static str,
    },
}
