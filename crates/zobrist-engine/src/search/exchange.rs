//! Static exchange evaluation, with this engine's values.

use zobrist::{Move, PieceValues, Position};

use crate::score::Value;

const VALUES: PieceValues = PieceValues::new([100, 325, 325, 500, 975]);

/// What a move captures or gains by promotion, before any reply.
#[inline]
pub fn gain(position: &Position, mv: Move) -> Value {
    position.material_gain(mv, &VALUES)
}

/// Whether the exchange that `mv` starts wins at least `threshold`.
pub fn wins_at_least(position: &Position, mv: Move, threshold: Value) -> bool {
    position.see_ge(mv, threshold, &VALUES)
}
