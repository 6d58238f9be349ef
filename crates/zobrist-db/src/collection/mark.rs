//! Showing in an exported game where a pattern matched.

use zobrist_pgn::{AnyPosition, GameTree};

const MARK: &str = "Match";

/// Adds a comment at the position after `ply` plies of the main line.
pub(super) fn marked<P: AnyPosition>(mut tree: GameTree<P>, ply: usize) -> GameTree<P> {
    tree.add_comment(ply, MARK);
    tree
}
