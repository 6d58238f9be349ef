//! Going through whole games, from indexes and PGN alike.

use std::borrow::Cow;

use zobrist::Position;
use zobrist_pgn::{
    AnyGame, AnyPosition, GameFilter, GameResult, GameTree, Input, MainLineNotes, ReadError,
    Record, Summary, Tags,
};
use zobrist_variants::{Variant, VariantPosition};

use super::{Collection, Progress, Search, part::Part, progress::share, stored, workers::Workers};
use crate::{
    Index, IndexError, Matching, Query, Searchable, StoredGame, build::notes_of,
    format::notes::NoteKind,
};

/// A game that [`Collection::replay`] visits. That method has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplayedGame<'a, P: AnyPosition = Position> {
    /// Its tags.
    pub tags: &'a Tags,
    /// Its main line, with the position before and after each move.
    pub game: &'a P::Game,
    /// Its result.
    pub result: GameResult,
    origin: Origin<'a, P>,
}

#[derive(Clone, Debug)]
enum Origin<'a, P: AnyPosition> {
    Pgn(&'a Record<P>),
    Index(&'a StoredGame),
}

// Deriving these would ask that the game itself be `Copy`.
impl<P: AnyPosition> Copy for ReplayedGame<'_, P> {}
impl<P: AnyPosition> Copy for Origin<'_, P> {}

impl<'a, P: Searchable> ReplayedGame<'a, P> {
    pub(super) fn stored(stored: &'a StoredGame, game: &'a P::Game) -> ReplayedGame<'a, P> {
        let origin = Origin::Index(stored);
        ReplayedGame { tags: stored.tags(), game, result: stored.result(), origin }
    }

    /// The game with its comments, glyphs and variations, which are decoded only now. A bad move in
    /// a variation costs that branch, as in [`Record::salvaged_tree`].
    ///
    /// # Errors
    ///
    /// If the game is in an index, and damaged.
    pub fn tree(&self) -> Result<GameTree<P>, IndexError> {
        match self.origin {
            Origin::Pgn(record) => Ok(record.salvaged_tree()),
            Origin::Index(stored) => stored.blame(stored.data.salvaged_tree()),
        }
    }

    /// Makes `notes` those of the main line, which for PGN takes far less work than a tree.
    ///
    /// # Errors
    ///
    /// If the game is in an index, and damaged.
    pub fn read_notes(&self, notes: &mut MainLineNotes) -> Result<(), IndexError> {
        match self.origin {
            Origin::Pgn(record) => notes.read(record),
            Origin::Index(_) => notes.set(&self.tree()?.main_line),
        }
        Ok(())
    }

    /// Its text as it stood in PGN, or else as [`StoredGame::to_pgn`] gives it.
    ///
    /// # Errors
    ///
    /// If the game is in an index, and damaged.
    pub fn text(&self) -> Result<Cow<'a, str>, IndexError> {
        match self.origin {
            Origin::Pgn(record) => Ok(record.text().into()),
            Origin::Index(stored) => stored.to_pgn().map(Cow::from),
        }
    }

    /// The game as a reader gives it from its [text](ReplayedGame::text).
    pub(super) fn record(&self) -> Result<Record<P>, IndexError> {
        match self.origin {
            Origin::Pgn(record) => Ok(record.clone()),
            Origin::Index(stored) => stored.record(*self.game.start()),
        }
    }

    /// Its id within its index, if it is in one.
    pub(super) fn stored_id(&self) -> Option<u64> {
        match self.origin {
            Origin::Pgn(_) => None,
            Origin::Index(stored) => Some(stored.id()),
        }
    }

    /// Shows `read` the game's notes as an index stores them.
    pub(crate) fn with_notes<T>(&self, read: impl FnOnce(&[u8]) -> T) -> T {
        match self.origin {
            Origin::Pgn(record) => read(&notes_of(record).0.bytes),
            Origin::Index(stored) => read(&stored.data.notes.bytes),
        }
    }
}

impl<'a, P: AnyPosition> From<&'a Record<P>> for ReplayedGame<'a, P> {
    fn from(record: &'a Record<P>) -> ReplayedGame<'a, P> {
        let origin = Origin::Pgn(record);
        ReplayedGame { tags: record.tags(), game: record.game(), result: record.result(), origin }
    }
}

impl Collection {
    /// Replays the games of standard chess that pass a filter, in parallel.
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
        finish: impl FnMut(T, Progress<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        self.replay_like(Position::START, filter, start, visit, finish)
    }

    /// As [`Collection::replay`], for the games of a variant.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn replay_variant<T: Send, E: From<ReadError> + From<IndexError>>(
        &self,
        variant: Variant,
        filter: &GameFilter,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, ReplayedGame<'_, VariantPosition>) + Sync,
        finish: impl FnMut(T, Progress<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        self.replay_like(variant.start(), filter, start, visit, finish)
    }

    /// Replays the games of the variant that `model` is of.
    fn replay_like<P: Searchable, T: Send, E: From<ReadError> + From<IndexError>>(
        &self,
        model: P,
        filter: &GameFilter,
        start: impl Fn() -> T + Sync,
        visit: impl Fn(&mut T, ReplayedGame<'_, P>) + Sync,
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
                Part::Index { name, index, bytes, .. } => {
                    self.replay_index((name, index, *bytes), model, filter, &start, &visit, finish)?
                }
                Part::Pgn(sources) => {
                    model.select(self.reader_of(sources)?).filter(filter.clone()).run(
                        &start,
                        |output, record| visit(output, record.into()),
                        |batch| {
                            let (output, batch) = batch.split();
                            finish(output, (&batch).into())
                        },
                    )?
                }
            };
            earlier_bytes += part_bytes;
            total.games += summary.games;
            total.filtered += summary.filtered;
            total.skipped += summary.skipped;
            total.missing_tags += summary.missing_tags;
        }
        Ok(total)
    }

    pub(super) fn replay_index<P: Searchable, T: Send, E: From<ReadError> + From<IndexError>>(
        &self,
        (name, index, bytes): (&str, &Index, u64),
        model: P,
        filter: &GameFilter,
        start: &(impl Fn() -> T + Sync),
        visit: &(impl Fn(&mut T, ReplayedGame<'_, P>) + Sync),
        mut finish: impl FnMut(T, Progress<'_>) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let (workers, mut ids) = (Workers::new(self.threads), Vec::new());
        let mut summary = Summary::default();
        let mut replay = |ids: &mut Vec<u64>| {
            let runs = workers.map_runs(ids, |ids| {
                let mut output = start();
                let mut bad_games = Vec::new();
                stored::replay(index, model, ids, |stored, game| {
                    let is_bad = stored.data.notes.kind == NoteKind::Text;
                    if is_bad && (self.variations || self.salvage) {
                        bad_games.push((stored.id(), stored.to_pgn()?));
                    }
                    if !(is_bad && self.variations) {
                        visit(&mut output, ReplayedGame::stored(stored, game));
                    }
                    Ok(())
                })?;
                Ok::<_, IndexError>((output, bad_games, share(bytes, ids[0], index.next_id())))
            });
            summary.games += ids.drain(..).len() as u64;
            runs.into_iter().try_for_each(|run| {
                let (output, bad_games, bytes) = run?;
                // Reading such a game again gives the error that its file would have given.
                let inputs = bad_games
                    .into_iter()
                    .map(|(id, text)| Input::from_bytes(&format!("{name} (id {id})"), text));
                let reread = model.select(self.reader_of_inputs(inputs.collect())).threads(1).run(
                    || (),
                    |_, _| {},
                    |batch| finish(start(), Progress { bytes, ..Progress::from(&batch) }),
                )?;
                summary.skipped += reread.skipped;
                finish(output, Progress { bytes, ..Progress::default() })
            })
        };
        let query = Query::reaching(&P::Game::from_position(model)).filter(filter.clone());
        let all = Search::new(query).matching(Matching::Any);
        let missing_tags = stored::search(index, 0, &all, |_, _, hit| {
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
