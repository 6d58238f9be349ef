//! Scores: the search's numbers, and what they mean to a user.

use std::{cmp::Ordering, fmt};

/// Centipawns for the side to move, or beyond [`DECISIVE`] a win that counts down by the ply.
pub(crate) type Value = i32;

/// The longest line that the search follows.
pub(crate) const MAX_PLY: usize = 127;
pub(crate) const DRAW: Value = 0;
pub(crate) const INFINITE: Value = MATE + 1;
/// Mate at the root.
pub(crate) const MATE: Value = 32_000;
/// The slowest mate. The table can add a line's length to another's, so there is room to spare.
pub(crate) const SLOWEST_MATE: Value = MATE - 1000;
/// A tablebase win at the root.
pub(crate) const TABLEBASE_WIN: Value = 20_000;
/// The least that a proven win scores.
pub(crate) const DECISIVE: Value = TABLEBASE_WIN - 1000;
pub(crate) const MAX_EVALUATION: Value = 15_000;

pub(crate) fn is_decisive(value: Value) -> bool {
    value.abs() >= DECISIVE
}

pub(crate) fn mated_at(ply: usize) -> Value {
    ply as Value - MATE
}

/// How good a position is for the side to move. Better scores are greater.
///
/// ```
/// use zobrist_engine::Score;
///
/// assert_eq!(Score::Centipawns(35).to_string(), "+0.35");
/// assert_eq!((-Score::Mate(3)).to_string(), "#-3");
///
/// let [mated, losing] = [Score::Mate(0), Score::Mate(-5)];
/// assert!([mated, losing, Score::Centipawns(-900), Score::Mate(5), Score::Mate(1)].is_sorted());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate in hundredths of a pawn. A tablebase win scores close to 20,000.
    Centipawns(i32),
    /// Mate in this many moves. The side to move is the one mated unless it is positive.
    Mate(i32),
}

impl Score {
    pub(crate) fn from_value(value: Value) -> Score {
        if value.abs() >= SLOWEST_MATE {
            Score::Mate(value.signum() * (MATE - value.abs() + 1) / 2)
        } else {
            Score::Centipawns(value)
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        // The winner prefers the shorter mate, and the loser the longer.
        let merit = |score: Score| match score {
            Score::Centipawns(centipawns) => (0, i64::from(centipawns)),
            Score::Mate(moves) => (if moves > 0 { 1 } else { -1 }, -i64::from(moves)),
        };
        merit(*self).cmp(&merit(*other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::ops::Neg for Score {
    type Output = Score;

    /// The score from the other side.
    fn neg(self) -> Score {
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(-centipawns),
            Score::Mate(moves) => Score::Mate(-moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Score::Centipawns(0) => "0.00".to_owned(),
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
}
