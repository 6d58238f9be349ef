//! What a board holds at one moment.

use std::array;

use zobrist::{Bitboard, Color, FenParser, Position, Role, Setup, Square};
use zobrist_variants::{Variant, VariantPosition};

use super::loose;
use crate::playable::Playable;

pub const CHECKS_TO_WIN: u8 = 3;

#[derive(Clone)]
pub struct State {
    pub variant: Option<Variant>,
    /// Its rights to castle and its en passant square may contradict the pieces.
    pub setup: Setup,
    pub extras: Extras,
    pub rules: Rules,
}

/// What only variants heed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Extras {
    pub promoted: Bitboard,
    pub pockets: [[u8; 6]; 2],
    pub checks_given: [u8; 2],
}

/// The same position in the library's type, if it is legal.
#[derive(Clone, Copy)]
pub enum Rules {
    Chess(Position),
    Variant(VariantPosition),
    None,
}

impl Rules {
    pub fn chess(&self) -> Option<Position> {
        if let Rules::Chess(position) = self { Some(*position) } else { None }
    }

    pub fn variant(&self) -> Option<VariantPosition> {
        if let Rules::Variant(position) = self { Some(*position) } else { None }
    }
}

/// A state for pickling: the bitboards, the other fields of the setup, and the extras.
pub type Words = ([u64; 9], (bool, Option<usize>, u32, u32, bool), [[u8; 6]; 2], [u8; 2]);

impl State {
    pub fn empty(variant: Option<Variant>) -> State {
        State { variant, setup: Setup::empty(), extras: Extras::default(), rules: Rules::None }
    }

    pub fn of_variant(position: VariantPosition) -> State {
        let extras = Extras {
            promoted: position.promoted(),
            pockets: Color::ALL.map(|color| Role::ALL.map(|role| position.pocket(role.of(color)))),
            checks_given: Color::ALL.map(|color| position.checks_given(color)),
        };
        let (variant, setup) = (Some(position.variant()), position.to_setup());
        State { variant, setup, extras, rules: Rules::Variant(position) }
    }

    /// Brings `rules` up to date with the other fields.
    pub fn judge(&mut self) {
        self.rules = match self.variant {
            None => self.chess().map_or(Rules::None, Rules::Chess),
            Some(_) => self.legal().unwrap_or(Rules::None),
        };
    }

    pub fn legal(&self) -> Result<Rules, String> {
        let Some(variant) = self.variant else {
            return self.chess().map(Rules::Chess).map_err(|cause| cause.to_string());
        };
        let parser = FenParser::new().chess960(self.setup.is_chess960());
        variant.start().parse_like(&self.fen_for_parser(), parser).map(Rules::Variant)
    }

    fn chess(&self) -> Result<Position, zobrist::SetupError> {
        self.setup
            .clone()
            .without_stale_rights()
            .with_castling_rooks(self.castling_rooks())
            .validate()
    }

    /// The rights to castle that fit the pieces.
    pub fn castling_rooks(&self) -> Bitboard {
        match self.variant {
            Some(Variant::Antichess | Variant::RacingKings) => Bitboard::EMPTY,
            _ => loose::castling_rooks(&self.setup),
        }
    }

    /// The en passant square, if the capture is legal.
    pub fn legal_en_passant(&self) -> Option<Square> {
        match self.rules {
            Rules::Chess(position) => position.en_passant(),
            Rules::Variant(position) => position.en_passant(),
            Rules::None => loose::en_passant_captures(&self.setup)
                .find(|&mv| !loose::is_into_check(&self.setup, mv))
                .map(|mv| mv.to),
        }
    }

    /// Whether the repetition rule counts the two as one position.
    pub fn repeats(&self, other: &State) -> bool {
        match (&self.rules, &other.rules) {
            (Rules::Chess(a), Rules::Chess(b)) => a.repeats(b),
            (Rules::Variant(a), Rules::Variant(b)) => a.repeats(b),
            (Rules::None, Rules::None) => self.essence() == other.essence(),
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

    pub fn from_words(variant: Option<Variant>, words: Words) -> State {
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
        let mut state = State { variant, setup, extras, rules: Rules::None };
        state.set_pieces(white, by_role);
        state.judge();
        state
    }
}
