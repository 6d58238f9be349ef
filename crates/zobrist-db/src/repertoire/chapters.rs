//! Which moves of a chapter belong to the repertoire, and writing the chapters with notes on them.

use std::collections::VecDeque;

use zobrist::{Color, Move, Position};
use zobrist_pgn::{GameTree, Node};

use super::Repertoire;
use crate::IndexError;

/// Shows `visit` each move that belongs to the repertoire of `color`, between the positions before
/// and after it. A line comes before its variations. Those that `visit` adds are not entered.
pub(super) fn walk(
    chapter: &mut GameTree,
    color: Color,
    visit: &mut dyn FnMut(&Position, &mut Node, &Position),
) {
    let mut pending = VecDeque::from([(&mut chapter.main_line, chapter.start)]);
    while let Some((line, mut position)) = pending.pop_front() {
        for node in &mut line.nodes {
            let given = node.variations.len();
            let is_refuted = position.turn() == color && node.is_mistake();
            let belongs = node.mv != Move::NULL && !is_refuted;
            let next = position.try_play(node.mv).ok().filter(|_| belongs);
            next.iter().for_each(|next| visit(&position, node, next));
            pending.extend(node.variations[..given].iter_mut().map(|other| (other, position)));
            let Some(next) = next else { break };
            position = next;
        }
    }
}

impl Repertoire {
    /// The PGN of the chapters, after `annotate` has seen each move between the numbers of the
    /// positions before and after it.
    pub(super) fn annotated(
        &self,
        annotate: &mut dyn FnMut(usize, &mut Node, usize),
    ) -> Result<String, IndexError> {
        let chapters = self.chapters.iter().cloned().map(|mut chapter| {
            walk(&mut chapter, self.color, &mut |from, node, to| {
                if let [Some(from), Some(to)] = [from, to].map(|end| self.positions.find(end)) {
                    annotate(from, node, to);
                }
            });
            chapter.to_pgn().map_err(IndexError::bad_game)
        });
        chapters.collect()
    }
}
