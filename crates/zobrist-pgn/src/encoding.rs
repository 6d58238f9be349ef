//! Characters and lines in text that is UTF-8 or Windows-1252.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;
use memchr::{memchr_iter, memchr2, memrchr2};

use crate::plain;

/// How far along a line a decision may look.
pub(crate) const LOOKAHEAD: usize = 2048;

/// The text as UTF-8 if it is valid as that, and otherwise as Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    simdutf8::basic::from_utf8(bytes).map_or_else(|_| decode_windows_1252(bytes), Cow::Borrowed)
}

pub(crate) fn decode_windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes).0
}

/// The first character and its length in bytes. Tokens are read before their game's end, and so its
/// encoding, is known; outside tags and comments the two never spell anything alike.
#[inline]
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    match *bytes.first()? {
        byte @ ..0x80 => Some((byte.into(), 1)),
        _ => first_wide_char(bytes),
    }
}

#[cold]
fn first_wide_char(bytes: &[u8]) -> Option<(char, usize)> {
    match bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next() {
        Some(c) => Some((c, c.len_utf8())),
        None => Some((decode_windows_1252(&bytes[..1]).chars().next()?, 1)),
    }
}

/// Whether `c` separates tokens: white space, an invisible mark, or DOS's end-of-file byte.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{1a}' || is_invisible(c)
}

/// Whether `c` is one of the marks without width that text picks up on web pages and in word
/// processors: soft hyphens, joiners, marks of direction and byte-order marks.
#[inline]
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// The text without the NUL bytes that pad a file to a whole block.
pub(crate) fn without_padding(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// Whether no text file would hold this byte.
pub(crate) fn is_binary(byte: u8) -> bool {
    byte < b' ' && !is_blank(byte.into()) && byte != 0x1b
}

/// The text from its first character that is not blank.
#[inline]
pub(crate) fn skip_blanks(mut text: &[u8]) -> &[u8] {
    while let Some((_, length)) = first_char(text).filter(|&(c, _)| is_blank(c)) {
        text = &text[length..];
    }
    text
}

/// The text up to its first line end.
#[inline]
pub(crate) fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

/// The rest of the line from `start`, for a look ahead. It is cut short, so that many looks along
/// one enormous line do not take quadratic time.
pub(crate) fn line_at(text: &[u8], start: usize) -> &[u8] {
    first_line(&text[start..text.len().min(start + LOOKAHEAD)])
}

/// Where the last line of the text starts.
pub(crate) fn last_line_start(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)
}

/// Whether only blanks stand between the end of the text and the start of its line.
pub(crate) fn is_at_line_start(before: &[u8]) -> bool {
    const DEEPEST_INDENT: usize = 300;
    let near = &before[before.len().saturating_sub(DEEPEST_INDENT)..];
    skip_blanks(&near[last_line_start(near)..]).is_empty()
}

/// The number of line ends, where LF, CR LF, CR CR LF and a lone CR are one each.
pub(crate) fn count_line_ends(text: &[u8]) -> u64 {
    let is_lone = |&at: &usize| !matches!(text[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    let (counted, length) = plain::count_lines(text);
    let rest = memchr_iter(b'\n', &text[length..]).count()
        + memchr_iter(b'\r', &text[length..]).map(|at| length + at).filter(is_lone).count();
    counted + rest as u64
}
