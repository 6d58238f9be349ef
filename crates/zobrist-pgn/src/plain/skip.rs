//! Passing over the moves of a game that is not wanted, with stage 3 alone.

use fearless_simd::{Simd, dispatch};

use super::{
    block::{BLOCK_BYTES, Block},
    moves::Progress,
    words::WordFinder,
};

/// Passes over words that follow `at`, which is between two tokens, and gives their number. It leaves the last word before
/// anything that might end the game or open a bracket, since that may be glued to it.
pub(crate) fn skip_moves(text: &[u8], at: usize) -> (Progress, usize) {
    dispatch!(super::level(), simd => skip_blocks(simd, text, at))
}

#[inline(always)]
fn skip_blocks<S: Simd>(simd: S, text: &[u8], mut at: usize) -> (Progress, usize) {
    let (mut finder, mut count, mut resume_at) = (WordFinder::new(), 0, at);
    while let Some(bytes) = text[at..].first_chunk() {
        let block = Block::new(simd, bytes);
        let words = finder.next(block);
        let of_moves = block.letters()
            | block.between(b'0', b'9')
            | block.any_of(*b".+#")
            | block.any_of(*b"-=!")
            | block.equal(b'?');
        let stops = words.stops | !(of_moves | block.any_of(*b" \n\r") | words.comments);
        let starts = words.starts & !stops & stops.wrapping_sub(1);
        count += starts.count_ones() as usize;
        resume_at = starts.checked_ilog2().map_or(resume_at, |last| at + last as usize);
        if stops != 0 {
            at += stops.trailing_zeros() as usize;
            break;
        }
        at += BLOCK_BYTES;
    }
    (Progress { resume_at, looked_to: at.max(resume_at + 1) }, count.saturating_sub(1))
}
