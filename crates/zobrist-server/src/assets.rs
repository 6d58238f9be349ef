//! The files of the page, which are part of the binary.

use axum::{
    Router, extract::Path, http::header::CONTENT_TYPE, response::IntoResponse, routing::get,
};
use include_dir::{Dir, include_dir};
use zobrist::SvgBoard;

use crate::{
    database::{Answer, Database},
    http_error::HttpError,
};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(crate) fn routes() -> Router<Database> {
    Router::new()
        .route("/", get(async || file("index.html")))
        .route("/page/{*name}", get(async |Path(name): Path<String>| file(&name)))
}

fn file(name: &str) -> Answer {
    let content = match name {
        "pieces.svg" => SvgBoard::PIECES.as_bytes(),
        _ => PAGE.get_file(name).ok_or_else(HttpError::no_route)?.contents(),
    };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => return Err(HttpError::no_route()),
    };
    Ok(([(CONTENT_TYPE, content_type)], content).into_response())
}
