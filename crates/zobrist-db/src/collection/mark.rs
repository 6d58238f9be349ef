//! Showing in an exported game where a pattern matched.

use zobrist_pgn::{AnyPosition, GameTree, Record};

use super::BLANK_LINE;

const MARK: &str = "Match";

/// Adds a comment at the position after `ply` plies of the main line.
pub(super) fn marked<P: AnyPosition>(mut tree: GameTree<P>, ply: usize) -> GameTree<P> {
    tree.add_comment(ply, MARK);
    tree
}

/// The game's text as it came, for one that has a bad variation. `mark` is the ply that matched.
pub(super) fn marked_text(record: &Record<impl AnyPosition>, mark: Option<usize>) -> String {
    let text =
        mark.and_then(|ply| record.text_with_notes(&marked(record.salvaged_tree(), ply)).ok());
    text.unwrap_or_else(|| record.text().into()) + BLANK_LINE
}
