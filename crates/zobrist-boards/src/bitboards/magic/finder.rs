//! Finding magic numbers by trial and error.

use zobrist::{Bitboard, Square};

use super::{Hash, cases};
use crate::steps::{DIAGONAL, ORTHOGONAL, Step};

/// A seeded search for magic numbers. The same seed and the same calls give the same numbers.
///
/// Take the *n* squares where a piece can block a slider. A number is magic if the top *n* bits of
/// its wrapping product with a set of blockers decide what the slider attacks.
///
/// ```
/// use zobrist::Square;
/// use zobrist_boards::MagicFinder;
///
/// let magic = MagicFinder::new(7).bishop(Square::A1);
/// let slot = |blocker: Square| (1u64 << blocker.index()).wrapping_mul(magic) >> (64 - 6);
/// assert_ne!(slot(Square::B2), slot(Square::C3));
/// ```
#[derive(Clone, Debug)]
pub struct MagicFinder {
    state: u64,
}

impl MagicFinder {
    /// Starts a search from any seed.
    pub fn new(seed: u64) -> MagicFinder {
        MagicFinder { state: seed }
    }

    /// Finds a magic number for a bishop on `square`.
    pub fn bishop(&mut self, square: Square) -> u64 {
        self.find(square, DIAGONAL)
    }

    /// Finds a magic number for a rook on `square`.
    pub fn rook(&mut self, square: Square) -> u64 {
        self.find(square, ORTHOGONAL)
    }

    fn find(&mut self, square: Square, steps: &[Step]) -> u64 {
        let mut hash = Hash::new(square, steps, 0);
        let cases = cases(square, steps, hash.mask);
        let mut slots = vec![Bitboard::EMPTY; cases.len()];
        loop {
            // Numbers with few bits set work far more often, as their products have few carries.
            hash.magic = self.random() & self.random() & self.random();
            let reaches_the_top = (hash.mask.0.wrapping_mul(hash.magic) >> 56).count_ones() >= 6;
            if reaches_the_top && is_perfect(hash, &cases, &mut slots) {
                return hash.magic;
            }
        }
    }

    /// SplitMix64. A library's generator could change, and the stored numbers with it.
    fn random(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        rounds.iter().fold(self.state, |x, &(shift, factor)| (x ^ x >> shift).wrapping_mul(factor))
    }
}

/// Two sets of blockers may share a slot only if they leave the same attacks.
fn is_perfect(hash: Hash, cases: &[(Bitboard, Bitboard)], slots: &mut [Bitboard]) -> bool {
    // A slider always attacks something, so the empty set can mark a free slot.
    slots.fill(Bitboard::EMPTY);
    cases.iter().all(|&(blockers, attacked)| {
        let earlier = std::mem::replace(&mut slots[hash.slot(blockers)], attacked);
        earlier.is_empty() || earlier == attacked
    })
}
