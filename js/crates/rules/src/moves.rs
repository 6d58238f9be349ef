//! Listing, reading, writing and playing moves.

use bridge::{Answer, Either, Failure, MoveBits, Moves, Shown, either, export};
use zobrist::Move;
use zobrist_variants::VariantMove;

export! {
    fn legal_moves(position: Either) -> Moves {
        either!(position, position => Moves::of(&position.legal_moves()))
    }

    /// The position after a move, unless that cannot be played.
    fn play(position: Either, bits: u32) -> Option<Either> {
        either!(position, position => position.try_play(MoveBits::from_given(bits)).ok().map(Either::from))
    }

    fn is_legal(position: Either, bits: u32) -> bool {
        either!(position, position => position.is_legal(MoveBits::from_given(bits)))
    }

    fn is_capture(position: Either, bits: u32) -> bool {
        either!(position, position => position.is_capture(MoveBits::from_given(bits)))
    }

    fn san(position: Either, bits: u32) -> () {
        either!(position, position => position.san(MoveBits::from_given(bits)).as_str().give())
    }

    fn parse_move(position: Either, text: String) -> Option<u16> {
        either!(position, position => position.parse_move(&text).ok().map(MoveBits::bits))
    }

    /// Fails with the reason why `parse_move` found no move.
    fn explain_move(position: Either, text: String) -> Result<(), Failure> {
        either!(position, position => position.parse_move(&text).map(drop).map_err(|cause| {
            let meant = position.suggest_moves(&text).into_iter();
            let meant = meant.map(|mv| position.san(mv).as_str().into()).collect();
            Failure::of_move(cause, &text, &position.fen(), meant)
        }))
    }

    /// Its kind, its UCI, the piece that moves, any promotion, its origin, and its target. The target of
    /// castling is the rook.
    fn describe_move(position: Either, bits: u32) -> () {
        match position {
            Either::Chess { position, .. } => {
                let mv = Move::from_given(bits);
                let kind = kind(mv.is_null(), false, mv.is_castling(), mv.is_en_passant());
                (kind, position.uci(mv).as_str(), mv.role(), mv.promotion(), mv.from(), mv.to()).give();
            }
            Either::Variant { position, .. } => {
                let mv = VariantMove::from_given(bits);
                let kind = kind(mv.is_null(), mv.is_drop(), mv.castling_side().is_some(), mv.is_en_passant());
                let from = mv.from().unwrap_or(mv.to());
                (kind, Shown(position.uci(mv)), mv.role(), mv.promotion(), from, mv.to()).give();
            }
        }
    }
}

fn kind(is_null: bool, is_drop: bool, is_castling: bool, is_en_passant: bool) -> &'static str {
    match () {
        () if is_null => "null",
        () if is_drop => "drop",
        () if is_castling => "castling",
        () if is_en_passant => "en_passant",
        () => "normal",
    }
}

