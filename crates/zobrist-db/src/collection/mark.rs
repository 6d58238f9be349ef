//! Showing in an exported game where a pattern matched.

use zobrist_pgn::GameTree;

const MARK: &str = "Match";

/// Adds a comment at the position after `ply` plies of the main line.
pub(super) fn marked(mut tree: GameTree, ply: usize) -> GameTree {
    let line = &mut tree.main_line;
    let last_move = ply.checked_sub(1).and_then(|last| line.nodes.get_mut(last));
    last_move.map_or(&mut line.comments, |node| &mut node.comments).push(MARK.into());
    tree
}
