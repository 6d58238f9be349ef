//! Three-check. The side that gives its third check wins. A double check counts once.

use zobrist::{Bitboard, Color, Role};

use super::VariantRules;
use crate::{
    VariantFenError, VariantMove, VariantOutcome, VariantState,
    generate::{Sink, orthodox_moves},
};

pub(crate) const CHECKS_TO_WIN: u8 = 3;

pub(crate) struct ThreeCheck;

impl VariantRules for ThreeCheck {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 3+3 0 1";

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        let [white, black] = position.checks_given;
        if white.max(black) < CHECKS_TO_WIN {
            orthodox_moves(position, movers, sink);
        }
    }

    #[inline(always)]
    fn finish_move(position: &mut VariantState, _: VariantMove, _: Option<Role>) {
        if Self::checkers(&position.board.swapped(), !position.turn).any() {
            position.count_check();
        }
    }

    fn ending(position: &VariantState) -> Option<VariantOutcome> {
        let has_won = |&color: &Color| position.checks_given(color) == CHECKS_TO_WIN;
        Color::ALL.into_iter().find(has_won).map(|winner| position.won_by(winner))
    }

    /// Any piece but the king can give check.
    fn cannot_win(position: &VariantState, color: Color) -> bool {
        !position.by_color(color).more_than_one()
    }

    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        if position.checks_given == [CHECKS_TO_WIN; 2] {
            return Err(VariantFenError::BothHaveWon);
        }
        position.require_orthodox_armies()
    }
}
