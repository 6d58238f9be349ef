//! Writing PGN in the standard's export format.

pub(crate) mod header;
mod wrapping;

use wrapping::WrappedText;
use zobrist::{Color, IllegalMoveError, Rules};
use zobrist_variants::VariantPosition;

use crate::{GameTree, Line, Node, comment::words};

impl<P: Rules + Into<VariantPosition>> GameTree<P> {
    /// The game in export format, ending with a blank line: the seven standard tags, the others in
    /// alphabetical order, and movetext in lines of under 80 characters. `Result`, `FEN`, `SetUp`
    /// and `Variant` are made to agree with the game, but a forfeit such as `+/-` stays in its tag.
    ///
    /// # Errors
    ///
    /// If a move cannot be played.
    pub fn to_pgn(&self) -> Result<String, IllegalMoveError> {
        let mut text = WrappedText::after(header::write(self));
        write_line(&mut text, &self.main_line, self.start)?;
        text.word(self.result.as_str());
        Ok(text.finish() + "\n\n")
    }
}

/// `12.` before a move of White's, or `12...` before one of Black's.
struct MoveNumber(u32, Color);

impl MoveNumber {
    /// A move of Black's needs no number if it directly follows White's.
    fn before(position: &impl Rules, follows_move: bool) -> Option<MoveNumber> {
        let is_needed = position.turn() == Color::White || !follows_move;
        is_needed.then_some(MoveNumber(position.fullmove_number(), position.turn()))
    }

    #[inline]
    fn write(&self, text: &mut String) {
        text.push_str(itoa::Buffer::new().format(self.0));
        match self.1 {
            Color::White => text.push('.'),
            Color::Black => text.push_str("..."),
        }
    }
}

fn write_line<P: Rules>(
    text: &mut WrappedText,
    line: &Line<P::Move>,
    mut position: P,
) -> Result<(), IllegalMoveError> {
    line.comments.iter().for_each(|comment| write_comment(text, comment));
    let mut follows_move = false;
    for node in &line.nodes {
        let next = position.try_play(node.mv)?;
        if let Some(number) = MoveNumber::before(&position, follows_move) {
            text.ascii_word(|text| number.write(text));
        }
        text.ascii_word(|text| text.push_str(&position.san(node.mv)));
        follows_move = !node.has_notes();
        if !follows_move {
            write_notes(text, node, position)?;
        }
        position = next;
    }
    Ok(())
}

/// A move's glyphs, comments and variations, without the move.
pub(crate) fn format_notes<P: Rules>(
    node: &Node<P::Move>,
    position: P,
) -> Result<String, IllegalMoveError> {
    let mut text = WrappedText::after(String::new());
    write_notes(&mut text, node, position)?;
    Ok(text.finish())
}

/// Writes what is said about a move that was played from `position`.
fn write_notes<P: Rules>(
    text: &mut WrappedText,
    node: &Node<P::Move>,
    position: P,
) -> Result<(), IllegalMoveError> {
    node.glyphs.iter().for_each(|glyph| text.formatted_word(format_args!("${glyph}")));
    node.comments.iter().for_each(|comment| write_comment(text, comment));
    for variation in &node.variations {
        text.prefix("(");
        write_line(text, variation, position)?;
        text.suffix(")");
    }
    Ok(())
}

fn write_comment(text: &mut WrappedText, comment: &str) {
    // Braces cannot hold a `}`, but a comment that runs to the end of its line can.
    let runs_to_line_end = comment.contains('}');
    text.word(if runs_to_line_end { ";" } else { "{" });
    for (word, starts_paragraph) in words(comment) {
        // A tag at the start of a line, and then a `{`, would make the comment look unclosed.
        let can_break = || !(runs_to_line_end || word.contains('[') && comment.contains('{'));
        if starts_paragraph && can_break() {
            text.end_line();
            text.end_line();
            text.word(if must_not_start_line(word) { " " } else { "" });
            text.suffix(word);
        } else if runs_to_line_end || must_not_start_line(word) {
            text.suffix(" ");
            text.suffix(word);
        } else {
            text.word(word);
        }
    }
    if runs_to_line_end { text.end_line() } else { text.word("}") }
}

/// At the start of a line, such a word could be taken for an escape or for the next game's tag.
fn must_not_start_line(word: &str) -> bool {
    word.starts_with('%') || (word.contains('[') && !word.starts_with("[%"))
}
