//! King of the hill. A king that reaches one of the four central squares wins.

use zobrist::{Bitboard, Role};

use super::VariantRules;
use crate::{
    VariantOutcome, VariantState,
    generate::{Sink, orthodox_moves},
};

/// d4, e4, d5 and e5.
const HILL: Bitboard = Bitboard(0x0000_0018_1800_0000);

pub(crate) struct KingOfTheHill;

impl VariantRules for KingOfTheHill {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        if (position.by_role(Role::King) & HILL).is_empty() {
            orthodox_moves(position, movers, sink);
        }
    }

    fn ending(position: &VariantState) -> Option<VariantOutcome> {
        let king = position.piece_at((position.by_role(Role::King) & HILL).first()?)?;
        Some(position.won_by(king.color))
    }
}
