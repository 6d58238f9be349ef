//! Magic bitboards.
//!
//! At most 12 squares can block a slider, but their bits are scattered. Multiplying by a well-chosen
//! number gathers them in the top bits of the product, which then index a table of attacks.

mod finder;
mod numbers;

use std::{iter, sync::LazyLock};

use zobrist::{Bitboard, Square};

pub use finder::MagicFinder;

use super::{Occupancy, Sets, trace_rays};
use crate::{
    drawing,
    rules::public_board,
    steps::{DIAGONAL, ORTHOGONAL, Step},
};

public_board! {
    /// Bitboards that find a slider's attacks in all directions with one look-up, by hashing its
    /// blockers with a multiplication and a shift. [`MagicFinder`] finds the multipliers.
    MagicBitboards(Sets<Occupied>) named "magic"
}

/// The sum, over the squares, of two to the power of the number of possible blockers.
const BISHOP_SLOTS: usize = 5_248;
const ROOK_SLOTS: usize = 102_400;

static BISHOP: LazyLock<Table> = LazyLock::new(|| Table::new(DIAGONAL, &numbers::BISHOP));
static ROOK: LazyLock<Table> = LazyLock::new(|| Table::new(ORTHOGONAL, &numbers::ROOK));

/// The hash function of one slider on one square.
#[derive(Clone, Copy)]
struct Hash {
    /// The squares where a piece can block the slider.
    mask: Bitboard,
    magic: u64,
    shift: u32,
}

impl Hash {
    fn new(square: Square, steps: &[Step], magic: u64) -> Hash {
        // A piece on the last square of a ray hides nothing.
        let inner = |&step: &Step| step.ray(square).filter(move |&on| step.from(on).is_some());
        let mask: Bitboard = steps.iter().flat_map(inner).collect();
        Hash { mask, magic, shift: 64 - mask.count() }
    }

    #[inline]
    fn slot(self, occupied: Bitboard) -> usize {
        ((occupied & self.mask).0.wrapping_mul(self.magic) >> self.shift) as usize
    }
}

/// Every set of blockers within `mask`, with the attacks that it leaves the slider.
fn cases(square: Square, steps: &[Step], mask: Bitboard) -> Vec<(Bitboard, Bitboard)> {
    // Subtracting the mask counts upwards in the mask's bits alone.
    let next = |&subset: &u64| Some(subset.wrapping_sub(mask.0) & mask.0).filter(|&next| next != 0);
    let subsets = iter::successors(Some(0), next).map(Bitboard);
    subsets
        .map(|blockers| (blockers, trace_rays(square, steps, |s| blockers.contains(s))))
        .collect()
}

/// One slider's attacks, from every square.
struct Table {
    /// Each square's hash function, and where its slots begin.
    squares: [(Hash, usize); 64],
    attacks: Vec<Bitboard>,
}

impl Table {
    fn new(steps: &[Step], magics: &[u64; 64]) -> Table {
        let mut attacks = Vec::new();
        let squares = Square::ALL.map(|square| {
            let (hash, start) = (Hash::new(square, steps, magics[square.index()]), attacks.len());
            let cases = cases(square, steps, hash.mask);
            attacks.resize(start + cases.len(), Bitboard::EMPTY);
            for (blockers, attacked) in cases {
                attacks[start + hash.slot(blockers)] = attacked;
            }
            (hash, start)
        });
        attacks.shrink_to_fit();
        Table { squares, attacks }
    }

    #[inline]
    fn attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let (hash, start) = self.squares[square.index()];
        self.attacks[start + hash.slot(occupied)]
    }
}

#[derive(Clone, Debug, Default)]
struct Occupied(Bitboard);

impl Occupancy for Occupied {
    const TABLE_BYTES: usize =
        2 * size_of::<Table>() + (BISHOP_SLOTS + ROOK_SLOTS) * size_of::<Bitboard>();

    #[inline]
    fn toggle(&mut self, square: Square) {
        self.0 ^= square;
    }

    #[inline]
    fn bishop_attacks(&self, square: Square) -> Bitboard {
        BISHOP.attacks(square, self.0)
    }

    #[inline]
    fn rook_attacks(&self, square: Square) -> Bitboard {
        ROOK.attacks(square, self.0)
    }

    fn layout(&self, example: Square) -> String {
        let (hash, _) = ROOK.squares[example.index()];
        let Hash { mask, magic, shift } = hash;
        let sets = drawing::bitboards(&[
            ("occupied", self.0),
            (&format!("rook mask of {example}"), mask),
            ("blockers", self.0 & mask),
            ("attacks", self.rook_attacks(example)),
        ]);
        let slot = hash.slot(self.0);
        format!(
            "{sets}\nblockers * {magic:#018x} >> {shift} = {slot}, the slot of these attacks.\n"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_finder_reproduces_the_stored_numbers() {
        let mut finder = MagicFinder::new(0);
        let bishop = Square::ALL.map(|square| finder.bishop(square));
        let rook = Square::ALL.map(|square| finder.rook(square));
        assert!(
            (bishop, rook) == (numbers::BISHOP, numbers::ROOK),
            "{bishop:#018x?} {rook:#018x?}"
        );
    }

    #[test]
    fn the_tables_agree_with_the_core_on_every_set_of_blockers() {
        let sliders: [(&Table, _, _, fn(_, _) -> _); 2] = [
            (&BISHOP, DIAGONAL, BISHOP_SLOTS, zobrist::attacks::bishop),
            (&ROOK, ORTHOGONAL, ROOK_SLOTS, zobrist::attacks::rook),
        ];
        for (table, steps, slots, expected) in sliders {
            assert_eq!(table.attacks.len(), slots);
            for (square, (hash, _)) in Square::ALL.into_iter().zip(table.squares) {
                for (blockers, _) in cases(square, steps, hash.mask) {
                    assert_eq!(table.attacks(square, blockers), expected(square, blockers));
                }
            }
        }
    }
}
