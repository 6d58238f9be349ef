//! The fast path, which reads the plain tags and moves that make up nearly all PGN.
//!
//! It is no second grammar. The parser calls it between tokens, it takes as much as it is sure of,
//! and the parser goes on from there. It reports no errors: whatever is unusual or wrong, it leaves.
//!
//! | Stage | File | Turns |
//! | --- | --- | --- |
//! | 1 | `block` | 64 bytes into a bit mask for each class of character |
//! | 2 | `tags` | The masks of a line into a tag's name and value |
//! | 3 | `words` | The masks of movetext into the places where moves start |
//! | 4 | `spellings` | Each of those words into a piece, a target and a hint of its origin |
//! | 5 | [`zobrist::replay_games`] | The moves of many games into positions, eight games a vector |
//!
//! A processor cannot guess whether a number, a comment or a move comes next, and each wrong guess
//! costs as much as playing a move. Masks find the moves without asking, so no stage branches on
//! anything but the rare case in which it gives up.

mod block;
mod lines;
mod marks;
mod moves;
mod skip;
mod spellings;
mod tags;
mod words;

use std::sync::LazyLock;

use fearless_simd::Level;
pub(crate) use lines::count_lines;
pub(crate) use marks::survey;
pub(crate) use moves::read_moves;
pub(crate) use skip::skip_moves;
pub(crate) use tags::read_tags;
use zobrist::cpu::Tier;

/// The vector instructions to use, capped as the core's are.
fn level() -> Level {
    static LEVEL: LazyLock<Level> = LazyLock::new(|| match (Tier::current(), Level::new()) {
        (Tier::Baseline, _) => Level::baseline(),
        #[cfg(target_arch = "x86_64")]
        (Tier::Avx2, best) => best.as_avx2().map_or(best, Level::Avx2),
        (_, best) => best,
    });
    *LEVEL
}
