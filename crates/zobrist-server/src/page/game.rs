//! One game with its notes, to be read or saved.

use std::collections::BTreeMap;

use serde::Serialize;
use zobrist_db::{GameTree, Input, VariantPosition};
use zobrist_pgn::Reader;

use super::{
    json,
    tree::{self, LineAddress, Step},
};
use crate::{
    database::{Answer, Job},
    http_error::HttpError,
    params::Params,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OpenGame<'a> {
    /// The main line.
    line: LineAddress,
    /// The ply at which the game opens.
    ply: usize,
    steps: Vec<Step<'a>>,
    /// The comments before the first move.
    comments: &'a [String],
    tags: BTreeMap<&'a str, &'a str>,
    result: &'static str,
}

/// It opens at `ply`, or with `visit=last` at the last move that it plays from that position.
pub(super) fn game(job: &Job<'_>, id: &str, params: &Params) -> Answer {
    let tree = read(params, job.pgn(id)?)?;
    let line = tree.to_game().map_err(HttpError::internal)?;
    let first = params.number("ply")?.unwrap_or(0).min(line.moves().len());
    let wants_last = params.text("visit")? == Some("last");
    let last = line.last_move_from(&line.positions()[first]).filter(|_| wants_last);
    json(OpenGame {
        line: LineAddress::of(&line),
        ply: last.unwrap_or(first),
        steps: tree::steps(&tree),
        comments: &tree.main_line.comments,
        tags: tree.tags.iter().collect(),
        result: tree.result.as_str(),
    })
}

/// The PGN of the page's lines, which are variations of `game` if that is given.
pub(super) fn with_lines(job: &Job<'_>, params: &Params) -> Result<String, HttpError> {
    let stored = params.text("game")?.map(|id| job.pgn(id)).transpose()?;
    let before = match &stored {
        Some(pgn) => read(params, pgn.clone())?,
        None => GameTree::from_moves(*params.line()?.start(), &[]),
    };
    let mut tree = before.clone();
    tree::add_lines(&mut tree, params)?;
    // Only the stored text still has a variation that cannot be played.
    stored.filter(|_| tree == before).map_or_else(|| tree.to_pgn().map_err(HttpError::internal), Ok)
}

/// A bad variation costs only its branch.
fn read(params: &Params, pgn: String) -> Result<GameTree<VariantPosition>, HttpError> {
    let record = Reader::new([Input::from_bytes("the game", pgn)])
        .variant(params.start(None)?.variant())
        .games()
        .next();
    let record = record.and_then(Result::ok);
    Ok(record.ok_or_else(|| HttpError::bad("variant", "the game is of another"))?.salvaged_tree())
}
