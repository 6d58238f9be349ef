//! Antichess. A player who can capture must, and one who cannot move wins. The king is a piece like
//! any other: there is no check and no castling, and a pawn may become one.

use zobrist::{Bitboard, Color, Role, attacks};

use super::VariantRules;
use crate::{
    VariantFenError, VariantOutcome, VariantState,
    board::Board,
    generate::{Sink, en_passant_moves, pawn_moves, piece_moves},
    move_list::MoveSet,
    moves::Kind,
};

const PROMOTIONS: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::King];

pub(crate) struct Antichess;

impl VariantRules for Antichess {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
    const CASTLES: bool = false;

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        let board = &position.board;
        let mut captured = Bitboard::EMPTY;
        let captures = &mut {
            #[inline(always)]
            |moves: MoveSet| {
                captured |= moves.targets;
                sink(moves);
            }
        };
        en_passant_moves(position, captures, |_, _| true);
        moves_to(position, board.us, board.them, captures);
        if captured.is_empty() {
            moves_to(position, board.us & movers, !board.occupied(), sink);
        }
    }

    fn checkers(_: &Board, _: Color) -> Bitboard {
        Bitboard::EMPTY
    }

    fn ending(position: &VariantState) -> Option<VariantOutcome> {
        (!position.has_legal_moves()).then(|| position.won_by(position.turn))
    }

    fn cannot_win(position: &VariantState, color: Color) -> bool {
        let (ours, theirs) = (position.by_color(color), position.by_color(!color));
        let is_on = |pieces: Bitboard, shade: Bitboard| (pieces & shade).any();
        let shades = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES];
        let has_safe_piece =
            shades.iter().any(|&shade| is_on(ours, shade) && !is_on(theirs, shade));
        if ours.is_empty() || theirs.is_empty() {
            ours.any()
        } else if position.occupied() == position.by_role(Role::Bishop) {
            has_safe_piece
        } else if position.occupied() == position.by_role(Role::Knight) {
            // A knight changes shade with each move, so only one of two can ever take the other.
            position.occupied().count() == 2 && has_safe_piece == (position.turn == color)
        } else {
            false
        }
    }

    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        if position.board.them.is_empty() {
            return Err(VariantFenError::NoPieces(!position.turn));
        }
        Color::ALL.into_iter().try_for_each(|color| position.require_orthodox_army(color))
    }
}

#[inline(always)]
fn moves_to(position: &VariantState, movers: Bitboard, targets: Bitboard, sink: &mut impl Sink) {
    let board = &position.board;
    pawn_moves(position, movers, targets, &PROMOTIONS, sink);
    piece_moves(board, movers, targets, sink);
    for king in board.all(Role::King) & movers {
        sink(MoveSet::from_square(Kind::normal(Role::King), king, attacks::king(king) & targets));
    }
}
