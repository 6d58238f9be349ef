//! Endgame tablebases, at the root and inside the search. Where a table is missing or damaged, the
//! search goes on without it.

use std::ops::RangeInclusive;

use zobrist::{Game, Move};
use zobrist_syzygy::{RankedMove, Tablebase, Verdict};

use super::{Searcher, node::Node};
use crate::score::{DRAW, INFINITE, TABLEBASE_WIN, Value};

/// A move that the root may choose.
#[derive(Clone, Copy)]
pub struct Choice {
    pub mv: Move,
    /// The search only chooses between moves of one tier, and takes the lowest tier first.
    pub tier: u32,
    /// The tablebase's score, if it has one.
    pub known_score: Option<Value>,
}

/// Every legal move, by tier.
pub fn choices(game: &Game, tablebase: Option<&Tablebase>) -> Vec<Choice> {
    let covering = tablebase.filter(|tablebase| tablebase.may_cover(game.position()));
    let known = |ranked: RankedMove| Choice {
        mv: ranked.mv(),
        tier: ranked.rank(),
        known_score: Some(score(ranked.verdict(), 0)),
    };
    let unknown = |mv| Choice { mv, tier: 0, known_score: None };
    match covering.and_then(|tablebase| tablebase.rank_moves(game).ok()) {
        Some(ranked) => ranked.into_iter().map(known).collect(),
        None => game.position().legal_moves().into_iter().map(unknown).collect(),
    }
}

/// A win that the fifty-move rule spoils is worth a little, since the opponent may err.
fn score(verdict: Verdict, ply: usize) -> Value {
    match verdict {
        Verdict::Win => TABLEBASE_WIN - ply as Value,
        Verdict::WinOrDraw | Verdict::CursedWin => DRAW + 2,
        Verdict::Draw => DRAW,
        Verdict::BlessedLoss | Verdict::LossOrDraw | Verdict::Loss => -score(-verdict, ply),
    }
}

impl Searcher<'_> {
    /// The range that the node's score must lie in. A win leaves room above it for a mate.
    #[inline]
    pub(super) fn possible_scores(&mut self, node: &Node) -> RangeInclusive<Value> {
        // Win/draw/loss tables assume a fresh fifty-move clock.
        let covering = self.shared.tablebase.filter(|tablebase| {
            node.position.halfmove_clock() == 0 && tablebase.may_cover(&node.position)
        });
        let Some(wdl) = covering.and_then(|tablebase| tablebase.probe_wdl(&node.position).ok())
        else {
            return -INFINITE..=INFINITE;
        };
        self.unreported.tablebase_hits += 1;
        let score = score(wdl.into(), self.ply);
        match wdl.into() {
            Verdict::Win => score..=INFINITE,
            Verdict::Loss => -INFINITE..=score,
            _ => score..=score,
        }
    }
}
