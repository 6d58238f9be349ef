//! Attacks by shifting whole sets, which needs no tables and so works on vectors.

use crate::cpu::Lanes;

const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// A direction, as what one step adds to a square's index.
pub(crate) type Direction = i32;

pub(crate) const NORTH: Direction = 8;
pub(crate) const EAST: Direction = 1;
pub(crate) const NORTH_EAST: Direction = 9;
pub(crate) const NORTH_WEST: Direction = 7;

/// Clears the file that a step in `direction` can reach only by wrapping around the board.
#[inline(always)]
fn unwrapped<L: Lanes>(squares: L, direction: Direction) -> L {
    match direction.rem_euclid(8) {
        1 => squares.within(!FILE_A),
        7 => squares.within(!FILE_H),
        _ => squares,
    }
}

#[inline(always)]
pub(crate) fn step<L: Lanes>(squares: L, direction: Direction) -> L {
    unwrapped(squares.shift(direction), direction)
}

/// The sliders and the empty squares that they reach, in three doubling steps (Kogge-Stone).
#[inline(always)]
pub(crate) fn fill<L: Lanes>(sliders: L, empty: L, direction: Direction) -> L {
    let open = unwrapped(empty, direction);
    let reached = sliders | (open & sliders.shift(direction));
    let open = open & open.shift(direction);
    let reached = reached | (open & reached.shift(2 * direction));
    let open = open & open.shift(2 * direction);
    reached | (open & reached.shift(4 * direction))
}

/// The squares that the sliders attack in one direction. Two sliders never attack the same one.
#[inline(always)]
pub(crate) fn slide<L: Lanes>(sliders: L, empty: L, direction: Direction) -> L {
    if direction == EAST {
        // Subtracting a slider from the other pieces on its rank borrows up to the first blocker.
        let occupied = !empty | sliders;
        (occupied ^ sliders).sub_bytes(sliders) ^ occupied
    } else {
        step(fill(sliders, empty, direction), direction)
    }
}

#[inline(always)]
pub(crate) fn knight_attacks<L: Lanes>(knights: L) -> L {
    let one_file = step(knights, EAST) | step(knights, -EAST);
    let two_files = knights.shift(2).within(!(FILE_A | FILE_A << 1))
        | knights.shift(-2).within(!(FILE_H | FILE_H >> 1));
    one_file.shift(16) | one_file.shift(-16) | two_files.shift(8) | two_files.shift(-8)
}

/// The squares that a king attacks, and its own.
#[inline(always)]
pub(crate) fn king_zone<L: Lanes>(king: L) -> L {
    let rank = king | step(king, EAST) | step(king, -EAST);
    rank | rank.shift(8) | rank.shift(-8)
}
