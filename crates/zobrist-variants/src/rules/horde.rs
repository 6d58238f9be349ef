//! Horde. White has pawns and no king, and wins by mate. Black wins by capturing all that White has.
//! A pawn on the first rank may advance two squares, and cannot then be taken en passant.

use zobrist::{Bitboard, Color, Role};

use super::{VariantRules, horde_mates};
use crate::{
    VariantFenError, VariantOutcome, VariantState,
    generate::{Sink, en_passant_moves, orthodox_moves, pawn_moves, piece_moves},
};

pub(crate) const HORDE_SIZE: u32 = 36;

pub(crate) struct Horde;

impl VariantRules for Horde {
    const START: &str =
        "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1";

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        let board = &position.board;
        if position.turn == Color::White {
            pawn_moves(position, board.us & movers, !board.us, &Role::PROMOTIONS, sink);
            piece_moves(board, board.us & movers, !board.us, sink);
            en_passant_moves(position, sink, |_, _| true);
        } else {
            orthodox_moves(position, movers, sink);
        }
    }

    fn ending(position: &VariantState) -> Option<VariantOutcome> {
        position.by_color(Color::White).is_empty().then(|| position.won_by(Color::Black))
    }

    fn cannot_win(position: &VariantState, color: Color) -> bool {
        color == Color::White && !horde_mates::is_possible(position)
    }

    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        position.require_king(Color::Black)?;
        position.require_orthodox_army(Color::Black)?;
        position.require_no_pawns(Bitboard::home_rank(Color::Black))?;
        let horde = position.by_color(Color::White);
        if (horde & position.by_role(Role::King)).any() {
            Err(VariantFenError::KingInHorde)
        } else if horde.count() > HORDE_SIZE {
            Err(VariantFenError::HordeTooLarge)
        } else if horde.is_empty() && position.turn == Color::Black {
            Err(VariantFenError::NoPieces(Color::White))
        } else {
            Ok(())
        }
    }
}
