//! Naming a move of a tree, and finding the position there.

use zobrist::{Game, IllegalMoveError, Rules};

use super::{GameTree, Line, Node};

/// The place of a move in a [`GameTree`]. Moves and variations count from 0.
///
/// ```
/// use zobrist_pgn::{Input, NodePath, Reader};
///
/// let pgn = Input::from_bytes("study", "1. e4 e5 (1... c5 2. Nf3) 2. Bc4 *");
/// let tree = Reader::new([pgn]).games().next().unwrap()?.tree()?;
///
/// // The first variation of the main line's second move, and in it the second move.
/// let nf3 = NodePath::main_line(1).variation(0, 1);
/// assert_eq!(tree.game_at(&nf3).unwrap().to_movetext(), "1. e4 c5 2. Nf3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NodePath {
    /// Each place where the path leaves a line: the move, and which of its variations it takes.
    pub(super) turns: Vec<(usize, usize)>,
    /// The move in the last line.
    pub(super) node: usize,
}

impl NodePath {
    /// A move of the main line.
    pub fn main_line(node: usize) -> NodePath {
        NodePath { turns: Vec::new(), node }
    }

    /// A move in one of this move's variations.
    #[must_use]
    pub fn variation(mut self, variation: usize, node: usize) -> NodePath {
        self.turns.push((self.node, variation));
        NodePath { node, ..self }
    }

    /// How many variations lie around the move: 0 in the main line.
    pub fn depth(&self) -> usize {
        self.turns.len()
    }

    /// How many plies lead from the start of the game to the position that the move is played from.
    pub fn ply(&self) -> usize {
        self.turns.iter().map(|&(node, _)| node).sum::<usize>() + self.node
    }
}

impl<P: Rules> GameTree<P> {
    /// The move at a path, with its notes.
    pub fn node(&self, path: &NodePath) -> Option<&Node<P::Move>> {
        let mut turns = path.turns.iter();
        let line = turns.try_fold(&self.main_line, |line, &(node, variation)| {
            line.nodes.get(node)?.variations.get(variation)
        });
        line?.nodes.get(path.node)
    }

    /// The move at a path, to change its notes.
    pub fn node_mut(&mut self, path: &NodePath) -> Option<&mut Node<P::Move>> {
        self.line_mut(&path.turns)?.nodes.get_mut(path.node)
    }

    /// The game that leads to a move and ends with it. Its [`position`](zobrist::Game::position) is the one
    /// at that node. `None` means that there is no such move, or that one on the way is illegal.
    pub fn game_at(&self, path: &NodePath) -> Option<Game<P>> {
        let (mut game, mut line) = (Game::from(self.start), &self.main_line);
        let mut play =
            |nodes: &[Node<P::Move>]| nodes.iter().try_for_each(|node| game.push(node.mv)).ok();
        for &(node, variation) in &path.turns {
            play(line.nodes.get(..node)?)?;
            line = line.nodes.get(node)?.variations.get(variation)?;
        }
        play(line.nodes.get(..=path.node)?)?;
        Some(game)
    }

    /// Shows `visit` every move in the order of the text, with its path and the position that it is
    /// played from.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be played.
    ///
    /// ```
    /// let pgn = zobrist_pgn::Input::from_bytes("study", "1. e4 (1. d4 d5) 1... e5 *");
    /// let tree = zobrist_pgn::Reader::new([pgn]).games().next().unwrap()?.tree()?;
    ///
    /// let mut moves = Vec::new();
    /// tree.walk(|path, position, node| moves.push(format!("{}:{}", path.depth(), position.san(node.mv))))?;
    /// assert_eq!(moves, ["0:e4", "1:d4", "1:d5", "0:e5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walk(
        &self,
        mut visit: impl FnMut(&NodePath, &P, &Node<P::Move>),
    ) -> Result<(), IllegalMoveError> {
        walk_line(&self.main_line, self.start, &mut NodePath::main_line(0), &mut visit)
    }

    pub(super) fn line_mut(&mut self, turns: &[(usize, usize)]) -> Option<&mut Line<P::Move>> {
        turns.iter().try_fold(&mut self.main_line, |line, &(node, variation)| {
            line.nodes.get_mut(node)?.variations.get_mut(variation)
        })
    }
}

fn walk_line<P: Rules>(
    line: &Line<P::Move>,
    mut position: P,
    path: &mut NodePath,
    visit: &mut impl FnMut(&NodePath, &P, &Node<P::Move>),
) -> Result<(), IllegalMoveError> {
    for (place, node) in line.nodes.iter().enumerate() {
        let next = position.try_play(node.mv)?;
        path.node = place;
        visit(path, &position, node);
        for (number, variation) in node.variations.iter().enumerate() {
            path.turns.push((place, number));
            walk_line(variation, position, path, visit)?;
            path.turns.pop();
        }
        position = next;
    }
    Ok(())
}
