//! An answer that says what went wrong.

use std::fmt::Display;

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::Serialize;
use zobrist_db::Error;

#[derive(Debug, Serialize, thiserror::Error)]
#[error("{error}")]
pub(crate) struct HttpError {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    parameter: Option<String>,
    /// The part of a text that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<String>,
}

impl HttpError {
    pub fn new(status: StatusCode, message: impl Display) -> HttpError {
        HttpError { status, error: message.to_string(), parameter: None, excerpt: None }
    }

    pub fn bad(parameter: &str, cause: impl Display) -> HttpError {
        let error = HttpError::new(StatusCode::BAD_REQUEST, format_args!("{parameter}: {cause}"));
        HttpError { parameter: Some(parameter.into()), ..error }
    }

    pub fn not_found(message: impl Display) -> HttpError {
        HttpError::new(StatusCode::NOT_FOUND, message)
    }

    pub fn no_route() -> HttpError {
        HttpError::not_found("there is nothing at this address")
    }

    pub fn internal(cause: impl Display) -> HttpError {
        HttpError::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }

    /// Ends work that nobody waits for, and so is never sent.
    pub fn client_left() -> HttpError {
        HttpError::internal("the client has left")
    }

    pub fn with_excerpt(self, excerpt: &str) -> HttpError {
        HttpError { excerpt: Some(excerpt.into()), ..self }
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> HttpError {
        match error {
            Error::Stopped(reason) => {
                reason.downcast().map_or_else(HttpError::internal, |own| *own)
            }
            Error::NoOpeningNames => HttpError::bad("nameOpenings", error),
            error => HttpError::internal(error),
        }
    }
}

impl From<zobrist_analysis::Error> for HttpError {
    fn from(error: zobrist_analysis::Error) -> HttpError {
        HttpError::new(StatusCode::SERVICE_UNAVAILABLE, error)
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
