//! Going through whole games, from indexes and PGN alike.

use zobrist::Game;
use zobrist_pgn::{GameFilter, GameResult, Input, ReadError, Reader, Record, Summary, Tags};

use super::{Collection, Progress, Search, part::Part, progress::share, stored, workers::Workers};
use crate::{Index, IndexError, StoredGame, build::notes_of};

/// A game that [`Collection::replay`] visits. That method has an example.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReplayedGame<'a> {
    /// Its tags.
    pub tags: &'a Tags,
    /// Its main line, with the position before and after each move.
    pub game: &'a Game,
    /// Its result.
    pub result: GameResult,
    origin: Origin<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    Pgn(&'a Record),
    Index(&'a StoredGame),
}

impl<'a> ReplayedGame<'a> {
    pub(super) fn stored(stored: &'a StoredGame, game: &'a Game) -> ReplayedGame<'a> {
        let origin = Origin::Index(stored);
        ReplayedGame { tags: stored.tags(), game, result: stored.result(), origin }
    }

    /// Shows `read` the game's notes as an index stores them.
    pub(crate) fn with_notes<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        match self.origin {
            Origin::Pgn(record) => read(&notes_of(record).0.bytes),
            Origin::Index(stored) => read(&stored.data.notes.bytes),
        }
    }
}

impl<'a> From<&'a Record> for ReplayedGame<'a> {
    fn from(record: &'a Record) -> ReplayedGame<'a> {
        let origin = Origin::Pgn(record);
        ReplayedGame { tags: record.tags(), game: record.game(), result: record.result(), origin }
    }
}

impl Collection {
    /// Replays the games that pass a filter, in parallel.
    ///
    /// For each run of games, some thread calls `start` for a value, and `visit` with that value and
    /// each game. `finish` then gets the values on the calling thread, in the order of the games,
    /// each with the progress so far.
    ///
    /// # Errors
    ///
    /// If PGN cannot be read or an index is damaged, or with the error of `finish`.
    ///
    /// ```
    /// use zobrist_db::{Collection, IndexError};
    /// use zobrist_pgn::GameFilter;
    ///
    /// let (mut games, mut plies) = (Collection::new(), 0);
    /// games.add_bytes("club.pgn", "1. e4 e5 *\n1. d4 *".as_bytes());
    /// let summary = games.replay(
    ///     &GameFilter::new(),
    ///     || 0,
    ///     |sum, replayed| *sum += replayed.game.moves().len(),
    ///     |sum, _progress| Ok::<_, IndexError>(plies += sum),
    /// )?;
    /// assert_eq!((summary.games, plies), (2, 3));
    /// # Ok::<(), IndexError>(())
    /// ```
    pub fn replay<T: Send, E: From<ReadError> + From<IndexError>>(
        &self,
        filter: &GameFilter,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, ReplayedGame<'_>) + Sync,
        mut finish: impl FnMut(T, Progress<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let (mut total, mut earlier_bytes) = (Summary::default(), 0);
        for part in &self.parts {
            let mut part_bytes = 0;
            let mut finish = |output, progress: Progress<'_>| {
                part_bytes = progress.bytes;
                finish(output, Progress { bytes: earlier_bytes + part_bytes, ..progress })
            };
            let summary = match part {
                Part::Index { name, index, bytes } => {
                    self.replay_index((name, index, *bytes), filter, &start, &visit, finish)?
                }
                Part::Pgn(sources) => self.reader_of(sources)?.filter(filter.clone()).run(
                    &start,
                    |output, record| visit(output, record.into()),
                    |batch| {
                        let (output, batch) = batch.split();
                        finish(output, (&batch).into())
                    },
                )?,
            };
            earlier_bytes += part_bytes;
            total.games += summary.games;
            total.filtered += summary.filtered;
            total.skipped += summary.skipped;
            total.missing_tags += summary.missing_tags;
        }
        Ok(total)
    }

    fn replay_index<T: Send, E: From<ReadError> + From<IndexError>>(
        &self,
        (name, index, bytes): (&str, &Index, u64),
        filter: &GameFilter,
        start: &(impl Fn() -> T + Sync),
        visit: &(impl Fn(&mut T, ReplayedGame<'_>) + Sync),
        mut finish: impl FnMut(T, Progress<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let (workers, mut ids) = (Workers::new(self.threads), Vec::new());
        let mut summary = Summary::default();
        let mut replay = |ids: &mut Vec<u64>| {
            let runs = workers.map_runs(ids, |ids| {
                let mut output = start();
                let bad_games =
                    stored::replay(index, ids, self.variations, |game| visit(&mut output, game))?;
                Ok::<_, IndexError>((output, bad_games, share(bytes, ids[0], index.next_id())))
            });
            summary.games += ids.drain(..).len() as u64;
            runs.into_iter().try_for_each(|run| {
                let (output, bad_games, bytes) = run?;
                summary.skipped += bad_games.len() as u64;
                // Reading such a game again gives the error that its file would have given.
                let inputs = bad_games
                    .into_iter()
                    .map(|(id, text)| Input::from_bytes(&format!("{name} (id {id})"), text));
                Reader::new(inputs).threads(1).variations(true).run(
                    || (),
                    |_, _| {},
                    |batch| finish(start(), Progress { bytes, ..Progress::from(&batch) }),
                )?;
                finish(output, Progress { bytes, ..Progress::default() })
            })
        };
        let missing_tags = stored::search(index, 0, &Search::all(filter.clone()), |_, _, hit| {
            ids.push(hit.id);
            if ids.len() < workers.appetite() { Ok(()) } else { replay(&mut ids) }
        })?;
        replay(&mut ids)?;
        finish(start(), Progress { bytes, ..Progress::default() })?;
        (summary.filtered, summary.missing_tags) = (index.games() - summary.games, missing_tags);
        summary.games -= summary.skipped;
        Ok(summary)
    }
}
