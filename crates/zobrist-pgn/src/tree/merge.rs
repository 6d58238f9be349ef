//! Adding lines to a tree.

use zobrist::Rules;

use super::{GameTree, Line, Node};

impl<P: Rules> GameTree<P> {
    /// Adds the moves of a line from the start that the tree lacks. They go on from the end of a line,
    /// or else become the last variation where they part from one.
    ///
    /// ```
    /// use zobrist::Position;
    /// use zobrist_pgn::{parse_line, parse_tree};
    ///
    /// let mut tree = parse_tree(Position::START, "1. e4 e5 (1... c5 (1... e6))")?;
    /// for line in ["e4 e6 d4", "e4 e5 Nf3", "e4 c6", "e4"] {
    ///     tree.add_line(parse_line(Position::START, line)?.moves());
    /// }
    /// assert!(tree.to_pgn()?.contains("1. e4 e5 (1... c5 (1... e6 2. d4)) (1... c6) 2. Nf3 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_line(&mut self, moves: &[P::Move]) {
        self.main_line.add(moves);
    }
}

impl<M: Copy + Eq> Line<M> {
    fn add(&mut self, moves: &[M]) {
        let shared = self.nodes.iter().zip(moves).take_while(|&(node, &mv)| node.mv == mv).count();
        let rest @ &[first, ..] = &moves[shared..] else { return };
        let Some(Node { variations, .. }) = self.nodes.get_mut(shared) else {
            return self.nodes.extend(rest.iter().copied().map(Node::new));
        };
        match variations.iter_mut().find(|variation| variation.may_start_with(first)) {
            Some(variation) => variation.add(rest),
            None => variations.push(Line::from_moves(rest)),
        }
    }

    /// The variations of its first move start from the same position.
    fn may_start_with(&self, mv: M) -> bool {
        self.nodes.first().is_some_and(|first| {
            first.mv == mv || first.variations.iter().any(|other| other.may_start_with(mv))
        })
    }
}
