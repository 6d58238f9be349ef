//! Codes of the Encyclopaedia of Chess Openings.

use std::{fmt, str::FromStr};

use super::ParseValueError;

/// A range of ECO codes. It parses from a code, a prefix or two of those around a dash, in any
/// case: `B27`, `A`, `C2`, `B20-B29`, `B20-29` or `C6-D`.
///
/// ```
/// let range: zobrist_pgn::EcoRange = "c2".parse()?;
/// assert_eq!(range.to_string(), "C20-C29");
/// # Ok::<(), zobrist_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EcoRange {
    first: Eco,
    last: Eco,
}

/// A capital letter and two digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Eco([u8; 3]);

impl Eco {
    /// The code that a tag starts with. Scid and ChessBase extend codes, as in `B27a` and `B27/03`.
    pub fn from_tag(value: &str) -> Option<Eco> {
        Eco::from_prefix(value.trim().get(..3)?, b'0')
    }

    /// The code that starts with `prefix` and goes on with `digit`.
    fn from_prefix(prefix: &str, digit: u8) -> Option<Eco> {
        let mut code = [digit; 3];
        code.get_mut(..prefix.len())?.copy_from_slice(prefix.as_bytes());
        code.make_ascii_uppercase();
        matches!(code, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(Eco(code))
    }
}

impl EcoRange {
    /// Whether a code lies in the range.
    pub fn contains(self, code: Eco) -> bool {
        (self.first..=self.last).contains(&code)
    }

    fn parse(text: &str) -> Option<EcoRange> {
        let (from, to) = text.split_once(['-', '–']).unwrap_or((text, text));
        let (first, to) = (Eco::from_prefix(from.trim(), b'0')?, to.trim());
        let last = match *to.as_bytes() {
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Eco([first.0[0], tens, units]),
            _ => Eco::from_prefix(to, b'9')?,
        };
        (first <= last).then_some(EcoRange { first, last })
    }
}

impl FromStr for EcoRange {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<EcoRange, ParseValueError> {
        EcoRange::parse(text).ok_or(ParseValueError(
            "an ECO code from A00 to E99, its start, or a rising range, as in B27, C2 or B20-B29",
        ))
    }
}

impl fmt::Display for EcoRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first.0.escape_ascii(), self.last.0.escape_ascii())
    }
}
