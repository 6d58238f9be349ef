//! The board, and the moves that can be made on it.

use std::collections::BTreeMap;

use serde::Serialize;
use zobrist::{Color, Role, Square, SvgBoard};
use zobrist_db::{GameTree, Variant, VariantMove, VariantPosition};

use super::{
    json,
    tree::{self, Step},
};
use crate::{database::Answer, params::Params};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct BoardState<'a> {
    /// All the lines, also beyond this position.
    steps: Vec<Step<'a>>,
    fen: String,
    key: String,
    status: String,
    /// Each piece under its square, such as `wK` under `e1`.
    pieces: BTreeMap<String, &'static str>,
    /// How many of each piece are in hand.
    pockets: Option<BTreeMap<&'static str, u8>>,
    /// The square of a king in check.
    check: Option<String>,
    /// White's and Black's checks, in three-check.
    checks_given: Option<[u8; 2]>,
    last_move: Option<Vec<String>>,
    legal_moves: Vec<LegalMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LegalMove {
    uci: String,
    /// A square, or the piece that is dropped.
    from: String,
    targets: Vec<String>,
    promotion: Option<&'static str>,
}

/// The position after `ply` moves of `play`, and the notation of all the lines.
pub(super) async fn position(params: Params) -> Answer {
    let line = params.line()?.up_to(params.number("ply")?.unwrap_or(usize::MAX));
    let mut lines = GameTree::from_moves(*line.start(), &[]);
    tree::add_lines(&mut lines, &params)?;

    let position = line.position();
    let piece_on =
        |square: Square| Some((square.to_string(), SvgBoard::piece_id(position.piece_at(square)?)));
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)));
    let held = pieces
        .filter(|&piece| position.pocket(piece) > 0)
        .map(|piece| (SvgBoard::piece_id(piece), position.pocket(piece)));
    let squares = |mv: &VariantMove| {
        Vec::from_iter((*mv).from().into_iter().chain([mv.destination()]).map(|at| at.to_string()))
    };
    let check = position.checked_king();
    let ongoing = || format!("{} to move{}", position.turn(), check.map_or("", |_| ", in check"));
    json(BoardState {
        steps: tree::steps(&lines),
        fen: position.unambiguous_fen(),
        key: position.key().to_string(),
        status: line.outcome().map_or_else(ongoing, |outcome| outcome.to_string()),
        pieces: Square::ALL.into_iter().filter_map(piece_on).collect(),
        pockets: (position.variant() == Variant::Crazyhouse).then(|| held.collect()),
        check: check.map(|square| square.to_string()),
        checks_given: (position.variant() == Variant::ThreeCheck)
            .then(|| Color::ALL.map(|color| position.checks_given(color))),
        last_move: line.moves().last().filter(|mv| !mv.is_null()).map(squares),
        legal_moves: position
            .legal_moves()
            .into_iter()
            .map(|mv| legal_move(position, mv))
            .collect(),
    })
}

fn legal_move(position: &VariantPosition, mv: VariantMove) -> LegalMove {
    let piece_id = |role: Role| SvgBoard::piece_id(role.of(position.turn()));
    let mut targets = vec![mv.to().to_string()];
    // In Chess960 the king's destination may also be that of a plain move, so only the rook will do.
    if mv.destination() != mv.to() && !position.is_chess960() {
        targets.push(mv.destination().to_string());
    }
    LegalMove {
        uci: mv.to_string(),
        from: mv.from().map_or_else(|| piece_id(mv.role()).into(), |square| square.to_string()),
        targets,
        promotion: mv.promotion().map(piece_id),
    }
}
