//! Finding a place to cut text so that each side reads alone as it would read whole.

use std::iter;

use memchr::{memchr_iter, memchr2, memmem, memrchr2};

use crate::{
    encoding::{is_at_line_start, last_line_start, skip_blanks},
    lexer::starts_with_tag,
    parser::{Checks, Parser},
};

/// A late start of a game in `text`, which starts outside any game and of which more is to come.
pub(super) fn find(text: &[u8], checks: Checks) -> Option<usize> {
    // Only comments are read with an eye on later lines, and the parser says when one was.
    let whole_lines = &text[..last_line_start(text)];
    find_evident(whole_lines).or_else(|| {
        let mut parser = Parser::new(whole_lines, checks);
        let starts = iter::from_fn(|| parser.next_entry().filter(|_| !parser.ran_out()));
        let starts: Vec<_> = starts.map(|entry| entry.span.start).collect();
        starts.into_iter().rfind(|&start| can_cut(text, start))
    })
}

/// A place to cut text that has reached the size limit, taking an open comment to be unclosed.
/// `None` means that one game, or the filler before it, runs to the end.
pub(super) fn find_in_full(text: &[u8], checks: Checks) -> Option<usize> {
    let mut parser = Parser::new(text, checks);
    let starts = iter::from_fn(|| parser.next_entry()).map(|entry| entry.span.start);
    let mut starts = starts.filter(|&start| start > 0);
    // A start near the end might be an effect of the text being cut short.
    let first = starts.next()?;
    Some(starts.take_while(|&start| start <= text.len() / 2).last().unwrap_or(first))
}

/// Prose is told from moves by its whole line up to a tag, so only a tag may be cut from its line.
fn can_cut(text: &[u8], game_start: usize) -> bool {
    let (before, game) = text.split_at(game_start);
    game_start > 0 && (starts_with_tag(game) || is_at_line_start(before))
}

/// Looks near the end for a tag that surely starts a game, so that the text need not be parsed
/// twice: an `Event` that is first on its line, outside any comment, after a line of plain movetext.
fn find_evident(text: &[u8]) -> Option<usize> {
    const ATTEMPTS: usize = 8;
    let starts_line = |&at: &usize| at > 0 && matches!(text[at - 1], b'\n' | b'\r');
    let tags = memmem::rfind_iter(text, b"[Event \"").filter(starts_line);
    let mut after_movetext =
        tags.filter(|&at| ends_with_plain_movetext(&text[..at])).take(ATTEMPTS);
    // Comments do not nest, so none is open after a `}`.
    after_movetext.find(|&at| memrchr2(b'{', b'}', &text[..at]).is_none_or(|b| text[b] == b'}'))
}

/// The first `Event` that is first on its line, after a whole line of plain movetext that ends with a
/// result. `text` may start anywhere, so whether that is in a comment is not known.
#[cfg(feature = "io")]
pub(crate) fn first_after_result(text: &[u8]) -> Option<usize> {
    let second_line = memchr2(b'\n', b'\r', text)?;
    let lines = &text[second_line..];
    let follows_result = |&at: &usize| {
        let ends_with = |result: &str| lines[..at].trim_ascii_end().ends_with(result.as_bytes());
        matches!(lines[at - 1], b'\n' | b'\r')
            && ["1-0", "0-1", "1/2-1/2", "*"].into_iter().any(ends_with)
            && ends_with_plain_movetext(&lines[..at])
    };
    memmem::find_iter(lines, b"[Event \"").find(follows_result).map(|at| second_line + at)
}

/// Whether the last line that is not blank cannot be a tag, an escape or a comment to its end.
fn ends_with_plain_movetext(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let line = skip_blanks(&text[last_line_start(text)..]);
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'*';
    line.last().is_some_and(is_plain)
        && line.first() != Some(&b'%')
        && memchr2(b';', b'"', line).is_none()
        && memchr_iter(b'[', line).all(|at| line.get(at + 1) == Some(&b'%'))
}
