//! Crazyhouse. A captured piece changes sides and goes to a pocket, as a pawn if it once was one.
//! In place of a move, a player may drop a piece on an empty square, but no pawn on a back rank.

use zobrist::{Bitboard, Color, Role};

use super::VariantRules;
use crate::{
    VariantFenError, VariantMove, VariantState,
    generate::{Sink, orthodox_moves},
    move_list::{MoveSet, Origin},
    moves::Kind,
};

/// No piece ever leaves the game, so this bounds a pocket, and with it the terms of the key.
pub(crate) const MAX_PIECES: u32 = 64;

pub(crate) struct Crazyhouse;

impl VariantRules for Crazyhouse {
    const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1";
    const MAKES_PROGRESS: bool = false;

    #[inline(always)]
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink) {
        let open = orthodox_moves(position, movers, sink) & !position.occupied();
        for &role in &[Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let targets = (open & !Bitboard::BACK_RANKS.only_if(role == Role::Pawn))
                .only_if(position.pocket(role.of(position.turn)) > 0);
            sink(MoveSet { kind: Kind::DROP, origin: Origin::Pocket(role), targets });
        }
    }

    #[inline(always)]
    fn finish_move(position: &mut VariantState, mv: VariantMove, victim: Option<Role>) {
        if mv.is_drop() {
            return position.take_from_pocket(mv.role());
        }
        match victim {
            Some(_) if position.promoted.contains(mv.to()) => {
                position.toggle_promoted(mv.to());
                position.add_to_pocket(Role::Pawn);
            }
            Some(role) => position.add_to_pocket(role),
            None => {}
        }
        if position.promoted.contains(mv.origin()) {
            position.toggle_promoted(mv.origin());
            position.toggle_promoted(mv.to());
        } else if mv.promotion().is_some() {
            position.toggle_promoted(mv.to());
        }
    }

    /// Any piece may change hands, so only a single minor piece between both sides is too little.
    fn cannot_win(position: &VariantState, _: Color) -> bool {
        let minors = count(position, &[Role::Knight, Role::Bishop]);
        let others = count(position, &[Role::Pawn, Role::Rook, Role::Queen]);
        minors <= 1 && others == 0 && position.promoted.is_empty()
    }

    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        Color::ALL.into_iter().try_for_each(|color| position.require_king(color))?;
        position.require_no_pawns(Bitboard::BACK_RANKS)?;
        let unpromotable =
            position.by_role(Role::Pawn) | position.by_role(Role::King) | position.castling_rooks;
        if let Some(square) = (position.promoted & unpromotable).first() {
            Err(VariantFenError::BadPromoted(square))
        } else if count(position, &Role::ALL) > MAX_PIECES {
            Err(VariantFenError::TooMuchMaterial)
        } else {
            Ok(())
        }
    }
}

/// The pieces of some roles, on the board and in both pockets.
fn count(position: &VariantState, roles: &[Role]) -> u32 {
    let in_hand = |role: Role| Color::ALL.map(|color| u32::from(position.pocket(role.of(color))));
    let total = |&role: &Role| position.by_role(role).count() + in_hand(role).iter().sum::<u32>();
    roles.iter().map(total).sum()
}
