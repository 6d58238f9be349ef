//! What is particular to standard chess and Chess960.

use bridge::{Answer, Failure, Shown, export};
use zobrist::FenParser;
pub use zobrist::{Game, Move, Outcome, Position};

use crate::{
    moves::{given_move, kind},
    position::{bad_fen, rights_warning},
};

export! {
    /// Without a FEN, it gives the start position. A warning or null comes with it.
    fn read_fen(is_chess960: bool, fen: Option<String>) -> Result<(Position, Option<String>), Failure> {
        let fen = fen.unwrap_or_else(|| Position::START.fen().as_str().into());
        let position = FenParser::new().chess960(is_chess960).parse(&fen);
        let position = position.map_err(|cause| bad_fen(&fen, &cause))?;
        Ok((position, position.dropped_rights(&fen).map(rights_warning)))
    }

    fn chess960_start(number: u32) -> Option<Position> {
        Position::chess960_start(number)
    }

    fn polyglot_key(position: Position) -> impl Answer {
        Shown(position.polyglot_key())
    }

    fn pawn_key(position: Position) -> impl Answer {
        Shown(position.pawn_key())
    }

    fn material_key(position: Position) -> impl Answer {
        Shown(position.material_key())
    }

    fn is_checkmate(position: Position) -> bool {
        position.is_checkmate()
    }

    fn is_stalemate(position: Position) -> bool {
        position.is_stalemate()
    }

    fn perft(position: Position, depth: u32) -> u64 {
        zobrist::perft(&position, depth)
    }

    /// Its kind, its UCI, the piece that moves, any promotion, its origin, and its target. The target
    /// of castling is the rook.
    fn describe_move(position: Position, bits: u32) -> () {
        let mv = given_move(bits);
        let kind = kind(mv.is_null(), false, mv.is_castling(), mv.is_en_passant());
        (kind, position.uci(mv).as_str(), mv.role(), mv.promotion(), mv.from(), mv.to()).give();
    }
}
