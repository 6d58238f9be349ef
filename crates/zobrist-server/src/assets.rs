//! The files of the page, which are part of the binary.

use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use zobrist::SvgBoard;

use crate::database::Database;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const IMAGE: &str = "image/svg+xml";

const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/page/style.css", "text/css; charset=utf-8", include_str!("../page/style.css")),
    ("/page/board.css", "text/css; charset=utf-8", include_str!("../page/board.css")),
    ("/page/icon.svg", IMAGE, include_str!("../page/icon.svg")),
    ("/page/pieces.svg", IMAGE, SvgBoard::PIECES),
    ("/page/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/page/board.js", SCRIPT, include_str!("../page/board.js")),
    ("/page/dom.js", SCRIPT, include_str!("../page/dom.js")),
    ("/page/main.js", SCRIPT, include_str!("../page/main.js")),
    ("/page/panels.js", SCRIPT, include_str!("../page/panels.js")),
    ("/page/view.js", SCRIPT, include_str!("../page/view.js")),
];

pub(crate) fn routes() -> Router<Database> {
    FILES.iter().fold(Router::new(), |routes, &(path, content_type, text)| {
        routes.route(path, get(move || async move { ([(CONTENT_TYPE, content_type)], text) }))
    })
}
