//! One pass over a table. The PGN reader pushes and Arrow pulls, so a thread stands between them.

use std::{
    io, mem,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::Duration,
};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use zobrist_db::IndexError;
use zobrist_pgn::{Batch, ReadError};

use super::{Plan, builder::BatchBuilder, columns::Rows, skipped::Skipped};
use crate::errors::Raise;

/// How long a wait for a batch lasts before Ctrl-C is looked for.
const PATIENCE: Duration = Duration::from_millis(50);
const BATCHES_AHEAD: usize = 2;

enum Message {
    Batch(Result<RecordBatch, ArrowError>, Batch<()>),
    Failed(IndexError),
    End,
}

enum State {
    /// Consumers open streams only to see the schema, so nothing is read until a batch is asked for.
    Unread,
    Reading(Receiver<Message>),
    Over,
}

pub struct Stream {
    plan: Arc<Plan>,
    skipped: Arc<Skipped>,
    state: State,
}

impl Stream {
    pub fn new(plan: Arc<Plan>, skipped: Arc<Skipped>) -> Stream {
        Stream { plan, skipped, state: State::Unread }
    }

    /// Unless this gives a batch, the receiver is dropped, which stops the reader.
    fn pull(&mut self, py: Python<'_>) -> PyResult<Option<Result<RecordBatch, ArrowError>>> {
        let mut receiver = match mem::replace(&mut self.state, State::Over) {
            State::Unread => self.start()?,
            State::Reading(receiver) => receiver,
            State::Over => return Ok(None),
        };
        loop {
            py.check_signals()?;
            // A receiver may move between threads, but not be shared.
            let waiting = &mut receiver;
            match py.detach(move || waiting.recv_timeout(PATIENCE)) {
                Ok(Message::Batch(batch, read)) => {
                    for game in &read.skipped {
                        self.skipped.report(py, game, self.plan.on_error)?;
                    }
                    for warning in &read.warnings {
                        self.skipped.report_doubt(py, warning, self.plan.on_error)?;
                    }
                    if !batch.as_ref().is_ok_and(|batch| batch.num_rows() == 0) {
                        self.state = State::Reading(receiver);
                        return Ok(Some(batch));
                    }
                }
                Ok(Message::Failed(error)) => return Err(error.raise()),
                Ok(Message::End) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the thread that reads PGN has failed"));
                }
            }
        }
    }

    fn start(&self) -> io::Result<Receiver<Message>> {
        self.skipped.clear();
        let (plan, (sender, receiver)) = (self.plan.clone(), mpsc::sync_channel(BATCHES_AHEAD));
        thread::Builder::new().name("zobrist".into()).spawn(move || read(&plan, &sender))?;
        Ok(receiver)
    }
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    /// Consumers call this from any thread, with the GIL or without. The C interface carries only
    /// the text of an error, which must hold no zero byte.
    fn next(&mut self) -> Option<Self::Item> {
        let pulled = Python::try_attach(|py| self.pull(py).map_err(|error| error.to_string()));
        pulled.unwrap_or_else(|| Err("Python is shutting down".into())).unwrap_or_else(|message| {
            Some(Err(ArrowError::ExternalError(message.replace('\0', "").into())))
        })
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.plan.schema.clone()
    }
}

enum Stop {
    Failed(IndexError),
    Abandoned,
}

impl From<ReadError> for Stop {
    fn from(error: ReadError) -> Stop {
        Stop::Failed(error.into())
    }
}

/// Empty batches are sent too, since only a failed send shows that the consumer has gone.
fn read(plan: &Plan, sender: &SyncSender<Message>) {
    // Enough text for thousands of rows a batch.
    let chunk_size = if plan.rows == Rows::Games { 2 << 20 } else { 256 << 10 };
    let outcome = plan.games.reader().map_err(Stop::Failed).and_then(|reader| {
        reader.chunk_size(chunk_size).filter(plan.filter.clone()).run(
            || BatchBuilder::new(plan.rows, &plan.columns),
            BatchBuilder::add,
            |batch| {
                let (builder, read) = batch.split();
                let columns = builder.finish(read.games_before);
                let rows = RecordBatch::try_new(plan.schema.clone(), columns);
                sender.send(Message::Batch(rows, read)).map_err(|_| Stop::Abandoned)
            },
        )
    });
    _ = match outcome {
        Ok(_) => sender.send(Message::End),
        Err(Stop::Failed(error)) => sender.send(Message::Failed(error)),
        Err(Stop::Abandoned) => Ok(()),
    };
}
