//! Showing in an exported game where a pattern matched.

use zobrist_pgn::GameTree;

const MARK: &str = "Match";

/// Adds a comment at the position after `ply` plies of the main line.
pub(super) fn marked(mut tree: GameTree, ply: usize) -> GameTree {
    tree.add_comment(ply, MARK);
    tree
}
