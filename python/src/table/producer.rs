//! Making the batches of a table, on a thread that never holds the GIL for long.

use std::sync::mpsc::SyncSender;

use arrow_array::{ArrayRef, RecordBatch};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPoolBuilder, prelude::*};
use zobrist::DroppedRights;
use zobrist_analysis::Store;
use zobrist_db::{Collection, Error, MissingTags, PositionQuery, ReplayedGame};
use zobrist_pgn::Warning;

use super::{
    Plan,
    builder::BatchBuilder,
    cells::{self, Layout},
    columns::Rows,
    import::{Chunks, arrow_error},
};
use crate::{errors::Raise, reading::BadGame};

pub enum Message {
    Rows(RecordBatch),
    /// It is sent even without news, since only a failed send shows that the consumer has gone.
    Progress {
        bad_games: Vec<BadGame>,
        warnings: Vec<Warning>,
        done: u64,
    },
    /// The first row whose FEN loses castling rights for this cause.
    DroppedRights {
        row: u64,
        cause: DroppedRights,
    },
    End(PyResult<MissingTags>),
}

pub struct Producer<'a> {
    pub plan: &'a Plan,
    pub sender: &'a SyncSender<Message>,
}

type Filling<'a> = Result<BatchBuilder<'a>, Error>;

impl Producer<'_> {
    pub fn read_collection(&self, games: &Collection) -> PyResult<MissingTags> {
        fn visit(batch: &mut Filling<'_>, game: ReplayedGame<'_>) {
            if let Ok(builder) = batch
                && let Err(error) = builder.add_game(game)
            {
                *batch = Err(error);
            }
        }
        let Plan { rows, filter, .. } = self.plan;
        // Enough text for thousands of rows a batch.
        let games =
            self.observed(games).chunk_size(if *rows == Rows::Games { 2 << 20 } else { 256 << 10 });
        let (start, mut games_before) = (|| Ok(BatchBuilder::new(self.plan)), 0);
        let summary = games.replay(filter, start, visit, |batch| {
            let (builder, first) = (batch?, games_before);
            games_before += builder.next_game;
            self.send_rows(builder.finish(first)).map_err(Error::stopped)
        });
        Ok(summary.map_err(Raise::raise)?.missing_tags)
    }

    pub fn read_distinct(
        &self,
        games: &Collection,
        query: &PositionQuery,
        store: &Store,
    ) -> PyResult<MissingTags> {
        const ROWS_A_BATCH: usize = 1 << 14;
        let query = PositionQuery {
            filter: self.plan.filter.clone(),
            plies: self.plan.plies.clone(),
            ..query.clone()
        };
        let (mut rows, evaluations) = (Vec::new(), query.evaluations);
        let send_batch = |rows: Vec<_>| {
            let mut builder = BatchBuilder::new(self.plan);
            builder.add_counted(&rows);
            self.send_rows(builder.finish(0))
        };
        let summary = self.observed(games).positions(&query, |mut row| {
            if evaluations {
                row.evaluation = store
                    .deeper(&row.position, row.evaluation)
                    .map_err(|error| Error::stopped(error.raise()))?;
            }
            rows.push(row);
            if rows.len() < ROWS_A_BATCH {
                Ok(())
            } else {
                send_batch(std::mem::take(&mut rows)).map_err(Error::stopped)
            }
        });
        let summary = summary.map_err(Raise::raise)?;
        send_batch(rows).map(|()| summary.missing_tags)
    }

    fn observed(&self, games: &Collection) -> Collection {
        let sender = self.sender.clone();
        games.clone().observer(move |progress| {
            let (bad_games, warnings) =
                (progress.skipped.iter().map(BadGame::from).collect(), progress.warnings.to_vec());
            send(&sender, Message::Progress { bad_games, warnings, done: progress.bytes })
                .map_err(Error::stopped)
        })
    }

    pub fn read_cells(&self, layout: &Layout, chunks: Chunks) -> PyResult<MissingTags> {
        let pool = ThreadPoolBuilder::new().num_threads(self.plan.threads).build();
        let pool = pool.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
        let rows_a_batch = if self.plan.rows == Rows::Positions { 512 } else { 4096 };
        let (mut rows_before, mut missing_tags) = (0, MissingTags::default());
        let mut causes_told = Vec::new();
        for chunk in chunks {
            let chunk = chunk.map_err(arrow_error)?;
            let starts: Vec<_> = (0..chunk.len()).step_by(rows_a_batch).collect();
            let end = |start: usize| chunk.len().min(start + rows_a_batch);
            let convert = |&start: &usize| {
                let run = chunk.slice(start, end(start) - start);
                let convert = if self.plan.rows == Rows::Fens { cells::fens } else { cells::games };
                convert(self.plan, layout, (&run, (rows_before + start) as u64))
            };
            for starts in starts.chunks(2 * pool.current_num_threads()) {
                let batches: Vec<_> = pool.install(|| starts.par_iter().map(convert).collect());
                for (&start, batch) in starts.iter().zip(batches) {
                    let (batch, done) = (batch?, rows_before + end(start));
                    missing_tags += batch.missing_tags;
                    for (row, cause) in batch.dropped_rights {
                        if !causes_told.contains(&cause) {
                            causes_told.push(cause);
                            send(self.sender, Message::DroppedRights { row, cause })?;
                        }
                    }
                    send(
                        self.sender,
                        Message::Progress {
                            bad_games: batch.bad_games,
                            warnings: Vec::new(),
                            done: done as u64,
                        },
                    )?;
                    self.send_rows(batch.columns)?;
                }
            }
            rows_before += chunk.len();
        }
        Ok(missing_tags)
    }

    fn send_rows(&self, columns: Vec<ArrayRef>) -> PyResult<()> {
        let rows = RecordBatch::try_new(self.plan.schema.clone(), columns).map_err(arrow_error)?;
        send(self.sender, Message::Rows(rows))
    }
}

fn send(sender: &SyncSender<Message>, message: Message) -> PyResult<()> {
    sender.send(message).map_err(|_| PyRuntimeError::new_err("nothing reads the table"))
}
