//! Finding the name and the value of a tag, however its value is quoted.

use std::ops::Range;

use memchr::{memchr, memchr2_iter, memchr3_iter};

use crate::encoding::{LOOKAHEAD, decode, first_char, is_invisible, line_at, skip_blanks};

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
    /// Whether a bracket or a quote is missing or odd, or the name is more than one plain word.
    pub is_flawed: bool,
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
    let standard = || {
        let (name, quote) = read_name(text, start)?;
        let is_sound = *text.get(quote)? == b'"' && !matches!(text[name.end - 1], b':' | b'=');
        let (value_end, end) = is_sound.then(|| find_closing_quote(text, quote + 1))??;
        Some(TagSpans { name, value: quote + 1..value_end, end, is_flawed: false })
    };
    standard().or_else(|| read_flawed(text, start))
}

/// Reads `[Round]` if it is all that `line` holds.
pub(super) fn read_name_alone(text: &[u8], line: Range<usize>) -> Option<TagSpans> {
    let (name, bracket) = read_name(text, line.start)?;
    let is_alone = text.get(bracket..line.end)?.trim_ascii_end() == b"]";
    is_alone.then_some(TagSpans { name, value: bracket..bracket, end: line.end, is_flawed: true })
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
        at += match first_char(&text[at..]) {
            Some((c, length)) if matches!(c, ' ' | '\t' | '\u{a0}') || is_invisible(c) => length,
            _ => return at,
        };
    }
}

/// Reads a tag that has one meaning in spite of a flaw.
#[cold]
fn read_flawed(text: &[u8], start: usize) -> Option<TagSpans> {
    let line = line_at(text, start);
    let is_whole_line = line.len() < LOOKAHEAD;
    let line = &text[..start + line.trim_ascii_end().len()];
    let quoted = || {
        let (name, quote) = read_loose_name(line, start)?;
        let lacks_one_end = || {
            let (&last, value) = line[quote + 1..].split_last()?;
            let is_clear = is_whole_line && matches!(last, b'"' | b']') && !value.contains(&b'"');
            is_clear.then_some((line.len() - 1, line.len()))
        };
        let (value_end, end) = find_closing_quote(line, quote + 1).or_else(lacks_one_end)?;
        Some(TagSpans { name, value: quote + 1..value_end, end, is_flawed: true })
    };
    quoted().or_else(|| read_unquoted(line, start))
}

/// The name in `[Time Control "`, `[Événement "` or `[White = "`, and the place of the quote.
fn read_loose_name(line: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    const MOST_WORDS: usize = 3;
    let first = skip_spaces(line, start + 1);
    let quote = first + memchr(b'"', &line[first..])?;
    let is_separator = |byte: &&u8| matches!(byte, b' ' | b'\t' | b':' | b'=');
    let end = quote - line[first..quote].iter().rev().take_while(is_separator).count();
    let name = decode(&line[first..end]);
    let is_word = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    // In `[White Tal"]` the quote closes a value.
    let is_name = !name.is_empty()
        && name.split(' ').count() <= MOST_WORDS
        && name.split(' ').all(is_word)
        && line.get(quote + 1) != Some(&b']');
    is_name.then_some((first..end, quote))
}

/// `[WhiteElo 2400]` has one meaning, and so has a value in other quotes or without its first.
fn read_unquoted(line: &[u8], start: usize) -> Option<TagSpans> {
    let (name, start) = read_name(line, start)?;
    let inside = &line[start..][..memchr(b']', &line[start..])?];
    let (quote_length, value) = match inside.trim_ascii_end() {
        [0xe2, 0x80, 0x98..=0x9e, value @ .., 0xe2, 0x80, 0x98..=0x9d] => (3, value),
        [0xe2, 0x80, 0x9c..=0x9e, value @ .., b'"'] => (3, value),
        [0x84 | 0x91..=0x94 | b'\'', value @ .., 0x91..=0x94 | b'\''] => (1, value),
        [first, .., b'"'] if *first != b'"' => (0, &inside[..inside.trim_ascii_end().len() - 1]),
        value => (0, value),
    };
    let is_readable = start > name.end && !value.contains(&b'"');
    let (value_start, end) = (start + quote_length, start + inside.len() + 1);
    let value = value_start..value_start + value.len();
    is_readable.then_some(TagSpans { name, value, end, is_flawed: true })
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
