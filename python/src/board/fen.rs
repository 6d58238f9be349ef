//! A board as FEN and EPD, with the choices that python-chess offers.

use pyo3::{exceptions::PyValueError, prelude::*};
use zobrist::{Bitboard, Color, DroppedRights, FenParser, File, Rank, Role, Setup, Square};
use zobrist_variants::{
    Variant,
    VariantPosition::{self, Standard},
};

use super::{BoardCore, State, loose, state::CHECKS_TO_WIN};
use crate::errors::{InvalidPositionError, warn_of_rights};

/// Each operation's name and operands.
type Operations = Vec<(String, Vec<String>)>;

impl State {
    pub fn fen(&self) -> String {
        match &self.position {
            Some(Standard(position)) => position.fen().as_str().into(),
            _ => self.with_counters(self.epd(false, self.legal_en_passant(), None)),
        }
    }

    pub fn fen_for_parser(&self) -> String {
        self.with_counters(self.epd(true, self.setup.en_passant(), None))
    }

    fn with_counters(&self, epd: String) -> String {
        format!("{epd} {} {}", self.setup.halfmove_clock(), self.setup.fullmove_number())
    }

    fn epd(&self, shredder: bool, passed: Option<Square>, promoted: Option<bool>) -> String {
        let mut pieces = self.board_fen(promoted);
        let mut passed = passed.map_or("-".into(), |square| square.to_string());
        match self.variant {
            Variant::Crazyhouse => pieces += &self.pockets(),
            Variant::ThreeCheck => {
                let [white, black] =
                    self.extras.checks_given.map(|n| CHECKS_TO_WIN.saturating_sub(n));
                passed += &format!(" {white}+{black}");
            }
            _ => {}
        }
        format!(
            "{pieces} {} {} {passed}",
            self.setup.turn().pick('w', 'b'),
            self.castling(shredder)
        )
    }

    fn board_fen(&self, promoted: Option<bool>) -> String {
        let marked = self.extras.promoted.only_if(promoted != Some(false));
        let (mut text, mut place) = (String::new(), 0);
        for letter in field(&self.setup, 0).chars() {
            text.push(letter);
            // The field starts on the eighth rank.
            let is_marked = letter.is_alphabetic() && marked.flip_vertical().0 >> place & 1 == 1;
            text.extend(is_marked.then_some('~'));
            place += letter.to_digit(10).unwrap_or(letter.is_alphabetic().into());
        }
        text
    }

    fn pockets(&self) -> String {
        let pieces = Color::ALL
            .into_iter()
            .flat_map(|color| Role::ALL.into_iter().rev().map(move |role| role.of(color)));
        let held = pieces.map(|piece| {
            let count = self.extras.pockets[piece.color.index()][piece.role.index()];
            piece.to_char().to_string().repeat(count.into())
        });
        format!("[{}]", held.collect::<String>())
    }

    fn castling(&self, shredder: bool) -> String {
        let rooks = self.castling_rooks();
        if !shredder || rooks.is_empty() {
            return field(&self.setup.clone().with_castling_rooks(rooks), 2);
        }
        let letters = |color: Color| {
            let files = File::ALL.into_iter().rev();
            let files = files
                .filter(move |&f| (rooks & Bitboard::home_rank(color) & Bitboard::file(f)).any());
            files.map(move |file| color.pick(file.to_char().to_ascii_uppercase(), file.to_char()))
        };
        Color::ALL.into_iter().flat_map(letters).collect()
    }

    /// Reads a FEN or an EPD line for a board of this kind, and keeps the rights as they are written.
    /// The board becomes one of Chess960 where a Position would.
    fn read(&self, text: &str) -> Result<(State, Operations), String> {
        let mut fields = text.split_whitespace();
        let whole = if fields.nth(1).is_some() { text } else { &format!("{text} w") };
        let parser = FenParser::new().chess960(self.setup.is_chess960());
        let (mut state, operations) = match self.variant {
            Variant::Standard => parser
                .parse_epd_setup(whole)
                .map_err(|cause| cause.to_string())
                .map(|(setup, operations)| {
                    (State { setup, ..State::empty(self.variant) }, operations)
                }),
            variant => VariantPosition::from_epd(variant, whole, parser)
                .map(|(position, operations)| (State::of_variant(position), operations))
                .map_err(|cause| cause.to_string()),
        }?;
        let setup = state.setup;
        let rooks = fields.next().and_then(|field| castling_rooks(&setup, field));
        let passed = fields.next().and_then(|field| field.parse().ok());
        let (rooks, passed) =
            (rooks.unwrap_or(setup.castling_rooks()), passed.or(setup.en_passant()));
        state.setup = setup.with_castling_rooks(rooks).with_en_passant(passed);
        let operations = operations.iter().map(|o| (o.opcode().into(), o.operands().into()));
        Ok((state, operations.collect()))
    }

    /// Why rights in the FEN that was just read do not count.
    fn dropped_rights(&self, text: &str) -> Option<DroppedRights> {
        match &self.position {
            Some(position) => position.dropped_rights(text),
            // A board that is still being edited keeps its rights for the pieces to come.
            None => None,
        }
    }
}

fn field(setup: &Setup, index: usize) -> String {
    setup.to_string().split(' ').nth(index).unwrap_or_default().into()
}

/// The squares that a castling field names, whether or not rooks stand there.
fn castling_rooks(setup: &Setup, field: &str) -> Option<Bitboard> {
    let rook = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rooks = setup.pieces(color, Role::Rook) & Bitboard::home_rank(color);
        let king = loose::king(setup, color);
        let file = match letter.to_ascii_lowercase() {
            'k' => rooks
                .last()
                .filter(|&rook| king.is_some_and(|king| king < rook))
                .map_or(File::H, Square::file),
            'q' => rooks
                .first()
                .filter(|&rook| king.is_some_and(|king| rook < king))
                .map_or(File::A, Square::file),
            letter => File::from_char(letter)?,
        };
        Some(Square::new(file, Rank::First.relative_to(color)))
    };
    if field == "-" { Some(Bitboard::EMPTY) } else { field.chars().map(rook).collect() }
}

impl BoardCore {
    fn shown_en_passant(&self, policy: &str) -> PyResult<Option<Square>> {
        match policy {
            "legal" => Ok(self.state().legal_en_passant()),
            "fen" => Ok(self.state().setup.en_passant()),
            "xfen" => Ok(loose::en_passant_captures(&self.state().setup).next().map(|mv| mv.to)),
            _ => Err(PyValueError::new_err(format!(
                "bad en_passant {policy:?}: expected \"legal\", \"fen\" or \"xfen\""
            ))),
        }
    }
}

#[pymethods]
impl BoardCore {
    /// The FEN. It shows an en passant square if the capture is "legal", if it is pseudo-legal
    /// ("xfen"), or after any pawn's leap ("fen"). With `shredder`, castling rights are files.
    #[pyo3(signature = (*, shredder=false, en_passant="legal", promoted=None))]
    fn fen(&self, shredder: bool, en_passant: &str, promoted: Option<bool>) -> PyResult<String> {
        match (shredder, en_passant, promoted) {
            (false, "legal", None) => Ok(self.state().fen()),
            _ => Ok(self.state().with_counters(self._epd(shredder, en_passant, promoted)?)),
        }
    }

    /// The first field of the FEN.
    #[pyo3(signature = (*, promoted=None))]
    fn board_fen(&self, promoted: Option<bool>) -> String {
        self.state().board_fen(promoted)
    }

    /// The castling field of the FEN.
    fn castling_xfen(&self) -> String {
        self.state().castling(false)
    }

    /// The castling field with the rooks' files.
    fn castling_shredder_fen(&self) -> String {
        self.state().castling(true)
    }

    /// Takes the rights to castle from a field such as "Kq", and clears the move stack.
    fn set_castling_fen(&self, castling_fen: &str) -> PyResult<()> {
        let bad = || InvalidPositionError::new_err(format!("bad castling rights {castling_fen:?}"));
        let rooks = castling_rooks(&self.state().setup, castling_fen).ok_or_else(bad)?;
        self.edit(|state| state.setup = state.setup.clone().with_castling_rooks(rooks));
        Ok(())
    }

    fn _epd(&self, shredder: bool, en_passant: &str, promoted: Option<bool>) -> PyResult<String> {
        Ok(self.state().epd(shredder, self.shown_en_passant(en_passant)?, promoted))
    }

    fn _read(slf: &Bound<'_, Self>, text: &str) -> PyResult<Operations> {
        let bad = |cause| InvalidPositionError::new_err(format!("bad FEN {text:?}: {cause}"));
        let board = slf.get();
        let (read, operations) = board.state().read(text).map_err(bad)?;
        board.edit(|state| *state = read);
        let dropped = board.state().dropped_rights(text);
        if let Some(cause) = dropped {
            warn_of_rights(slf.py(), "", cause, 2)?;
        }
        Ok(operations)
    }
}
