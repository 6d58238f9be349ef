//! Where to spend the effort: pruning, reductions and extensions. Margins are in centipawns.

use std::ops::ControlFlow;

use zobrist::Move;

use super::{
    Searched, Searcher, Window,
    entry::Bound,
    exchange,
    moves::{Attempt, Best, is_quiet},
    node::{Kind, Node},
    picker::Picker,
};
use crate::{
    eval,
    score::{DECISIVE, Value, is_decisive},
};

/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Skip,
    /// Skip this move and the quiet moves after it, except checks.
    SkipQuietMoves,
}

impl Searcher<'_> {
    /// A score for a node that is too good or too bad to deserve a full search.
    pub(super) fn prune_node(&mut self, node: &Node) -> Searched<Option<Value>> {
        let Window { alpha, beta } = node.window;
        // Mate problems are full of sacrifices and zugzwang, which these guesses overlook.
        let seeks_mate = is_decisive(beta) || self.shared.limits.mate.is_some();
        if node.kind == Kind::Pv || node.in_check || seeks_mate {
            return Ok(None);
        }
        // Reverse futility: so far ahead that a few plies will not change it.
        let margin = 80 * (node.depth - i32::from(node.is_improving));
        if node.depth <= 8 && node.estimate - margin.max(20) >= beta {
            return Ok(Some((node.estimate + beta) / 2));
        }
        // Razoring: so far behind that only a capture could help.
        if node.depth <= 2 && node.estimate + 100 + 220 * node.depth <= alpha {
            let score = self.quiesce(node.kind, node.window)?;
            if score <= alpha {
                return Ok(Some(score));
            }
        }
        match self.try_null_move(node)? {
            None => self.try_probcut(node),
            cutoff => Ok(cutoff),
        }
    }

    /// If passing still reaches beta, some real move should too. That fails in zugzwang, so it
    /// needs pieces on the board, and deep results are verified without passing.
    fn try_null_move(&mut self, node: &Node) -> Searched<Option<Value>> {
        let beta = node.window.beta;
        if node.depth < 3
            || node.estimate < beta
            || node.evaluation < beta + 120 - 24 * node.depth
            || self.frames[self.ply].plies_since_null == 0
            || self.ply < self.first_null_ply
            || !eval::has_pieces(&node.position, node.position.turn())
        {
            return Ok(None);
        }
        let depth = node.depth - 4 - node.depth / 3 - ((node.estimate - beta) / 200).min(3);
        self.prefetch(Move::NULL);
        let score = self.search_after(Move::NULL, node.kind.null_window(), node.window, depth)?;
        if score < beta {
            return Ok(None);
        }
        if node.depth >= 12 && self.first_null_ply == 0 {
            self.first_null_ply = self.ply + 1 + 3 * depth.max(0) as usize / 4;
            let verified = self.search(Kind::All, node.window, depth);
            self.first_null_ply = 0;
            if verified? < beta {
                return Ok(None);
            }
        }
        Ok(Some(if score >= DECISIVE { beta } else { score }))
    }

    /// A capture that beats beta by a margin in a shallow search should beat it in a deep one.
    fn try_probcut(&mut self, node: &Node) -> Searched<Option<Value>> {
        let (target, depth) = (node.window.beta + 190, node.depth - 3);
        let is_refuted = node.entry.is_some_and(|entry| {
            entry.bound != Bound::None && entry.depth >= depth && entry.score < target
        });
        if node.depth < 5 || is_refuted {
            return Ok(None);
        }
        let (window, kind) = (Window::below(target), node.kind.null_window());
        let mut picker = Picker::good_tactical(&self.candidates, None);
        while let Some(mv) = picker.next(&node.position, &self.thread.history, &mut self.candidates)
        {
            if !exchange::wins_at_least(&node.position, mv, target - node.evaluation)
                || self.search_after(mv, kind, window, 0)? < target
            {
                continue;
            }
            let score = self.search_after(mv, kind, window, depth - 1)?;
            if score >= target {
                self.store(&Node { depth, ..*node }, Best { mv: Some(mv), score });
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// Whether a move near the leaves is worth searching at all.
    #[inline]
    pub(super) fn judge_move(&self, node: &Node, attempt: &Attempt) -> Verdict {
        // When only a mate will do, the evaluation and the histories say nothing of use.
        let needs_mate =
            attempt.window.alpha >= DECISIVE || (self.ply as i32) < self.full_width_plies;
        if self.ply == 0 || needs_mate || !eval::has_pieces(&node.position, node.position.turn()) {
            return Verdict::Search;
        }
        let unless_losing = |allowance: Value| {
            let is_affordable = exchange::wins_at_least(&node.position, attempt.mv, -allowance);
            if is_affordable { Verdict::Search } else { Verdict::Skip }
        };
        if !attempt.is_quiet || attempt.gives_check {
            return unless_losing((95 * node.depth + attempt.history / 128).max(0));
        }
        let late = (3 + node.depth * node.depth) / (2 - i32::from(node.is_improving));
        let reduced = node.depth - base_reduction(node.depth, attempt.number) / PLY;
        let depth = (reduced + attempt.history / 8192).max(0);
        let is_futile = depth <= 8 && node.evaluation + 90 + 90 * depth <= attempt.window.alpha;
        if attempt.number > late || (is_futile && !node.in_check) {
            Verdict::SkipQuietMoves
        } else if node.depth <= 4 && attempt.history < -3500 * node.depth {
            Verdict::Skip
        } else {
            unless_losing(22 * depth * depth)
        }
    }

    /// The plies to add to a move's search, or a break with a score that settles the node.
    #[inline]
    pub(super) fn extension(
        &mut self,
        node: &Node,
        attempt: &Attempt,
    ) -> Searched<ControlFlow<Value, i32>> {
        // Lines must not grow without end.
        if self.ply == 0 || self.ply as i32 >= 2 * self.root_depth {
            return Ok(ControlFlow::Continue(0));
        }
        let trusted = node.entry.filter(|entry| {
            node.depth >= 6
                && node.table_move == Some(attempt.mv)
                && entry.depth >= node.depth - 3
                && matches!(entry.bound, Bound::Lower | Bound::Exact)
                && !is_decisive(entry.score)
        });
        match trusted {
            Some(entry) => self.singular_extension(node, entry.score),
            None => Ok(ControlFlow::Continue(attempt.gives_check.into())),
        }
    }

    /// Extends the table's move if no other comes near its score. If another even reaches beta,
    /// two moves cut, and one of them will surely hold.
    fn singular_extension(
        &mut self,
        node: &Node,
        table_score: Value,
    ) -> Searched<ControlFlow<Value, i32>> {
        let target = table_score - node.depth * 5 / 4;
        let others = Node {
            kind: if node.kind == Kind::Cut { Kind::Cut } else { Kind::All },
            window: Window::below(target),
            depth: (node.depth - 1) / 2,
            excluded: node.table_move,
            ..*node
        };
        let score = self.search_moves(&others)?.score;
        Ok(if score < target {
            ControlFlow::Continue(1 + i32::from(node.kind != Kind::Pv && score < target - 20))
        } else if target >= node.window.beta && node.kind != Kind::Pv {
            ControlFlow::Break(target)
        } else if table_score >= node.window.beta || node.kind == Kind::Cut {
            ControlFlow::Continue(-1 - i32::from(node.kind != Kind::Pv))
        } else {
            ControlFlow::Continue(0)
        })
    }
}

/// The plies to take from a late move's first search.
#[inline]
pub(super) fn reduction(node: &Node, attempt: &Attempt) -> i32 {
    let base = base_reduction(node.depth, attempt.number);
    let when = |condition: bool, amount: i32| i32::from(condition) * amount;
    let best_is_tactical = node.table_move.is_some_and(|mv| !is_quiet(&node.position, mv));
    let own = if attempt.is_quiet {
        base - attempt.history / 10 + when(best_is_tactical, PLY * 3 / 4)
    } else {
        base - PLY * 3 / 2 - attempt.history / 8
    };
    let total = own + when(node.kind == Kind::Cut, PLY * 3 / 2) + when(!node.is_improving, PLY / 2)
        - when(node.kind == Kind::Pv, PLY)
        - when(node.was_pv, PLY * 3 / 4)
        - when(attempt.gives_check || node.in_check, PLY * 3 / 4);
    total / PLY
}

/// Grows with the logarithms of the depth and of the move's number.
#[inline]
fn base_reduction(depth: i32, number: i32) -> i32 {
    /// 32 log₂ n, linear between powers of two. Integers give the same search on every platform.
    fn log(n: i32) -> i32 {
        let whole = n.max(1).ilog2();
        32 * whole as i32 + ((32 * n) >> whole) - 32
    }
    PLY * 7 / 8 + log(depth) * log(number) * 7 / 32
}
