//! Filling lines with words.

use std::fmt::{Display, Write};

/// The export format keeps lines under 80 characters.
const LINE_LENGTH: usize = 79;

/// Text in which each word goes on the current line if it fits, and otherwise on the next.
///
/// A word can still grow by a suffix, so its place is settled only when the next one starts. Until
/// then it stands after a space, which may then become a line end.
pub(super) struct WrappedText {
    text: String,
    /// Where the last word starts, in bytes.
    word_start: usize,
    /// How many characters stand before the last word on its line, its space included.
    column: usize,
    /// Whether the last word is a prefix, which the next one joins.
    is_word_open: bool,
    /// Whether the last word is known to be in ASCII.
    is_word_ascii: bool,
}

impl WrappedText {
    /// Goes on after `text`, which must end with a line end.
    pub fn after(text: String) -> WrappedText {
        WrappedText {
            word_start: text.len(),
            text,
            column: 0,
            is_word_open: false,
            is_word_ascii: false,
        }
    }

    pub fn word(&mut self, word: &str) {
        self.start_word();
        self.text.push_str(word);
    }

    /// Has `write` append a word in ASCII, whose characters need no counting.
    #[inline]
    pub fn ascii_word(&mut self, write: impl FnOnce(&mut String)) {
        let was_open = self.is_word_open;
        self.start_word();
        write(&mut self.text);
        self.is_word_ascii = !was_open;
    }

    pub fn formatted_word(&mut self, word: impl Display) {
        self.start_word();
        // Writing to a string cannot fail.
        _ = write!(self.text, "{word}");
    }

    /// Writes text that stays joined to the next word.
    pub fn prefix(&mut self, prefix: &str) {
        self.word(prefix);
        self.is_word_open = true;
    }

    /// Writes text that stays joined to the last word.
    pub fn suffix(&mut self, suffix: &str) {
        self.text.push_str(suffix);
        (self.is_word_open, self.is_word_ascii) = (false, false);
    }

    pub fn end_line(&mut self) {
        self.place_word();
        self.text.push('\n');
        (self.word_start, self.column) = (self.text.len(), 0);
    }

    pub fn finish(mut self) -> String {
        self.place_word();
        self.text
    }

    #[inline]
    fn start_word(&mut self) {
        let is_line_empty = self.word_start == self.text.len();
        if std::mem::take(&mut self.is_word_open) || is_line_empty {
            return;
        }
        self.place_word();
        self.text.push(' ');
        (self.word_start, self.column) = (self.text.len(), self.column + 1);
    }

    /// Moves the last word to a new line if it does not fit, and counts its width.
    #[inline]
    fn place_word(&mut self) {
        let width = if std::mem::take(&mut self.is_word_ascii) {
            self.text.len() - self.word_start
        } else {
            self.text[self.word_start..].chars().count()
        };
        if self.column > 0 && self.column + width > LINE_LENGTH {
            self.text.replace_range(self.word_start - 1..self.word_start, "\n");
            self.column = 0;
        }
        self.column += width;
    }
}
