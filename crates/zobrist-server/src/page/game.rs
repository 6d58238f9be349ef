//! One game with its notes, to be read or saved.

use serde_json::{Value, json};
use zobrist_pgn::{AnyGame, GameTree, Input, Reader};

use super::tree;
use crate::{database::Job, params::Params, refusal::Refusal, rules::Rules};

/// It opens at `ply`, or with `visit=last` at the last move that it plays from that position.
pub(super) fn game<P: Rules>(
    usual: P,
    job: &Job<'_>,
    id: &str,
    params: &Params,
) -> Result<Value, Refusal> {
    let tree = read(usual, job.pgn(id)?)?;
    let line = tree.to_game().map_err(Refusal::internal)?;
    let first = params.number("ply")?.unwrap_or(0).min(line.moves().len());
    let wants_last = params.text("visit")? == Some("last");
    let last = line.last_move_from(&line.positions()[first]).filter(|_| wants_last);
    Ok(json!({
        "line": tree::line_json(&line),
        "ply": last.unwrap_or(first),
        "steps": tree::steps(&tree),
        "comments": tree.main_line.comments,
        "tags": Value::from_iter(tree.tags.iter()),
        "result": tree.result.as_str(),
    }))
}

/// The PGN of the page's lines, which are variations of `game` if that is given.
pub(super) fn with_lines<P: Rules>(
    usual: P,
    job: &Job<'_>,
    params: &Params,
) -> Result<String, Refusal> {
    let stored = params.text("game")?.map(|id| job.pgn(id)).transpose()?;
    let before = match &stored {
        Some(pgn) => read(usual, pgn.clone())?,
        None => GameTree::from_moves(*params.line(usual)?.start(), &[]),
    };
    let mut tree = before.clone();
    tree::add_lines(usual, &mut tree, params)?;
    // Only the stored text still has a variation that cannot be played.
    stored.filter(|_| tree == before).map_or_else(|| tree.to_pgn().map_err(Refusal::internal), Ok)
}

/// A bad variation costs only its branch.
fn read<P: Rules>(usual: P, pgn: String) -> Result<GameTree<P>, Refusal> {
    let record =
        usual.select_games(Reader::new([Input::from_bytes("the game", pgn)])).games().next();
    let record = record.and_then(Result::ok);
    Ok(record.ok_or_else(|| Refusal::bad("variant", "the game is of another"))?.salvaged_tree())
}
