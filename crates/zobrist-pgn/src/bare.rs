//! A quick test that a game has no notes.

use memchr::{memchr, memchr_iter};
use zobrist::Rules;

use crate::Record;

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
        let mut text = self.text().as_bytes();
        while let Some(end) = memchr(b'\n', text).filter(|&end| is_one_tag(&text[..end])) {
            text = &text[end + 1..];
        }
        // The first and the last byte lack a neighbour, so they must do without one.
        let is_edge_plain =
            text.first().into_iter().chain(text.last()).all(|&byte| is_plain(b' ', byte, b' '));
        let middle =
            text.iter().zip(text.get(1..).unwrap_or(&[])).zip(text.get(2..).unwrap_or(&[]));
        // Without an early exit, this loop is done with vectors.
        !middle.fold(is_edge_plain, |all, ((&before, &byte), &after)| {
            all & is_plain(before, byte, after)
        })
    }
}

fn is_one_tag(line: &[u8]) -> bool {
    line.starts_with(b"[")
        && line.trim_ascii_end().ends_with(b"\"]")
        && memchr_iter(b'"', line).count() == 2
}

/// Whether a byte between these two can only be part of a move in SAN, its number or a result. The
/// signs that also spell glyphs, as in `+-`, `=` and `N`, count only inside those.
#[inline(always)]
fn is_plain(before: u8, byte: u8, after: u8) -> bool {
    let is_digit = |byte: u8| byte.wrapping_sub(b'0') < 10;
    let is_file = |byte: u8| byte.wrapping_sub(b'a') < 8;
    let is_any = |byte: u8, of: &[u8]| of.iter().fold(false, |any, &other| any | (byte == other));
    let joins = |side: u8| is_digit(side) | (side == b'O');
    is_digit(byte)
        | is_file(byte)
        | is_any(byte, b" \n\r.xKQRBO+#*")
        | (is_any(byte, b"-/") & joins(before) & joins(after))
        | ((byte == b'=') & is_any(before, b"18") & is_any(after, b"QRB"))
        | ((byte == b'N') & (is_file(after) | is_digit(after) | (after == b'x')))
}
