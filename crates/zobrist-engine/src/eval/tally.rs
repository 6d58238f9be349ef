//! Where the evaluation sends the features that it finds. The search's tally adds up their weights
//! and the tuner's records them, so both see the same features.

use zobrist::{Color, Payload};

use super::{terms::WEIGHT_COUNT, weights::FITTED};

pub trait Tally {
    /// Notes that `side` has the feature with this weight's index `count` times.
    fn add(&mut self, side: Color, weight: usize, count: i32);

    #[inline(always)]
    fn add_one(&mut self, side: Color, weight: usize) {
        self.add(side, weight, 1);
    }
}

/// White's advantage in the middlegame (low half) and the endgame (high half), packed so that one
/// addition serves both.
#[derive(Clone, Copy, Default)]
pub struct Sum(i32);

/// Terms that have not been fitted yet weigh nothing, so that the tuner can be built to fit them.
static WEIGHTS: [Sum; WEIGHT_COUNT] = {
    let mut weights = [Sum(0); WEIGHT_COUNT];
    let mut index = 0;
    while index < WEIGHT_COUNT && index < FITTED.len() {
        let (middlegame, endgame) = FITTED[index];
        weights[index] = Sum(((endgame as i32) << 16) + middlegame as i32);
        index += 1;
    }
    weights
};

impl Sum {
    pub fn middlegame(self) -> i32 {
        i32::from(self.0 as i16)
    }

    /// The rounding undoes the borrow of a negative low half.
    pub fn endgame(self) -> i32 {
        (self.0 + 0x8000) >> 16
    }
}

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, side: Color, weight: usize, count: i32) {
        self.0 += WEIGHTS[weight].0 * side.pick(count, -count);
    }
}

impl Payload for Sum {
    fn to_bits(self) -> u64 {
        u64::from(self.0.cast_unsigned())
    }

    fn from_bits(bits: u64) -> Sum {
        Sum(bits as i32)
    }
}
