//! Quick ways with the games that have no notes, or only the usual ones.

use zobrist::Rules;

use crate::{Record, glyph, plain};

impl<P: Rules> Record<P> {
    /// Whether [`Record::tree`] might find a comment, a glyph or a variation. It takes far less time
    /// than that, and errs only by saying yes, as it does for moves in an unusual notation.
    ///
    /// ```
    /// use zobrist_pgn::{Input, Reader};
    ///
    /// let games = Reader::new([Input::from_bytes("two", "1. e4 e5 *\n1. e4! *")]).games();
    /// assert!(games.flatten().map(|game| game.may_have_notes()).eq([false, true]));
    /// ```
    pub fn may_have_notes(&self) -> bool {
        let (text, mut has_marks) = (self.movetext(), false);
        memchr::memchr(b'{', text).is_some()
            || plain::survey(text, |_, _| has_marks = true).is_none()
            || has_marks
    }

    /// Fills `glyphs` with that of each move, or 0. Returns whether all the notes are comments in braces, and signs
    /// such as `?!` on a move.
    pub(crate) fn read_glyphs(&self, glyphs: &mut Vec<u8>) -> bool {
        let (text, mut is_usual) = (self.movetext(), true);
        glyphs.clear();
        glyphs.resize(self.game().moves().len(), 0);
        let found = plain::survey(text, |at, words| {
            let length = text[at..].iter().take_while(|&&byte| matches!(byte, b'!' | b'?')).count();
            let ends_word = text.get(at + length).is_none_or(|next| b" \r\n{".contains(next));
            match (glyphs.get_mut(words.wrapping_sub(1)), glyph::of_signs(&text[at..at + length])) {
                (Some(place @ 0), Some(glyph)) if ends_word => *place = glyph,
                _ => is_usual = false,
            }
        });
        is_usual && found == Some(glyphs.len())
    }

    /// The text after the tags, or all of it if anything stands among them.
    fn movetext(&self) -> &[u8] {
        let text = self.text_before_ending();
        let rest = self.tags().header().and_then(|header| text.strip_prefix(header));
        rest.unwrap_or(text).as_bytes()
    }
}
