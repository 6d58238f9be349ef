//! Stage 2: reading the tags that are spelled `[Name "value"]`, one a line.
//!
//! A block starts after the line's bracket. The name ends at the first byte that is no letter, and
//! the value at the second byte that it may not hold: a quote, a backslash or a line end.
//!
//! ```text
//! text     White "Tal, M."]\n[Black …
//! letters  11111..111..1...  .11111
//! ends     ......1.......1.1 ......
//! ```

use fearless_simd::{Simd, dispatch};

use super::block::{BLOCK_BYTES, Block};
use crate::lexer::TagSpans;

/// Offers `take` each plain tag on the lines after `at`, until it declines one. Returns where the
/// last tag that it took ends.
#[inline(always)]
pub(crate) fn read_tags(
    text: &[u8],
    mut at: usize,
    mut take: impl FnMut(TagSpans) -> bool,
) -> usize {
    dispatch!(super::level(), simd => {
        while let Some(tag) = tag_on_next_line(simd, text, at) {
            let end = tag.end;
            if !take(tag) {
                break;
            }
            at = end;
        }
        at
    })
}

#[inline(always)]
fn tag_on_next_line<S: Simd>(simd: S, text: &[u8], at: usize) -> Option<TagSpans> {
    let start = match text[at..] {
        [b'\n', b'[', ..] => at + 2,
        [b'\r', b'\n', b'[', ..] => at + 3,
        _ => return None,
    };
    // Two blocks hold the longest names of openings, and two more bytes what must follow them.
    let line: &[u8; 2 * BLOCK_BYTES + 2] = text[start..].first_chunk()?;
    let first = Block::new(simd, line.first_chunk()?);
    let (name_end, ends) = (first.letters().trailing_ones() as usize, value_ends(first));
    let value_end = match ends & ends.wrapping_sub(1) {
        0 => {
            let second = Block::new(simd, line[BLOCK_BYTES..].first_chunk()?);
            BLOCK_BYTES + value_ends(second).trailing_zeros() as usize
        }
        later_ends => later_ends.trailing_zeros() as usize,
    };
    let is_plain = (1..BLOCK_BYTES - 1).contains(&name_end)
        && line[name_end..].starts_with(b" \"")
        && line[value_end..].starts_with(b"\"]");
    is_plain.then_some(TagSpans {
        name: start..start + name_end,
        value: start + name_end + 2..start + value_end,
        end: start + value_end + 2,
        is_flawed: false,
    })
}

#[inline(always)]
fn value_ends<S: Simd>(block: Block<S>) -> u64 {
    block.any_of([b'"', b'\n', b'\r']) | block.equal(b'\\')
}
