//! Extended Position Description: a position followed by operations.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, str::FromStr};

use super::{
    fen_error::{FenError, excerpt},
    fen_reader::read_counter,
    is_space,
};
use crate::{FenParser, Move, MoveError, Position, Setup};

/// A position with operations, such as the best move and the name of a test.
///
/// ```
/// use zobrist::Epd;
///
/// let epd: Epd = r#"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";"#.parse()?;
/// assert_eq!(epd.operands("id").unwrap(), ["back rank"]);
/// assert_eq!(epd.moves("bm")?, [epd.position().parse_move("a1a8")?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    position: Position,
    /// All but `hmvc` and `fmvn`, which the position holds.
    operations: Vec<EpdOperation>,
}

/// An opcode and its operands, without their quotes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EpdOperation {
    opcode: String,
    operands: Vec<String>,
}

impl Epd {
    /// A position without operations.
    pub fn new(position: Position) -> Epd {
        Epd::with_operations(position, Vec::new())
    }

    pub(super) fn with_operations(position: Position, operations: Vec<EpdOperation>) -> Epd {
        Epd { position, operations }
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The operations in their order, apart from `hmvc` and `fmvn`, which the position holds.
    pub fn operations(&self) -> &[EpdOperation] {
        &self.operations
    }

    /// Appends an operation.
    pub fn push(&mut self, operation: EpdOperation) {
        self.operations.push(operation);
    }

    /// The operands of the first operation with this opcode.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        self.operations.iter().find(|operation| operation.opcode == opcode).map(|o| o.operands())
    }

    /// The alternative moves that an operation such as `bm` or `am` lists; none if it is absent.
    ///
    /// # Errors
    ///
    /// If an operand is not a legal move.
    pub fn moves(&self, opcode: &str) -> Result<Vec<Move>, MoveError> {
        let operands = self.operands(opcode).unwrap_or_default();
        let words = operands.iter().flat_map(|operand| operand.split([' ', ',']));
        words.filter(|word| !word.is_empty()).map(|word| self.position.parse_move(word)).collect()
    }
}

impl EpdOperation {
    /// An operation, or `None` if it could not be read back: the opcode must be a letter followed by
    /// letters, digits and underscores, and not a counter, and no operand may hold a line break.
    pub fn new<S: Into<String>>(
        opcode: &str,
        operands: impl IntoIterator<Item = S>,
    ) -> Option<EpdOperation> {
        let operands: Vec<String> = operands.into_iter().map(Into::into).collect();
        let is_writable = is_opcode(opcode)
            && !matches!(opcode, "hmvc" | "fmvn")
            && !operands.iter().any(|operand| operand.contains(['\r', '\n']));
        is_writable.then(|| EpdOperation { opcode: opcode.into(), operands })
    }

    /// The opcode, such as `bm`.
    pub fn opcode(&self) -> &str {
        &self.opcode
    }

    /// The operands.
    pub fn operands(&self) -> &[String] {
        &self.operands
    }
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Whether the opcode is `c0` to `c9`, `v0` to `v9` or `id`, whose operand is always a string.
fn takes_string(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9'])
}

/// Reads what follows a position's fields, and applies the counters among it to `setup`.
pub(super) fn read_operations(
    text: &str,
    setup: &mut Setup,
) -> Result<Vec<EpdOperation>, FenError> {
    let mut operations = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c| is_space(c) || c == ';');
        if rest.is_empty() {
            return Ok(operations);
        }
        let fault = |start: &str| FenError::BadOperation(excerpt(start.trim_end()));
        let start = rest;
        let opcode = take_word(&mut rest);
        // Without a semicolon anywhere, an unknown word is more likely a damaged counter.
        let is_familiar =
            takes_string(opcode) || ["bm", "am", "dm", "hmvc", "fmvn"].contains(&opcode);
        if !is_opcode(opcode) || !(is_familiar || text.contains(';')) {
            return Err(fault(start));
        }
        let operands = take_operands(&mut rest).ok_or_else(|| fault(start))?;
        match opcode {
            "hmvc" => setup.halfmove_clock = read_counter(&operands.join(" "))?,
            "fmvn" => setup.fullmove_number = read_counter(&operands.join(" "))?,
            _ => operations.push(EpdOperation { opcode: opcode.to_string(), operands }),
        }
    }
}

/// Refuses operations that follow move counters or lack their last semicolon.
pub(super) fn require_standard(operations: &str) -> Result<(), FenError> {
    let text = operations.strip_prefix(' ').unwrap_or(operations);
    let is_standard = text.starts_with(char::is_alphabetic) && text.ends_with(';');
    if operations.is_empty() || is_standard {
        Ok(())
    } else {
        Err(FenError::BadOperation(excerpt(text)))
    }
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let word;
    (word, *rest) = rest.split_at(rest.find(|c| is_space(c) || c == ';').unwrap_or(rest.len()));
    word
}

/// Reads up to the next semicolon outside quotes. `None` means that a quote is never closed.
fn take_operands(rest: &mut &str) -> Option<Vec<String>> {
    let mut operands = Vec::new();
    loop {
        *rest = rest.trim_start_matches(is_space);
        operands.push(match rest.chars().next() {
            None | Some(';') => return Some(operands),
            Some('"') => take_string(rest)?,
            Some(_) => take_word(rest).to_string(),
        });
    }
}

fn take_string(rest: &mut &str) -> Option<String> {
    let mut string = String::new();
    let mut chars = rest[1..].chars();
    loop {
        match chars.next()? {
            '"' => break,
            '\\' if chars.as_str().starts_with(['"', '\\']) => string.extend(chars.next()),
            c => string.push(c),
        }
    }
    *rest = chars.as_str();
    Some(string)
}

impl FromStr for Epd {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Epd, FenError> {
        FenParser::new().parse_epd(text)
    }
}

/// Writes the four fields and the operations, with `hmvc` and `fmvn` unless they are 0 and 1.
/// Castling rights that only Chess960 allows are written as files, so that they read back.
impl fmt::Display for Epd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = &self.position;
        let fen = position.write_fen(position.to_setup().needs_chess960(), position.en_passant());
        f.write_str(fen.rsplitn(3, ' ').last().unwrap_or_default())?;
        self.operations.iter().try_for_each(|operation| write!(f, " {operation}"))?;
        match (position.halfmove_clock(), position.fullmove_number()) {
            (0, 1) => Ok(()),
            (clock, number) => write!(f, " hmvc {clock}; fmvn {number};"),
        }
    }
}

impl fmt::Display for EpdOperation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opcode)?;
        for operand in &self.operands {
            let is_word =
                !operand.is_empty() && !operand.contains(|c| is_space(c) || c == ';' || c == '"');
            if is_word && !takes_string(&self.opcode) {
                write!(f, " {operand}")?;
            } else {
                write!(f, " \"{}\"", operand.replace('\\', "\\\\").replace('"', "\\\""))?;
            }
        }
        f.write_str(";")
    }
}
