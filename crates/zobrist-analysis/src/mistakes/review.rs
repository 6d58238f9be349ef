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

/// Judges each move of a main line by its notes, or else by the store, if there is one.
///
/// # Errors
///
/// If the store is damaged.
pub fn review<'a>(
    game: &Game,
    notes: &MainLineNotes,
    store: impl Into<Option<&'a Store>>,
) -> Result<Vec<ReviewedMove>, Error> {
    let store = store.into().filter(|store| store.positions() > 0);
    let stored =
        |position: &zobrist::Position| store.map_or(Ok(None), |store| store.score(position));
    let mut before: Option<DeepEvaluation> = None;
    let mut review_move = |(ply, [position, next]): (usize, &[zobrist::Position; 2])| {
        let (notes, is_move) = (notes.get(ply), !game.moves()[ply].is_null());
        let after = notes.deep_evaluation(position.turn());
        let scores = Scores::of(
            [position, next],
            [std::mem::replace(&mut before, after), after],
            |position, _| stored(position),
        )?;
        let evaluation = match after.or(scores.map(|scores| scores.after)) {
            None => stored(next)?,
            known => known,
        };
        let scores = scores.filter(|_| is_move);
        let (evaluation, verdict) =
            (evaluation.map(|(evaluation, _)| evaluation), scores.and_then(Scores::verdict));
        Ok::<_, Error>(ReviewedMove { evaluation, verdict, clock: notes.clock(), scores })
    };
    let mut moves = Vec::with_capacity(game.moves().len());
    for pair in game.positions().array_windows().enumerate() {
        moves.push(review_move(pair)?);
    }
    Ok(moves)
}
