//! What is particular to the variants.

use bridge::{Answer, Failure, List, Shown, export};
use zobrist::{Color, FenParser, Role};
use zobrist_variants::{Variant, VariantPerft};
pub use zobrist_variants::{
    VariantMove as Move, VariantOutcome as Outcome, VariantPosition as Position,
};

use crate::{
    moves::{given_move, kind},
    position::{bad_fen, rights_warning},
};

pub type Game = zobrist::Game<Position>;

export! {
    /// Without a FEN, it gives the start position. A warning or null comes with it.
    fn read_fen(is_chess960: bool, fen: Option<String>, variant: Result<Variant, Failure>) -> Result<(Position, Option<String>), Failure> {
        let (variant, parser) = (variant?, FenParser::new().chess960(is_chess960));
        let fen = fen.as_deref().unwrap_or(variant.start_fen());
        let position = Position::from_fen(variant, fen, parser).map_err(|cause| bad_fen(fen, &cause))?;
        Ok((position, position.dropped_rights(fen).map(rights_warning)))
    }

    fn variant(position: Position) -> &'static str {
        position.variant().name()
    }

    /// The count of each role.
    fn pocket(position: Position, color: u32) -> impl Answer {
        List(Role::ALL.map(|role| position.pocket(role.of(Color::ALL[color as usize]))))
    }

    fn checks_given(position: Position, color: u32) -> u8 {
        position.checks_given(Color::ALL[color as usize])
    }

    fn is_checkmate(position: Position) -> bool {
        position.is_check() && is_stuck(&position)
    }

    fn is_stalemate(position: Position) -> bool {
        !position.is_check() && is_stuck(&position)
    }

    fn perft(position: Position, depth: u32) -> u64 {
        VariantPerft::new().run(&position, depth).nodes
    }

    /// As for standard chess.
    fn describe_move(position: Position, bits: u32) -> () {
        let mv = given_move(bits);
        let kind = kind(mv.is_null(), mv.is_drop(), mv.castling_side().is_some(), mv.is_en_passant());
        let from = mv.from().unwrap_or(mv.to());
        (kind, Shown(position.uci(mv)), mv.role(), mv.promotion(), from, mv.to()).give();
    }
}

/// Whether there is no move, though the variant's own rule has not ended the game.
fn is_stuck(position: &Position) -> bool {
    !position.has_legal_moves() && matches!(position.outcome(), Some(Outcome::Standard(_)))
}
