//! What a board holds at one moment.

use std::array;

use zobrist::{Bitboard, Color, FenParser, Role, Setup, Square};
use zobrist_variants::{Variant, VariantPosition};

use super::loose;

pub const CHECKS_TO_WIN: u8 = 3;

#[derive(Clone)]
pub struct State {
    pub variant: Variant,
    /// Its rights to castle and its en passant square may contradict the pieces.
    pub setup: Setup,
    pub extras: Extras,
    /// The same position in the library's type, if it is legal.
    pub position: Option<VariantPosition>,
}

/// What only variants heed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Extras {
    pub promoted: Bitboard,
    pub pockets: [[u8; 6]; 2],
    pub checks_given: [u8; 2],
}

/// A state for pickling: the bitboards, the other fields of the setup, and the extras.
pub type Words = ([u64; 9], (bool, Option<usize>, u32, u32, bool), [[u8; 6]; 2], [u8; 2]);

impl State {
    pub fn empty(variant: Variant) -> State {
        State { variant, setup: Setup::empty(), extras: Extras::default(), position: None }
    }

    pub fn of_variant(position: VariantPosition) -> State {
        let extras = Extras {
            promoted: position.promoted(),
            pockets: Color::ALL.map(|color| Role::ALL.map(|role| position.pocket(role.of(color)))),
            checks_given: Color::ALL.map(|color| position.checks_given(color)),
        };
        let (variant, setup) = (position.variant(), position.to_setup());
        State { variant, setup, extras, position: Some(position) }
    }

    /// Brings `position` up to date with the other fields.
    pub fn validate(&mut self) {
        self.position = self.legal().ok();
    }

    pub fn legal(&self) -> Result<VariantPosition, String> {
        if self.variant == Variant::Standard {
            let setup = self
                .setup
                .clone()
                .without_stale_rights()
                .with_castling_rooks(self.castling_rooks());
            return setup.validate().map(Into::into).map_err(|cause| cause.to_string());
        }
        let parser = FenParser::new().chess960(self.setup.is_chess960());
        VariantPosition::from_fen(self.variant, &self.fen_for_parser(), parser)
            .map_err(|cause| cause.to_string())
    }

    /// The rights to castle that fit the pieces.
    pub fn castling_rooks(&self) -> Bitboard {
        match self.variant {
            Variant::Antichess | Variant::RacingKings => Bitboard::EMPTY,
            _ => loose::castling_rooks(&self.setup),
        }
    }

    /// The en passant square, if the capture is legal.
    pub fn legal_en_passant(&self) -> Option<Square> {
        match self.position {
            Some(position) => position.en_passant(),
            None => loose::en_passant_captures(&self.setup)
                .find(|&mv| !loose::is_into_check(&self.setup, mv))
                .map(|mv| mv.to),
        }
    }

    /// Whether the repetition rule counts the two as one position.
    pub fn repeats(&self, other: &State) -> bool {
        match (&self.position, &other.position) {
            (Some(a), Some(b)) => a.repeats(b),
            (None, None) => self.essence() == other.essence(),
            _ => false,
        }
    }

    pub fn essence(&self) -> (Setup, Extras) {
        let setup =
            self.setup.clone().with_halfmove_clock(0).with_fullmove_number(1).with_chess960(false);
        let setup = setup.with_castling_rooks(self.castling_rooks());
        (setup.with_en_passant(self.legal_en_passant()), self.extras)
    }

    /// Takes the pieces from White's squares and those of each role.
    pub fn set_pieces(&mut self, white: Bitboard, by_role: [Bitboard; 6]) {
        let mut setup =
            self.setup.occupied().into_iter().fold(self.setup.clone(), Setup::without_piece);
        for (role, squares) in Role::ALL.into_iter().zip(by_role) {
            for square in squares {
                let color = if white.contains(square) { Color::White } else { Color::Black };
                setup = setup.with_piece(square, role.of(color));
            }
        }
        self.setup = setup;
    }

    pub fn to_words(&self) -> Words {
        let (setup, Extras { promoted, pockets, checks_given }) = (&self.setup, self.extras);
        let others = [setup.by_color(Color::White), setup.castling_rooks(), promoted];
        let bitboard =
            |n: usize| Role::ALL.get(n).map_or_else(|| others[n - 6], |&r| setup.by_role(r));
        let fields = (
            setup.turn() == Color::White,
            setup.en_passant().map(Square::index),
            setup.halfmove_clock(),
            setup.fullmove_number(),
            setup.is_chess960(),
        );
        (array::from_fn(|n| bitboard(n).0), fields, pockets, checks_given)
    }

    pub fn from_words(variant: Variant, words: Words) -> State {
        let (bitboards, (is_white, passed, clock, number, chess960), pockets, checks_given) = words;
        let [by_role @ .., white, castling_rooks, promoted] = bitboards.map(Bitboard);
        let setup = Setup::empty()
            .with_turn(crate::values::color(is_white))
            .with_castling_rooks(castling_rooks)
            .with_en_passant(passed.and_then(Square::from_index))
            .with_halfmove_clock(clock)
            .with_fullmove_number(number)
            .with_chess960(chess960);
        let extras = Extras { promoted, pockets, checks_given };
        let mut state = State { variant, setup, extras, position: None };
        state.set_pieces(white, by_role);
        state.validate();
        state
    }
}
