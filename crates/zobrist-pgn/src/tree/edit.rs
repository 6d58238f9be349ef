//! Promoting and deleting variations.

use std::mem;

use zobrist::Rules;

use super::{GameTree, Line, Node, NodePath};

impl<P: Rules> GameTree<P> {
    /// Makes the variation that holds a move take the place of the line that it branches from, which
    /// becomes the first variation there. Returns the move's new path, or `None`, with nothing
    /// changed, if the move is in the main line or does not exist.
    ///
    /// ```
    /// use zobrist_pgn::{Input, NodePath, Reader};
    ///
    /// let pgn = Input::from_bytes("study", "1. e4 e5 (1... c5 2. Nf3) 2. Bc4 *");
    /// let mut tree = Reader::new([pgn]).games().next().unwrap()?.tree()?;
    /// let c5 = tree.promote(&NodePath::main_line(1).variation(0, 0));
    ///
    /// assert_eq!(c5, Some(NodePath::main_line(1)));
    /// assert!(tree.to_pgn()?.contains("1. e4 c5 (1... e5 2. Bc4) 2. Nf3 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn promote(&mut self, path: &NodePath) -> Option<NodePath> {
        self.node(path)?;
        let (&(branch, variation), turns) = path.turns.split_last()?;
        let line = self.line_mut(turns)?;
        let mut others = mem::take(&mut line.nodes[branch].variations);
        let promoted = others.remove(variation);
        others.insert(0, Line { comments: Vec::new(), nodes: line.nodes.split_off(branch) });
        line.continue_with(promoted, others);
        Some(NodePath { turns: turns.into(), node: branch + path.node })
    }

    /// Removes a move and those that follow it in its line, and returns them. The move's first
    /// variation, if it has any, takes its place. A variation that loses all its moves goes too.
    ///
    /// ```
    /// use zobrist_pgn::{Input, NodePath, Reader};
    ///
    /// let pgn = Input::from_bytes("study", "1. e4 e5 (1... c5 2. Nf3) 2. Bc4 *");
    /// let mut tree = Reader::new([pgn]).games().next().unwrap()?.tree()?;
    /// tree.delete_from(&NodePath::main_line(1).variation(0, 0));
    /// assert!(tree.to_pgn()?.contains("1. e4 e5 2. Bc4 *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn delete_from(&mut self, path: &NodePath) -> Option<Vec<Node<P::Move>>> {
        self.node(path)?;
        let line = self.line_mut(&path.turns)?;
        let removed = line.delete_from(path.node);
        if line.nodes.is_empty()
            && let Some((&(branch, variation), turns)) = path.turns.split_last()
        {
            self.line_mut(turns)?.nodes[branch].variations.remove(variation);
        }
        Some(removed)
    }
}

impl<M> Line<M> {
    /// Removes a move and those after it. Its first variation, if it has any, takes its place.
    pub(super) fn delete_from(&mut self, node: usize) -> Vec<Node<M>> {
        let mut removed = self.nodes.split_off(node);
        let mut others = mem::take(&mut removed[0].variations);
        if let Some(first) = others.iter().position(|other| !other.nodes.is_empty()) {
            self.continue_with(others.remove(first), others);
        }
        removed
    }

    /// Appends the moves of `next`, of which there must be one, with `others` as alternatives.
    fn continue_with(&mut self, mut next: Line<M>, others: Vec<Line<M>>) {
        next.nodes[0].variations.splice(..0, others);
        // A comment that opened the variation stays before its first move.
        self.last_comments().append(&mut next.comments);
        self.nodes.append(&mut next.nodes);
    }

    /// Where a comment at the end of the line belongs.
    pub(super) fn last_comments(&mut self) -> &mut Vec<String> {
        self.nodes.last_mut().map_or(&mut self.comments, |node| &mut node.comments)
    }
}
