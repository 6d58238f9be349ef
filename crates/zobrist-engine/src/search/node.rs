//! One node of the principal-variation search: everything but the loop over its moves.

use zobrist::{Move, Position};

use super::{
    Searched, Searcher, Window,
    entry::{Bound, Entry, table_key},
    history::CorrectionIndices,
    moves::{Best, is_quiet},
};
use crate::score::{INFINITE, MAX_EVALUATION, Value, is_decisive};

/// What a node is expected to be, after Knuth and Moore.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the principal variation: its exact score is wanted.
    Pv,
    /// One move should reach beta.
    Cut,
    /// No move should reach beta.
    All,
}

impl Kind {
    /// The kind of a child that is searched with a null window.
    pub fn null_window(self) -> Kind {
        if self == Kind::Cut { Kind::All } else { Kind::Cut }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    pub kind: Kind,
    pub window: Window,
    pub depth: i32,
    pub in_check: bool,
    pub entry: Option<Entry>,
    /// The table's move, if it is legal.
    pub table_move: Option<Move>,
    /// A move to leave out, to learn whether any other is as good.
    pub excluded: Option<Move>,
    /// Whether the position is, or has been, on a principal variation.
    pub was_pv: bool,
    /// What the evaluator said. In check, this and the next two mean nothing.
    pub raw_evaluation: Value,
    /// The evaluation after corrections.
    pub evaluation: Value,
    /// The evaluation, or the table's score where that knows better.
    pub estimate: Value,
    /// Whether the evaluation has risen since this side's last move.
    pub is_improving: bool,
}

impl Searcher<'_> {
    /// The score of the current position, or a bound on it if that lies outside the window.
    pub(super) fn search(&mut self, kind: Kind, mut window: Window, depth: i32) -> Searched {
        let depth = depth.max(self.full_width_plies - self.ply as i32);
        if depth <= 0 {
            return self.quiesce(kind, window);
        }
        if let Some(score) = self.apply_rules(&mut window) {
            return Ok(score);
        }
        let mut node = self.open(kind, window, depth);
        if let Some(score) = self.table_cutoff(&node) {
            return Ok(score);
        }
        let (least, most) = self.possible_scores(&node).into_inner();
        if least >= window.beta || least == most {
            return Ok(least);
        } else if most <= window.alpha {
            return Ok(most);
        }
        self.evaluate(&mut node);
        self.frames[self.ply + 1].killer = None;
        if let Some(score) = self.prune_node(&node)? {
            return Ok(score.clamp(least, most));
        }
        // Without a table move the ordering is poor. A shallower search will supply one.
        if self.shared.table.is_some() && node.table_move.is_none() && kind != Kind::All {
            node.depth -= i32::from(depth >= 4);
        }
        let mut best = self.search_moves(&node)?;
        self.correct_evaluation(&node, best);
        best.score = best.score.clamp(least, most);
        self.store(&node, best);
        Ok(best.score)
    }

    /// Plays a move, searches the position after it, and gives the score from our side.
    pub(super) fn search_after(
        &mut self,
        mv: Move,
        kind: Kind,
        window: Window,
        depth: i32,
    ) -> Searched {
        self.play(mv)?;
        let score = -self.search(kind, window.for_opponent(), depth)?;
        self.take_back();
        Ok(score)
    }

    /// Describes the current position and looks it up, but does not evaluate it yet.
    #[inline]
    pub(super) fn open(&mut self, kind: Kind, window: Window, depth: i32) -> Node {
        let position = *self.game.position();
        let in_check = position.is_check();
        let entry = self.probe(&position);
        Node {
            position,
            kind,
            window,
            depth,
            in_check,
            entry,
            table_move: entry.and_then(|entry| entry.best).filter(|&mv| position.is_legal(mv)),
            excluded: None,
            was_pv: kind == Kind::Pv || entry.is_some_and(|entry| entry.was_pv),
            raw_evaluation: -INFINITE,
            evaluation: -INFINITE,
            estimate: -INFINITE,
            is_improving: false,
        }
    }

    #[inline]
    fn probe(&mut self, position: &Position) -> Option<Entry> {
        let table = self.shared.table?;
        self.unreported.table_probes += 1;
        let entry = table.probe(table_key(position))?;
        self.unreported.table_hits += 1;
        Some(entry.for_search(self.ply, position.halfmove_clock()))
    }

    /// The stored score, if it answers the question. Principal variations are always searched, which
    /// keeps them whole and lets them see repetitions.
    #[inline]
    pub(super) fn table_cutoff(&mut self, node: &Node) -> Option<Value> {
        let entry = node.entry.filter(|entry| {
            node.kind != Kind::Pv
                && entry.depth >= node.depth
                && entry.bound.settles(entry.score, node.window.beta)
        })?;
        self.unreported.table_cutoffs += 1;
        Some(entry.score)
    }

    #[inline]
    pub(super) fn store(&self, node: &Node, best: Best) {
        self.store_bound(node, best, Bound::of(best.score, node.window));
    }

    #[inline]
    pub(super) fn store_bound(&self, node: &Node, best: Best, bound: Bound) {
        let Some(table) = self.shared.table else { return };
        let is_much_deeper = |old: Entry| old.depth > node.depth + node.depth / 2 + 3;
        if bound != Bound::Exact && node.entry.is_some_and(is_much_deeper) {
            return;
        }
        let entry = Entry {
            best: best.mv.or(node.table_move),
            score: best.score,
            evaluation: node.raw_evaluation,
            depth: node.depth,
            bound,
            was_pv: node.was_pv,
        };
        table.store(table_key(&node.position), entry.for_table(self.ply));
    }

    /// Fills in the node's evaluations.
    #[inline]
    pub(super) fn evaluate(&mut self, node: &mut Node) {
        if node.in_check {
            self.frames[self.ply].evaluation = None;
            return;
        }
        node.raw_evaluation = match node.entry {
            Some(entry) => entry.evaluation,
            None => self.evaluate_and_store(node),
        };
        // An advantage fades as the fifty-move rule nears, which makes progress attractive.
        let clock = node.position.halfmove_clock().min(100) as Value;
        let advantage = node.raw_evaluation + self.conversion_bonus(&node.position);
        let faded = advantage * (200 - clock) / 200;
        let evaluation = faded + self.thread.corrections.get(self.correction_indices(node));
        node.evaluation = evaluation.clamp(-MAX_EVALUATION, MAX_EVALUATION);

        let is_tighter = |entry: &Entry| {
            !is_decisive(entry.score) && entry.bound.settles(entry.score, evaluation)
        };
        node.estimate = node.entry.filter(is_tighter).map_or(node.evaluation, |entry| entry.score);

        let ago = |plies| self.frames[self.ply.checked_sub(plies)?].evaluation;
        node.is_improving = ago(2).or_else(|| ago(4)).is_none_or(|earlier| evaluation > earlier);
        self.frames[self.ply].evaluation = Some(node.evaluation);
    }

    /// Runs the evaluator, and stores its answer at once in case the node is pruned.
    fn evaluate_and_store(&self, node: &mut Node) -> Value {
        let pawn_key = self.frames[self.ply].pawn_key;
        node.raw_evaluation = self.thread.evaluator.evaluate(&node.position, pawn_key);
        self.store_bound(&Node { depth: 0, ..*node }, Best { mv: None, score: 0 }, Bound::None);
        node.raw_evaluation
    }

    #[inline]
    fn correction_indices(&self, node: &Node) -> CorrectionIndices {
        CorrectionIndices::new(&node.position, self.frames[self.ply].pawn_key, self.earlier_moves())
    }

    /// Learns from a result that shows the evaluation wrong for some other reason than a capture.
    fn correct_evaluation(&mut self, node: &Node, best: Best) {
        if !node.in_check
            && best.mv.is_none_or(|mv| is_quiet(&node.position, mv))
            && Bound::of(best.score, node.window).settles(best.score, node.evaluation)
        {
            let correction_indices = self.correction_indices(node);
            self.thread.corrections.learn(
                correction_indices,
                best.score - node.evaluation,
                node.depth,
            );
        }
    }
}
