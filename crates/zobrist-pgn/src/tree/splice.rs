//! Adding notes to a game's own text, so that nothing in it is lost or rewritten.

use std::convert::Infallible;

use zobrist::{IllegalMoveError, Move, Rules};
use zobrist_variants::VariantPosition;

use super::{
    GameTree, Line, Node,
    build::{Mode, build_around_faults},
};
use crate::{
    Record,
    lexer::{Lexer, Token},
    writer::format_notes,
};

/// Text to insert, each piece with its offset in the game's text.
type Insertions = Vec<(usize, String)>;

/// The kinds of notes, in the order in which they follow a move.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Notes {
    Glyphs,
    Comments,
    Variations,
}

impl<P: Rules + Into<VariantPosition>> Record<P> {
    /// The game's text as it stood, bad variations included, with the notes that `annotated` adds.
    ///
    /// `annotated` is [`Record::salvaged_tree`] with glyphs, comments and variations appended. Other
    /// changes to it are ignored, and so is a note that its move has already.
    ///
    /// # Errors
    ///
    /// If a move of `annotated` cannot be played.
    ///
    /// ```
    /// use zobrist_pgn::{Input, Reader};
    ///
    /// let pgn = Input::from_bytes("study", "1.e4! e5 (1...c5 2.Nf4 {A typo}) *");
    /// let record = Reader::new([pgn]).games().next().unwrap()?;
    /// let mut tree = record.salvaged_tree();
    /// tree.add_comment(1, "Best");
    /// assert_eq!(record.text_with_notes(&tree)?, "1.e4! { Best } e5 (1...c5 2.Nf4 {A typo}) *");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text_with_notes(&self, annotated: &GameTree<P>) -> Result<String, IllegalMoveError> {
        // A node has no field for its offset, so in this private tree that is its first comment.
        let note_offset = |node: &mut Node<_>, end: usize| node.comments.push(end.to_string());
        let Ok(own) =
            build_around_faults(self, Mode::Lenient, |_| Ok::<_, Infallible>(()), note_offset);
        let (text, mut insertions) = (self.text(), Insertions::new());

        let comments = added(&annotated.main_line.comments, &own.main_line.comments);
        let opening =
            format_notes(&Node { comments, ..Node::new(P::Move::from(Move::NULL)) }, own.start)?;
        let start = movetext_start(text);
        insertions.push((start, opening));
        find_insertions(text, &own.main_line, &annotated.main_line, own.start, &mut insertions)?;
        // A tag that lacks a quote or a bracket runs to the end of its line.
        let may_end_in_tag = start == text.len();
        Ok(insert(text, insertions, may_end_in_tag))
    }
}

/// Walks a line of the text and its annotated twin side by side.
fn find_insertions<P: Rules>(
    text: &str,
    own: &Line<P::Move>,
    annotated: &Line<P::Move>,
    mut position: P,
    insertions: &mut Insertions,
) -> Result<(), IllegalMoveError> {
    for (own, annotated) in own.nodes.iter().zip(&annotated.nodes) {
        let (offset, comments) = own.comments.split_first().expect("each move has its offset");
        let move_end = offset.parse().expect("the offset is a number");
        let new_lines = annotated.variations.get(own.variations.len()..).unwrap_or_default();
        let old_lines = &annotated.variations[..annotated.variations.len() - new_lines.len()];

        let blank = || Node::new(own.mv);
        let additions = [
            Node { glyphs: added(&annotated.glyphs, &own.glyphs), ..blank() },
            Node { comments: added(&annotated.comments, comments), ..blank() },
            Node { variations: added(new_lines, old_lines), ..blank() },
        ];
        for (kind, notes) in
            [Notes::Glyphs, Notes::Comments, Notes::Variations].into_iter().zip(additions)
        {
            if notes.has_notes() {
                insertions.push((notes_end(text, move_end, kind), format_notes(&notes, position)?));
            }
        }

        for (own, annotated) in own.variations.iter().zip(old_lines) {
            find_insertions(text, own, annotated, position, insertions)?;
        }
        position = position.try_play(own.mv)?;
    }
    Ok(())
}

fn added<T: Clone + PartialEq>(notes: &[T], own: &[T]) -> Vec<T> {
    notes.iter().filter(|note| !own.contains(note)).cloned().collect()
}

/// The offset after the tags and the comments that follow them.
fn movetext_start(text: &str) -> usize {
    let mut lexer = Lexer::new(text.as_bytes());
    while matches!(lexer.next(), Token::Tag(_) | Token::BrokenTag | Token::Comment) {}
    lexer.span().start
}

/// The offset after a move's notes of this kind and of the earlier ones.
fn notes_end(text: &str, move_end: usize, kind: Notes) -> usize {
    let mut lexer = Lexer::new(text.as_bytes());
    lexer.seek(move_end);
    loop {
        let end = lexer.span().end;
        match lexer.next() {
            Token::Mark | Token::Glyph(_) => {}
            Token::Comment if kind >= Notes::Comments => {}
            Token::Open if kind == Notes::Variations => {
                lexer.skip_to_close();
                lexer.next();
            }
            _ => return end,
        }
    }
}

/// Lines break around the notes where they would grow too long, and after what may be a `;` comment.
fn insert(text: &str, mut insertions: Insertions, may_end_in_tag: bool) -> String {
    const LINE_LENGTH: usize = 79;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    insertions.retain(|(_, notes)| !notes.is_empty());
    insertions.sort_by_key(|&(offset, _)| offset);
    let append = |spliced: &mut String, more: &str| {
        let line = spliced.rsplit(['\n', '\r']).next().unwrap_or_default();
        let length = line.len() + 1 + more.find(['\n', '\r']).unwrap_or(more.len());
        let must_break = !more.starts_with('$')
            && (length > LINE_LENGTH || line.contains(';') || may_end_in_tag);
        let gap = if line.is_empty() {
            ""
        } else if must_break {
            line_end
        } else {
            " "
        };
        spliced.extend([gap, more]);
    };
    let mut ends = insertions.iter().map(|&(offset, _)| offset).chain([text.len()]);
    let mut spliced = String::from(&text[..ends.next().unwrap_or_default()]);
    for ((offset, notes), end) in insertions.iter().zip(ends) {
        append(&mut spliced, &notes.replace('\n', line_end));
        match text[*offset..end].strip_prefix(' ').unwrap_or(&text[*offset..end]) {
            own if own.is_empty()
                || own.starts_with(|next: char| next.is_whitespace() || next == ')') =>
            {
                spliced += &text[*offset..end]
            }
            own => append(&mut spliced, own),
        }
    }
    spliced
}
