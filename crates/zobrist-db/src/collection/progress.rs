//! What a collection tells its caller while it works.

use zobrist_pgn::{Batch, SkippedGame, Warning};

use crate::{Collection, Error};

/// How far a question has come, and what it has met since the last report.
///
/// ```
/// use zobrist_db::{Collection, Error, Position, Query};
///
/// let games = Collection::from_pgn("club.pgn", "1. e4 *\n1. e5 *").observer(|progress| {
///     progress.skipped.first().map_or(Ok(()), |game| Err(Error::stopped(game.clone())))
/// });
/// let error = games.explore(&Query::new(Position::START)).unwrap_err();
/// assert!(error.to_string().starts_with("club.pgn:2: game 2: illegal move"));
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

pub(crate) type Observer = dyn Fn(Progress<'_>) -> Result<(), Error> + Send + Sync;

impl Collection {
    /// The same games, with an observer that hears only of `bytes`, for a second reading.
    pub(crate) fn quietly(&self) -> Collection {
        self.map_progress(|progress| Progress { bytes: progress.bytes, ..Progress::default() })
    }

    pub(crate) fn map_progress(
        &self,
        map: impl Fn(Progress<'_>) -> Progress<'_> + Send + Sync + 'static,
    ) -> Collection {
        match self.observer.clone() {
            Some(observer) => self.clone().observer(move |progress| observer(map(progress))),
            None => self.clone(),
        }
    }

    pub(crate) fn meter(&self) -> ProgressMeter<'_> {
        ProgressMeter { observer: self.observer.as_deref(), earlier_parts: 0, this_part: 0 }
    }
}

impl<'a, T> From<&'a Batch<T>> for Progress<'a> {
    fn from(batch: &'a Batch<T>) -> Progress<'a> {
        let Batch { bytes_read, skipped, warnings, rejected_text, .. } = batch;
        Progress { bytes: *bytes_read, skipped, warnings, rejected_text }
    }
}

/// Turns the progress within each part into that of the whole.
pub(crate) struct ProgressMeter<'a> {
    observer: Option<&'a Observer>,
    earlier_parts: u64,
    this_part: u64,
}

impl ProgressMeter<'_> {
    pub fn report(&mut self, progress: Progress<'_>) -> Result<(), Error> {
        self.this_part = progress.bytes;
        let progress = Progress { bytes: self.earlier_parts + self.this_part, ..progress };
        self.observer.map_or(Ok(()), |observer| observer(progress))
    }

    /// Reports the faults in a text that is not on the scale of the part.
    pub fn report_faults(&mut self, progress: Progress<'_>) -> Result<(), Error> {
        self.report(Progress { bytes: self.this_part, ..progress })
    }

    /// Reports nothing but how many of the part's bytes are done.
    pub fn reach(&mut self, bytes: u64) -> Result<(), Error> {
        self.report(Progress { bytes, ..Progress::default() })
    }

    /// Reports that `done` of `all` equal steps through the part's bytes are done.
    pub fn reach_share(&mut self, bytes: u64, done: u64, all: u64) -> Result<(), Error> {
        self.reach(share(bytes, done, all))
    }

    pub fn next_part(&mut self) {
        self.earlier_parts += std::mem::take(&mut self.this_part);
    }
}

pub(crate) fn share(bytes: u64, done: u64, all: u64) -> u64 {
    (u128::from(bytes) * u128::from(done) / u128::from(all.max(1))) as u64
}
