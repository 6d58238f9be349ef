//! Everything that is wrong with a board. The library accepts some positions that no game reaches.

use pyo3::prelude::*;
use zobrist::{Bitboard, Color, Role, Setup, Square, attacks};
use zobrist_variants::Variant;

use super::{BoardCore, loose};

/// Whether a side has more pieces than its missing pawns can have become.
fn has_too_much(setup: &Setup, color: Color) -> bool {
    let [pawns, knights, bishops, rooks, queens, _] =
        Role::ALL.map(|role| setup.pieces(color, role));
    let (light, dark) = (bishops & Bitboard::LIGHT_SQUARES, bishops & Bitboard::DARK_SQUARES);
    let sets = [(pawns, 0), (knights, 2), (light, 1), (dark, 1), (rooks, 2), (queens, 1)];
    sets.into_iter().map(|(pieces, given)| pieces.count().saturating_sub(given)).sum::<u32>() > 8
}

/// Whether no move can have given the checks. `passed` is the square that a pawn has just leapt.
fn is_check_impossible(setup: &Setup, passed: Option<Square>) -> bool {
    let (turn, checkers) = (setup.turn(), loose::checkers(setup, setup.turn()));
    let (Some(king), Some(first), Some(last)) =
        (loose::king(setup, turn), checkers.first(), checkers.last())
    else {
        return false;
    };
    let Some(passed) = passed.map(Bitboard::square) else {
        return checkers.count() > 2 || (first != last && attacks::aligned(first, last, king));
    };
    let (pawn, origin) = (passed.forward(!turn), passed.forward(turn));
    let was_check = loose::attackers(setup, !turn, king, (setup.occupied() & !pawn) | origin).any();
    first != last || (checkers != pawn && was_check)
}

#[pymethods]
impl BoardCore {
    /// The bits of a zobrist.Status, in its order.
    fn _status(&self) -> u32 {
        let (state, setup) = (self.state(), &self.state().setup);
        let kings = Color::ALL.map(|color| setup.pieces(color, Role::King));
        let passed = setup.clone().without_stale_rights().en_passant();
        // A variant has rules of its own for all but the rights.
        let is_chess = state.variant == Variant::Standard;
        let faults = [
            setup.occupied().is_empty(),
            is_chess && kings.contains(&Bitboard::EMPTY),
            is_chess && kings.iter().any(|kings| kings.more_than_one()),
            is_chess && (setup.by_role(Role::Pawn) & Bitboard::BACK_RANKS).any(),
            setup.castling_rooks() != state.castling_rooks(),
            setup.en_passant() != passed,
            is_chess && loose::checkers(setup, !setup.turn()).any(),
            is_chess && is_check_impossible(setup, passed),
            is_chess && Color::ALL.into_iter().any(|color| has_too_much(setup, color)),
            !is_chess && state.position.is_none(),
        ];
        faults.into_iter().rev().fold(0, |bits, is_set| bits << 1 | u32::from(is_set))
    }
}
