//! Minimises the squared error of predicted results, by Adam over small batches.

use super::sample::{Pair, Sample};
use crate::eval::terms::{LAYOUT, MATERIAL, UNSTOPPABLE_PASSER, WEIGHT_COUNT};

const EPOCHS: usize = 6;
const BATCH: usize = 8192;
/// In centipawns a step. It falls to zero over the run.
const LEARNING_RATE: f32 = 1.0;
/// The lead in centipawns that multiplies the odds of winning by e.
const SCORE_SCALE: f32 = 130.0;
/// Draws weights towards their priors, which decides those that the games say little about.
const SHRINKAGE: f32 = 5e-10;
/// Draws neighbours on a curve towards each other.
const SMOOTHING: f32 = 2e-9;
/// The textbook values from pawn to queen.
const MATERIAL_PRIORS: [f32; 5] = [100.0, 325.0, 325.0, 500.0, 975.0];
/// Players resign before a pawn is unstoppable, so games hardly show its worth.
const UNSTOPPABLE_PRIOR: Pair = [0.0, 250.0];

/// Where the weights start, and stay unless the games say otherwise.
fn priors() -> Vec<Pair> {
    let mut priors = vec![[0.0; 2]; WEIGHT_COUNT];
    for (role, prior) in MATERIAL_PRIORS.into_iter().enumerate() {
        priors[MATERIAL.at(role)] = [prior; 2];
    }
    priors[UNSTOPPABLE_PASSER.at(0)] = UNSTOPPABLE_PRIOR;
    priors
}

pub fn fit(samples: &[Sample], mut on_epoch: impl FnMut(usize, f64)) -> Vec<Pair> {
    let priors = priors();
    let mut weights = priors.clone();
    let mut moments = vec![Moments::default(); 2 * WEIGHT_COUNT];
    let (mut step, steps) = (0, EPOCHS * samples.len().div_ceil(BATCH));

    for epoch in 1..=EPOCHS {
        let mut squared_error = 0.0;
        for batch in samples.chunks(BATCH) {
            let mut gradient = penalty_gradient(&weights, &priors);
            squared_error += add_error_gradient(batch, &weights, &mut gradient);
            let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
            let slopes = gradient.as_flattened().iter().zip(&mut moments);
            for (weight, (&slope, moments)) in weights.as_flattened_mut().iter_mut().zip(slopes) {
                *weight -= rate * moments.direction(slope);
            }
            step += 1;
        }
        on_epoch(epoch, squared_error / samples.len() as f64);
    }
    weights
}

/// Returns the sum of the batch's squared errors.
fn add_error_gradient(batch: &[Sample], weights: &[Pair], gradient: &mut [Pair]) -> f64 {
    let mut squared_error = 0.0;
    for sample in batch {
        let (score, shares) = sample.evaluate(weights);
        let predicted = 1.0 / (1.0 + (-score / SCORE_SCALE).exp());
        let error = predicted - sample.result;
        squared_error += f64::from(error * error);

        let slope = error * predicted * (1.0 - predicted) / (SCORE_SCALE * BATCH as f32);
        let [middlegame, endgame] = shares.map(|share| share * slope);
        for (index, count) in sample.features() {
            gradient[index][0] += middlegame * count;
            gradient[index][1] += endgame * count;
        }
    }
    squared_error
}

fn penalty_gradient(weights: &[Pair], priors: &[Pair]) -> Vec<Pair> {
    let pull = |from: Pair, to: Pair, strength: f32| [0, 1].map(|i| strength * (from[i] - to[i]));
    let mut gradient: Vec<Pair> = weights
        .iter()
        .zip(priors)
        .map(|(&weight, &prior)| pull(weight, prior, SHRINKAGE))
        .collect();
    for layout in LAYOUT.iter().filter(|layout| layout.is_curve) {
        let cells = 0..layout.rows * layout.term.columns;
        for index in cells.filter(|cell| cell % layout.term.columns > 0).map(|c| layout.term.at(c))
        {
            let tension = pull(weights[index], weights[index - 1], SMOOTHING);
            for (phase, tension) in tension.into_iter().enumerate() {
                gradient[index][phase] += tension;
                gradient[index - 1][phase] -= tension;
            }
        }
    }
    gradient
}

/// Adam's running averages of one weight's slope and of its square.
#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    mean_square: f32,
}

impl Moments {
    fn direction(&mut self, slope: f32) -> f32 {
        self.mean += 0.1 * (slope - self.mean);
        self.mean_square += 0.01 * (slope * slope - self.mean_square);
        self.mean / (self.mean_square.sqrt() + 1e-10)
    }
}
