//! Fits the evaluation's weights, so that its scores predict the results of games.

mod descent;
mod sample;
mod source;

use std::fmt;

use zobrist::{Color, Game, Position, Selection};

use crate::search::exchange;
use sample::Sample;

/// Openings are played from memory, and would be counted thousands of times.
const OPENING_PLIES: usize = 12;
/// A shorter draw was agreed and not played out.
const SHORTEST_DRAW_PLIES: usize = 50;
const SEED: u64 = 1;

/// Collects quiet positions from games, and fits the evaluation to their results. The outcome
/// depends only on the games and their order, not on the weights that are compiled in.
///
/// ```
/// use zobrist::{Color, Game};
///
/// let mut game = Game::new();
/// for _ in 0..40 {
///     game.push(game.position().legal_moves()[0])?;
/// }
/// let mut tuner = zobrist_engine::Tuner::new();
/// tuner.add_game(&game, Some(Color::White));
///
/// let mut errors = Vec::new();
/// let source = tuner.fit(|_epoch, error| errors.push(error));
/// assert!(errors.last() < errors.first());
/// assert!(source.contains("// BISHOP_PAIR"));
/// # Ok::<(), zobrist::IllegalMoveError>(())
/// ```
#[derive(Default)]
pub struct Tuner {
    samples: Vec<Sample>,
}

impl Tuner {
    /// A tuner with no positions.
    pub fn new() -> Tuner {
        Tuner::default()
    }

    /// Learns from a finished game. No winner means a draw.
    pub fn add_game(&mut self, game: &Game, winner: Option<Color>) {
        if winner.is_none() && game.moves().len() < SHORTEST_DRAW_PLIES {
            return;
        }
        let result = winner.map_or(0.5, |winner| winner.pick(1.0, 0.0));
        for (ply, position) in game.positions().iter().enumerate().skip(OPENING_PLIES) {
            // A capture that was really played may be a tactic that no exchange shows.
            let next_is_quiet =
                game.moves().get(ply).is_none_or(|&mv| exchange::gain(position, mv) == 0);
            if next_is_quiet && is_quiet(position) {
                self.samples.extend(Sample::new(position, result));
            }
        }
    }

    /// The number of positions collected.
    pub fn positions(&self) -> usize {
        self.samples.len()
    }

    /// Fits the weights, and returns the text of `src/eval/weights.rs`. After each pass over the
    /// positions, `on_epoch` gets its number and the mean squared error of the predicted results.
    pub fn fit(mut self, on_epoch: impl FnMut(usize, f64)) -> String {
        fastrand::Rng::with_seed(SEED).shuffle(&mut self.samples);
        source::render(&descent::fit(&self.samples, on_epoch), self.samples.len())
    }
}

/// Whether the search would trust the evaluation here.
fn is_quiet(position: &Position) -> bool {
    let wins_material = |&mv: &_| exchange::wins_at_least(position, mv, 1);
    !position.is_check() && !position.select_moves(Selection::Tactical).iter().any(wins_material)
}

impl fmt::Debug for Tuner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tuner").field("positions", &self.positions()).finish()
    }
}
