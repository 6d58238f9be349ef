//! How bad a move is, by Lichess's rule.

use std::{fmt, sync::LazyLock};

use serde::Serialize;
use zobrist::{Color, Move, Position};
use zobrist_pgn::{DeepEvaluation, Evaluation};

use crate::{Analysis, Error, Store, searcher::is_near_fifty_moves};

/// The three kinds of bad move, the mildest first.
///
/// ```
/// use zobrist_analysis::{Evaluation::*, Judgement};
///
/// assert_eq!(Judgement::of(Centipawns(90), Centipawns(-40)), Some(Judgement::Mistake));
/// assert_eq!(Judgement::of(Mate(4), Centipawns(1500)), Some(Judgement::Inaccuracy));
/// assert_eq!(Judgement::of(Centipawns(900), Centipawns(800)), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// Judges a move by the scores before and after it, both as the mover sees them.
    pub fn of(before: Evaluation, after: Evaluation) -> Option<Judgement> {
        use Evaluation::{Centipawns, Mate};
        use Judgement::{Blunder, Inaccuracy, Mistake};
        // A mate matters less where the game is decided anyway.
        let by_margin = |margin: i64| match margin {
            1000.. => Inaccuracy,
            701.. => Mistake,
            _ => Blunder,
        };
        match (before, after) {
            (Centipawns(before), Centipawns(after)) => {
                let drop = winning_chances(before) - winning_chances(after);
                let limits = [(0.3, Blunder), (0.2, Mistake), (0.1, Inaccuracy)];
                limits.into_iter().find(|&(limit, _)| drop >= limit).map(|(_, judgement)| judgement)
            }
            (Centipawns(before), Mate(..0)) => Some(by_margin(-i64::from(before))),
            (Mate(1..), Centipawns(after)) => Some(by_margin(after.into())),
            (Mate(1..), Mate(..0)) => Some(Blunder),
            _ => None,
        }
    }

    /// Its numeric annotation glyph.
    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn sign(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// From -1 to 1.
fn winning_chances(centipawns: i32) -> f64 {
    const TABLED: i32 = 2000;
    // Each move of each game asks for several.
    static TABLE: LazyLock<Vec<f64>> = LazyLock::new(|| (-TABLED..=TABLED).map(curve).collect());
    fn curve(centipawns: i32) -> f64 {
        2.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp()) - 1.0
    }
    if (-TABLED..=TABLED).contains(&centipawns) {
        TABLE[(centipawns + TABLED) as usize]
    } else {
        curve(centipawns)
    }
}

/// A bad move's scores, for White.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// How bad it is.
    pub judgement: Judgement,
    /// The score before it.
    pub before: Evaluation,
    /// The score after it.
    pub after: Evaluation,
    /// The share of a point that the mover can expect to lose by it, from 0 to 1.
    pub loss: f64,
}

/// The scores on both sides of a move, for White.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scores {
    pub mover: Color,
    pub before: DeepEvaluation,
    pub after: DeepEvaluation,
}

impl Scores {
    /// Takes both from the game's `notes` if it has them, and otherwise both from `look_up`, which is told whether the
    /// position is the one after the move. Scores of two engines would differ where the move is not to blame.
    pub fn of(
        [position, next]: [&Position; 2],
        notes: [Option<DeepEvaluation>; 2],
        look_up: impl Fn(&Position, bool) -> Result<Option<DeepEvaluation>, Error>,
    ) -> Result<Option<Scores>, Error> {
        let mover = position.turn();
        let start = (*position == Position::START).then_some((Evaluation::Centipawns(15), None));
        let mate = || next.is_checkmate().then_some((Evaluation::Mate(1).relative_to(mover), None));
        if let Some(before) = start.or(notes[0])
            && let Some(after) = mate().or(notes[1])
        {
            return Ok(Some(Scores { mover, before, after }));
        }
        let Some(before) =
            start.map_or_else(|| look_up(position, false), |start| Ok(Some(start)))?
        else {
            return Ok(None);
        };
        let after = match look_up(next, true)? {
            None => {
                mate().or_else(|| next.is_stalemate().then_some((Evaluation::Centipawns(0), None)))
            }
            after => after,
        };
        Ok(after.map(|after| Scores { mover, before, after }))
    }

    fn for_mover(self) -> [Evaluation; 2] {
        [self.before, self.after].map(|(evaluation, _)| evaluation.relative_to(self.mover))
    }

    pub fn verdict(self) -> Option<Verdict> {
        let [before, after] = self.for_mover();
        // A tablebase's win is as good as a mate, though it does not say in how many moves.
        let is_exact = |(_, depth): DeepEvaluation| depth == Some(Analysis::EXACT.into());
        let is_decided = (is_exact(self.after) && after.centipawns() > 0)
            || (is_exact(self.before) && before.centipawns() < 0);
        let judgement = Judgement::of(before, after).filter(|_| !is_decided)?;
        Some(Verdict { judgement, before: self.before.0, after: self.after.0, loss: self.loss() })
    }

    pub fn loss(self) -> f64 {
        let [before, after] = self.for_mover().map(|score| winning_chances(score.centipawns()));
        (before - after).max(0.0) / 2.0
    }

    /// From 0 to 100, by Lichess's formula for one move.
    pub fn accuracy(self) -> f64 {
        (103.1668 * (-4.354 * self.loss()).exp() - 3.1669).clamp(0.0, 100.0)
    }

    /// Scores beyond ten pawns count as ten.
    pub fn centipawn_loss(self) -> u32 {
        let [before, after] = self.for_mover().map(|score| score.centipawns().clamp(-1000, 1000));
        (before - after).max(0) as u32
    }
}

impl Store {
    /// Judges a legal move by the stored results before and after it. It gives `None` unless both are known and it is bad.
    pub fn judge(&self, position: &Position, mv: Move) -> Result<Option<Verdict>, Error> {
        let scores =
            Scores::of([position, &position.play_unchecked(mv)], [None; 2], |position, _| {
                self.score(position)
            })?;
        Ok(scores.and_then(Scores::verdict))
    }

    /// A stored result knows nothing of the fifty-move clock, so none is given once that is high.
    pub(crate) fn score(&self, position: &Position) -> Result<Option<DeepEvaluation>, Error> {
        let found = if is_near_fifty_moves(position) { None } else { self.probe(position)? };
        Ok(found.as_ref().map(Analysis::deep_evaluation))
    }
}
