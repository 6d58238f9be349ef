//! Runs stages 3 and 4 over some movetext, and collects its moves for a later replay.

use std::{cell::RefCell, ops::Range};

use fearless_simd::{Simd, dispatch};
use zobrist::PlainSan;

use super::{
    block::{BLOCK_BYTES, Block},
    spellings::{Spellings, WORD_BYTES, word_length},
    words::WordFinder,
};

/// The most words found ahead of being read. It bounds what is wasted when one is no move.
const MOST_WORDS: usize = 384;

struct Workspace {
    spellings: Spellings,
    /// Where each word starts. A game is far shorter than 4 GiB.
    starts: [u32; MOST_WORDS],
    parsed: [PlainSan; MOST_WORDS],
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> =
        RefCell::new(Workspace { spellings: Spellings::new(), starts: [0; MOST_WORDS], parsed: [PlainSan::default(); MOST_WORDS] });
}

/// How far the fast path came.
pub(crate) struct Progress {
    /// Where the parser goes on: at the end of the last move read.
    pub resume_at: usize,
    /// It is no use to try again before this place.
    pub looked_to: usize,
}

/// Appends the plain moves that follow `at`, which is between two tokens, up to `most` in all.
pub(crate) fn read_moves(
    text: &[u8],
    at: usize,
    moves: &mut Vec<PlainSan>,
    most: usize,
) -> Progress {
    WORKSPACE.with_borrow_mut(|Workspace { spellings, starts, parsed }| {
        let text = &text[at..];
        let (found, stop) = dispatch!(super::level(), simd => find_words(simd, text, starts));
        let starts = &starts[..found.min(most - moves.len())];
        let (read, unread) = starts.split_at(spellings.read(text, starts, parsed));
        moves.extend_from_slice(&parsed[..read.len()]);

        let end_of = |&start: &u32| start as usize + word_length(&text[start as usize..]);
        // If not even the first word was plain, the game is probably in another notation.
        let odd_word = unread.first().filter(|_| !read.is_empty());
        Progress {
            resume_at: at + read.last().map_or(0, end_of),
            looked_to: at + odd_word.map_or(stop, |&start| start as usize),
        }
    })
}

/// Lists where words start, and returns their number and where the search stopped.
#[inline(always)]
fn find_words<S: Simd>(simd: S, text: &[u8], starts: &mut [u32; MOST_WORDS]) -> (usize, usize) {
    let (mut finder, mut count, mut at) = (WordFinder::new(), 0, 0);
    // A block holds fewer words than bytes, and its last word may reach into the next block.
    while let Some(room) = starts[count..].first_chunk_mut::<BLOCK_BYTES>()
        && let Some(bytes) = text[at..].first_chunk::<{ BLOCK_BYTES + WORD_BYTES }>()
        && let Some(block) = bytes.first_chunk()
    {
        let words = finder.next(Block::new(simd, block));
        list_bits(words.starts, at as u32, room);
        count += words.starts.count_ones() as usize;
        if words.stops != 0 {
            return (count, at + words.stops.trailing_zeros() as usize);
        }
        at += BLOCK_BYTES;
    }
    (count, at)
}

/// Writes the place of each bit, and then perhaps some that mean nothing. The exact number of words
/// in a block cannot be predicted, but whether it is about 2 (with clocks) or 12 (without) can.
#[inline(always)]
fn list_bits(mut bits: u64, offset: u32, places: &mut [u32; BLOCK_BYTES]) {
    const GROUPS: [Range<usize>; 3] = [0..3, 3..15, 15..BLOCK_BYTES / 2];
    for group in GROUPS {
        for place in &mut places[group] {
            *place = offset + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            return;
        }
    }
}
