//! A position reduced to its features, on which the evaluation is linear in the weights.

use zobrist::{Color, Position};

use crate::eval::{self, MIDDLEGAME, endgame, tally::Tally, terms::WEIGHT_COUNT};

/// For the middlegame and the endgame.
pub type Pair = [f32; 2];

/// White's count of each feature, less Black's.
struct Balance([i16; WEIGHT_COUNT]);

impl Tally for Balance {
    fn add(&mut self, side: Color, weight: usize, count: i32) {
        self.0[weight] += side.pick(count, -count) as i16;
    }
}

pub struct Sample {
    /// Each weight's index and count, where that is not zero.
    features: Box<[(u16, i16)]>,
    middlegame_share: f32,
    /// The endgame's share if White leads there, and if Black does.
    endgame_shares: [f32; 2],
    /// White's points.
    pub result: f32,
}

impl Sample {
    /// `None` where the weights do not decide the score.
    pub fn new(position: &Position, result: f32) -> Option<Sample> {
        if endgame::mop_up(position) != 0 {
            return None;
        }
        let mut balance = Balance([0; WEIGHT_COUNT]);
        eval::tally_pawn_structure(position, &mut balance);
        eval::tally_pieces(position, &mut balance);
        let middlegame_share = eval::phase(position) as f32 / MIDDLEGAME as f32;
        let scale = |side| endgame::scale(position, side) as f32 / endgame::FULL_SCALE as f32;
        Some(Sample {
            features: (0..).zip(balance.0).filter(|&(_, count)| count != 0).collect(),
            middlegame_share,
            endgame_shares: Color::ALL.map(|side| (1.0 - middlegame_share) * scale(side)),
            result,
        })
    }

    /// White's score in centipawns, and the share that each phase has in it.
    pub fn evaluate(&self, weights: &[Pair]) -> (f32, Pair) {
        let [middlegame, endgame] = self.features().fold([0.0; 2], |sum, (index, count)| {
            [sum[0] + weights[index][0] * count, sum[1] + weights[index][1] * count]
        });
        let shares = [self.middlegame_share, self.endgame_shares[usize::from(endgame <= 0.0)]];
        (middlegame * shares[0] + endgame * shares[1], shares)
    }

    pub fn features(&self) -> impl Iterator<Item = (usize, f32)> {
        self.features.iter().map(|&(index, count)| (index.into(), count.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Evaluator, weights::FITTED};

    #[test]
    fn the_tuner_scores_a_position_as_the_engine_does() {
        let weights: Vec<Pair> = FITTED.iter().map(|&(mg, eg)| [mg.into(), eg.into()]).collect();
        let (mut rng, evaluator) = (fastrand::Rng::with_seed(4), Evaluator::new().unwrap());
        for _ in 0..20 {
            let mut position = Position::START;
            while let (Some(mv), None) = (rng.choice(position.legal_moves()), position.outcome()) {
                position = position.play(mv);
                let Some(sample) = Sample::new(&position, 0.5) else { continue };
                let engine = evaluator.evaluate(&position, position.pawn_key()) as f32;
                let for_white = position.turn().pick(engine, -engine);
                assert!((sample.evaluate(&weights).0 - for_white).abs() <= 2.0, "{position}");
            }
        }
    }
}
