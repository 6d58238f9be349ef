//! What can go wrong with a book.

use std::{io, path::PathBuf};

use thiserror::Error;

/// Why a book cannot be read or written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum BookError {
    /// The file cannot be opened or read.
    #[error("cannot read {book}: {cause}")]
    #[non_exhaustive]
    Read {
        /// The book's name.
        book: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The book does not consist of whole entries.
    #[error(
        "{book} is truncated, or is not a Polyglot book: its {bytes} bytes are not a multiple of 16"
    )]
    #[non_exhaustive]
    Truncated {
        /// The book's name.
        book: String,
        /// Its length.
        bytes: usize,
    },
    /// The keys do not ascend.
    #[error(
        "{book} is damaged, or is not a Polyglot book: the entry at byte {offset} is out of order"
    )]
    #[non_exhaustive]
    Unsorted {
        /// The book's name.
        book: String,
        /// Where an entry starts whose key is lower than an earlier one.
        offset: usize,
    },
    /// The output refused the book.
    #[error("cannot write the book: {0}")]
    Write(io::Error),
    /// The counts that do not fit in memory cannot be kept on disk either.
    #[error("cannot keep a temporary file in {}: {cause}", folder.display())]
    #[non_exhaustive]
    Spill {
        /// The folder for temporary files.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The system has less memory than the budget allows.
    #[error("out of memory; set a smaller memory budget")]
    OutOfMemory,
}
