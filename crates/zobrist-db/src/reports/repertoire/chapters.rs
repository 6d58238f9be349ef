//! Which moves of a chapter belong to the repertoire, and writing the chapters with notes on them.

use std::collections::VecDeque;

use zobrist::{Color, Move, Position};
use zobrist_pgn::{GameTree, Node, Record};

use crate::{Error, Repertoire, collection::Piece};

pub(crate) fn games(file: &[Piece<Box<Record>>]) -> impl Iterator<Item = &Record> {
    file.iter().filter_map(|piece| match piece {
        Piece::Game(_, record) => Some(&**record),
        Piece::Other(_) => None,
    })
}

/// A Lichess study says in `Orientation` from which side a chapter is seen.
pub(crate) fn is_for(chapter: &Record, color: Color) -> bool {
    let other = color.pick("black", "white");
    !chapter.tags().get("Orientation").is_some_and(|side| side.trim().eq_ignore_ascii_case(other))
}

/// Shows `visit` each move that belongs to the repertoire of `color`, between the positions before
/// and after it. A line comes before its variations. Those that `visit` adds are not entered.
pub(crate) fn walk(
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
            if let Some(next) = &next {
                visit(&position, node, next);
            }
            pending.extend(node.variations[..given].iter_mut().map(|other| (other, position)));
            let Some(next) = next else { break };
            position = next;
        }
    }
}

impl Repertoire {
    /// The text of the whole file, with the notes that `annotate` appends. That sees each move of the
    /// repertoire between the numbers of the positions before and after it.
    pub(crate) fn annotated(
        &self,
        annotate: &mut dyn FnMut(usize, &mut Node, usize),
    ) -> Result<String, Error> {
        let mut text = String::new();
        for piece in &self.file {
            match piece {
                Piece::Other(other) => text += other,
                Piece::Game(_, record) if !is_for(record, self.color) => text += record.text(),
                Piece::Game(_, record) => {
                    let mut chapter = record.salvaged_tree();
                    walk(&mut chapter, self.color, &mut |from, node, to| {
                        if let [Some(from), Some(to)] =
                            [from, to].map(|end| self.positions.find(end))
                        {
                            annotate(from, node, to);
                        }
                    });
                    text += &record.text_with_notes(&chapter).map_err(Error::bad_game)?;
                }
            }
        }
        Ok(text)
    }
}
