//! The notes on a main line, for callers that go through millions of games and want no tree.

use std::{iter, time::Duration};

use memchr::memchr2;
use zobrist::{Color, Rules};
use zobrist_variants::VariantPosition;

use super::{DeepEvaluation, Evaluation, Line, commands};
use crate::{
    Record,
    lexer::{Lexer, Token, longest_symbol},
};

/// The characters of plain SAN. Signs that may end a move or spell a glyph, such as `+` and `=`, are left out.
static IS_IN_SAN: [bool; 256] = {
    let (mut table, mut letters) = ([false; 256], b"abcdefgh12345678KQRBNx".as_slice());
    while let [letter, rest @ ..] = letters {
        (table[*letter as usize], letters) = (true, rest);
    }
    table
};

/// The comments and glyphs of each move of a main line. They are those of [`Record::tree`], for a
/// fraction of its work. One value can serve a whole loop, which then allocates nothing.
///
/// ```
/// use zobrist_pgn::{Input, MainLineNotes, Reader};
///
/// let pgn = Input::from_bytes("blitz.pgn", "1. e4 { [%clk 0:03:00] } 1... f6? { Odd. } *");
/// let mut notes = MainLineNotes::new();
/// notes.read(&Reader::new([pgn]).games().next().unwrap()?);
///
/// let moves: Vec<_> = notes.iter().collect();
/// assert_eq!(moves[0].clock().unwrap().as_secs(), 180);
/// assert_eq!((moves[1].comment, moves[1].glyphs), ("Odd.", &[2][..]));
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MainLineNotes {
    comments: String,
    glyphs: Vec<u8>,
    /// Where each move's notes start in the two.
    starts: Vec<(usize, usize)>,
    /// Whether a comment stands before the first move, is empty, or has been joined with another.
    is_lossy: bool,
}

/// What is said about one move. [`MainLineNotes`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveNotes<'a> {
    /// The comments after the move, with a space between each two.
    pub comment: &'a str,
    /// Its numeric annotation glyphs.
    pub glyphs: &'a [u8],
}

impl MoveNotes<'_> {
    /// As [`Node::clock`](crate::Node::clock).
    #[inline]
    pub fn clock(&self) -> Option<Duration> {
        commands::clock(self.comment)
    }

    /// As [`Node::evaluation`](crate::Node::evaluation).
    #[inline]
    pub fn evaluation(&self) -> Option<Evaluation> {
        commands::evaluation(self.comment)
    }

    /// As [`Node::deep_evaluation`](crate::Node::deep_evaluation).
    #[inline]
    pub fn deep_evaluation(&self, mover: Color) -> Option<DeepEvaluation> {
        commands::deep_evaluation(self.comment, mover)
    }
}

impl MainLineNotes {
    /// The notes of a line without moves.
    pub fn new() -> MainLineNotes {
        MainLineNotes::default()
    }

    /// Becomes the notes of a game.
    pub fn read<P: Rules + Into<VariantPosition>>(&mut self, record: &Record<P>) {
        if !self.read_without_tree(record) {
            self.set(&record.salvaged_tree().main_line);
        }
    }

    /// As [`MainLineNotes::read`], if that is quick and leaves out nothing of [`Record::tree`]: there is no variation,
    /// and each comment follows a move of its own. Otherwise it returns `false`, and holds nothing of use.
    pub fn read_all(&mut self, record: &Record<impl Rules>) -> bool {
        self.read_without_tree(record) && !self.is_lossy
    }

    fn read_without_tree(&mut self, record: &Record<impl Rules>) -> bool {
        self.clear();
        self.read_plain(record.text_before_ending()).is_some()
            && self.starts.len() == record.game().moves().len()
    }

    /// Becomes the notes of a line.
    pub fn set<M>(&mut self, line: &Line<M>) {
        self.clear();
        for node in &line.nodes {
            self.start_move();
            node.comments.iter().for_each(|comment| self.add_comment(comment));
            self.glyphs.extend(&node.glyphs);
        }
    }

    /// The notes of each move, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = MoveNotes<'_>> {
        (0..self.starts.len()).map(|ply| self.get(ply))
    }

    /// The notes of the move that is played after so many plies. They are empty past the end.
    #[inline]
    pub fn get(&self, ply: usize) -> MoveNotes<'_> {
        let [start, end] =
            [ply, ply + 1].map(|ply| self.starts.get(ply).copied().unwrap_or(self.ends()));
        MoveNotes { comment: &self.comments[start.0..end.0], glyphs: &self.glyphs[start.1..end.1] }
    }

    #[inline]
    pub(crate) fn has_any(&self, ply: usize) -> bool {
        self.starts
            .get(ply)
            .is_some_and(|&start| start != self.starts.get(ply + 1).copied().unwrap_or(self.ends()))
    }

    /// Takes each word for one move without playing it, which is right if there are as many words as
    /// moves. Whatever else would need the position, or the rules of variations, is left to the tree.
    fn read_plain(&mut self, text: &str) -> Option<()> {
        let mut lexer = Lexer::new(text.as_bytes());
        loop {
            if !self.starts.is_empty() {
                lexer.seek(self.read_usual(text, lexer.span().end));
            }
            match lexer.next() {
                Token::End => return is_evenly_spaced(self.comments.as_bytes()).then_some(()),
                // An `N` may mark a novelty, even at the end of a move.
                Token::Word if !lexer.token_text().ends_with(b"N") => self.start_move(),
                Token::Comment if self.starts.is_empty() => self.is_lossy = true,
                Token::Comment => {
                    let inner = text[lexer.span()].strip_prefix('{')?.strip_suffix('}')?;
                    self.add_comment(inner.trim_ascii());
                }
                Token::Glyph(glyph) if !self.starts.is_empty() => self.glyphs.push(glyph),
                Token::Tag(_) | Token::Number | Token::Mark | Token::Result(_) => {}
                _ => return None,
            }
        }
    }

    /// Takes plies such as ` 12... Nf3?! { text }` from `at` on, which the lexer would take several times
    /// as long over. Returns where something else begins.
    fn read_usual(&mut self, text: &str, mut at: usize) -> usize {
        let bytes = text.as_bytes();
        let end_of = |class: fn(u8) -> bool, start: usize| {
            start + bytes[start..].iter().take_while(|&&byte| class(byte)).count()
        };
        while let [b' ' | b'\n', ..] = bytes[at..] {
            let mut start = end_of(|byte| byte.wrapping_sub(b'.') < 12, at + 1);
            start += usize::from(bytes[..=start.min(bytes.len() - 1)].ends_with(b". "));
            let end = end_of(|byte| IS_IN_SAN[usize::from(byte)], start);
            let [b'B'..=b'h', .., b'1'..=b'8'] = bytes[start..end] else { break };
            let end = end + usize::from(matches!(bytes.get(end), Some(b'+' | b'#')));
            let (glyph, end) = match bytes
                .get(end)
                .filter(|&&byte| byte == b'?')
                .and_then(|_| longest_symbol(&bytes[end..]))
            {
                Some((Token::Glyph(glyph), length)) => (Some(glyph), end + length),
                _ => (None, end),
            };
            let [b' ' | b'\n', next, ..] = bytes[end..] else { break };
            self.start_move();
            self.glyphs.extend(glyph);
            at = end;
            if next == b'{'
                && let Some(length) = memchr2(b'{', b'}', &bytes[end + 2..])
                && bytes[end + 2 + length] == b'}'
            {
                let comment = text[end + 2..][..length].trim_ascii();
                self.is_lossy |= comment.is_empty();
                self.comments.push_str(comment);
                at = end + 3 + length;
            }
        }
        at
    }

    fn clear(&mut self) {
        self.comments.clear();
        self.glyphs.clear();
        self.starts.clear();
        self.is_lossy = false;
    }

    #[inline]
    fn ends(&self) -> (usize, usize) {
        (self.comments.len(), self.glyphs.len())
    }

    #[inline]
    fn start_move(&mut self) {
        self.starts.push(self.ends());
    }

    #[inline]
    fn add_comment(&mut self, comment: &str) {
        let has_one = self.starts.last().is_some_and(|start| start.0 < self.comments.len());
        self.is_lossy |= has_one || comment.is_empty();
        if has_one && !comment.is_empty() {
            self.comments.push(' ');
        }
        self.comments.push_str(comment);
    }
}

impl PartialEq for MainLineNotes {
    fn eq(&self, other: &MainLineNotes) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for MainLineNotes {}

/// Whether single spaces are the only white space, which a tree would leave as it is.
fn is_evenly_spaced(text: &[u8]) -> bool {
    let pairs = iter::zip(text, text.get(1..).unwrap_or_default());
    // Without an early exit, this loop is done with vectors.
    pairs.fold(true, |all, (&byte, &next)| all & (next >= b' ') & ((byte != b' ') | (next != b' ')))
}
