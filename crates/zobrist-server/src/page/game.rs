//! One game with its notes, to be read or saved.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zobrist_db::{GameTree, VariantPosition};

use super::{
    json,
    notes::Notes,
    pasted,
    review::{self, Reviewed},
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
    review: Vec<Option<Reviewed>>,
}

/// What the browser keeps for a view, beyond its address.
#[derive(Default, Deserialize)]
struct Work {
    /// The open game, if it was pasted.
    pgn: Option<String>,
    notes: Notes,
}

/// It opens at `ply`, or with `visit=last` at the last move that it plays from that position.
pub(super) fn game(job: &Job<'_>, params: &Params, pgn: &str) -> Answer {
    let tree = read(params, pgn)?;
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
        review: review::of(&tree, &line, job.settings)?,
    })
}

/// The PGN of the page's lines and notes. They are added to the open game, if there is one.
pub(super) fn with_lines(job: &Job<'_>, params: &Params, body: &[u8]) -> Result<String, HttpError> {
    let work = if body.is_empty() { Ok(Work::default()) } else { serde_json::from_slice(body) };
    let Work { pgn, notes } = work.map_err(|cause| HttpError::bad("body", cause))?;
    let stored =
        params.text("game")?.map(|id| job.pgn(id)).transpose()?.or(pgn.map(|pgn| pgn + "\n\n"));
    let before = match &stored {
        Some(pgn) => read(params, pgn)?,
        None => GameTree::from_moves(*params.line()?.start(), &[]),
    };
    let mut tree = before.clone();
    tree::add_lines(&mut tree, params)?;
    notes.write_into(&mut tree);
    // Only the stored text has a bad variation as it was typed.
    stored.filter(|_| tree == before).map_or_else(|| tree.to_pgn().map_err(HttpError::internal), Ok)
}

fn read(params: &Params, pgn: &str) -> Result<GameTree<VariantPosition>, HttpError> {
    pasted::read(params.start(None)?.variant(), pgn)
        .map_err(|_| HttpError::bad("variant", "the game is of another"))
}
