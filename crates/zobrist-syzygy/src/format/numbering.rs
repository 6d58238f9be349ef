//! How the format numbers the ways to place a group of pieces. Squares run from a1 = 0 to h8 = 63.

use std::sync::LazyLock;

use zobrist::Bitboard;

use crate::MAX_PIECES;

/// The squares that symmetry confines the first piece of a pawnless table to, in the format's
/// order: b1, c1, d1, c2, d2 and d3 below the long diagonal, then a1, b2, c3 and d4 on it.
const TRIANGLE: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const BELOW_DIAGONAL: u64 = 28;

/// Where each case of [`three_pieces`] starts, named for the first piece that is off the diagonal.
const SECOND_OFF: u64 = 6 * 63 * 62;
const THIRD_OFF: u64 = SECOND_OFF + 4 * BELOW_DIAGONAL * 62;
const NONE_OFF: u64 = THIRD_OFF + 4 * 7 * BELOW_DIAGONAL;

pub(super) const THREE_PIECES: u64 = NONE_OFF + 4 * 7 * 6;
pub(super) const TWO_KINGS: u64 = 462;
pub(super) const PAWN_SQUARES: usize = 48;

pub(super) const fn file(square: usize) -> usize {
    square % 8
}

pub(super) const fn rank(square: usize) -> usize {
    square / 8
}

/// The number of ways to choose `k` things out of `n`.
#[inline]
pub(super) fn choose(n: usize, k: usize) -> u64 {
    static PASCAL: [[u32; 65]; MAX_PIECES] = {
        let mut table = [[0; 65]; MAX_PIECES];
        table[0] = [1; 65];
        let mut cell = 0;
        while cell < (MAX_PIECES - 1) * 64 {
            let (k, n) = (cell / 64, cell % 64);
            table[k + 1][n + 1] = table[k][n] + table[k + 1][n];
            cell += 1;
        }
        table
    };
    PASCAL[k][n].into()
}

/// The number of a set among all sets of its size, given its members in rising order.
#[inline]
pub(super) fn combination(members: impl Iterator<Item = usize>) -> u64 {
    members.zip(1..).map(|(member, k)| choose(member, k)).sum()
}

#[inline]
pub(super) fn members(set: u64) -> impl Iterator<Item = usize> {
    Bitboard(set).into_iter().map(|square| square.index())
}

/// Three different pieces. The first is in the triangle, and the first that is off the diagonal is
/// below it.
pub(super) fn three_pieces([a, b, c]: [usize; 3]) -> u64 {
    // A square's number skips those that earlier pieces have taken.
    let (skip_b, skip_c) = (usize::from(b > a), usize::from(c > a) + usize::from(c > b));
    let (start, within) = if file(a) != rank(a) {
        (0, (triangle(a) * 63 + b - skip_b) * 62 + c - skip_c)
    } else if file(b) != rank(b) {
        (SECOND_OFF, (rank(a) * 28 + below_diagonal(b)) * 62 + c - skip_c)
    } else if file(c) != rank(c) {
        (THIRD_OFF, (rank(a) * 7 + rank(b) - skip_b) * 28 + below_diagonal(c))
    } else {
        (NONE_OFF, (rank(a) * 7 + rank(b) - skip_b) * 6 + rank(c) - skip_c)
    };
    start + within as u64
}

/// Two kings that do not touch, placed as for [`three_pieces`].
pub(super) fn two_kings([a, b]: [usize; 2]) -> u64 {
    static NUMBERS: LazyLock<[[u16; 64]; 10]> = LazyLock::new(|| {
        let on_diagonal = |square| file(square) == rank(square);
        let mut pairs: Vec<_> = TRIANGLE
            .into_iter()
            .flat_map(|a| (0..64).map(move |b| (a, b)))
            .filter(|&(a, b)| file(a).abs_diff(file(b)) > 1 || rank(a).abs_diff(rank(b)) > 1)
            .filter(|&(a, b)| !on_diagonal(a) || rank(b) <= file(b))
            .collect();
        pairs.sort_by_key(|&(a, b)| on_diagonal(a) && on_diagonal(b));
        let mut numbers = [[0; 64]; 10];
        for (number, (a, b)) in (0..).zip(pairs) {
            numbers[triangle(a)][b] = number;
        }
        numbers
    });
    NUMBERS[triangle(a)][b].into()
}

/// The place of a square in [`TRIANGLE`].
fn triangle(square: usize) -> usize {
    const PLACES: [u8; 28] = {
        let (mut places, mut place) = ([0; 28], 0);
        while place < TRIANGLE.len() {
            places[TRIANGLE[place]] = place as u8;
            place += 1;
        }
        places
    };
    PLACES[square].into()
}

/// Counts b1 to h1, then c2 to h2, and so on up to h7.
fn below_diagonal(square: usize) -> usize {
    square - (rank(square) + 1) * (rank(square) + 2) / 2
}

/// The file, with e to h mirrored onto d to a.
pub(super) fn folded_file(square: usize) -> usize {
    file(square).min(7 - file(square))
}

/// Counts down from 47: a2, h2, a3, h3 and so on to h7, then b2, g2, and inwards to e7. The pawn
/// with the highest number leads.
pub(super) fn pawn_precedence(square: usize) -> usize {
    47 - 12 * folded_file(square) - 2 * (rank(square) - 1) - file(square) / 4
}

/// The ways to place `count` pawns with the leader on `file`, and on a rank before `end_rank`.
pub(super) fn pawn_placements(count: usize, file: usize, end_rank: usize) -> u64 {
    (1..end_rank).map(|rank| choose(pawn_precedence(8 * rank + file), count - 1)).sum()
}
