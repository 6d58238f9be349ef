//! Finding the name and the value of a tag, however its value is quoted.

use std::ops::Range;

use memchr::{memchr, memchr2_iter, memchr3_iter};

use crate::encoding::{LOOKAHEAD, line_at, skip_blanks};

/// A tag's name and opening quote lie within this many bytes of its bracket.
pub(crate) const MAX_OPENING: usize = 300;

static IS_IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric()
            || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-' | b'.');
        byte += 1;
    }
    table
};

/// Where a tag's parts lie. The value is still escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TagSpans {
    pub name: Range<usize>,
    pub value: Range<usize>,
    pub end: usize,
}

/// Whether `text` starts with `[Name "`.
pub(crate) fn starts_with_tag(text: &[u8]) -> bool {
    read_name(text, 0).is_some_and(|(_, next)| text.get(next) == Some(&b'"'))
}

/// Where the first tag stands that is first on its line, the text's own first line apart.
pub(crate) fn find_tag_line(text: &[u8]) -> Option<usize> {
    let mut next_line = 0;
    memchr2_iter(b'\n', b'\r', text).find_map(|line_end| {
        // Skipping blanks has already passed any empty lines.
        (line_end >= next_line)
            .then(|| next_line = text.len() - skip_blanks(&text[line_end..]).len())?;
        starts_with_tag(&text[next_line..]).then_some(next_line)
    })
}

/// Reads the tag at `start`, which must end on its line.
#[inline]
pub(super) fn read(text: &[u8], start: usize) -> Option<TagSpans> {
    let (name, next) = read_name(text, start)?;
    if *text.get(next)? != b'"' {
        return read_unquoted(text, name, next);
    }
    let (value_end, end) = find_closing_quote(text, next + 1)?;
    Some(TagSpans { name, value: next + 1..value_end, end })
}

/// The name after the bracket at `start`, and where the value begins.
#[inline]
fn read_name(text: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let text = &text[..text.len().min(start + MAX_OPENING)];
    text.get(start).filter(|&&byte| byte == b'[')?;
    let first = skip_spaces(text, start + 1);
    text.get(first).filter(|byte| byte.is_ascii_alphanumeric())?;
    let end =
        first + text[first..].iter().take_while(|&&byte| IS_IN_NAME[usize::from(byte)]).count();
    Some((first..end, skip_spaces(text, end)))
}

#[inline]
fn skip_spaces(text: &[u8], mut at: usize) -> usize {
    loop {
        at += match text[at..] {
            [b' ' | b'\t' | 0xa0, ..] => 1,
            [0xc2, 0xa0, ..] => 2,
            _ => return at,
        };
    }
}

/// `[WhiteElo 2400]` has one meaning, and so has a value in a word processor's quotes.
#[cold]
fn read_unquoted(text: &[u8], name: Range<usize>, start: usize) -> Option<TagSpans> {
    let line = line_at(text, start);
    let inside = &line[..memchr(b']', line)?];
    let (quote_length, value) = match inside.trim_ascii_end() {
        [0xe2, 0x80, 0x9c..=0x9e, value @ .., 0xe2, 0x80, 0x9c | 0x9d] => (3, value),
        [0x84 | 0x93 | 0x94 | b'\'', value @ .., 0x93 | 0x94 | b'\''] => (1, value),
        value => (0, value),
    };
    let is_readable = start > name.end && !value.contains(&b'"');
    let (value_start, end) = (start + quote_length, start + inside.len() + 1);
    is_readable.then(|| TagSpans { name, value: value_start..value_start + value.len(), end })
}

/// Finds the quote that a `]` follows, so that values may hold unescaped quotes. Returns its place
/// and the end of the tag.
#[inline]
fn find_closing_quote(text: &[u8], start: usize) -> Option<(usize, usize)> {
    // In `"C:\"]` the backslash was not meant to escape, unless the tag goes on to close properly.
    let mut escaped_close = None;
    for at in memchr3_iter(b'"', b'\n', b'\r', &text[start..]).map(|offset| start + offset) {
        if text[at] != b'"' || escaped_close.is_some_and(|(quote, _)| at > quote + LOOKAHEAD) {
            break;
        }
        let bracket = skip_spaces(text, at + 1);
        if text.get(bracket) != Some(&b']') {
            continue;
        }
        let backslashes = text[start..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        if backslashes % 2 == 0 || starts_with_tag(&text[skip_spaces(text, bracket + 1)..]) {
            return Some((at, bracket + 1));
        }
        escaped_close = escaped_close.or(Some((at, bracket + 1)));
    }
    escaped_close
}
