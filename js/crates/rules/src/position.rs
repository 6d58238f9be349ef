//! What can be asked of a position.

use std::fmt::Display;

use bridge::{Answer, Failure, List, Shown, export};
use zobrist::{Color, Role, Square};

use crate::kind::{Outcome, Position};

export! {
    fn fen(position: Position) -> () {
        position.fen().as_str().give()
    }

    fn key(position: Position) -> impl Answer {
        Shown(position.key())
    }

    fn turn(position: Position) -> Color {
        position.turn()
    }

    fn halfmove_clock(position: Position) -> u32 {
        position.halfmove_clock()
    }

    fn fullmove_number(position: Position) -> u32 {
        position.fullmove_number()
    }

    fn en_passant(position: Position) -> Option<Square> {
        position.en_passant()
    }

    fn castling_rooks(position: Position) -> impl Answer {
        List(position.castling_rooks())
    }

    fn piece_at(position: Position, square: u32) -> Option<(Color, Role)> {
        let square = Square::ALL[square as usize];
        position.piece_at(square).map(|piece| (piece.color, piece.role))
    }

    fn is_check(position: Position) -> bool {
        position.is_check()
    }

    fn has_insufficient_material(position: Position, color: u32) -> bool {
        position.has_insufficient_material(Color::ALL[color as usize])
    }

    fn outcome(position: Position) -> impl Answer {
        position.outcome().map(describe_outcome)
    }

    fn equals(position: Position, other: Position) -> bool {
        position == other
    }

    fn repeats(position: Position, other: Position) -> bool {
        position.repeats(&other)
    }
}

pub fn describe_outcome(outcome: Outcome) -> impl Answer {
    (outcome.name(), outcome.winner(), Shown(outcome))
}

pub fn bad_fen(fen: &str, cause: &dyn Display) -> Failure {
    Failure::new("InvalidPositionError", format_args!("bad FEN {}: {cause}", Failure::quote(fen)))
}

pub fn rights_warning(dropped: zobrist::DroppedRights) -> String {
    dropped.warning("{ chess960: true }")
}
