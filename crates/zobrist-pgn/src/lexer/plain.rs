//! The fast paths, which take nearly every tag and move of a clean file, eight bytes at a time.
//! Each must agree with [`Lexer::next`] on what it takes.

use memchr::memchr2;
use zobrist::{Game, Move};

use super::{Lexer, TagSpans};

const ONES: u64 = u64::from_le_bytes([1; 8]);
/// Well within `MAX_OPENING`, so that this takes no name that the lexer would refuse.
const MAX_NAME: usize = 32;

impl Lexer<'_> {
    /// The tag that starts the next line, if it is spelled as `[Name "value"]` and its value holds
    /// no quote or control character. The lexer stays where it is.
    #[inline(always)]
    pub fn peek_plain_tag(&self) -> Option<TagSpans> {
        let name = match self.text[self.at..] {
            [b'\n', b'[', ..] => self.at + 2,
            [b'\r', b'\n', b'[', ..] => self.at + 3,
            _ => return None,
        };
        let letters = self.text[name..].iter().take(MAX_NAME);
        let name = name..name + letters.take_while(|byte| byte.is_ascii_alphabetic()).count();
        if name.is_empty() || !self.text[name.end..].starts_with(b" \"") {
            return None;
        }
        let mut value = name.end + 2..name.end + 2;
        loop {
            // Flipping one bit puts the quote below the space, among the control characters.
            let length = bytes_before(self.window(value.end)? ^ (ONES << 1), b' ' + 1);
            value.end += length;
            if length < 8 {
                break;
            }
        }
        let is_closed =
            self.text[value.end..].starts_with(b"\"]") && self.text[value.end - 1] != b'\\';
        is_closed.then_some(TagSpans { name, end: value.end + 2, value, is_flawed: false })
    }

    /// Plays the next move if it is a short word between spaces and is legal, passing over a move
    /// number and a comment before it. Otherwise it leaves the next token to `next`.
    #[inline(always)]
    pub fn play_plain_move(&mut self, game: &mut Game) -> Option<Move> {
        let mut at = self.at + usize::from(*self.text.get(self.at)? == b' ');
        let window = loop {
            let window = self.window(at)?;
            at += match window as u8 {
                b'A'.. if window as u8 <= b'z' => break window,
                b' ' | b'\n' | b'\r' => 1,
                b'1'..=b'9' => plain_number_length(window)?,
                b'{' => {
                    let length = memchr2(b'{', b'}', &self.text[at + 1..])? + 2;
                    (self.text[at + length - 1] == b'}').then_some(length)?
                }
                _ => return None,
            };
            (self.start, self.at) = (at, at);
        };
        let length = bytes_before(window, b' ' + 1);
        // Without the test for a space, the first eight bytes of a longer word could pass for a move.
        let word = self.text[at..].get(..length).filter(|_| length < 8)?;
        let mv = game.push_text(word).ok()?;
        self.at = at + length;
        Some(mv)
    }

    #[inline(always)]
    fn window(&self, at: usize) -> Option<u64> {
        Some(u64::from_le_bytes(*self.text.get(at..)?.first_chunk()?))
    }
}

/// The number of bytes, from the lowest, before the first one that is below `limit`.
#[inline(always)]
fn bytes_before(window: u64, limit: u8) -> usize {
    let below = window.wrapping_sub(ONES * u64::from(limit)) & !window & (ONES << 7);
    below.trailing_zeros() as usize / 8
}

/// The length of `12.` or `12...`. Move 1 is left to the parser, since it may start another game.
#[inline(always)]
fn plain_number_length(window: u64) -> Option<usize> {
    const DOTS: u64 = u64::from_le_bytes([b'.'; 8]);
    const HIGH_NIBBLES: u64 = u64::from_le_bytes([0xf0; 8]);
    const DIGITS: u64 = u64::from_le_bytes([b'0'; 8]);
    const SIXES: u64 = u64::from_le_bytes([6; 8]);
    let not_digits = ((window ^ DIGITS) | (window.wrapping_add(SIXES) ^ DIGITS)) & HIGH_NIBBLES;
    let digits = not_digits.trailing_zeros() / 8;
    let dots = (window.unbounded_shr(8 * digits) ^ DOTS).trailing_zeros() / 8;
    let is_first = window as u16 == u16::from_le_bytes(*b"1.");
    (dots > 0 && !is_first).then_some((digits + dots) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexer::Token;

    #[test]
    fn a_plain_tag_is_what_the_lexer_reads() {
        const PIECES: [&str; 14] =
            ["a", "Bcdefgh", " ", "\"", "]", "\"]", "\\", "\n", "\t", "é", "!", "#", "[A \"", "7"];
        let (mut rng, mut taken) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..50_000 {
            let mut noise =
                |most| (0..rng.usize(..=most)).map(|_| PIECES[rng.usize(..14)]).collect::<String>();
            let text = format!("\n[N{} \"{}\"]{}", noise(1), noise(4), noise(9));
            let mut lexer = Lexer::new(text.as_bytes());
            if let Some(tag) = lexer.peek_plain_tag() {
                assert_eq!(lexer.next(), Token::Tag(tag), "{text:?}");
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }
}
