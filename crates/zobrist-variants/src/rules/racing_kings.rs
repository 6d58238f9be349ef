//! Racing kings. The first king on the eighth rank wins, but Black draws by following White there
//! at once. No move may give check, and there are no pawns.

use zobrist::{Bitboard, Color, Rank, Role, attacks};

use super::VariantRules;
use crate::{
    VariantFenError, VariantOutcome, VariantState,
    generate::{Sink, orthodox_moves},
    move_list::{MoveSet, Origin},
};

const GOAL: Bitboard = Bitboard::rank(Rank::Eighth);

pub(crate) struct RacingKings;

impl VariantRules for RacingKings {
    const START: &str = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    const CASTLES: bool = false;

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        let (board, occupied) = (&position.board, position.occupied());
        let Some(enemy_king) = board.theirs(Role::King).first() else { return };
        if (board.all(Role::King) & GOAL).any() && Self::ending(position).is_some() {
            return;
        }
        let mut screens = Bitboard::EMPTY;
        for slider in board.sliders_facing(enemy_king) & board.us {
            let between = attacks::between(enemy_king, slider) & occupied;
            screens |= between.only_if(!between.more_than_one());
        }
        let diagonals = attacks::bishop(enemy_king, occupied);
        let orthogonals = attacks::rook(enemy_king, occupied);
        let without_checks = &mut {
            #[inline(always)]
            |moves: MoveSet| {
                let Origin::Square(from) = moves.origin else { return };
                let mut allowed = !match moves.kind.normal_role() {
                    Some(Role::Knight) => attacks::knight(enemy_king),
                    Some(Role::Bishop) => diagonals,
                    Some(Role::Rook) => orthogonals,
                    Some(Role::Queen) => diagonals | orthogonals,
                    _ => Bitboard::EMPTY,
                };
                if screens.contains(from) {
                    allowed &= attacks::ray(enemy_king, from);
                }
                sink(moves.within(allowed));
            }
        };
        orthodox_moves(position, movers, without_checks);
    }

    fn ending(position: &VariantState) -> Option<VariantOutcome> {
        match Color::ALL.map(|color| (position.pieces(color, Role::King) & GOAL).any()) {
            [true, true] => Some(VariantOutcome::Draw { variant: position.variant }),
            [true, false] if !can_black_follow(position) => Some(position.won_by(Color::White)),
            [false, true] => Some(position.won_by(Color::Black)),
            _ => None,
        }
    }

    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        if let Some(pawn) = position.by_role(Role::Pawn).first() {
            return Err(VariantFenError::PawnInRace(pawn));
        }
        position.require_orthodox_armies()?;
        if position.is_check() { Err(VariantFenError::CheckInRace) } else { Ok(()) }
    }
}

/// Whether Black is to move, and has a safe square of the goal beside the king.
fn can_black_follow(position: &VariantState) -> bool {
    let board = &position.board;
    let steps = board.ours(Role::King).first().map_or(Bitboard::EMPTY, attacks::king);
    position.turn == Color::Black
        && (steps & GOAL & !board.us & !board.enemy_attacks(Color::Black, board.occupied())).any()
}
