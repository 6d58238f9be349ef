//! Stage 3: finding where the moves start, among move numbers and comments.
//!
//! ```text
//! text       Nf3 {a 2. b} 12...e5 13. d4 $1
//! comments   ....11111111..................   from each `{` to its `}`
//! tokens     1............1.......1...1..1.   what follows a blank or a comment
//! numbers    .............1.......1........   the tokens that start with a digit
//! dots       ...............1.......1......   what follows their digits
//! glued      ..................1...........   what follows their dots, unless it is blank
//! words      1.................1......1....   the other tokens, and the glued ones
//! stops      ............................1.   the first thing that is none of the above
//! ```
//!
//! No step looks at bytes one by one. Subtraction fills the bits between two braces, and addition
//! runs a carry to the end of a number. So a clock comment costs nothing for each of its bytes.

use fearless_simd::Simd;

use super::block::Block;

/// What one block holds.
pub(super) struct Words {
    /// Where words start that may be moves, up to the first stop.
    pub starts: u64,
    /// Where the parser is needed: at a result, a glyph, a bracket, a stray brace, or a `1.` that
    /// may start another game. Only the lowest bit has a meaning.
    pub stops: u64,
    /// As `starts`, but not cut at a stop.
    pub all_starts: u64,
    pub comments: u64,
    pub stray_braces: u64,
}

/// Reads the blocks of some movetext in turn, and remembers what runs on from one into the next.
pub(super) struct WordFinder {
    in_comment: bool,
    after_gap: Shift,
    digits: Runs,
    dots: Runs,
    after_low_digit: Shift,
    after_first_number: Shift,
}

impl WordFinder {
    /// Starts between two tokens.
    #[inline(always)]
    pub fn new() -> WordFinder {
        WordFinder {
            in_comment: false,
            after_gap: Shift(1),
            digits: Runs(false),
            dots: Runs(false),
            after_low_digit: Shift(0),
            after_first_number: Shift(0),
        }
    }

    #[inline(always)]
    pub fn next<S: Simd>(&mut self, block: Block<S>) -> Words {
        let (comments, stray_braces) = self.comments(block.equal(b'{'), block.equal(b'}'));
        let gaps = comments | block.any_of([b' ', b'\n', b'\r']);
        let tokens = self.after_gap.after(gaps) & !gaps;

        let (digits, dots) = (block.between(b'0', b'9'), block.equal(b'.'));
        let after_digits = self.digits.ends(tokens & digits, digits);
        let after_dots = self.dots.ends(after_digits & dots, dots);
        let starts = (tokens & !digits) | (after_dots & !gaps);

        // The parser must see `0.` and `1.`, but not `1...`.
        let low_dots = self.after_low_digit.after(tokens & block.between(b'0', b'1')) & dots;
        let first_numbers = self.after_first_number.after(low_dots) & !dots;

        let undotted_numbers = after_digits & !dots;
        let stops =
            (starts & !block.ascii_from(b'A')) | undotted_numbers | first_numbers | stray_braces;
        let before_stop = !stops & stops.wrapping_sub(1);
        Words { starts: starts & before_stop, stops, all_starts: starts, comments, stray_braces }
    }

    /// The comments with their braces, and the braces that neither open nor close one.
    ///
    /// Subtracting a `{` from the next `}` sets the bits from the first up to the second. A `{`
    /// inside a comment clears its own bit again, and a `}` outside one keeps its bit.
    #[inline(always)]
    fn comments(&mut self, opening: u64, closing: u64) -> (u64, u64) {
        let inside;
        (inside, self.in_comment) = closing.borrowing_sub(opening, self.in_comment);
        (inside | closing, (opening & !inside) | (closing & inside))
    }
}

/// Moves masks on by one byte, and keeps the bit that crosses into the next block.
#[derive(Default)]
pub(super) struct Shift(pub u64);

impl Shift {
    #[inline(always)]
    pub fn after(&mut self, mask: u64) -> u64 {
        (mask << 1) | std::mem::replace(&mut self.0, mask >> 63)
    }
}

/// Follows runs of one class of byte, and keeps the carry of one that crosses into the next block.
struct Runs(bool);

impl Runs {
    /// The byte after each run of `class` that begins at one of `starts`. Adding a run's first bit
    /// to the run clears it, and sets the next bit.
    #[inline(always)]
    fn ends(&mut self, starts: u64, class: u64) -> u64 {
        let sum;
        (sum, self.0) = class.carrying_add(starts, self.0);
        sum & !class
    }
}
