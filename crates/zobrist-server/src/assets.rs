//! The files of the page, which are part of the binary.

use axum::{Router, http::header::CONTENT_TYPE, routing::get};
use zobrist::SvgBoard;

use crate::database::Database;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const IMAGE: &str = "image/svg+xml";
const STYLE: &str = "text/css; charset=utf-8";

macro_rules! files {
    ($($content_type:ident: $($name:literal)+;)+) => {
        &[
            ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
            ("/page/pieces.svg", IMAGE, SvgBoard::PIECES),
            $($((concat!("/page/", $name), $content_type, include_str!(concat!("../page/", $name))),)+)+
        ]
    };
}

const FILES: &[(&str, &str, &str)] = files! {
    IMAGE: "icon.svg";
    STYLE: "board.css" "layout.css" "style.css";
    SCRIPT: "api.js" "board.js" "changes.js" "clicks.js" "dom.js" "entry.js" "filters.js" "games.js"
        "header.js" "keys.js" "lines.js" "list.js" "main.js" "moves.js" "names.js" "notation.js"
        "patterns.js" "promotion.js" "record.js" "repertoire.js" "results.js" "store.js" "text.js"
        "tree.js" "view.js" "walking.js";
};

pub(crate) fn routes() -> Router<Database> {
    FILES.iter().fold(Router::new(), |routes, &(path, content_type, text)| {
        routes.route(path, get(move || async move { ([(CONTENT_TYPE, content_type)], text) }))
    })
}
