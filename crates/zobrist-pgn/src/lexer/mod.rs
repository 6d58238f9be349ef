//! Splits PGN into tokens. Nothing is ever dropped: text that is no other token is a `Word`, and a
//! word that is no move fails its game.

mod symbols;
mod tag;
mod word;

use std::ops::Range;

use memchr::memchr2;
pub(crate) use symbols::longest as longest_symbol;
pub(crate) use tag::{MAX_OPENING, TagSpans, find_tag_line, starts_with_tag};
pub(crate) use word::Meaning;

use crate::{
    GameResult,
    encoding::{
        LOOKAHEAD, decode, first_char, first_line, is_at_line_start, is_blank, is_invisible,
        skip_blanks,
    },
    glyph,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Tag(TagSpans),
    /// A `[` that starts no tag, with the rest of its line.
    BrokenTag,
    /// In braces, from `;` to the end of the line, or the `(=)` of a draw offer.
    Comment,
    /// A `{` without a `}`, up to where the next game seems to start.
    UnclosedComment,
    /// A move number with its dots, or dots alone.
    Number,
    /// A move, or something unreadable.
    Word,
    /// A check mark or `e.p.`, which the position makes redundant.
    Mark,
    Glyph(u8),
    Open,
    Close,
    Result(GameResult),
    /// A forfeit or a penalty, such as `0-1/2`, for which PGN has no result.
    IrregularResult,
    End,
}

#[derive(Clone)]
pub(crate) struct Lexer<'a> {
    text: &'a [u8],
    /// Where the last token starts.
    start: usize,
    at: usize,
    /// Whether a comment was taken to be unclosed only because the text ends.
    pub ran_out: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8]) -> Lexer<'a> {
        Lexer { text, start: 0, at: 0, ran_out: false }
    }

    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Where the last token lies.
    pub fn span(&self) -> Range<usize> {
        self.start..self.at
    }

    /// The text of the last token.
    pub fn token_text(&self) -> &'a [u8] {
        &self.text[self.span()]
    }

    /// Goes on from `at`, as if a token had ended there.
    pub fn seek(&mut self, at: usize) {
        (self.start, self.at) = (at, at);
    }

    /// Whether only blanks are left.
    pub fn is_at_end(&self) -> bool {
        skip_blanks(&self.text[self.at..]).is_empty()
    }

    /// The last token as a tag, if it is a name alone in brackets.
    pub fn tag_without_value(&self) -> Option<TagSpans> {
        tag::read_name_alone(self.text, self.span())
    }

    /// Whether only blanks stand between the last token and the start of its line.
    pub fn is_first_on_line(&self) -> bool {
        is_at_line_start(&self.text[..self.start])
    }

    pub fn next(&mut self) -> Token {
        loop {
            self.start = self.text.len() - skip_blanks(&self.text[self.at..]).len();
            let rest = &self.text[self.start..];
            let (token, length) = match rest {
                [] => (Token::End, 0),
                [b'[', second, ..] if *second != b'%' => match tag::read(self.text, self.start) {
                    Some(spans) => (Token::Tag(spans.clone()), spans.end - self.start),
                    None => (Token::BrokenTag, first_line(rest).len()),
                },
                [b'{', ..] => self.comment(rest),
                [b'1', b'.', b' ' | b'A'..=b'z', ..] => (Token::Number, 2),
                [b';', ..] => (Token::Comment, first_line(rest).len()),
                [b'%', ..] if self.is_first_on_line() => {
                    self.at = self.start + first_line(rest).len();
                    continue;
                }
                [b',' | b']', ..]
                    if rest[0] == b',' || self.text[..self.start].ends_with(b"\"]") =>
                {
                    self.at = self.start + 1;
                    continue;
                }
                [b'(', second, ..] if !b"e=D".contains(second) => (Token::Open, 1),
                [b')', ..] => (Token::Close, 1),
                [b'$', digits @ ..] => numeric_glyph(digits),
                _ => self.symbol(rest).or_else(|| number(rest)).unwrap_or_else(|| word(rest)),
            };
            self.at = self.start + length;
            return token;
        }
    }

    /// Goes to just before the bracket that ends the current variation.
    pub fn skip_to_close(&mut self) {
        let mut depth = 0;
        loop {
            let before = self.at;
            match self.next() {
                Token::Open => depth += 1,
                Token::Close if depth > 0 => depth -= 1,
                Token::Close | Token::End => return self.seek(before),
                _ => {}
            }
        }
    }

    /// A comment may hold anything but `}`, whole games included. But a `{` after a line that starts
    /// with a tag belongs to the next game: this comment's `}` is missing.
    fn comment(&mut self, rest: &[u8]) -> (Token, usize) {
        let mut searched = 0;
        loop {
            let brace =
                memchr2(b'{', b'}', &rest[searched + 1..]).map(|found| searched + 1 + found);
            if let Some(brace) = brace.filter(|&brace| rest[brace] == b'}') {
                return (Token::Comment, brace + 1);
            }
            self.ran_out |= brace.is_none();
            match (find_tag_line(&rest[searched..brace.unwrap_or(rest.len())]), brace) {
                (Some(tag), _) => return (Token::UnclosedComment, searched + tag),
                (None, Some(brace)) => searched = brace,
                (None, None) => return (Token::UnclosedComment, rest.len()),
            }
        }
    }

    fn symbol(&self, rest: &[u8]) -> Option<(Token, usize)> {
        let (token, length) = symbols::longest(rest)?;
        let runs_on = starts_word(&rest[length..]);
        let previous = self.text[..self.start].last();
        let follows_move =
            previous.is_some_and(|c| c.is_ascii_alphanumeric() || b"+#!?".contains(c));
        let is_valid = match token {
            // In `N f3` the letter may be a knight, which only the position can tell.
            Token::Glyph(glyph::NOVELTY) => {
                let next = skip_blanks(&rest[length..]).first();
                let may_be_knight = length == 1 && !follows_move;
                !(runs_on || (may_be_knight && next.is_some_and(u8::is_ascii_lowercase)))
            }
            // These come before their move.
            Token::Glyph(glyph::WITH_THE_IDEA | glyph::BETTER_IS) => true,
            // In `?f3` the glyph may be a piece that was lost in conversion.
            Token::Glyph(_) | Token::Mark => !runs_on || (follows_move && rest[0] != b'e'),
            // Joining files can put the next game's `1.` right after a result.
            Token::Result(_) | Token::IrregularResult => {
                !runs_on || rest[length..].starts_with(b"1.")
            }
            // A row of dashes is a rule under a title, and not a run of null moves.
            Token::Word => !first_char(&rest[length..]).is_some_and(|(c, _)| symbols::is_dash(c)),
            _ => true,
        };
        is_valid.then_some((token, length))
    }
}

fn numeric_glyph(text: &[u8]) -> (Token, usize) {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (decode(&text[..digits]).parse().map_or(Token::Word, Token::Glyph), 1 + digits)
}

/// Reads `12.`, `12...`, `12…`, `12` or dots alone, but not the zeros of `0-0` or `0000`.
fn number(text: &[u8]) -> Option<(Token, usize)> {
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut length = digits;
    while let Some(('.' | '…', width)) = first_char(&text[length..]) {
        length += width;
    }
    (length > digits || (digits > 0 && text[0] != b'0')).then_some((Token::Number, length))
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '♔'..='♟' | '\u{fe0e}' | '\u{fe0f}')
}

/// Whether text starts with what follows the piece in a drop, such as `N@f3`.
fn starts_drop(text: &[u8]) -> bool {
    matches!(text, [b'@', b'a'..=b'h', b'1'..=b'8', ..])
}

fn starts_word(text: &[u8]) -> bool {
    first_char(text).is_some_and(|(c, _)| is_word_char(c)) || starts_drop(text)
}

/// Reads letters and digits with the signs that join them, as in `e7xd8=Q`, `O-O` and `e8(Q)`. Text
/// that starts with anything else is taken up to the next blank or bracket, to be reported whole.
fn word(text: &[u8]) -> (Token, usize) {
    if text[0] == b'(' {
        return (Token::Open, 1);
    }
    let (is_junk, mut length) = (!starts_word(text), 0);
    // Callers go back into a word, so an endless one would take quadratic time.
    while length <= LOOKAHEAD
        && let Some((c, width)) = first_char(&text[length..])
    {
        let joins =
            symbols::is_dash(c) || is_invisible(c) || matches!(c, '=' | '/' | ':' | '×' | '.');
        length += match text[length..] {
            _ if is_junk && length > 0 && (is_blank(c) || "(){[;".contains(c)) => break,
            _ if is_junk || is_word_char(c) || starts_drop(&text[length..]) => width,
            _ if joins && starts_word(&text[length + width..]) => width,
            [b'+' | b'#', ..] if is_mark_in_promotion(&text[..length], &text[length + 1..]) => 1,
            [b'(', letter, b')', ..] if letter.is_ascii_alphabetic() => 3,
            [b'=', b'(', letter, b')', ..] if letter.is_ascii_alphabetic() => 4,
            _ => break,
        };
    }
    (Token::Word, length)
}

/// Whether a check mark between these texts stands inside a promotion, as in `a8+=Q`.
fn is_mark_in_promotion(before: &[u8], after: &[u8]) -> bool {
    let piece = after.strip_prefix(b"=").unwrap_or(after);
    matches!(before, [.., b'a'..=b'h', b'1' | b'8'])
        && !before[0].is_ascii_uppercase()
        && matches!(piece, [b'Q' | b'R' | b'B' | b'N', ..])
        && !piece.get(1).is_some_and(u8::is_ascii_alphanumeric)
}
