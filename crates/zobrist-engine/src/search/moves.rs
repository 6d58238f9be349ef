//! The loop over a node's moves.

use std::ops::ControlFlow;

use zobrist::{Move, MoveList, Position};

use super::{
    Searched, Searcher, Window,
    history::Context,
    node::{Kind, Node},
    picker::Picker,
    selectivity::{self, Verdict},
};
use crate::score::{DECISIVE, DRAW, INFINITE, Value, mated_at};

/// A node's score, with the move that raised alpha if one did.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub mv: Option<Move>,
    pub score: Value,
}

impl Best {
    /// Takes in a move's score, and returns whether it raised alpha.
    #[inline]
    pub fn consider(&mut self, mv: Move, score: Value, window: &mut Window) -> bool {
        self.score = self.score.max(score);
        let raises_alpha = score > window.alpha;
        if raises_alpha {
            (self.mv, window.alpha) = (Some(mv), score);
        }
        raises_alpha
    }
}

/// A move whose turn has come.
pub(super) struct Attempt {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub gives_check: bool,
    pub history: i32,
    /// The node's window, with alpha as earlier moves have raised it.
    pub window: Window,
}

pub(super) fn is_quiet(position: &Position, mv: Move) -> bool {
    !position.is_capture(mv) && mv.promotion().is_none()
}

impl Searcher<'_> {
    pub(super) fn search_moves(&mut self, node: &Node) -> Searched<Best> {
        let context = Context::new(&node.position, self.earlier_moves());
        let killer = self.frames[self.ply].killer;
        let mut picker = Picker::all(&self.candidates, node.table_move, killer, context);
        let mut best = Best { mv: None, score: -INFINITE };
        let (mut window, mut number, mut failures) = (node.window, 0, MoveList::new());

        while let Some(mv) = self.pick(node, &mut picker) {
            number += 1;
            let attempt = self.attempt(node, &context, mv, number, window);
            // Nothing is skipped until some move is known to escape mate.
            if best.score > -DECISIVE && self.skips(node, &attempt, &mut picker) {
                continue;
            }
            let score = match self.search_move(node, &attempt)? {
                ControlFlow::Continue(score) => score,
                ControlFlow::Break(score) => return Ok(Best { mv: None, score }),
            };
            if best.consider(mv, score, &mut window) && node.kind == Kind::Pv {
                self.extend_line(mv);
            }
            if score >= window.beta {
                self.learn_from_cutoff(node, &context, mv, &failures);
                break;
            }
            failures.push(mv);
        }
        if number == 0 {
            best.score = self.score_without_moves(node);
        }
        Ok(best)
    }

    #[inline]
    fn pick(&mut self, node: &Node, picker: &mut Picker) -> Option<Move> {
        loop {
            let mv = picker.next(&node.position, &self.thread.history, &mut self.candidates)?;
            if Some(mv) != node.excluded && (self.ply > 0 || self.is_open_root_move(mv)) {
                return Some(mv);
            }
        }
    }

    #[inline]
    fn attempt(
        &self,
        node: &Node,
        context: &Context,
        mv: Move,
        number: i32,
        window: Window,
    ) -> Attempt {
        let is_quiet = is_quiet(&node.position, mv);
        let history = if is_quiet {
            self.thread.history.quiet(context, mv)
        } else {
            self.thread.history.tactical(&node.position, mv)
        };
        let gives_check = node.position.gives_check(mv);
        Attempt { mv, number, is_quiet, gives_check, history, window }
    }

    #[inline]
    fn skips(&self, node: &Node, attempt: &Attempt, picker: &mut Picker) -> bool {
        let verdict = self.judge_move(node, attempt);
        if verdict == Verdict::SkipQuietMoves {
            picker.skip_quiet_moves_but_checks();
        }
        verdict != Verdict::Search
    }

    fn score_without_moves(&self, node: &Node) -> Value {
        match node.excluded {
            Some(_) => node.window.alpha,
            None if node.in_check => mated_at(self.ply),
            None => DRAW,
        }
    }

    /// The move's score, or a break with a score that settles the whole node.
    fn search_move(
        &mut self,
        node: &Node,
        attempt: &Attempt,
    ) -> Searched<ControlFlow<Value, Value>> {
        self.prefetch(attempt.mv);
        let depth = match self.extension(node, attempt)? {
            ControlFlow::Continue(extension) => node.depth - 1 + extension,
            settled => return Ok(settled),
        };
        let nodes_before = self.nodes;
        self.play(attempt.mv)?;
        let score = self.search_child(node, attempt, depth)?;
        self.take_back();
        if self.ply == 0 {
            self.record_root_move(attempt, score, self.nodes - nodes_before);
        }
        Ok(ControlFlow::Continue(score))
    }

    /// Expects every move but the first to fail, and shows that as cheaply as it can: with a null
    /// window and less depth. Each surprise buys the move a more thorough search.
    #[inline]
    fn search_child(&mut self, node: &Node, attempt: &Attempt, depth: i32) -> Searched {
        let Window { alpha, beta } = attempt.window;
        let null_window = Window::below(alpha + 1).for_opponent();
        if attempt.number > 1 && node.depth >= 2 {
            let reduced = (depth - selectivity::reduction(node, attempt)).max(1).min(depth);
            if reduced < depth {
                let score = -self.search(Kind::Cut, null_window, reduced)?;
                if score <= alpha {
                    return Ok(score);
                }
            }
        }
        if attempt.number > 1 || node.kind != Kind::Pv {
            let score = -self.search(node.kind.null_window(), null_window, depth)?;
            if score <= alpha || node.kind != Kind::Pv {
                return Ok(score);
            }
        }
        Ok(-self.search(Kind::Pv, Window { alpha, beta }.for_opponent(), depth)?)
    }

    /// Promotes the move that caused a cutoff, and demotes those that were tried before it.
    fn learn_from_cutoff(&mut self, node: &Node, context: &Context, mv: Move, failures: &[Move]) {
        let (position, history) = (&node.position, &mut self.thread.history);
        let depth = node.depth + i32::from(node.evaluation <= node.window.alpha);
        let bonus = (260 * depth - 180).min(2200);
        let by_quiet_move = is_quiet(position, mv);
        if by_quiet_move {
            self.frames[self.ply].killer = Some(mv);
            history.update_quiet(context, mv, bonus);
        } else {
            history.update_tactical(position, mv, bonus);
        }
        for &failure in failures {
            if !is_quiet(position, failure) {
                history.update_tactical(position, failure, -bonus);
            } else if by_quiet_move {
                history.update_quiet(context, failure, -bonus);
            }
        }
    }
}
