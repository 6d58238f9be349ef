//! Writes fitted weights as Rust.

use super::sample::Pair;
use crate::eval::terms::LAYOUT;

const PAIRS_PER_LINE: usize = 8;

pub fn render(weights: &[Pair], positions: usize) -> String {
    let mut source = format!(
        "//! Written by `examples/tune.rs` from {positions} positions. Do not edit.\n\n\
         /// The middlegame and endgame weights of the terms in `terms.rs`, in centipawns.\n\
         #[rustfmt::skip]\n\
         pub const FITTED: &[(i16, i16)] = &[\n"
    );
    for layout in LAYOUT {
        source += &format!("    // {}\n", layout.name);
        let cells = &weights[layout.term.start..layout.term.cell(layout.rows, 0)];
        for line in cells.chunks(layout.term.columns).flat_map(|row| row.chunks(PAIRS_PER_LINE)) {
            let rounded = line.iter().map(|pair| pair.map(|weight| weight.round() as i16));
            let pairs: String = rounded.map(|[mg, eg]| format!(" ({mg:3},{eg:4}),")).collect();
            source += &format!("   {pairs}\n");
        }
    }
    source + "];\n"
}
