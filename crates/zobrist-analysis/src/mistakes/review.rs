//! The scores along one game.

use std::time::Duration;

use zobrist::Game;
use zobrist_pgn::{DeepEvaluation, Evaluation, MainLineNotes};

use crate::{Error, Store, Verdict, judgement::Scores};

/// What is known of one move of a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The score after it, for White.
    pub evaluation: Option<Evaluation>,
    /// What is wrong with it, if anything is known to be.
    pub verdict: Option<Verdict>,
    /// The mover's time left after it.
    pub clock: Option<Duration>,
    pub(crate) scores: Option<Scores>,
}

/// Judges each move of a main line by its notes, or else by the store.
///
/// # Errors
///
/// If the store is damaged.
pub fn review(
    game: &Game,
    notes: &MainLineNotes,
    store: &Store,
) -> Result<Vec<ReviewedMove>, Error> {
    let mut before: Option<DeepEvaluation> = None;
    let review_move = |(ply, [position, next]): (usize, &[zobrist::Position; 2])| {
        let (notes, is_move) = (notes.get(ply), !game.moves()[ply].is_null());
        let after = notes.deep_evaluation(position.turn());
        let scores = Scores::of(
            [position, next],
            [std::mem::replace(&mut before, after), after],
            |position, _| store.score(position),
        )?;
        let evaluation = match after.or(scores.map(|scores| scores.after)) {
            None => store.score(next)?,
            known => known,
        };
        let scores = scores.filter(|_| is_move);
        let (evaluation, verdict) =
            (evaluation.map(|(evaluation, _)| evaluation), scores.and_then(Scores::verdict));
        Ok(ReviewedMove { evaluation, verdict, clock: notes.clock(), scores })
    };
    game.positions().array_windows().enumerate().map(review_move).collect()
}
