//! Filling lines with words.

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

    /// Writes a word in ASCII that has zeros after it. A copy of a fixed size needs no loop.
    #[inline(always)]
    pub fn padded_word(&mut self, word: [u8; 8]) {
        self.start_word();
        let end = self.text.len() + 8 - u64::from_le_bytes(word).leading_zeros() as usize / 8;
        self.text.extend_from_slice(&word);
        self.text.truncate(end);
        self.place_word();
    }

    /// Writes `{`, the words of a comment and `}` in one copy. The comment must be in ASCII, with single spaces, and
    /// each of its words must be fit to start a line.
    pub fn plain_comment(&mut self, comment: &str) {
        self.padded_word(*b"{\0\0\0\0\0\0\0");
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
