//! Reading FEN.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{hint, str::FromStr};

use super::{
    epd::{self, Epd, EpdOperation},
    fen_error::{FenError, excerpt},
    is_dash, is_invisible, is_space,
};
use crate::{Bitboard, CastlingSide, Color, File, Piece, Position, Rank, Role, Setup, Square, cpu};

/// Reads FEN and EPD with settings. [`str::parse`] uses the defaults.
///
/// By default it takes two to six fields or an EPD line, with any white space or underscores
/// between them, and castling rights in any order as X-FEN or Shredder-FEN. It drops the castling
/// rights and the en passant square that the board contradicts, and passes over invisible
/// characters and a surplus dash after the fourth field.
///
/// ```
/// use zobrist::FenParser;
///
/// let text = "nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq -";
/// assert_eq!(FenParser::new().chess960(true).parse(text)?.castling_rooks().count(), 4);
/// assert_eq!(FenParser::new().parse(text)?.castling_rooks().count(), 0);
/// assert!(FenParser::new().strict(true).parse(text).is_err());
/// # Ok::<(), zobrist::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct FenParser {
    chess960: bool,
    chess960_starts: bool,
    strict: bool,
}

impl FenParser {
    /// A lenient parser for standard chess.
    pub const fn new() -> FenParser {
        FenParser { chess960: false, chess960_starts: false, strict: false }
    }

    /// Reads positions of Chess960, where `KQkq` name the outermost rooks. Rights written as files
    /// imply Chess960 where the board needs it, even without this.
    pub const fn chess960(self, chess960: bool) -> FenParser {
        FenParser { chess960, ..self }
    }

    /// Reads a full starting array as Chess960 if its castling rights
    /// [need that](FenParser::needs_chess960). This suits a PGN game that names no variant.
    ///
    /// ```
    /// let text = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1";
    /// assert!(zobrist::FenParser::new().chess960_starts(true).parse(text)?.is_chess960());
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    pub const fn chess960_starts(self, chess960_starts: bool) -> FenParser {
        FenParser { chess960_starts, ..self }
    }

    /// Whether a FEN or EPD line loses castling rights in standard chess, though all that it names
    /// hold in Chess960. It is then a position of Chess960, or else its rights are stale.
    ///
    /// ```
    /// use zobrist::FenParser;
    ///
    /// assert!(FenParser::needs_chess960("1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq -"));
    /// assert!(!FenParser::needs_chess960("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -"));
    /// ```
    pub fn needs_chess960(text: &str) -> bool {
        let rooks = |chess960| {
            FenParser::new().chess960(chess960).parse(text).map(|found| found.castling_rooks())
        };
        let (Ok(standard), Ok(chess960)) = (rooks(false), rooks(true)) else { return false };
        let visible = without_invisible(text);
        let mut fields = Fields(&visible);
        let rights = core::iter::from_fn(|| fields.next()).nth(2).unwrap_or_default();
        let named = rights.bytes().filter(u8::is_ascii_alphabetic).count();
        standard != chess960 && chess960.count() as usize == named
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
                self.read(text, &mut setup)?;
                let position = setup.validate_inline()?;
                if self.strict {
                    require_standard(text, &position, setup.en_passant, 6)?;
                }
                Ok(position)
            },
        )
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
            (0..4).for_each(|_| _ = fields.next());
            let (position_text, rest) = text.split_at(text.len() - fields.0.len());
            require_standard(position_text, &position, setup.en_passant, 4)?;
            epd::require_standard(rest)?;
        }
        Ok(Epd::with_operations(position, operations))
    }

    /// Fills an empty setup. Returning one would cost copies.
    #[inline(always)]
    fn read(&self, text: &str, setup: &mut Setup) -> Result<Vec<EpdOperation>, FenError> {
        match self.read_fields(text, setup) {
            Err(_) if !self.strict && text.contains(is_invisible) => self.read_visible(text, setup),
            result => result,
        }
    }

    #[cold]
    fn read_visible(&self, text: &str, setup: &mut Setup) -> Result<Vec<EpdOperation>, FenError> {
        *setup = Setup::empty();
        self.read_fields(&without_invisible(text), setup)
    }

    #[inline(always)]
    fn read_fields(&self, text: &str, setup: &mut Setup) -> Result<Vec<EpdOperation>, FenError> {
        let mut fields = Fields(text);
        read_board(&mut fields, setup)?;
        setup.chess960 = self.chess960
            || (self.chess960_starts && setup.is_shuffled_start() && Self::needs_chess960(text));
        setup.turn = match fields.next().ok_or(FenError::NoTurn)? {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(FenError::BadTurn(excerpt(other))),
        };
        if let Some(field) = fields.next().filter(|field| !is_none(field)) {
            read_castling(field, setup).ok_or_else(|| FenError::BadCastling(excerpt(field)))?;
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

/// The text that is still to be read. Fields end at white space, and stop for good at a semicolon.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        self.skip_gap();
        self.take_field(self.0.bytes().take_while(|&byte| is_plain(byte)).count())
    }

    #[inline(always)]
    fn skip_gap(&mut self) {
        self.0 = self.0.strip_prefix(' ').unwrap_or(self.0);
        if self.0.bytes().next().is_some_and(|byte| !is_plain(byte)) {
            hint::cold_path();
            self.0 = self.0.trim_start_matches(is_gap);
        }
    }

    /// The field that starts here, whose first `plain` bytes are known not to end it.
    #[inline(always)]
    fn take_field(&mut self, plain: usize) -> Option<&'a str> {
        let mut end = plain;
        if self.0.as_bytes().get(plain).is_some_and(|&byte| byte != b' ') {
            hint::cold_path();
            let rest = &self.0[plain..];
            end += rest.find(|c| is_gap(c) || c == ';').unwrap_or(rest.len());
        }
        let field;
        (field, self.0) = self.0.split_at(end);
        (end > 0).then_some(field)
    }

    /// The next field, if it starts like a number.
    #[inline(always)]
    fn next_number(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let field = ahead.next().filter(|field| field.as_bytes()[0].is_ascii_digit())?;
        *self = ahead;
        Some(field)
    }

    /// Passes over the next fields that are only dashes, and says whether there were any.
    fn skip_dashes(&mut self) -> bool {
        let (mut ahead, length) = (*self, self.0.len());
        while ahead.next().is_some_and(is_none) {
            *self = ahead;
        }
        self.0.len() < length
    }
}

fn without_invisible(text: &str) -> String {
    text.replace(is_invisible, "")
}

/// URLs put underscores between the fields.
fn is_gap(c: char) -> bool {
    c == '_' || is_space(c)
}

/// Whether a byte is a character that cannot end a field.
#[inline(always)]
fn is_plain(byte: u8) -> bool {
    byte.is_ascii_graphic() & (byte != b'_') & (byte != b';')
}

#[inline]
fn is_none(field: &str) -> bool {
    field == "-" || field.chars().all(is_dash)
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

/// What one byte of the board field does.
#[derive(Clone, Copy)]
struct Symbol {
    /// Which of the collected sets gets the current square: a piece's, `EMPTY`, `SLASH` or `BAD`.
    set: u8,
    /// The squares that it covers, or `ONE_SLASH`, so that one sum counts both.
    progress: u16,
}

const ONE_SLASH: u16 = 1 << 10;
/// The longest board: 64 squares and 8 slashes. Its squares cannot add up to `ONE_SLASH`.
const MAX_BOARD_LENGTH: usize = 72;

const EMPTY: usize = 12;
const SLASH: usize = 13;
const BAD: usize = 14;

static SYMBOLS: [Symbol; 256] = {
    let mut symbols = [Symbol { set: BAD as u8, progress: 1 }; 256];
    let mut byte = 0u8;
    while byte < 128 {
        let (set, progress) = match (Piece::from_char(byte as char), byte) {
            (Some(piece), _) => (2 * piece.role.index() + piece.color.index(), 1),
            (_, b'1'..=b'8') => (EMPTY, (byte - b'0') as u16),
            (_, b'/') => (SLASH, ONE_SLASH),
            _ => (BAD, 1),
        };
        symbols[byte as usize] = Symbol { set: set as u8, progress };
        byte += 1;
    }
    symbols
};

/// Reads every symbol the same way, and judges the result at the end.
#[inline(always)]
fn read_board(fields: &mut Fields<'_>, setup: &mut Setup) -> Result<(), FenError> {
    fields.skip_gap();
    let (mut sets, mut progress, mut length) = ([0u64; 16], 0usize, 0);
    for &byte in &fields.0.as_bytes()[..fields.0.len().min(MAX_BOARD_LENGTH)] {
        let symbol = SYMBOLS[usize::from(byte)];
        if usize::from(symbol.set) == BAD {
            break;
        }
        sets[usize::from(symbol.set % 16)] |= 1 << (progress % 64);
        progress += usize::from(symbol.progress);
        length += 1;
    }
    let (place, slashes) = (progress % usize::from(ONE_SLASH), progress / usize::from(ONE_SLASH));
    let field = fields.take_field(length).ok_or(FenError::Empty)?;
    // A slash after the last rank is harmless. Its place wraps around to 0.
    let rank_starts = 0x0101_0101_0101_0100 | u64::from(field.ends_with('/'));
    let has_eight_ranks = sets[SLASH] == rank_starts && slashes == 7 + rank_starts as usize % 2;
    if length != field.len() || place != 64 || !has_eight_ranks {
        return Err(board_fault(field.strip_suffix('/').unwrap_or(field)));
    }

    for (index, set) in sets[..EMPTY].iter().enumerate() {
        let squares = Bitboard(set.swap_bytes());
        setup.by_role[index / 2] |= squares;
        setup.by_color[index % 2] |= squares;
    }
    Ok(())
}

#[cold]
fn board_fault(field: &str) -> FenError {
    let symbol = |c: char| SYMBOLS[usize::from(u8::try_from(c).unwrap_or(0))];
    let ranks = field.split('/').count();
    let bad_piece = field.chars().find(|&c| usize::from(symbol(c).set) == BAD);
    let bad_rank = (field.split('/').zip(Rank::ALL.into_iter().rev()))
        .map(|(text, rank)| (rank, text.chars().map(|c| usize::from(symbol(c).progress)).sum()))
        .find(|&(_, squares)| squares != 8);
    match (ranks, bad_piece, bad_rank) {
        (2.., Some(c), _) => FenError::BadPiece(c),
        (8, _, Some((rank, squares))) => FenError::RankLength(rank, squares),
        _ => FenError::RankCount(ranks),
    }
}

/// Sets the rights that the field names, without judging them. `None` means it is unreadable.
#[inline]
fn read_castling(field: &str, setup: &mut Setup) -> Option<()> {
    let mut outermost = [[false; 2]; 2];
    for letter in field.chars() {
        let color = Color::from_white(letter.is_ascii_uppercase());
        match letter.to_ascii_lowercase() {
            'k' => outermost[color.index()][CastlingSide::Kingside as usize] = true,
            'q' => outermost[color.index()][CastlingSide::Queenside as usize] = true,
            '-' => {}
            file => {
                let rook = Square::new(File::from_char(file)?, Rank::First.relative_to(color));
                setup.castling_rooks |= rook;
                setup.chess960 |= setup.needs_chess960();
            }
        }
    }
    for color in Color::ALL {
        for side in CastlingSide::ALL {
            if outermost[color.index()][side as usize] {
                setup.castling_rooks |=
                    outermost_rook(setup, color, side).map_or(Bitboard::EMPTY, Bitboard::square);
            }
        }
    }
    Some(())
}

#[inline]
fn outermost_rook(setup: &Setup, color: Color, side: CastlingSide) -> Option<Square> {
    if !setup.chess960 {
        return Some(side.corner(color));
    }
    let king = (setup.pieces(color, Role::King) & Bitboard::home_rank(color)).first()?;
    side.outermost(setup.pieces(color, Role::Rook) & side.beyond(king))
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
        fields[3] = en_passant.map_or("-".into(), |square| square.to_string());
        fields.join(" ")
    };
    let standard = spell(&position.fen(), en_passant);
    if text == standard || text == spell(&position.shredder_fen(), en_passant) {
        Ok(())
    } else {
        Err(FenError::NotStandard(standard))
    }
}
