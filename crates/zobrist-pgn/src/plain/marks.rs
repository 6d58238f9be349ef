//! Finding out which notes some movetext has, without reading its moves.
//!
//! ```text
//! text     e4 {Good!} e5?! 2. Nf3
//! outside  111.......111111111111   what is in no comment
//! words    1..........1.......1..   as stage 3 finds them
//! marks    .............1........   the first of a run of `!` and `?`, after two words
//! ```

use fearless_simd::{Simd, dispatch};

use super::{
    block::{BLOCK_BYTES, Block},
    words::{Shift, WordFinder},
};

/// Counts the words that start with a letter. It tells `on_marks` where each run of `!` and `?` starts, and how many words
/// come before it. Gives `None` if the text may have a move that is not in SAN, or any note but those and comments in braces.
#[inline(always)]
pub(crate) fn survey(text: &[u8], mut on_marks: impl FnMut(usize, usize)) -> Option<usize> {
    dispatch!(super::level(), simd => survey_blocks(simd, text, &mut on_marks))
}

#[inline(always)]
fn survey_blocks<S: Simd>(
    simd: S,
    text: &[u8],
    on_marks: &mut impl FnMut(usize, usize),
) -> Option<usize> {
    let (blocks, rest) = text.as_chunks();
    let mut last = [b' '; BLOCK_BYTES];
    last[..rest.len()].copy_from_slice(rest);
    let (mut finder, mut signs, mut after_mark) = (WordFinder::new(), Signs::default(), Shift(0));
    let mut count = 0;
    for (number, block) in blocks.iter().chain([&last]).enumerate() {
        let block = Block::new(simd, block);
        let words = finder.next(block);
        let marks = (block.equal(b'!') | block.equal(b'?')) & !words.comments;
        if (signs.unusual(block, !words.comments) & !marks) | words.stray_braces != 0 {
            return None;
        }
        let starts = words.all_starts & block.ascii_from(b'A');
        let mut runs = marks & !after_mark.after(marks);
        while runs != 0 {
            let before = (starts & !runs & (runs - 1)).count_ones() as usize;
            on_marks(number * BLOCK_BYTES + runs.trailing_zeros() as usize, count + before);
            runs &= runs - 1;
        }
        count += starts.count_ones() as usize;
    }
    Some(count)
}

/// Follows the signs that are part of a move or a result in one place, and a glyph in another, as in `+-`, `=` and `N`.
#[derive(Default)]
struct Signs([Shift; 5]);

impl Signs {
    /// The bytes of `outside` that are no part of a move in SAN, its number or a result, or that follow one such.
    #[inline(always)]
    fn unusual<S: Simd>(&mut self, block: Block<S>, outside: u64) -> u64 {
        let [after_part, after_rank, after_dash, after_equals, after_knight] = &mut self.0;
        let (digits, knights) = (block.between(b'0', b'9'), block.equal(b'N'));
        let of_squares = digits | block.between(b'a', b'h') | block.equal(b'x');
        let (parts, promotions) = (digits | block.equal(b'O'), block.any_of(*b"QRB"));
        let dashes = (block.equal(b'-') | block.equal(b'/')) & after_part.after(parts);
        let equals = block.equal(b'=') & after_rank.after(digits);
        let others = block.any_of(*b" \n\r") | block.any_of(*b".+#") | block.any_of(*b"K*K");
        (outside & !(of_squares | parts | promotions | knights | dashes | equals | others))
            | (after_dash.after(dashes & outside) & !parts)
            | (after_equals.after(equals & outside) & !promotions)
            | (after_knight.after(knights & outside) & !of_squares)
    }
}
