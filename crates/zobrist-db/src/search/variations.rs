//! The positions in a game's variations.

use zobrist::{IllegalMoveError, Rules};
use zobrist_pgn::{GameTree, Record};
use zobrist_variants::VariantPosition;

use super::{MoveCode, StoredMove};

/// Whether a game has a variation, good or bad. Few games must be parsed again to tell.
pub(crate) fn has_variations(record: &Record<impl Rules + Into<VariantPosition>>) -> bool {
    let brackets = |text: &str| text.matches('(').count();
    let in_tags = || record.tags().iter().map(|(_, value)| brackets(value)).sum::<usize>();
    let in_text = brackets(record.text());
    in_text > 0 && in_text > in_tags() && record.tree().map_or(true, |tree| branches(&tree))
}

pub(crate) fn branches(tree: &GameTree<impl Rules>) -> bool {
    tree.main_line.nodes.iter().any(|node| !node.variations.is_empty())
}

/// What a game's variations add to what its main line says of a position.
pub(crate) struct Continuations {
    pub is_in_main_line: bool,
    /// The moves other than the one that the main line counts under. If no line plays any, but a
    /// variation ends at the position, this holds `None`.
    pub only_in_variations: Vec<Option<MoveCode>>,
}

impl Continuations {
    /// Gives `None` for a tree with a bad move.
    pub fn find<P: Rules<Move: StoredMove>>(
        tree: &GameTree<P>,
        wanted: &P,
    ) -> Option<Continuations> {
        let (mut main, mut moves) = (None, Vec::new());
        let look = |position: &P, mv: Option<P::Move>, is_variation| {
            let mv = mv.map(StoredMove::code);
            if position.key() == wanted.key() && position.repeats(wanted) {
                if is_variation {
                    moves.push(mv);
                } else {
                    main = Some(mv.or(main.flatten()));
                }
            }
        };
        walk_tree(tree, look).ok()?;
        let goes_on = moves.iter().any(Option::is_some);
        moves
            .retain(|&mv| if mv.is_some() { main != Some(mv) } else { main.is_none() && !goes_on });
        moves.sort_unstable();
        moves.dedup();
        Some(Continuations { is_in_main_line: main.is_some(), only_in_variations: moves })
    }
}

/// Shows `visit` each position of each line, with the move played from it in that line, and whether
/// the line is a variation. The main line comes first.
pub(crate) fn walk_tree<P: Rules>(
    tree: &GameTree<P>,
    mut visit: impl FnMut(&P, Option<P::Move>, bool),
) -> Result<(), IllegalMoveError> {
    let mut pending = vec![(&tree.main_line, tree.start, false)];
    while let Some((line, mut position, is_variation)) = pending.pop() {
        for node in &line.nodes {
            pending.extend(node.variations.iter().map(|variation| (variation, position, true)));
            let next = position.try_play(node.mv)?;
            visit(&position, Some(node.mv), is_variation);
            position = next;
        }
        visit(&position, None, is_variation);
    }
    Ok(())
}
