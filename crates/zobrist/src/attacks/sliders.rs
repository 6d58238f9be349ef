//! Bishop and rook attacks, one line at a time ("kindergarten bitboards").
//!
//! A multiplication gathers a line's six inner squares into an index. That takes twice the
//! instructions of a magic or PEXT look-up, but 9 KiB of tables in place of 840, so it never leaves
//! the L1 cache. It also needs no dispatch, and so inlines into any caller. Where PEXT is fast, the
//! move generator has a shorter way, in `cpu/lines.rs`.

use crate::{Bitboard, File, Square};

const FILE_A: u64 = Bitboard::file(File::A).0;

/// For a slider's file and the blockers on files b to g: the attacked files, on every rank.
static ACROSS_FILES: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (file, blockers) = (entry / 64, entry % 64);
        table[file][blockers] = attacks_on_line(file, (blockers as u64) << 1, 1) * FILE_A;
        entry += 1;
    }
    table
};

/// For a slider's rank on the a-file and that file's `file_index`: the attacked squares.
static ALONG_FILE: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (rank, subset) = (entry / 64, entry as u64 % 64);
        // The product moves bit `n` of the subset to the a-file's square on rank `n + 2`.
        let blockers = ((subset * 0x0000_0008_1020_4081) & FILE_A) << 8;
        table[rank][file_index(blockers)] = attacks_on_line(rank, blockers, 8);
        entry += 1;
    }
    table
};

/// The two diagonals through each square.
pub(crate) static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (a, b) = (pair / 64, pair % 64);
        table[a][0] |= ((a % 8 + b / 8 == b % 8 + a / 8) as u64) << b;
        table[a][1] |= ((a % 8 + a / 8 == b % 8 + b / 8) as u64) << b;
        pair += 1;
    }
    table
};

pub(super) const TABLE_BYTES: usize =
    size_of_val(&ACROSS_FILES) + size_of_val(&ALONG_FILE) + size_of_val(&DIAGONALS);

/// What a slider at `place` attacks on a line of eight squares that lie `stride` bits apart.
pub(crate) const fn attacks_on_line(place: usize, blockers: u64, stride: usize) -> u64 {
    let (mut attacked, mut target) = (0, 0);
    while target < 8 {
        let (low, high) = if target < place { (target, place) } else { (place, target) };
        let between = (1u64 << (stride * high)).saturating_sub(2 << (stride * low));
        attacked |= ((target != place && blockers & between == 0) as u64) << (stride * target);
        target += 1;
    }
    attacked
}

/// Gathers the six inner squares of the a-file.
#[inline(always)]
const fn file_index(blockers: u64) -> usize {
    ((blockers & FILE_A).wrapping_mul(0x0080_4020_1008_0400) >> 58) as usize
}

/// The squares that a bishop attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling] = DIAGONALS[square.index()];
    Bitboard(along_diagonal(rising, square, occupied) | along_diagonal(falling, square, occupied))
}

#[inline(always)]
fn along_diagonal(diagonal: u64, square: Square, occupied: Bitboard) -> u64 {
    // A diagonal has one square a file, so the product stacks them all on the top rank.
    let blockers = (occupied.0 & diagonal).wrapping_mul(FILE_A << 1) >> 58;
    ACROSS_FILES[square.file().index()][blockers as usize] & diagonal
}

/// The squares that a rook attacks, up to and including the first occupied one each way.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let (file, rank) = (square.file().index(), square.rank().index());
    along_rank(square, occupied)
        | Bitboard(ALONG_FILE[rank][file_index(occupied.0 >> file)] << file)
}

/// The squares that a rook attacks on its rank.
#[inline(always)]
pub(crate) fn along_rank(square: Square, occupied: Bitboard) -> Bitboard {
    let blockers = (occupied.0 >> (8 * square.rank().index() + 1)) as usize % 64;
    Bitboard(ACROSS_FILES[square.file().index()][blockers]) & Bitboard::rank(square.rank())
}
