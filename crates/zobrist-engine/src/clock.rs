//! Time management: how much of the clock one move may take.

use std::time::Duration;

use zobrist::Move;

use crate::score::Value;

/// The time is spread as if this many moves were always left.
const HORIZON: u32 = 24;
/// Longer times than this, about a year, are cut down so that no sum overflows.
const LONGEST: Duration = Duration::from_secs(1 << 25);

/// The clock of the side to move.
///
/// ```
/// use std::time::Duration;
/// use zobrist_engine::{Clock, Limits};
///
/// let blitz = Clock::new(Duration::from_secs(180)).increment(Duration::from_secs(2));
/// let limits = Limits::new().clock(blitz);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Clock {
    remaining: Duration,
    increment: Duration,
    moves_to_go: u32,
    overhead: Duration,
}

impl Clock {
    pub(crate) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// A clock with this much time for the rest of the game.
    pub fn new(remaining: Duration) -> Clock {
        Clock {
            remaining: remaining.min(LONGEST),
            increment: Duration::ZERO,
            moves_to_go: HORIZON,
            overhead: Clock::DEFAULT_OVERHEAD,
        }
    }

    /// The time that is added after each move.
    pub fn increment(self, increment: Duration) -> Clock {
        Clock { increment: increment.min(LONGEST), ..self }
    }

    /// The moves to make before the clock is refilled. Zero means that it never is.
    pub fn moves_to_go(self, moves: u32) -> Clock {
        Clock { moves_to_go: if moves == 0 { HORIZON } else { moves.min(HORIZON) }, ..self }
    }

    /// The time that each move loses on its way to the clock. The default is 10 ms.
    pub fn overhead(self, overhead: Duration) -> Clock {
        Clock { overhead: overhead.min(LONGEST), ..self }
    }

    pub(crate) fn budget(self) -> Budget {
        let moves = self.moves_to_go;
        let income = self.remaining + self.increment * (moves - 1);
        // Two spare overheads keep the clock from settling just above zero.
        let costs = self.overhead * (moves + 2);
        // If the increment does not pay for the overhead, a long game needs a reserve.
        let reserve = self.overhead.saturating_sub(self.increment) * moves;
        let usual = income.saturating_sub(costs + reserve) / moves;
        // Even when overheads would eat everything, a move gets a moment.
        let usual = usual.max(self.remaining / 200);
        let safe =
            self.remaining.saturating_sub(self.overhead) * if moves == 1 { 4 } else { 2 } / 5;
        let maximum = (usual * 4).min(safe);
        Budget { usual: (usual * 3 / 4).min(maximum), maximum }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// No iteration starts after this, as scaled by [`TimeScaling`].
    pub usual: Duration,
    /// The search stops here, whatever it is doing.
    pub maximum: Duration,
}

/// Follows the iterations, to spend time where the choice is in doubt.
#[derive(Default)]
pub(crate) struct TimeScaling {
    best: Option<Move>,
    stable_iterations: u32,
    average_score: Option<f64>,
}

impl TimeScaling {
    /// What to multiply the usual time by. `effort` is the best move's share of the nodes.
    pub fn after_iteration(&mut self, best: Move, score: Value, effort: f64) -> f64 {
        let is_unchanged = self.best.replace(best) == Some(best);
        self.stable_iterations = if is_unchanged { self.stable_iterations + 1 } else { 0 };
        let (score, average) = (f64::from(score), self.average_score.unwrap_or(score.into()));
        self.average_score = Some((score + 2.0 * average) / 3.0);

        let instability = 1.3 - 0.06 * f64::from(self.stable_iterations.min(8));
        let falling_score = (1.0 + (average - score) / 80.0).clamp(0.85, 1.5);
        let other_moves = 2.1 - 1.5 * effort;
        instability * falling_score * other_moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_never_takes_all_the_time() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..10_000 {
            let [remaining, increment, overhead] =
                [(); 3].map(|()| Duration::from_millis(rng.u64(..) >> rng.u32(..64)));
            let clock = Clock::new(remaining).increment(increment).overhead(overhead);
            let budget = clock.moves_to_go(rng.u32(..50)).budget();
            assert!(budget.usual <= budget.maximum);
            assert!(budget.maximum.is_zero() || budget.maximum + overhead < remaining, "{clock:?}");
        }
    }
}
