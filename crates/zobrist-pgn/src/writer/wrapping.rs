//! Filling lines with words.

use std::hint::select_unpredictable;

/// The export format keeps lines under 80 characters.
const LINE_LENGTH: usize = 79;

/// Text in which each word goes on the current line if it fits, and otherwise on the next.
///
/// A word is written after a space, which becomes a line end if the word, or a suffix of it, proves too long.
pub(super) struct WrappedText {
    text: Vec<u8>,
    /// Where the current line and the last word start, in bytes.
    line_start: usize,
    word_start: usize,
    /// The length of the text at which the current line is full.
    line_end: usize,
    /// The length of the text at which the next word needs no space: at the start of a line, or after a prefix.
    joins_at: usize,
}

impl WrappedText {
    /// Goes on after `text`, which must be UTF-8 and end with a line end.
    pub fn after(text: Vec<u8>) -> WrappedText {
        let start = text.len();
        WrappedText {
            text,
            line_start: start,
            word_start: start,
            line_end: start + LINE_LENGTH,
            joins_at: start,
        }
    }

    pub fn word(&mut self, word: &str) {
        self.start_word();
        self.suffix(word);
    }

    /// Writes words in ASCII that have zeros after them. A copy of a fixed size needs no loop, and a line ends without
    /// a branch.
    #[inline(always)]
    pub fn padded_words(&mut self, words: &[u64]) {
        let length = |word: u64| 8 - word.leading_zeros() as usize / 8;
        let Some((&first, words)) = words.split_first() else { return };
        self.start_word();
        let mut end = self.text.len() + length(first);
        self.text.extend_from_slice(&first.to_le_bytes());
        self.text.truncate(end);
        self.place_word();

        self.text.resize(end + 9 * words.len(), 0);
        let (text, mut start, mut line_end) = (&mut self.text[..], self.word_start, self.line_end);
        for &word in words {
            let room = &mut text[end..end + 9];
            (start, end) = (end + 1, end + 1 + length(word));
            room[0] = select_unpredictable(end > line_end, b'\n', b' ');
            room[1..].copy_from_slice(&word.to_le_bytes());
            line_end = select_unpredictable(end > line_end, start + LINE_LENGTH, line_end);
        }
        self.text.truncate(end);
        if line_end != self.line_end {
            self.line_start = line_end - LINE_LENGTH;
        }
        (self.word_start, self.line_end) = (start, line_end);
    }

    /// Writes `{`, the words of a comment and `}` in one copy. The comment must be in ASCII, with single spaces, and
    /// each of its words must be fit to start a line.
    pub fn plain_comment(&mut self, comment: &str) {
        self.padded_words(&[b'{'.into()]);
        self.text.push(b' ');
        self.text.extend_from_slice(comment.as_bytes());
        self.text.extend_from_slice(b" }");
        while self.text.len() > self.line_end {
            let (fitting, rest) =
                self.text[self.line_start..].split_at(self.line_end + 1 - self.line_start);
            let is_space = |&byte: &u8| byte == b' ';
            let space = fitting
                .iter()
                .rposition(is_space)
                .or_else(|| Some(fitting.len() + rest.iter().position(is_space)?));
            self.word_start =
                self.line_start + space.expect("a space stands before the last brace") + 1;
            self.text[self.word_start - 1] = b'\n';
            (self.line_start, self.line_end) = (self.word_start, self.word_start + LINE_LENGTH);
        }
        self.word_start = self.text.len() - 1;
    }

    /// Writes text that stays joined to the next word.
    pub fn prefix(&mut self, prefix: &str) {
        self.word(prefix);
        self.joins_at = self.text.len();
    }

    /// Writes text that stays joined to the last word.
    pub fn suffix(&mut self, suffix: &str) {
        self.text.extend_from_slice(suffix.as_bytes());
        self.line_end += continuation_bytes(suffix.as_bytes());
        self.place_word();
    }

    pub fn end_line(&mut self) {
        self.text.push(b'\n');
        *self = WrappedText::after(std::mem::take(&mut self.text));
    }

    pub fn finish(self) -> String {
        String::from_utf8(self.text).expect("only whole characters were written")
    }

    #[inline(always)]
    fn start_word(&mut self) {
        if self.text.len() != self.joins_at {
            self.text.push(b' ');
            self.word_start = self.text.len();
        }
    }

    /// Moves the last word to a new line if it does not fit.
    #[inline(always)]
    fn place_word(&mut self) {
        if self.text.len() > self.line_end && self.word_start > self.line_start {
            self.text[self.word_start - 1] = b'\n';
            self.line_start = self.word_start;
            self.line_end =
                self.word_start + LINE_LENGTH + continuation_bytes(&self.text[self.word_start..]);
        }
    }
}

/// The bytes that take no column, since they do not start a character.
#[inline]
fn continuation_bytes(text: &[u8]) -> usize {
    if text.is_ascii() { 0 } else { text.iter().filter(|&&byte| byte & 0xc0 == 0x80).count() }
}
