//! Reading FEN.

mod board;
mod castling;
mod dropped_rights;
mod fields;

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::str::FromStr;

use board::read_board;
pub(super) use castling::outermost_rook;
use castling::read_castling;
pub use dropped_rights::DroppedRights;
use fields::{Fields, is_none};

use super::{
    epd::{self, Epd, EpdOperation},
    fen_error::{FenError, excerpt},
    is_invisible,
};
use crate::{Color, Position, Setup, Square, cpu};

/// An EPD line starts with the fields of a FEN but for the two counters.
const EPD_FIELDS: usize = 4;
const FEN_FIELDS: usize = 6;
/// The place of the field, from 0.
const EN_PASSANT_FIELD: usize = 3;

/// Reads FEN and EPD with settings. [`str::parse`] uses the defaults.
///
/// By default it takes two to six fields or an EPD line, with any white space or underscores
/// between them, and castling rights in any order as X-FEN or Shredder-FEN. It drops the castling
/// rights and the en passant square that the board contradicts, and passes over invisible
/// characters and a surplus dash after the fourth field. [`Position::dropped_rights`] tells whether
/// castling rights were dropped.
///
/// A full starting array is read as Chess960 if only that fits its castling rights.
///
/// ```
/// use zobrist::FenParser;
///
/// let array = "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq -";
/// assert!(FenParser::new().parse(array)?.is_chess960());
///
/// let text = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq -";
/// assert_eq!(FenParser::new().chess960(true).parse(text)?.castling_rooks().count(), 4);
/// assert_eq!(FenParser::new().parse(text)?.castling_rooks().count(), 0);
/// assert!(FenParser::new().strict(true).parse(text).is_err());
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct FenParser {
    chess960: bool,
    strict: bool,
}

impl FenParser {
    /// A lenient parser for standard chess.
    pub const fn new() -> FenParser {
        FenParser { chess960: false, strict: false }
    }

    /// Reads positions of Chess960, where `KQkq` name the outermost rooks. Rights written as files
    /// imply Chess960 where the board needs it, even without this.
    pub const fn chess960(self, chess960: bool) -> FenParser {
        FenParser { chess960, ..self }
    }

    /// Refuses whatever the standard does not allow, and rights that the board contradicts. The en
    /// passant square may still follow any double push, as the standard has it.
    pub const fn strict(self, strict: bool) -> FenParser {
        FenParser { strict, ..self }
    }

    /// Reads a FEN. Unless it is strict, it also reads the position of an EPD line.
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn parse(&self, text: &str) -> Result<Position, FenError> {
        cpu::tuned(
            #[inline(always)]
            || {
                let mut setup = Setup::empty();
                if self.read_fields(text, &mut setup).is_err() {
                    return self.parse_again(text);
                }
                let position = setup.validate_inline()?;
                if self.strict {
                    require_standard(text, &position, setup.en_passant, FEN_FIELDS)?;
                }
                Ok(position)
            },
        )
    }

    /// Reads a FEN whose position need not be legal, as a board editor or a variant would. Rights
    /// that the board contradicts are dropped, so validating the setup gives what
    /// [`FenParser::parse`] gives. A strict parser still takes legal positions only.
    ///
    /// ```
    /// let setup = zobrist::FenParser::new().parse_setup("8/8/8/8/8/8/8/KK6 b")?;
    /// assert_eq!(setup.occupied().count(), 2);
    /// assert!(setup.validate().is_err());
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn parse_setup(&self, text: &str) -> Result<Setup, FenError> {
        if self.strict {
            self.parse(text)?;
        }
        let mut setup = Setup::empty();
        self.read(text, &mut setup)?;
        Ok(setup)
    }

    /// Reads an EPD line. The operations `hmvc` and `fmvn` set the counters. Unless it is strict, it
    /// also takes a whole FEN before the operations, as perft suites have.
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn parse_epd(&self, text: &str) -> Result<Epd, FenError> {
        let mut setup = Setup::empty();
        let operations = self.read(text, &mut setup)?;
        let position = setup.validate()?;
        if self.strict {
            let mut fields = Fields(text);
            (0..EPD_FIELDS).for_each(|_| _ = fields.next());
            let (position_text, rest) = text.split_at(text.len() - fields.0.len());
            require_standard(position_text, &position, setup.en_passant, EPD_FIELDS)?;
            epd::require_standard(rest)?;
        }
        Ok(Epd::with_operations(position, operations))
    }

    /// Reads an EPD line whose position need not be legal, as [`FenParser::parse_setup`] reads a FEN.
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn parse_epd_setup(&self, text: &str) -> Result<(Setup, Vec<EpdOperation>), FenError> {
        if self.strict {
            self.parse_epd(text)?;
        }
        let mut setup = Setup::empty();
        let operations = self.read(text, &mut setup)?;
        Ok((setup, operations))
    }

    /// [`FenParser::parse`] for a text that did not read at once. Keeping the second try out of
    /// line makes the first one faster. A strict parser only finds its error again.
    #[cold]
    #[inline(never)]
    fn parse_again(&self, text: &str) -> Result<Position, FenError> {
        let mut setup = Setup::empty();
        if let Err(error) = self.read_cold(text, &mut setup) {
            self.read_visible(text, &mut setup, error)?;
        }
        Ok(setup.validate()?)
    }

    /// Fills an empty setup, since returning one would cost copies. Invisible characters are looked
    /// for only after a failure, so that a clean text does not pay for them.
    #[inline(always)]
    fn read(&self, text: &str, setup: &mut Setup) -> Result<Vec<EpdOperation>, FenError> {
        self.read_fields(text, setup).or_else(|error| self.read_visible(text, setup, error))
    }

    #[cold]
    fn read_visible(
        &self,
        text: &str,
        setup: &mut Setup,
        error: FenError,
    ) -> Result<Vec<EpdOperation>, FenError> {
        if self.strict || !text.contains(is_invisible) {
            return Err(error);
        }
        *setup = Setup::empty();
        self.read_cold(&without_invisible(text), setup)
    }

    /// The one copy of the reader that all second tries share.
    #[inline(never)]
    fn read_cold(&self, text: &str, setup: &mut Setup) -> Result<Vec<EpdOperation>, FenError> {
        self.read_fields(text, setup)
    }

    /// In WebAssembly, one copy fewer is worth more than the call.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn read_fields(&self, text: &str, setup: &mut Setup) -> Result<Vec<EpdOperation>, FenError> {
        let mut fields = Fields(text);
        read_board(&mut fields, setup)?;
        setup.chess960 = self.chess960;
        setup.turn = match fields.next().ok_or(FenError::NoTurn)? {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenError::BadTurn(excerpt(other))),
        };
        if let Some(field) = fields.next().filter(|field| !is_none(field)) {
            read_castling(field, setup).ok_or_else(|| FenError::BadCastling(excerpt(field)))?;
            if setup.is_shuffled_start() && !self.strict {
                castling::detect_chess960(field, setup);
            }
        }
        if let Some(field) = fields.next().filter(|field| !is_none(field)) {
            let square = field.parse().or_else(|_| field.to_ascii_lowercase().parse::<Square>());
            setup.en_passant = Some(square.map_err(|_| FenError::BadEnPassant(excerpt(field)))?);
        }
        if read_counters(&mut fields, setup)? == 0 && fields.skip_dashes() {
            // Before a lone number, the dash may be surplus or may stand for the clock.
            if read_counters(&mut fields, setup)? == 1 {
                return Err(FenError::BadCounter("-".into()));
            }
        }
        let operations =
            if fields.0.is_empty() { Vec::new() } else { epd::read_operations(fields.0, setup)? };
        setup.drop_stale_rights();
        Ok(operations)
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Position, FenError> {
        FenParser::new().parse(text)
    }
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Setup, FenError> {
        FenParser::new().parse_setup(text)
    }
}

fn without_invisible(text: &str) -> String {
    text.replace(is_invisible, "")
}

/// Reads the halfmove clock and the move number, and says how many of the two there were.
#[inline(always)]
fn read_counters(fields: &mut Fields<'_>, setup: &mut Setup) -> Result<usize, FenError> {
    let Some(clock) = fields.next_number() else { return Ok(0) };
    setup.halfmove_clock = read_counter(clock)?;
    let Some(number) = fields.next_number() else { return Ok(1) };
    setup.fullmove_number = read_counter(number)?;
    Ok(2)
}

#[inline]
pub(super) fn read_counter(field: &str) -> Result<u32, FenError> {
    field.parse().map_err(|_| FenError::BadCounter(excerpt(field)))
}

/// Refuses a text unless it is the first `count` fields of the position as we would write them.
#[cold]
fn require_standard(
    text: &str,
    position: &Position,
    en_passant: Option<Square>,
    count: usize,
) -> Result<(), FenError> {
    let spell = |fen: &str, en_passant: Option<Square>| {
        let mut fields: Vec<_> = fen.split(' ').take(count).map(ToString::to_string).collect();
        fields[EN_PASSANT_FIELD] = en_passant.map_or("-".into(), |square| square.to_string());
        fields.join(" ")
    };
    let standard = spell(&position.fen(), en_passant);
    if text == standard || text == spell(&position.shredder_fen(), en_passant) {
        Ok(())
    } else {
        Err(FenError::NotStandard(standard))
    }
}
