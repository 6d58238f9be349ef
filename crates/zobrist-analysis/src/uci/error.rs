//! The ways in which an engine fails.

use std::{io, process::ExitStatus, time::Duration};

/// What has gone wrong with an engine.
#[derive(Debug, thiserror::Error)]
#[error("the engine {engine:?} {failure}")]
#[non_exhaustive]
pub struct EngineError {
    /// Its program.
    pub engine: String,
    /// What it has done.
    pub failure: Failure,
}

/// See [`EngineError`]. Each message goes on from "the engine".
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The program is missing, or is none.
    #[error("cannot be started: {0}")]
    CannotStart(io::Error),
    /// It has crashed or quit.
    #[error("has ended{}", .0.map(|status| format!(" ({status})")).unwrap_or_default())]
    Ended(Option<ExitStatus>),
    /// It has not answered this command in this time.
    #[error("did not answer `{}` within {} s", .0, .1.as_secs_f64())]
    Hangs(&'static str, Duration),
    /// It writes without end.
    #[error("floods its output")]
    Floods,
    /// Its best move is this, which cannot be played.
    #[error("gave the illegal move {0:?}")]
    IllegalMove(String),
    /// It gave a move with no exact score.
    #[error("gave a move without a score")]
    NoScore,
    /// It was asked for an option that it lacks, or for a value that it does not take.
    #[error("{0}")]
    BadOption(String),
    /// A command held a line end, and would have been two.
    #[error("cannot be sent {0:?}, which is more than one line")]
    BadCommand(String),
    /// The caller has ended the wait.
    #[error("was interrupted")]
    Cancelled,
}
