//! What a collection tells its caller while it works.

use zobrist_pgn::{Batch, SkippedGame, Warning};

use crate::IndexError;

/// How far a question has come, and what it has met since the last report.
///
/// ```
/// use zobrist::Position;
/// use zobrist_db::{Collection, IndexError, Query};
///
/// let (mut games, mut skipped) = (Collection::new(), Vec::new());
/// games.add_bytes("club.pgn", "1. e4 *\n1. e5 *".as_bytes());
/// games.explore(&Query::new(Position::START), |progress| {
///     skipped.extend(progress.skipped.iter().map(ToString::to_string));
///     Ok::<_, IndexError>(())
/// })?;
/// assert!(skipped[0].starts_with("club.pgn:2: game 2: illegal move"));
/// # Ok::<(), IndexError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// How much is done, on the scale of [`Collection::bytes`](crate::Collection::bytes).
    pub bytes: u64,
    /// The bad games.
    pub skipped: &'a [SkippedGame],
    /// What is doubtful in games that were not skipped, and in inputs.
    pub warnings: &'a [Warning],
    /// The text of the bad games, as in [`Batch::rejected_text`].
    pub rejected_text: &'a [u8],
}

impl Progress<'_> {
    /// Only how far the work has come, for a second reading of games whose faults are known.
    #[doc(hidden)]
    pub fn without_reports(self) -> Progress<'static> {
        Progress { bytes: self.bytes, ..Progress::default() }
    }

    /// The `watch` of a caller who wants no reports.
    ///
    /// # Errors
    ///
    /// Never.
    pub fn ignore(_: Progress<'_>) -> Result<(), IndexError> {
        Ok(())
    }
}

impl<'a, T> From<&'a Batch<T>> for Progress<'a> {
    fn from(batch: &'a Batch<T>) -> Progress<'a> {
        let Batch { bytes_read, skipped, warnings, rejected_text, .. } = batch;
        Progress { bytes: *bytes_read, skipped, warnings, rejected_text }
    }
}

/// Turns the progress within each part into that of the whole.
pub(super) struct Meter<W> {
    watch: W,
    earlier_parts: u64,
    this_part: u64,
}

impl<E, W: FnMut(Progress<'_>) -> Result<(), E>> Meter<W> {
    pub fn new(watch: W) -> Meter<W> {
        Meter { watch, earlier_parts: 0, this_part: 0 }
    }

    pub fn report(&mut self, progress: Progress<'_>) -> Result<(), E> {
        self.this_part = progress.bytes;
        (self.watch)(Progress { bytes: self.earlier_parts + self.this_part, ..progress })
    }

    /// Reports nothing but how many of the part's bytes are done.
    pub fn reach(&mut self, bytes: u64) -> Result<(), E> {
        self.report(Progress { bytes, ..Progress::default() })
    }

    /// Reports that `done` of `all` equal steps through the part's bytes are done.
    pub fn reach_share(&mut self, bytes: u64, done: u64, all: u64) -> Result<(), E> {
        self.reach(share(bytes, done, all))
    }

    pub fn next_part(&mut self) {
        self.earlier_parts += std::mem::take(&mut self.this_part);
    }
}

pub(super) fn share(bytes: u64, done: u64, all: u64) -> u64 {
    (u128::from(bytes) * u128::from(done) / u128::from(all.max(1))) as u64
}
