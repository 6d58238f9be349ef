//! Making a position from what a FEN says, if that is legal in the variant.

use zobrist::{Bitboard, CastlingSide, Color, Key, Role, Setup, SetupError};

use super::Pockets;
use crate::{
    Variant, VariantFenError, VariantState,
    board::Board,
    rules::{VariantRules, with_rules},
};

/// What a FEN of a variant says beyond a [`Setup`].
#[derive(Default)]
pub(crate) struct Extras {
    pub pockets: Pockets,
    pub promoted: Bitboard,
    pub checks_given: [u8; 2],
}

impl VariantState {
    /// The setup has no rights that its board contradicts.
    pub(crate) fn validate(
        variant: Variant,
        setup: &Setup,
        extras: Extras,
    ) -> Result<VariantState, VariantFenError> {
        let turn = setup.turn();
        let mut position = VariantState {
            board: Board {
                us: setup.by_color(turn),
                them: setup.by_color(!turn),
                by_role: Role::ALL.map(|role| setup.by_role(role)),
            },
            castling_rooks: setup.castling_rooks().only_if(with_rules!(variant, R => R::CASTLES)),
            promoted: extras.promoted,
            key: Key::default(),
            halfmove_clock: setup.halfmove_clock(),
            fullmove_number: setup.fullmove_number().max(1),
            pockets: extras.pockets,
            checks_given: extras.checks_given,
            en_passant: None,
            turn,
            variant,
            chess960: setup.is_chess960(),
        };
        with_rules!(variant, R => R::validate(&position))?;
        if with_rules!(variant, R => R::checkers(&position.board.swapped(), !turn)).any() {
            return Err(SetupError::WaitingSideInCheck(!turn).into());
        }
        position.en_passant =
            setup.en_passant().filter(|&target| position.could_capture_en_passant(target));
        position.key = position.key_from_scratch();
        Ok(position)
    }

    /// Requires of both sides what standard chess does.
    pub(crate) fn require_orthodox_armies(&self) -> Result<(), VariantFenError> {
        Color::ALL.into_iter().try_for_each(|color| {
            self.require_king(color)?;
            self.require_orthodox_army(color)
        })
    }

    /// Requires at most 16 pieces, with no pawn on a back rank.
    pub(crate) fn require_orthodox_army(&self, color: Color) -> Result<(), VariantFenError> {
        if self.by_color(color).count() > 16 {
            return Err(SetupError::TooManyPieces(color).into());
        }
        self.require_no_pawns(self.by_color(color) & Bitboard::BACK_RANKS)
    }

    /// Requires that no pawn stands on some squares of the back ranks.
    pub(crate) fn require_no_pawns(&self, squares: Bitboard) -> Result<(), VariantFenError> {
        let pawn = (self.by_role(Role::Pawn) & squares).first();
        pawn.map_or(Ok(()), |square| Err(SetupError::PawnOnBackRank(square).into()))
    }

    /// Requires one king, with at most one right to castle on each side of it.
    pub(crate) fn require_king(&self, color: Color) -> Result<(), VariantFenError> {
        let kings = self.pieces(color, Role::King);
        let king = kings.first().ok_or(SetupError::NoKing(color))?;
        let rooks = self.castling_rooks & self.by_color(color);
        if kings.more_than_one() {
            Err(SetupError::ExtraKing(color).into())
        } else if CastlingSide::ALL.iter().any(|side| (rooks & side.beyond(king)).more_than_one()) {
            Err(SetupError::TwoCastlingRooksOnOneSide(color).into())
        } else {
            Ok(())
        }
    }
}
