//! Making the batches of a table, on a thread that never holds the GIL for long.

use std::sync::mpsc::SyncSender;

use arrow_array::{ArrayRef, RecordBatch};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPoolBuilder, prelude::*};
use zobrist::{DroppedRights, Position};
use zobrist_db::{Collection, IndexError, Progress, ReplayedGame};
use zobrist_pgn::{MissingTags, Warning};

use super::{
    Plan,
    builder::BatchBuilder,
    cells::{self, Converted, Layout},
    columns::Rows,
    import::{Chunks, arrow_error},
};
use crate::{errors::Failure, playable::Playable, reading::BadGame};

pub enum Message {
    /// Empty batches are sent too, since only a failed send shows that the consumer has gone.
    Batch {
        rows: RecordBatch,
        bad_games: Vec<BadGame>,
        doubts: Vec<Warning>,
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

type Filling<'a> = Result<BatchBuilder<'a>, IndexError>;

impl Producer<'_> {
    pub fn read_collection(&self, games: &Collection) -> PyResult<MissingTags> {
        fn visit<P: Playable>(batch: &mut Filling<'_>, game: ReplayedGame<'_, P>) {
            if let Ok(builder) = batch
                && let Err(error) = builder.add_game(game)
            {
                *batch = Err(error);
            }
        }
        let Plan { rows, columns, filter, variant, .. } = self.plan;
        // Enough text for thousands of rows a batch.
        let games =
            games.clone().chunk_size(if *rows == Rows::Games { 2 << 20 } else { 256 << 10 });
        let (start, mut games_before) = (|| Ok(BatchBuilder::new(*rows, columns)), 0);
        let finish = |batch: Filling<'_>, progress: Progress<'_>| {
            let (builder, first) = (batch?, games_before);
            games_before += builder.next_game;
            let bad_games = progress.skipped.iter().map(BadGame::from).collect();
            let doubts = progress.warnings.to_vec();
            self.send(builder.finish(first), bad_games, doubts, progress.bytes).map_err(Failure)
        };
        let summary = match *variant {
            None => games.replay(filter, start, visit, finish),
            Some(variant) => games.replay_variant(variant, filter, start, visit, finish),
        };
        Ok(summary?.missing_tags)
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
                match self.plan.variant {
                    None => self.convert(layout, Position::START, &run, rows_before + start),
                    Some(variant) => {
                        self.convert(layout, variant.start(), &run, rows_before + start)
                    }
                }
            };
            for starts in starts.chunks(2 * pool.current_num_threads()) {
                let batches: Vec<_> = pool.install(|| starts.par_iter().map(convert).collect());
                for (&start, batch) in starts.iter().zip(batches) {
                    let (batch, done) = (batch?, rows_before + end(start));
                    missing_tags += batch.missing_tags;
                    for (row, cause) in batch.dropped_rights {
                        if !causes_told.contains(&cause) {
                            causes_told.push(cause);
                            // If this fails, so does sending the batch.
                            _ = self.sender.send(Message::DroppedRights { row, cause });
                        }
                    }
                    self.send(batch.columns, batch.bad_games, Vec::new(), done as u64)?;
                }
            }
            rows_before += chunk.len();
        }
        Ok(missing_tags)
    }

    fn convert<P: Playable>(
        &self,
        layout: &Layout,
        start: P,
        run: &ArrayRef,
        first_row: usize,
    ) -> PyResult<Converted> {
        match self.plan.rows {
            Rows::Fens => cells::fens(self.plan, layout, start, (run, first_row as u64)),
            _ => cells::games(self.plan, layout, start, (run, first_row as u64)),
        }
    }

    fn send(
        &self,
        columns: Vec<ArrayRef>,
        bad_games: Vec<BadGame>,
        doubts: Vec<Warning>,
        done: u64,
    ) -> PyResult<()> {
        let rows = RecordBatch::try_new(self.plan.schema.clone(), columns).map_err(arrow_error)?;
        let sent = self.sender.send(Message::Batch { rows, bad_games, doubts, done });
        sent.map_err(|_| PyRuntimeError::new_err("nothing reads the table"))
    }
}
