//! Counting lines with the masks of stage 1, so that a later error can name its line.

use fearless_simd::{Simd, dispatch};

use super::block::{BLOCK_BYTES, Block};

/// Counts the lines at the start of `text` that end with LF or CR LF. Returns their number, and how
/// many bytes it has looked at.
pub(crate) fn count_lines(text: &[u8]) -> (u64, usize) {
    dispatch!(super::level(), simd => count_in_blocks(simd, text))
}

#[inline(always)]
fn count_in_blocks<S: Simd>(simd: S, text: &[u8]) -> (u64, usize) {
    let (mut lines, mut at) = (0, 0);
    while let Some(bytes) = text[at..].first_chunk::<{ BLOCK_BYTES + 1 }>()
        && let Some(block) = bytes.first_chunk()
    {
        let block = Block::new(simd, block);
        let line_feeds = block.equal(b'\n');
        let before_line_feeds = line_feeds >> 1 | u64::from(bytes[BLOCK_BYTES] == b'\n') << 63;
        if block.equal(b'\r') & !before_line_feeds != 0 {
            break;
        }
        lines += u64::from(line_feeds.count_ones());
        at += BLOCK_BYTES;
    }
    (lines, at)
}
