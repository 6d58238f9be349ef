//! What the transposition table holds for a position.

use zobrist::{Move, Payload, Position};

use super::Window;
use crate::score::{DECISIVE, MATE, SLOWEST_MATE, Value, is_decisive};

/// How a score relates to the position's true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing was searched; the entry only saves evaluating again.
    None,
    Lower,
    Upper,
    Exact,
}

impl Bound {
    /// The kind of result that a search in `window` gave.
    pub(super) fn of(score: Value, window: Window) -> Bound {
        if score >= window.beta {
            Bound::Lower
        } else if score <= window.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }

    /// Whether the true score must lie on the same side of `threshold` as `score`, or on it.
    pub fn settles(self, score: Value, threshold: Value) -> bool {
        self == Bound::Exact || self == if score >= threshold { Bound::Lower } else { Bound::Upper }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<Move>,
    pub score: Value,
    /// The static evaluation, before any correction.
    pub evaluation: Value,
    /// From 0, for quiescence, to 127.
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// The search counts a mate's distance from the root, and the table from the position itself,
    /// which may next be met at another ply.
    pub fn for_table(self, ply: usize) -> Entry {
        let shift = if is_decisive(self.score) { self.score.signum() * ply as Value } else { 0 };
        Entry { score: self.score + shift, ..self }
    }

    /// Undoes [`Entry::for_table`]. A mate that the fifty-move rule might forestall is no proof.
    pub fn for_search(self, ply: usize, halfmove_clock: u32) -> Entry {
        let (size, sign) = (self.score.abs(), self.score.signum());
        let plies_left = 100_u32.saturating_sub(halfmove_clock) as Value;
        if size >= SLOWEST_MATE && MATE - size > plies_left {
            Entry { bound: Bound::None, ..self }
        } else if size >= DECISIVE {
            Entry { score: self.score - sign * ply as Value, ..self }
        } else {
            self
        }
    }
}

impl Payload for Entry {
    fn to_bits(self) -> u64 {
        u64::from(self.best.map_or(0, Move::to_bits))
            | u64::from(self.score as u16) << 16
            | u64::from(self.evaluation as u16) << 32
            | (self.depth.clamp(0, 127) as u64) << 48
            | (self.bound as u64) << 55
            | u64::from(self.was_pv) << 57
    }

    fn from_bits(bits: u64) -> Entry {
        Entry {
            best: Move::from_bits(bits as u16),
            score: Value::from((bits >> 16) as i16),
            evaluation: Value::from((bits >> 32) as i16),
            depth: (bits >> 48) as i32 & 127,
            bound: [Bound::None, Bound::Lower, Bound::Upper, Bound::Exact]
                [(bits >> 55) as usize & 3],
            was_pv: bits >> 57 & 1 == 1,
        }
    }

    fn depth(self) -> u8 {
        self.depth as u8
    }
}

/// The position's key, varied as the fifty-move rule draws near, so that draws found there do not
/// pass for the score with a fresh clock. Only low bits change, which leaves the bucket the same.
pub fn table_key(position: &Position) -> u64 {
    let clock = position.halfmove_clock();
    let variation = if clock < 84 { clock.saturating_sub(42) / 8 } else { clock.min(100) };
    position.key().to_bits() ^ u64::from(variation)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MATE_AT_PLY_9: Entry = Entry {
        best: Some(Move::NULL),
        score: MATE - 9,
        evaluation: -123,
        depth: 127,
        bound: Bound::Exact,
        was_pv: true,
    };

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        for sign in [1, -1] {
            let entry = Entry { score: sign * MATE_AT_PLY_9.score, ..MATE_AT_PLY_9 };
            let stored = Entry::from_bits(entry.for_table(4).to_bits());
            assert_eq!(stored.for_search(2, 0), Entry { score: sign * (MATE - 7), ..entry });
        }
    }

    #[test]
    fn a_mate_past_the_fiftieth_move_proves_nothing() {
        let in_five_plies = MATE_AT_PLY_9.for_table(4);
        assert_eq!(in_five_plies.for_search(0, 95).bound, Bound::Exact);
        assert_eq!(in_five_plies.for_search(0, 96).bound, Bound::None);
    }
}
