//! Writes the sliding-attack table. Const evaluation could too, but adds seconds to every build.

mod multipliers;

use std::{env, fs, io, path::PathBuf};

type Step = (i32, i32);

const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
const ORTHOGONAL: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The squares from `square` to the edge of the board, nearest first.
fn ray(square: i32, (files, ranks): Step) -> Vec<u64> {
    (1..8)
        .map(|distance| (square % 8 + files * distance, square / 8 + ranks * distance))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (8 * rank + file))
        .collect()
}

fn attacks(rays: &[Vec<u64>], blockers: u64) -> u64 {
    let mut attacked = 0;
    for ray in rays {
        for square in ray {
            attacked |= square;
            if blockers & square != 0 {
                break;
            }
        }
    }
    attacked
}

/// Appends one square's attack sets to `table`, and returns the source of its `Magic`.
fn add_square(table: &mut Vec<u64>, square: i32, steps: [Step; 4], multiplier: u64) -> String {
    let rays = steps.map(|step| ray(square, step));
    // A piece on the last square of a ray hides nothing.
    let mask: u64 = rays.iter().flat_map(|ray| ray.iter().rev().skip(1)).sum();
    let (offset, shift) = (table.len(), 64 - mask.count_ones());
    table.resize(offset + (1 << mask.count_ones()), 0);

    let mut blockers = 0u64;
    loop {
        let slot = &mut table[offset + (blockers.wrapping_mul(multiplier) >> shift) as usize];
        let attacked = attacks(&rays, blockers);
        assert!(*slot == 0 || *slot == attacked, "bad multiplier for square {square}");
        *slot = attacked;
        blockers = blockers.wrapping_sub(mask) & mask;
        if blockers == 0 {
            break;
        }
    }
    format!("Magic {{ mask: {mask}, multiplier: {multiplier}, offset: {offset}, shift: {shift} }},")
}

fn main() -> io::Result<()> {
    let mut table = Vec::new();
    let mut source = String::new();
    for (name, steps, multipliers) in
        [("BISHOP", DIAGONAL, multipliers::BISHOP), ("ROOK", ORTHOGONAL, multipliers::ROOK)]
    {
        let magics: String = (0..64)
            .zip(multipliers)
            .map(|(square, multiplier)| add_square(&mut table, square, steps, multiplier))
            .collect();
        source += &format!("static {name}: [Magic; 64] = [{magics}];\n");
    }
    source += &format!("static ATTACKS: [u64; {}] = {table:?};\n", table.len());

    println!("cargo::rerun-if-changed=build");
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out_dir.join("sliders.rs"), source)
}
