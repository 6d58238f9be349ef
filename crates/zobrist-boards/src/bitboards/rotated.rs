//! Rotated bitboards.
//!
//! The squares of a rank are neighbouring bits, so a shift and a mask turn them into an index for a
//! table of attacks. Those of a file or a diagonal are not, unless the board is turned first. Turning
//! a bitboard is slow, so three turned copies are kept up, square by square, beside the upright one.

use std::{array, sync::LazyLock};

use zobrist::{Bitboard, Square};

use super::{Occupancy, Sets, trace_rays};
use crate::{
    drawing,
    rules::public_board,
    steps::{Step, step},
};

public_board! {
    /// Bitboards with the occupied squares kept four times: upright, and turned by 90°, 45° and
    /// -45°. Every line is a run of bits in one of them, and that run indexes a table of attacks.
    RotatedBitboards(Sets<Rotated>) named "rotated"
}

const UPRIGHT: usize = 0;
const TURNED_90: usize = 1;
const TURNED_45: usize = 2;
const TURNED_MINUS_45: usize = 3;

/// A piece at either end of a line hides nothing, which leaves six squares that matter at most.
const PATTERNS: usize = 1 << 6;

static ROTATIONS: LazyLock<[Rotation; 4]> = LazyLock::new(|| {
    [
        Rotation::new(step(1, 0), |file, rank| (rank, file)),
        Rotation::new(step(0, 1), |file, rank| (7 - file, rank)),
        Rotation::new(step(1, 1), |file, rank| (7 + rank - file, file)),
        Rotation::new(step(1, -1), |file, rank| (rank + file, file)),
    ]
});

/// An order of the squares that lays all the lines of one direction end to end.
struct Rotation {
    /// The bit of each square.
    bit: [u8; 64],
    /// The first bit of each square's line.
    line_start: [u8; 64],
    /// The attacks along that line, as an upright bitboard, by square and pattern of blockers.
    attacks: Box<[[Bitboard; PATTERNS]]>,
}

impl Rotation {
    /// `turn` maps a file and a rank to a row and a column of the turned board, where the lines
    /// `along` which the slider moves are the rows.
    fn new(along: Step, turn: fn(usize, usize) -> (usize, usize)) -> Rotation {
        let places = Square::ALL.map(|square| turn(square.file().index(), square.rank().index()));
        let count_before = |place| places.iter().filter(|&&other| other < place).count() as u8;
        let bit = places.map(count_before);
        let line_start = places.map(|(row, _)| count_before((row, 0)));

        let attacks = Square::ALL.iter().map(|&from| {
            array::from_fn(|pattern| {
                let turned = (pattern as u64) << 1 << line_start[from.index()];
                trace_rays(from, &[along, -along], |square| turned >> bit[square.index()] & 1 != 0)
            })
        });
        Rotation { attacks: attacks.collect(), bit, line_start }
    }

    /// On a short diagonal the pattern takes in bits of the next one, which the table ignores.
    #[inline]
    fn pattern(&self, turned: u64, square: Square) -> usize {
        (turned >> self.line_start[square.index()] >> 1) as usize % PATTERNS
    }

    /// Draws a line a row, the lowest bits last, which makes a diamond of the diagonals.
    fn draw(&self, turned: u64) -> Vec<String> {
        let mut squares = Square::ALL;
        squares.sort_by_key(|square| self.bit[square.index()]);
        let lines =
            squares.chunk_by(|a, b| self.line_start[a.index()] == self.line_start[b.index()]);
        let row = |line: &[Square]| {
            let bits = line.iter().map(|square| Square::ALL[usize::from(self.bit[square.index()])]);
            format!("{:^15}", drawing::bits(Bitboard(turned), bits))
        };
        lines.rev().map(row).chain([format!("{turned:016x}")]).collect()
    }
}

/// The occupied squares in the order of each of the `ROTATIONS`.
#[derive(Clone, Debug, Default)]
struct Rotated([u64; 4]);

impl Rotated {
    #[inline]
    fn line_attacks(&self, angle: usize, square: Square) -> Bitboard {
        let rotation = &ROTATIONS[angle];
        rotation.attacks[square.index()][rotation.pattern(self.0[angle], square)]
    }
}

impl Occupancy for Rotated {
    const TABLE_BYTES: usize =
        4 * (size_of::<Rotation>() + size_of::<[[Bitboard; PATTERNS]; 64]>());

    #[inline]
    fn toggle(&mut self, square: Square) {
        for (turned, rotation) in self.0.iter_mut().zip(&*ROTATIONS) {
            *turned ^= 1 << rotation.bit[square.index()];
        }
    }

    #[inline]
    fn bishop_attacks(&self, square: Square) -> Bitboard {
        self.line_attacks(TURNED_45, square) | self.line_attacks(TURNED_MINUS_45, square)
    }

    #[inline]
    fn rook_attacks(&self, square: Square) -> Bitboard {
        self.line_attacks(UPRIGHT, square) | self.line_attacks(TURNED_90, square)
    }

    fn layout(&self, example: Square) -> String {
        let names = ["occupied", "turned 90°", "turned 45°", "turned -45°"];
        let views = || ROTATIONS.iter().zip(self.0);
        let panels = names.into_iter().zip(views()).map(|(name, (rotation, turned))| {
            [vec![name.to_owned()], rotation.draw(turned)].concat()
        });
        let patterns = views().map(|(rotation, turned)| rotation.pattern(turned, example));
        format!(
            "{}\nEach row is a run of bits. For {example}, the table indices are {:?}.\n",
            drawing::side_by_side(panels),
            patterns.collect::<Vec<_>>()
        )
    }
}
