//! The board, and the moves that can be made on it.

use serde_json::{Map, Value, json};
use zobrist::{Role, Square, SvgBoard};
use zobrist_pgn::{AnyGame, GameTree};

use super::tree;
use crate::{
    params::Params,
    refusal::Refusal,
    rules::{Path, Rules},
};

/// The position after `ply` moves of `play`, and the notation of all the lines.
pub(super) fn position<P: Rules>(usual: P, params: &Params) -> Result<Value, Refusal> {
    let line: P::Game =
        tree::cut(&params.line(usual)?, params.number("ply")?.unwrap_or(usize::MAX));
    let mut lines = GameTree::from_moves(*line.start(), &[]);
    tree::add_lines(usual, &mut lines, params)?;

    let position = line.position();
    let pieces = (Square::ALL.into_iter())
        .filter_map(|square| Some((square.to_string(), position.piece_id_at(square)?.into())));
    let legal_moves = position.moves().into_iter().filter_map(|mv| legal_move(position, mv));
    let last_move = line.moves().last().and_then(|&mv| P::path(mv)).map(|path| {
        Vec::from_iter(path.from.into_iter().chain([path.destination]).map(|at| at.to_string()))
    });
    let check = position.king_in_check();
    let ongoing = || format!("{} to move{}", position.turn(), check.map_or("", |_| ", in check"));
    Ok(json!({
        "steps": tree::steps(&lines),
        "fen": position.full_fen(),
        "key": position.key().to_string(),
        "status": P::ending(&line).unwrap_or_else(ongoing),
        "pieces": pieces.collect::<Map<_, _>>(),
        "pockets": position.pockets(),
        "check": check.map(|square| square.to_string()),
        "checksGiven": position.checks(),
        "lastMove": last_move,
        "legalMoves": Value::from_iter(legal_moves),
    }))
}

fn legal_move<P: Rules>(position: &P, mv: P::Move) -> Option<Value> {
    let Path { role, from, to, destination, promotion } = P::path(mv)?;
    let piece_id = |role: Role| SvgBoard::piece_id(role.of(position.turn()));
    let mut targets = vec![to.to_string()];
    // In Chess960 the king's destination may also be that of a plain move, so only the rook will do.
    if destination != to && !position.is_chess960() {
        targets.push(destination.to_string());
    }
    Some(json!({
        "uci": mv.to_string(),
        "from": from.map_or_else(|| piece_id(role).into(), |square| square.to_string()),
        "targets": targets,
        "promotion": promotion.map(piece_id),
    }))
}
