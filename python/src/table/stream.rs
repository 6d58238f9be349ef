//! One pass over a table. The PGN reader pushes and Arrow pulls, so a thread stands between them.

use std::{
    mem,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::{exceptions::PyRuntimeError, prelude::*};

use super::{
    Origin, Plan,
    producer::{Message, Producer},
};
use crate::{errors::warn_of_rights, reading::Watch};

/// How long a wait for a batch lasts before Ctrl-C is looked for.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// That is two batches, each with its progress.
const MESSAGES_AHEAD: usize = 4;

enum Phase {
    /// Consumers open streams only to see the schema, so nothing is read until a batch is asked for.
    Unread,
    Reading(Receiver<Message>),
    Over,
}

pub struct Stream {
    plan: Arc<Plan>,
    watch: Watch,
    state: Phase,
}

impl Stream {
    pub fn new(plan: Arc<Plan>, watch: Watch) -> Stream {
        Stream { plan, watch, state: Phase::Unread }
    }

    /// Unless this gives a batch, the receiver is dropped, which stops the reader.
    fn pull(&mut self, py: Python<'_>) -> PyResult<Option<RecordBatch>> {
        let mut receiver = match mem::replace(&mut self.state, Phase::Over) {
            Phase::Unread => self.start(py)?,
            Phase::Reading(receiver) => receiver,
            Phase::Over => return Ok(None),
        };
        loop {
            py.check_signals()?;
            // A receiver may move between threads, but not be shared.
            let waiting = &mut receiver;
            match py.detach(move || waiting.recv_timeout(POLL_INTERVAL)) {
                Ok(Message::Progress { bad_games, warnings, done }) => {
                    self.watch.tell(py, bad_games, &warnings, done)?
                }
                Ok(Message::Rows(rows)) if rows.num_rows() == 0 => {}
                Ok(Message::Rows(rows)) => {
                    self.state = Phase::Reading(receiver);
                    return Ok(Some(rows));
                }
                Ok(Message::DroppedRights { row, cause }) => {
                    warn_of_rights(py, &format!("row {row}: "), cause, 1)?;
                }
                Ok(Message::End(outcome)) => {
                    let missing_tags = outcome?;
                    self.watch.explain_filter(py, &self.plan.filter, missing_tags)?;
                    return self.watch.finish(py).map(|()| None);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the thread that reads PGN has failed"));
                }
            }
        }
    }

    fn start(&self, py: Python<'_>) -> PyResult<Receiver<Message>> {
        self.watch.skipped().clear();
        let (plan, (sender, receiver)) = (self.plan.clone(), mpsc::sync_channel(MESSAGES_AHEAD));
        let chunks = match &plan.origin {
            Origin::Cells(cells, _) => cells.open(py)?,
            Origin::Games(_) | Origin::Distinct(..) => Box::new([].into_iter()),
        };
        thread::Builder::new().name("zobrist".into()).spawn(move || {
            let producer = Producer { plan: &plan, sender: &sender };
            _ = sender.send(Message::End(match &plan.origin {
                Origin::Games(games) => producer.read_collection(games),
                Origin::Distinct(games, query, store) => {
                    producer.read_distinct(games, query, store)
                }
                Origin::Cells(_, layout) => producer.read_cells(layout, chunks),
            }));
        })?;
        Ok(receiver)
    }
}

impl Iterator for Stream {
    type Item = Result<RecordBatch, ArrowError>;

    /// Consumers call this from any thread, with the GIL or without. The C interface carries only
    /// the text of an error, which must hold no zero byte.
    fn next(&mut self) -> Option<Self::Item> {
        let pulled = Python::try_attach(|py| self.pull(py).map_err(|error| error.to_string()));
        let pulled = pulled.unwrap_or_else(|| Err("Python is shutting down".into()));
        pulled.map_err(|text| ArrowError::ExternalError(text.replace('\0', "").into())).transpose()
    }
}

impl RecordBatchReader for Stream {
    fn schema(&self) -> SchemaRef {
        self.plan.schema.clone()
    }
}
