//! Pieces of the comments in annotated reports.

use zobrist::{Game, Move, Position};

/// A number of games in words.
pub(crate) fn games(number: u64) -> String {
    format!("{number} game{}", if number == 1 { "" } else { "s" })
}

/// Legal moves of one position as alternatives, as in `4. e3 or 4. Qc2`.
pub(crate) fn either(position: &Position, moves: impl IntoIterator<Item = Move>) -> String {
    let numbered = moves.into_iter().map(|mv| {
        let mut line = Game::from(*position);
        line.push_unchecked(mv);
        line.to_movetext()
    });
    numbered.collect::<Vec<_>>().join(" or ")
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
