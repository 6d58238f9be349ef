//! Lines and trees of moves, as they pass between the page and the server.
//!
//! A tree travels flat, each line whole before those that branch from it, the latest branch first.
//! In an address it is its moves, and a number begins a line with so many plies of the one before:
//! `1. e4 e5 (1... c5) 2. Nf3` is `e2e4,e7e5,g1f3,1,c7c5`.

use serde_json::{Value, json};
use zobrist::Color;
use zobrist_pgn::{AnyGame, AnyPosition, GameTree, Line, Node};

use crate::{params::Params, refusal::Refusal, rules::Rules};

/// Variations then nest no deeper than PGN that is read may have them. `page/store.js` knows this.
const MAX_LINES: usize = 1000;

/// The parameters that give a line. Those that have their usual value are empty.
pub(super) fn line_json(line: &impl AnyGame<Position: Rules>) -> Value {
    let start = line.start();
    let kind = if start.is_chess960() { "chess960" } else { "" };
    // For a variant, only the FEN can say that it castles as Chess960 does.
    let fen = if start.variant().is_some() { start.full_fen() } else { start.to_string() };
    json!({
        "variant": start.variant().map_or(kind, |variant| variant.name()),
        "fen": if *start == start.usual_start() { "" } else { &fen },
        "play": Value::from_iter(line.moves().iter().map(ToString::to_string)),
    })
}

/// A line without what follows so many plies.
pub(super) fn cut<G: AnyGame>(line: &G, plies: usize) -> G {
    let mut kept = G::from_position(*line.start());
    for &mv in line.moves().iter().take(plies) {
        kept.push(mv).expect("the move has been played before");
    }
    kept
}

/// Adds what `lines` and `play` give.
pub(super) fn add_lines<P: Rules>(
    usual: P,
    tree: &mut GameTree<P>,
    params: &Params,
) -> Result<(), Refusal> {
    let played = params.line(usual)?;
    if !played.start().repeats(&tree.start) {
        return Err(Refusal::bad("fen", "the game starts from another position"));
    }
    let (mut moves, mut positions, mut lines) = (Vec::new(), vec![tree.start], 1);
    for word in params.list("lines") {
        // `0000` is the null move.
        let Some(kept) = word.parse::<usize>().ok().filter(|_| word != "0000") else {
            let position = positions[moves.len()];
            let fault = |cause| Refusal::bad("lines", format_args!("{cause} {word:?}"));
            let mv = position.parse_move(word.as_bytes()).map_err(fault)?;
            positions.push(position.try_play(mv).map_err(Refusal::internal)?);
            moves.push(mv);
            continue;
        };
        lines += 1;
        if lines > MAX_LINES {
            return Err(Refusal::bad("lines", format_args!("more than {MAX_LINES} lines")));
        }
        tree.add_line(&moves);
        moves.truncate(kept);
        positions.truncate(moves.len() + 1);
    }
    tree.add_line(&moves);
    tree.add_line(played.moves());
    Ok(())
}

/// The value of `lines` for a tree that follows some moves.
pub(super) fn to_text<P: AnyPosition>(before: &[P::Move], tree: &GameTree<P>) -> String {
    let mut words = Vec::from_iter(before.iter().map(ToString::to_string));
    let mut plies = 0;
    walk(&tree.main_line, tree.start, 0, &mut |step| {
        words.extend((step.played != plies).then(|| (before.len() + step.played).to_string()));
        words.push(step.node.mv.to_string());
        plies = step.played + 1;
    });
    words.join(",")
}

/// Every move with its notation and notes.
pub(super) fn steps(tree: &GameTree<impl AnyPosition>) -> Vec<Value> {
    let mut steps = Vec::new();
    walk(&tree.main_line, tree.start, 0, &mut |Step { played, position, node, preface }| {
        let mut step = json!({
            "ply": played + 1,
            "uci": node.mv.to_string(),
            "san": &*position.san(node.mv),
            "number": position.fullmove_number(),
            "isWhite": position.turn() == Color::White,
        });
        if node.has_notes() {
            step["glyphs"] = node.glyphs[..].into();
            step["comments"] = node.comments[..].into();
        }
        // The comments before the main line belong to the game.
        if !preface.is_empty() && !steps.is_empty() {
            step["preface"] = preface.into();
        }
        steps.push(step);
    });
    steps
}

struct Step<'a, P: AnyPosition> {
    /// How many plies come before it.
    played: usize,
    position: &'a P,
    node: &'a Node<P::Move>,
    /// The comments that open its line, if it is the first move.
    preface: &'a [String],
}

fn walk<P: AnyPosition>(
    line: &Line<P::Move>,
    mut position: P,
    played: usize,
    visit: &mut dyn FnMut(Step<'_, P>),
) {
    let mut branches = Vec::new();
    for (place, node) in line.nodes.iter().enumerate() {
        let preface = if place == 0 { &line.comments[..] } else { &[] };
        visit(Step { played: played + place, position: &position, node, preface });
        branches
            .extend(node.variations.iter().rev().map(|other| (other, position, played + place)));
        position = position.try_play(node.mv).expect("every move was checked when it was read");
    }
    for (other, position, played) in branches.into_iter().rev() {
        walk(other, position, played, visit);
    }
}
