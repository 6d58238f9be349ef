//! The search past the horizon, which plays out captures until the evaluation can be believed.

use zobrist::Move;

use super::{
    Searched, Searcher, Window,
    entry::Bound,
    exchange,
    history::Context,
    moves::{Best, is_quiet},
    node::{Kind, Node},
    picker::Picker,
};
use crate::{
    eval,
    score::{DECISIVE, DRAW, mated_at},
};

/// What a capture might gain beyond the material.
const FUTILITY_MARGIN: i32 = 130;

impl Searcher<'_> {
    pub(super) fn quiesce(&mut self, kind: Kind, mut window: Window) -> Searched {
        if let Some(score) = self.apply_rules(&mut window) {
            return Ok(score);
        }
        let mut node = self.open(kind, window, 0);
        if let Some(score) = self.table_cutoff(&node) {
            return Ok(score);
        }
        let position = &node.position;
        if !eval::has_pieces(position, position.turn()) && position.is_stalemate() {
            return Ok(DRAW);
        }
        self.evaluate(&mut node);
        // Out of check, the side to move may stand pat.
        if node.estimate >= window.beta {
            return Ok(node.estimate);
        }
        let best = self.search_captures(&node)?;
        // Quiet moves were not tried, so no score here is exact.
        let bound = if best.score >= window.beta { Bound::Lower } else { Bound::Upper };
        self.store_bound(&node, best, bound);
        Ok(best.score)
    }

    fn search_captures(&mut self, node: &Node) -> Searched<Best> {
        let mut picker = self.quiescence_picker(node);
        let mut best = Best { mv: None, score: node.estimate.max(mated_at(self.ply)) };
        let mut window = Window { alpha: node.window.alpha.max(best.score), ..node.window };
        while let Some(mv) = picker.next(&node.position, &self.thread.history, &mut self.candidates)
        {
            if is_futile(node, mv, window, best) {
                continue;
            }
            self.prefetch(mv);
            let score = self.search_after(mv, node.kind, window, 0)?;
            if best.consider(mv, score, &mut window) && node.kind == Kind::Pv {
                self.extend_line(mv);
            }
            if score >= window.beta {
                break;
            }
            // One way out of check shows that it is not mate.
            if best.score > -DECISIVE {
                picker.skip_quiet_moves();
            }
        }
        Ok(best)
    }

    fn quiescence_picker(&self, node: &Node) -> Picker {
        if node.in_check {
            let context = Context::new(&node.position, self.earlier_moves());
            Picker::all(&self.candidates, node.table_move, None, context)
        } else {
            let table_move = node.table_move.filter(|&mv| !is_quiet(&node.position, mv));
            Picker::good_tactical(&self.candidates, table_move)
        }
    }
}

/// Whether a move cannot be expected to raise alpha.
fn is_futile(node: &Node, mv: Move, window: Window, best: Best) -> bool {
    let position = &node.position;
    if node.in_check {
        return best.score > -DECISIVE && !exchange::wins_at_least(position, mv, 0);
    }
    let shortfall = window.alpha - node.evaluation - FUTILITY_MARGIN;
    shortfall >= 0 && !exchange::wins_at_least(position, mv, 1) && !position.gives_check(mv)
}
