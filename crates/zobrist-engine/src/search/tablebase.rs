//! Endgame tablebases, at the root and inside the search. Where a table is missing or damaged, the
//! search goes on without it. Damage is reported with the result.

use std::{ops::RangeInclusive, sync::OnceLock};

use zobrist::{Color, Game, Move, Position};
use zobrist_syzygy::{ProbeError, RankedMove, Tablebase, Verdict, Wdl};

use super::{Searcher, node::Node};
use crate::{
    eval::endgame,
    score::{DRAW, INFINITE, TABLEBASE_WIN, Value},
};

/// A move that the root may choose.
#[derive(Clone, Copy)]
pub struct Choice {
    pub mv: Move,
    /// The search only chooses between moves of one tier, and takes the lowest tier first.
    pub tier: u32,
    /// The tablebase's score, if it has one.
    pub known_score: Option<Value>,
}

/// When the search probes.
#[derive(Clone, Copy)]
pub enum Probing<'a> {
    /// There are no tables, or they have said all at the root. More would only hide the way to mate.
    Never,
    /// The root is beyond the tables, but captures may lead into them.
    AfterZeroing(&'a Tablebase),
    /// This side wins, but no DTZ table shows how. The search must find the way to the next capture,
    /// pawn move or mate, and probes everywhere so as to spend no time on moves that spoil the win.
    Converting(&'a Tablebase, Color),
}

/// The first table that a search could not read. A missing one is no fault, since sets may be partial.
#[derive(Default)]
pub struct TablebaseError(pub OnceLock<ProbeError>);

impl TablebaseError {
    /// A probe's answer, if it has one.
    fn check<T>(&self, probed: Result<T, ProbeError>) -> Option<T> {
        if let Err(error @ (ProbeError::Unreadable { .. } | ProbeError::Damaged { .. })) = &probed {
            self.0.get_or_init(|| error.clone());
        }
        probed.ok()
    }
}

/// Every legal move by tier, and what is left for the tables to do after that.
pub fn choices<'a>(
    game: &Game,
    tablebase: Option<&'a Tablebase>,
    error: &TablebaseError,
) -> (Vec<Choice>, Probing<'a>) {
    let position = game.position();
    let known = |mv, tier, verdict| Choice { mv, tier, known_score: Some(score(verdict, 0)) };
    if let Some(tablebase) = tablebase.filter(|tablebase| tablebase.may_cover(position)) {
        if let Some(moves) = error.check(tablebase.rank_moves(game)) {
            let choice = |ranked: RankedMove| known(ranked.mv(), ranked.rank(), ranked.verdict());
            return (moves.into_iter().map(choice).collect(), Probing::Never);
        }
        if let Some(moves) = error.check(tablebase.probe_wdl_moves(game)) {
            let probing = match moves.first() {
                Some((_, Wdl::Win)) => Probing::Converting(tablebase, position.turn()),
                _ => Probing::Never,
            };
            let choice =
                |(mv, wdl)| known(mv, (Wdl::Win as i8).abs_diff(wdl as i8).into(), Wdl::into(wdl));
            return (moves.into_iter().map(choice).collect(), probing);
        }
    }
    let unknown = |mv| Choice { mv, tier: 0, known_score: None };
    let moves = position.legal_moves().into_iter().map(unknown).collect();
    (moves, tablebase.map_or(Probing::Never, Probing::AfterZeroing))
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
        let is_clock_fresh = node.position.halfmove_clock() == 0;
        let tablebase = match self.shared.probing {
            Probing::AfterZeroing(tablebase) if is_clock_fresh => tablebase,
            Probing::Converting(tablebase, _) => tablebase,
            _ => return -INFINITE..=INFINITE,
        };
        let covering = tablebase.may_cover(&node.position).then_some(tablebase);
        let probed = covering.map(|tablebase| tablebase.probe_wdl(&node.position));
        let Some(wdl) = probed.and_then(|probed| self.shared.tablebase_error.check(probed)) else {
            return -INFINITE..=INFINITE;
        };
        self.unreported.tablebase_hits += 1;
        // Win/draw/loss tables assume a fresh fifty-move clock. On any other, a win may come too late.
        let score = if is_clock_fresh { score(wdl.into(), self.ply) } else { DRAW };
        match wdl {
            Wdl::Win => score..=INFINITE,
            Wdl::Loss => -INFINITE..=score,
            _ => score..=score,
        }
    }

    /// What to add to the evaluation of a position, which may take a known win for a draw.
    #[inline]
    pub(super) fn conversion_bonus(&self, position: &Position) -> Value {
        match self.shared.probing {
            Probing::Converting(_, winner) if winner == position.turn() => {
                endgame::progress(position, winner)
            }
            Probing::Converting(_, winner) => -endgame::progress(position, winner),
            _ => 0,
        }
    }
}
