//! Listing, reading, writing and playing moves.

use std::cell::Cell;

use bridge::{Answer, Failure, Moves, Words, export};

use crate::kind::{Move, Position};

thread_local! {
    /// The position that `play_held` plays from, and its latest answer.
    static HELD: Cell<Option<Position>> = const { Cell::new(None) };
    static PLAYED: Cell<Words> = const { Cell::new(Words::Chess { is_chess960: 0, position: zobrist::Position::START }) };
}

/// The address of the words after a move, or null if that cannot be played. A loop over moves calls nothing else so often, and
/// pulling and pushing values would take longer than the move.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn play_held(bits: u32) -> *const Words {
    let Some(after) = HELD.get().and_then(|held| held.try_play(given_move(bits)).ok()) else {
        return std::ptr::null();
    };
    PLAYED.set(after.into());
    PLAYED.with(Cell::as_ptr)
}

export! {
    fn legal_moves(position: Position) -> Moves {
        Moves(position.legal_moves().iter().map(|mv| mv.to_bits()).collect())
    }

    fn hold(position: Position) -> () {
        HELD.set(Some(position))
    }

    fn is_legal(position: Position, bits: u32) -> bool {
        position.is_legal(given_move(bits))
    }

    fn is_capture(position: Position, bits: u32) -> bool {
        position.is_capture(given_move(bits))
    }

    fn san(position: Position, bits: u32) -> () {
        position.san(given_move(bits)).as_str().give()
    }

    fn parse_move(position: Position, text: String) -> Option<u16> {
        position.parse_move(&text).ok().map(Move::to_bits)
    }

    /// Fails with the reason why `parse_move` found no move.
    fn explain_move(position: Position, text: String) -> Result<(), Failure> {
        position.parse_move(&text).map(drop).map_err(|cause| {
            let meant = position.suggest_moves(&text).into_iter();
            let meant = meant.map(|mv| position.san(mv).as_str().into()).collect();
            Failure::of_move(cause, &text, &position.fen(), meant)
        })
    }
}

/// JavaScript passes only bits that it was given for a position of the same type.
pub fn given_move(bits: u32) -> Move {
    Move::from_bits(bits as u16).expect("the bits are those of a move")
}

pub fn kind(is_null: bool, is_drop: bool, is_castling: bool, is_en_passant: bool) -> &'static str {
    let kinds = [
        (is_null, "null"),
        (is_drop, "drop"),
        (is_castling, "castling"),
        (is_en_passant, "en_passant"),
    ];
    kinds.into_iter().find(|&(is_it, _)| is_it).map_or("normal", |(_, name)| name)
}
