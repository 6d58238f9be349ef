//! Lines and trees of moves, as they pass between the page and the server.
//!
//! A tree travels flat, each line whole before those that branch from it, the latest branch first.
//! In an address it is its moves, and a number begins a line with so many plies of the one before:
//! `1. e4 e5 (1... c5) 2. Nf3` is `e2e4,e7e5,g1f3,1,c7c5`.

use serde::Serialize;
use zobrist::{Color, Game};
use zobrist_db::{GameTree, VariantMove, VariantPosition};
use zobrist_pgn::{Line, Node};

use crate::{http_error::HttpError, params::Params};

/// Variations then nest no deeper than PGN that is read may have them. `page/state/store.js` knows this.
const MAX_LINES: usize = 1000;

/// The parameters that give a line. Those that have their usual value are empty.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LineAddress {
    variant: &'static str,
    fen: String,
    play: Vec<String>,
}

impl LineAddress {
    pub fn of(line: &Game<VariantPosition>) -> LineAddress {
        let start = line.start();
        let (variant, fen) = match start.as_standard() {
            Some(_) => (if start.is_chess960() { "chess960" } else { "" }, start.fen()),
            // For a variant, only the FEN can say that it castles as Chess960 does.
            None => (start.variant().name(), start.unambiguous_fen()),
        };
        let fen = if *start == start.variant().start() { String::new() } else { fen };
        LineAddress { variant, fen, play: line.moves().iter().map(ToString::to_string).collect() }
    }
}

/// A move of a tree. It follows the last step before it that has one ply less.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Step<'a> {
    /// Counts from 1.
    ply: usize,
    uci: String,
    san: String,
    number: u32,
    is_white: bool,
    glyphs: &'a [u8],
    /// The comments before the move.
    preface: &'a [String],
    comments: &'a [String],
}

/// Adds what `lines` and `play` give.
pub(super) fn add_lines(
    tree: &mut GameTree<VariantPosition>,
    params: &Params,
) -> Result<(), HttpError> {
    let played = params.line()?;
    if !played.start().repeats(&tree.start) {
        return Err(HttpError::bad("fen", "the game starts from another position"));
    }
    let (mut moves, mut positions, mut lines) = (Vec::new(), vec![tree.start], 1);
    for word in params.list("lines") {
        let Some(kept) = kept_plies(word) else {
            let position = positions[moves.len()];
            let fault = |cause| HttpError::bad("lines", format_args!("{cause} {word:?}"));
            let mv = position.parse_move(word).map_err(fault)?;
            positions.push(position.try_play(mv).map_err(HttpError::internal)?);
            moves.push(mv);
            continue;
        };
        lines += 1;
        if lines > MAX_LINES {
            return Err(HttpError::bad("lines", format_args!("more than {MAX_LINES} lines")));
        }
        tree.add_line(&moves);
        moves.truncate(kept);
        positions.truncate(moves.len() + 1);
    }
    tree.add_line(&moves);
    tree.add_line(played.moves());
    Ok(())
}

/// What can be played of an address that is faulty, as when a bookmark was cut short.
pub(super) fn legal_part(params: &Params) -> Result<LegalPart, HttpError> {
    let start = params.fen_under(params.start(None)?)?;
    let (mut played, mut line, mut words, mut is_legal) =
        (Game::from(start), Game::from(start), Vec::new(), true);
    params.list("play").all(|word| played.push_text(word).is_ok());
    for word in params.list("lines") {
        match kept_plies(word) {
            Some(kept) => (is_legal, line) = (kept <= line.moves().len(), line.up_to(kept)),
            None => is_legal = is_legal && line.push_text(word).is_ok(),
        }
        words.extend(is_legal.then_some(word));
    }
    Ok(LegalPart { line: LineAddress::of(&played), lines: words.join(",") })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LegalPart {
    line: LineAddress,
    lines: String,
}

/// `0000` is the null move.
fn kept_plies(word: &str) -> Option<usize> {
    word.parse().ok().filter(|_| word != "0000")
}

/// The value of `lines` for a tree that follows some moves.
pub(super) fn to_text(before: &[VariantMove], tree: &GameTree<VariantPosition>) -> String {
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
pub(super) fn steps(tree: &GameTree<VariantPosition>) -> Vec<Step<'_>> {
    let mut steps = Vec::new();
    walk(&tree.main_line, tree.start, 0, &mut |Visit { played, position, node, preface }| {
        steps.push(Step {
            ply: played + 1,
            uci: node.mv.to_string(),
            san: position.san(node.mv),
            number: position.fullmove_number(),
            is_white: position.turn() == Color::White,
            glyphs: &node.glyphs,
            // The comments before the main line belong to the game.
            preface: if steps.is_empty() { &[] } else { preface },
            comments: &node.comments,
        });
    });
    steps
}

struct Visit<'a> {
    /// How many plies come before the move.
    played: usize,
    position: VariantPosition,
    node: &'a Node<VariantMove>,
    /// The comments that open its line, if it is the first move.
    preface: &'a [String],
}

fn walk<'a>(
    line: &'a Line<VariantMove>,
    mut position: VariantPosition,
    played: usize,
    visit: &mut dyn FnMut(Visit<'a>),
) {
    let mut branches = Vec::new();
    for (place, node) in line.nodes.iter().enumerate() {
        let preface = if place == 0 { &line.comments[..] } else { &[] };
        visit(Visit { played: played + place, position, node, preface });
        branches
            .extend(node.variations.iter().rev().map(|other| (other, position, played + place)));
        position = position.try_play(node.mv).expect("every move was checked when it was read");
    }
    for (other, position, played) in branches.into_iter().rev() {
        walk(other, position, played, visit);
    }
}
