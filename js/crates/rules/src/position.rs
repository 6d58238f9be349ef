//! Making a position, and what can be asked of one.

use bridge::{Answer, Either, Failure, List, Shown, either, export};
use zobrist::{Color, FenParser, Outcome, Position, Role, Square};
use zobrist_variants::{Variant, VariantOutcome, VariantPerft, VariantPosition};

export! {
    /// Without a FEN, it gives the start position.
    fn read_fen(
        is_chess960: bool,
        variant: Option<Result<Variant, Failure>>,
        fen: Option<String>,
    ) -> Result<Either, Failure> {
        let (parser, variant) = (FenParser::new().chess960(is_chess960), variant.transpose()?);
        let start = || variant.map_or_else(|| Position::START.fen().as_str().into(), |variant| variant.start_fen().into());
        let fen = fen.unwrap_or_else(start);
        let bad = |cause: &dyn std::fmt::Display| {
            let fen = Failure::quote(&fen);
            Failure::new("InvalidPositionError", format_args!("bad FEN {fen}: {cause}"))
        };
        Ok(match variant {
            None => parser.parse(&fen).map_err(|cause| bad(&cause))?.into(),
            Some(variant) => {
                VariantPosition::from_fen(variant, &fen, parser).map_err(|cause| bad(&cause))?.into()
            }
        })
    }

    fn chess960_start(number: u32) -> Option<Either> {
        Position::chess960_start(number).map(Either::from)
    }

    fn fen(position: Either) -> () {
        either!(position, position => position.fen().as_str().give())
    }

    fn key(position: Either) -> impl Answer {
        Shown(either!(position, position => position.key()))
    }

    fn polyglot_key(position: Either) -> impl Answer {
        position.chess().map(|position| Shown(position.polyglot_key()))
    }

    fn pawn_key(position: Either) -> impl Answer {
        position.chess().map(|position| Shown(position.pawn_key()))
    }

    fn material_key(position: Either) -> impl Answer {
        position.chess().map(|position| Shown(position.material_key()))
    }

    fn variant(position: Either) -> Option<&'static str> {
        position.variant().map(|position| position.variant().name())
    }

    fn turn(position: Either) -> Color {
        either!(position, position => position.turn())
    }

    fn halfmove_clock(position: Either) -> u32 {
        either!(position, position => position.halfmove_clock())
    }

    fn fullmove_number(position: Either) -> u32 {
        either!(position, position => position.fullmove_number())
    }

    fn en_passant(position: Either) -> Option<Square> {
        either!(position, position => position.en_passant())
    }

    fn castling_rooks(position: Either) -> impl Answer {
        List(either!(position, position => position.castling_rooks()))
    }

    fn piece_at(position: Either, square: u32) -> Option<(Color, Role)> {
        let square = Square::ALL[square as usize];
        either!(position, position => position.piece_at(square)).map(|piece| (piece.color, piece.role))
    }

    /// The count of each role, from pawns to queens.
    fn pocket(position: Either, color: u32) -> impl Answer {
        let color = Color::ALL[color as usize];
        let count = move |role: Role| position.variant().map_or(0, |position| position.pocket(role.of(color)));
        List(Role::ALL.into_iter().filter(|&role| role != Role::King).map(count))
    }

    fn checks_given(position: Either, color: u32) -> u8 {
        position.variant().map_or(0, |position| position.checks_given(Color::ALL[color as usize]))
    }

    fn is_check(position: Either) -> bool {
        either!(position, position => position.is_check())
    }

    fn is_checkmate(position: Either) -> bool {
        matches!(outcome_of(&position), Some(VariantOutcome::Standard(Outcome::Checkmate { .. })))
    }

    fn is_stalemate(position: Either) -> bool {
        let has_ended = || matches!(outcome_of(&position), Some(VariantOutcome::Win { .. } | VariantOutcome::Draw { .. }));
        either!(position, position => !position.is_check() && !position.has_legal_moves()) && !has_ended()
    }

    fn has_insufficient_material(position: Either, color: u32) -> bool {
        either!(position, position => position.has_insufficient_material(Color::ALL[color as usize]))
    }

    fn outcome(position: Either) -> impl Answer {
        outcome_of(&position).map(describe_outcome)
    }

    fn equals(position: Either, other: Either) -> bool {
        position == other
    }

    fn repeats(position: Either, other: Either) -> bool {
        match &position {
            Either::Chess { position, .. } => other.chess().is_some_and(|other| position.repeats(other)),
            Either::Variant { position, .. } => other.variant().is_some_and(|other| position.repeats(other)),
        }
    }

    fn perft(position: Either, depth: u32) -> u64 {
        match &position {
            Either::Chess { position, .. } => zobrist::perft(position, depth),
            Either::Variant { position, .. } => VariantPerft::new().run(position, depth).nodes,
        }
    }
}

fn outcome_of(position: &Either) -> Option<VariantOutcome> {
    match position {
        Either::Chess { position, .. } => position.outcome().map(VariantOutcome::Standard),
        Either::Variant { position, .. } => position.outcome(),
    }
}

pub fn describe_outcome(outcome: VariantOutcome) -> impl Answer {
    (outcome.name(), outcome.winner(), Shown(outcome))
}
