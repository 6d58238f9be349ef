//! An answer that says what went wrong.

use std::fmt::Display;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use zobrist_db::IndexError;
use zobrist_pgn::ReadError;

pub(crate) struct Refusal {
    status: StatusCode,
    body: Box<Value>,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Refusal {
        Refusal { status, body: Box::new(json!({ "error": message.to_string() })) }
    }

    pub fn bad(parameter: &str, cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, format_args!("{parameter}: {cause}"))
            .with("parameter", parameter)
    }

    pub fn not_found(message: impl Display) -> Refusal {
        Refusal::new(StatusCode::NOT_FOUND, message)
    }

    pub fn internal(cause: impl Display) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    /// Ends work that nobody waits for, and so is never sent.
    pub fn client_left() -> Refusal {
        Refusal::internal("the client has left")
    }

    pub fn with(mut self, field: &str, value: &str) -> Refusal {
        self.body[field] = value.into();
        self
    }
}

impl From<IndexError> for Refusal {
    fn from(error: IndexError) -> Refusal {
        Refusal::internal(error)
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Refusal {
        Refusal::internal(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(*self.body)).into_response()
    }
}
