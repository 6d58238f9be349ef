//! Listing, reading, writing and playing moves.

use bridge::{Answer, Either, Failure, MoveBits, Moves, export};

use crate::kind::Position;

export! {
    fn legal_moves(position: Position) -> Moves {
        Moves::of(&position.legal_moves())
    }

    /// The position after a move, unless that cannot be played.
    fn play(position: Position, bits: u32) -> Option<Either> {
        position.try_play(MoveBits::from_given(bits)).ok().map(Either::from)
    }

    fn is_legal(position: Position, bits: u32) -> bool {
        position.is_legal(MoveBits::from_given(bits))
    }

    fn is_capture(position: Position, bits: u32) -> bool {
        position.is_capture(MoveBits::from_given(bits))
    }

    fn san(position: Position, bits: u32) -> () {
        position.san(MoveBits::from_given(bits)).as_str().give()
    }

    fn parse_move(position: Position, text: String) -> Option<u16> {
        position.parse_move(&text).ok().map(MoveBits::bits)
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

pub fn kind(is_null: bool, is_drop: bool, is_castling: bool, is_en_passant: bool) -> &'static str {
    match () {
        () if is_null => "null",
        () if is_drop => "drop",
        () if is_castling => "castling",
        () if is_en_passant => "en_passant",
        () => "normal",
    }
}
