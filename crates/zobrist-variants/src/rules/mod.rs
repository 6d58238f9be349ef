//! The rules, with a file for each variant.

pub(crate) mod antichess;
pub(crate) mod atomic;
pub(crate) mod crazyhouse;
pub(crate) mod horde;
mod horde_mates;
pub(crate) mod king_of_the_hill;
pub(crate) mod racing_kings;
pub(crate) mod three_check;

use zobrist::{Bitboard, Color, Role};

use crate::{
    VariantFenError, VariantMove, VariantOutcome, VariantState, board::Board, generate::Sink,
};

/// How a variant differs from standard chess, whose rules are the defaults.
pub(crate) trait VariantRules {
    const START: &str;
    const CASTLES: bool = true;
    /// Whether a capture or a pawn move can never be undone, so that the halfmove clock counts.
    const MAKES_PROGRESS: bool = true;

    /// Hands over every legal move of the pieces on `movers`, every drop, and perhaps other legal moves. There
    /// is none once [`VariantRules::ending`] holds. It must be
    /// `#[inline(always)]`, or it loses the instructions of the CPU tier.
    fn generate(position: &VariantState, movers: Bitboard, sink: &mut impl Sink);

    /// Adds the variant's effects to a move that has captured `victim`. The pieces have moved, and
    /// the turn has not passed.
    #[inline(always)]
    fn finish_move(_position: &mut VariantState, _mv: VariantMove, _victim: Option<Role>) {}

    /// The pieces that check our king, when `turn` is our colour.
    #[inline(always)]
    fn checkers(board: &Board, turn: Color) -> Bitboard {
        orthodox_checkers(board, turn)
    }

    /// How the variant's own rule has ended the game, if it has.
    fn ending(_position: &VariantState) -> Option<VariantOutcome> {
        None
    }

    /// Whether the material shows that `color` cannot win by any series of legal moves.
    fn cannot_win(_position: &VariantState, _color: Color) -> bool {
        false
    }

    /// Judges the material. Whether the waiting side is in check is tested afterwards.
    fn validate(position: &VariantState) -> Result<(), VariantFenError> {
        position.require_orthodox_armies()
    }
}

#[inline(always)]
fn orthodox_checkers(board: &Board, turn: Color) -> Bitboard {
    match board.ours(Role::King).first() {
        Some(king) => board.enemies_attacking(turn, king, board.occupied()),
        None => Bitboard::EMPTY,
    }
}

/// Evaluates an expression with `$rules` standing for the [`VariantRules`] of a variant.
macro_rules! with_rules {
    ($variant:expr, $rules:ident => $body:expr) => {
        with_rules!($variant, $rules => $body,
            antichess::Antichess, atomic::Atomic, crazyhouse::Crazyhouse, horde::Horde,
            king_of_the_hill::KingOfTheHill, racing_kings::RacingKings, three_check::ThreeCheck)
    };
    ($variant:expr, $rules:ident => $body:expr, $($module:ident::$name:ident),+) => {
        match $variant {
            $($crate::Variant::$name => {
                type $rules = $crate::rules::$module::$name;
                $body
            })+
            $crate::Variant::Standard => panic!("a standard position is a `Position`"),
        }
    };
}

pub(crate) use with_rules;
