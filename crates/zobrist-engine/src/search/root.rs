//! Iterative deepening, aspiration windows, and the bookkeeping of the root's moves.

use std::cmp::Reverse;

use zobrist::Move;

use super::{Choice, Searched, Searcher, Window, moves::Attempt, node::Kind};
use crate::{
    Line, Report, Score,
    clock::TimeScaling,
    score::{DECISIVE, INFINITE, MATE, Value, is_decisive},
};

const FIRST_ASPIRATION_DEPTH: i32 = 4;
/// Enough to be sure of any mate in three.
const MAX_FULL_WIDTH_PLIES: i32 = 5;
const ASPIRATION_MARGIN: Value = 14;

pub(super) struct RootMove {
    choice: Choice,
    /// Orders the moves: the score in the latest pass, or minus infinity if another was better.
    rank: Value,
    /// The last score and line that a search established, and at what depth.
    score: Value,
    line: Vec<Move>,
    depth: i32,
    nodes: u64,
}

impl RootMove {
    pub fn new(choice: Choice) -> RootMove {
        RootMove { choice, rank: -INFINITE, score: 0, line: vec![choice.mv], depth: 0, nodes: 0 }
    }

    /// Only a mate says more than the tablebase.
    fn reported_score(&self) -> Score {
        match (Score::from_value(self.score), self.choice.known_score) {
            (Score::Centipawns(_), Some(known)) => Score::from_value(known),
            (searched, _) => searched,
        }
    }
}

impl Searcher<'_> {
    /// Searches until told to stop, only to fill the table for the main thread.
    pub fn run_helper(mut self) {
        for depth in 1..=self.shared.limits.depth {
            if self.iterate(depth).is_err() {
                break;
            }
        }
        self.report_counts();
    }

    /// Searches ever deeper until a limit is reached, and returns the best lines.
    pub fn run_main(mut self, on_iteration: &mut dyn FnMut(&Report)) -> Vec<Line> {
        let (mut scaling, mut lines) = (TimeScaling::default(), self.lines());
        for depth in 1..=self.shared.limits.depth {
            let is_complete = self.iterate(depth).is_ok();
            self.report_counts();
            // A loss is not proven until every move has been tried.
            if is_complete || self.root_moves[0].score > -DECISIVE {
                lines = self.lines();
            }
            if !is_complete {
                break;
            }
            on_iteration(&Report::new(self.shared, lines.clone()));
            self.is_overdue |= self.has_used_its_time(&mut scaling);
            if self.has_found_wanted_mate() || self.poll().is_err() {
                break;
            }
        }
        lines
    }

    fn line_count(&self) -> usize {
        self.shared.limits.lines.min(self.root_moves.len())
    }

    fn iterate(&mut self, depth: i32) -> Searched<()> {
        (self.root_depth, self.deepest_ply) = (depth, 0);
        let mate_plies = self.shared.limits.mate.map_or(0, |moves| 2 * moves.min(3) as i32);
        self.full_width_plies = mate_plies.min(MAX_FULL_WIDTH_PLIES).min(depth);
        for settled in 0..self.line_count() {
            self.settled_lines = settled;
            self.aspiration_search(depth)?;
            self.root_moves[..=settled].sort_by_key(|root| (root.choice.tier, Reverse(root.score)));
        }
        Ok(())
    }

    /// Searches in a narrow window around the last score, and widens it until the score fits.
    fn aspiration_search(&mut self, depth: i32) -> Searched<()> {
        let expected = self.root_moves[self.settled_lines].score;
        let mut margin = if depth >= FIRST_ASPIRATION_DEPTH {
            ASPIRATION_MARGIN + expected.abs() / 32
        } else {
            2 * INFINITE
        };
        let mut window = Window { alpha: expected - margin, beta: expected + margin };
        let mut shortcut = 0;
        loop {
            window = Window { alpha: window.alpha.max(-INFINITE), beta: window.beta.min(INFINITE) };
            let score = self.search_root(window, (depth - shortcut).max(1))?;
            margin += margin / 2;
            if score <= window.alpha {
                window =
                    Window { alpha: score - margin, beta: (window.alpha + window.beta) / 2 + 1 };
                shortcut = 0;
            } else if score >= window.beta {
                // Good news needs less proof, unless it is a mate that less depth would miss.
                window.beta = score + margin;
                shortcut = if is_decisive(score) { 0 } else { (shortcut + 1).min(3) };
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(&mut self, window: Window, depth: i32) -> Searched {
        self.candidates.clear();
        self.root_moves[self.settled_lines..].iter_mut().for_each(|root| root.rank = -INFINITE);
        let mut node = self.open(Kind::Pv, window, depth);
        self.evaluate(&mut node);
        if self.root_moves[self.settled_lines].depth > 0 {
            node.table_move = Some(self.root_moves[self.settled_lines].choice.mv);
        }
        let best = self.search_moves(&node);
        // Even if the search was stopped, a move that has beaten the old best one takes its place.
        self.root_moves[self.settled_lines..]
            .sort_by_key(|root| (root.choice.tier, Reverse(root.rank)));
        let best = best?;
        if node.position.legal_moves().iter().all(|&mv| self.is_open_root_move(mv)) {
            self.store(&node, best);
        }
        Ok(best.score)
    }

    /// Whether a move is allowed at the root, and does not head a better line already.
    pub(super) fn is_open_root_move(&self, mv: Move) -> bool {
        let open = &self.root_moves[self.settled_lines..];
        open.iter().any(|root| root.choice.mv == mv && root.choice.tier == open[0].choice.tier)
    }

    pub(super) fn record_root_move(&mut self, attempt: &Attempt, score: Value, nodes: u64) {
        let Some(root) = self.root_moves.iter_mut().find(|root| root.choice.mv == attempt.mv)
        else {
            return;
        };
        root.nodes += nodes;
        if score > attempt.window.alpha {
            (root.rank, root.score, root.depth) = (score, score, self.root_depth);
            // A search that fails high leaves no line, so an older one is the best there is.
            if score < attempt.window.beta || !self.frames[1].line.is_empty() {
                root.line.truncate(1);
                root.line.extend_from_slice(&self.frames[1].line);
            }
        }
    }

    fn lines(&self) -> Vec<Line> {
        let wanted = self.root_moves[..self.line_count()].iter().enumerate();
        // The first stays even if it was never searched, so that there is always a move to play.
        wanted
            .filter(|(index, root)| *index == 0 || root.depth > 0)
            .map(|(_, root)| Line {
                score: root.reported_score(),
                moves: root.line.clone(),
                depth: root.depth as u32,
                selective_depth: self.deepest_ply.max(root.line.len()) as u32,
            })
            .collect()
    }

    fn has_found_wanted_mate(&self) -> bool {
        match (self.shared.limits.mate, Score::from_value(self.root_moves[0].score)) {
            (Some(wanted), Score::Mate(moves)) => moves.unsigned_abs() <= wanted,
            _ => false,
        }
    }

    /// Whether another iteration would be a poor use of the clock.
    fn has_used_its_time(&self, scaling: &mut TimeScaling) -> bool {
        let Some(budget) = self.shared.budget else { return false };
        let best = &self.root_moves[0];
        let effort = best.nodes as f64 / self.nodes.max(1) as f64;
        let factor = scaling.after_iteration(best.choice.mv, best.score, effort);
        let is_forced = self.root_depth >= FIRST_ASPIRATION_DEPTH
            && self.root_moves.get(1).is_none_or(|next| next.choice.tier > best.choice.tier);
        let is_mate_certain = self.root_depth >= 2 * (MATE - best.score.abs()) + 4;
        is_forced
            || is_mate_certain
            || self.shared.started.elapsed() >= budget.usual.mul_f64(factor)
    }
}
