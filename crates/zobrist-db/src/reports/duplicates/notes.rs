//! A game's notes, taken apart so that those of two games can be compared one by one.

use foldhash::HashSet;
use zobrist::Key;
use zobrist_pgn::Record;
use zobrist_variants::{VariantMove, VariantPosition};

/// What is said about a move from a position, or about the position before a line's first move.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Note {
    position: Key,
    mv: Option<VariantMove>,
    content: NoteContent,
}

#[derive(PartialEq, Eq, Hash)]
enum NoteContent {
    /// The move is in a variation.
    Alternative,
    Glyph(u8),
    /// One command, such as a clock, or the text between two.
    Text(String),
}

/// Gives `None` if a variation is bad.
pub(crate) fn notes_in(record: &Record<VariantPosition>) -> Option<HashSet<Note>> {
    let (tree, mut notes) = (record.tree().ok()?, HashSet::default());
    let mut pending = vec![(&tree.main_line, tree.start, false)];
    while let Some((line, mut position, is_variation)) = pending.pop() {
        let at = |position: &VariantPosition, mv, content| Note {
            position: position.key(),
            mv,
            content,
        };
        notes.extend(texts(&line.comments).map(|text| at(&position, None, text)));
        for node in &line.nodes {
            let glyphs = node.glyphs.iter().copied().map(NoteContent::Glyph);
            let contents = glyphs
                .chain(texts(&node.comments))
                .chain(is_variation.then_some(NoteContent::Alternative));
            notes.extend(contents.map(|content| at(&position, Some(node.mv), content)));
            pending.extend(node.variations.iter().map(|variation| (variation, position, true)));
            position = position.try_play(node.mv).ok()?;
        }
    }
    Some(notes)
}

/// `[%eval 0.2] Best. [%clk 1:30:00]` gives three texts.
fn texts(comments: &[String]) -> impl Iterator<Item = NoteContent> {
    let parts = comments.iter().flat_map(|comment| comment.split(['[', ']']));
    let texts = parts.map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    texts.filter(|text| !text.is_empty()).map(NoteContent::Text)
}
