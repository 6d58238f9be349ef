//! A game's notes, taken apart so that those of two games can be compared one by one.

use foldhash::HashSet;
use zobrist::{Key, Move};
use zobrist_pgn::Record;

/// What is said about a move from a position, or about the position before a line's first move.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Note {
    position: Key,
    mv: Option<Move>,
    content: Content,
}

#[derive(PartialEq, Eq, Hash)]
enum Content {
    /// The move is in a variation.
    Alternative,
    Glyph(u8),
    /// One command, such as a clock, or the text between two.
    Text(String),
}

/// Gives `None` if a variation is bad.
pub(super) fn notes_in(record: &Record) -> Option<HashSet<Note>> {
    let (tree, mut notes) = (record.tree().ok()?, HashSet::default());
    let mut pending = vec![(&tree.main_line, tree.start, false)];
    while let Some((line, mut position, is_variation)) = pending.pop() {
        let key = position.key();
        notes.extend(texts(&line.comments).map(|content| Note {
            position: key,
            mv: None,
            content,
        }));
        for node in &line.nodes {
            let glyphs = node.glyphs.iter().copied().map(Content::Glyph);
            let contents = glyphs
                .chain(texts(&node.comments))
                .chain(is_variation.then_some(Content::Alternative));
            let key = position.key();
            notes.extend(contents.map(|content| Note {
                position: key,
                mv: Some(node.mv),
                content,
            }));
            pending.extend(node.variations.iter().map(|variation| (variation, position, true)));
            position = position.try_play(node.mv).ok()?;
        }
    }
    Some(notes)
}

/// `[%eval 0.2] Best. [%clk 1:30:00]` gives three texts.
fn texts(comments: &[String]) -> impl Iterator<Item = Content> {
    let parts = comments.iter().flat_map(|comment| comment.split(['[', ']']));
    let texts = parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    texts.filter(|text| !text.is_empty()).map(Content::Text)
}
