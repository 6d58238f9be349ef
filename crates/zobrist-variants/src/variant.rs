//! The variants and their names.

use alloc::string::String;
use core::{error::Error, fmt, str::FromStr};

use zobrist::{FenParser, Position};

use crate::{
    VariantFenError, VariantPosition,
    rules::{VariantRules, with_rules},
};

/// A set of rules. Chess960 is not one: it is a way to start and to castle, in standard chess or in a
/// variant.
///
/// It displays as its [name](Variant::name), and reads from any usual spelling.
///
/// ```
/// use zobrist_variants::Variant;
///
/// let variant: Variant = "King of the Hill".parse()?;
/// assert_eq!(variant.to_string(), "kingofthehill");
/// assert_eq!(variant.start().legal_moves().len(), 20);
/// # Ok::<(), zobrist_variants::ParseVariantError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// Standard chess.
    #[default]
    Standard,
    /// A captured piece goes to the capturer's pocket, and can be dropped on the board.
    Crazyhouse,
    /// Captures are compulsory, and the side that cannot move wins.
    Antichess,
    /// A capture blows up the pieces around it.
    Atomic,
    /// White has 36 pawns and no king, and Black wins by taking them all.
    Horde,
    /// A king in the centre wins.
    KingOfTheHill,
    /// The first king on the eighth rank wins, and nobody may give check.
    RacingKings,
    /// The third check wins.
    ThreeCheck,
}

impl Variant {
    /// Standard chess, and then every other variant.
    pub const ALL: &[Variant] = &[
        Variant::Standard,
        Variant::Crazyhouse,
        Variant::Antichess,
        Variant::Atomic,
        Variant::Horde,
        Variant::KingOfTheHill,
        Variant::RacingKings,
        Variant::ThreeCheck,
    ];

    /// A stable name for programs and the command line, such as `kingofthehill`.
    pub const fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Itself, unless it is standard chess.
    pub fn nonstandard(self) -> Option<Variant> {
        (self != Variant::Standard).then_some(self)
    }

    /// The name in the API of Lichess, such as `kingOfTheHill`.
    pub const fn lichess_name(self) -> &'static str {
        self.names()[1]
    }

    /// The name that Lichess writes in a PGN game's `Variant` tag, such as `King of the Hill`.
    pub const fn tag(self) -> &'static str {
        self.names()[2]
    }

    const fn names(self) -> [&'static str; 3] {
        match self {
            Variant::Standard => ["standard", "standard", "Standard"],
            Variant::Crazyhouse => ["crazyhouse", "crazyhouse", "Crazyhouse"],
            Variant::Antichess => ["antichess", "antichess", "Antichess"],
            Variant::Atomic => ["atomic", "atomic", "Atomic"],
            Variant::Horde => ["horde", "horde", "Horde"],
            Variant::KingOfTheHill => ["kingofthehill", "kingOfTheHill", "King of the Hill"],
            Variant::RacingKings => ["racingkings", "racingKings", "Racing Kings"],
            Variant::ThreeCheck => ["threecheck", "threeCheck", "Three-check"],
        }
    }

    /// The variant other than standard chess that a PGN game's `Variant` tag names, and whether it
    /// also names Chess960.
    ///
    /// ```
    /// use zobrist_variants::Variant;
    ///
    /// assert_eq!(Variant::from_tag("3-check"), Some((Variant::ThreeCheck, false)));
    /// assert_eq!(Variant::from_tag("Atomic 960"), Some((Variant::Atomic, true)));
    /// assert_eq!(Variant::from_tag("Chess960"), None);
    /// ```
    pub fn from_tag(tag: &str) -> Option<(Variant, bool)> {
        let letters = tag.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
        let folded: String = letters.collect();
        let shuffled = folded.strip_suffix("960").or_else(|| folded.strip_prefix("chess960"));
        let name = shuffled.unwrap_or(&folded);
        let variant = match name.strip_suffix("chess").unwrap_or(name) {
            "crazyhouse" | "crazy" | "zh" => Variant::Crazyhouse,
            "anti" | "giveaway" | "suicide" | "losing" => Variant::Antichess,
            "atomic" | "atom" => Variant::Atomic,
            "horde" => Variant::Horde,
            "kingofthehill" | "kingofhill" | "koth" => Variant::KingOfTheHill,
            "racingkings" | "racing" | "race" => Variant::RacingKings,
            "threecheck" | "threechecks" | "3check" | "3checks" => Variant::ThreeCheck,
            _ => return None,
        };
        Some((variant, shuffled.is_some()))
    }

    /// The FEN of the start position.
    pub const fn start_fen(self) -> &'static str {
        match self {
            Variant::Standard => "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            _ => with_rules!(self, R => R::START),
        }
    }

    /// The start position.
    pub fn start(self) -> VariantPosition {
        match self {
            Variant::Standard => Position::START.into(),
            _ => self.parse_fen(self.start_fen()).expect("a variant's start position is legal"),
        }
    }

    /// Reads a position of this variant. [`VariantPosition::from_fen`] describes the forms.
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn parse_fen(self, text: &str) -> Result<VariantPosition, VariantFenError> {
        VariantPosition::from_fen(self, text, FenParser::new())
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes `standard`, and what [`Variant::from_tag`] takes, but for the names that include Chess960.
impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Variant, ParseVariantError> {
        match Variant::from_tag(text) {
            Some((variant, false)) => Ok(variant),
            _ if text.eq_ignore_ascii_case("standard") => Ok(Variant::Standard),
            _ => Err(ParseVariantError),
        }
    }
}

/// The text names no variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseVariantError;

impl fmt::Display for ParseVariantError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lead = "the variants are";
        Variant::ALL
            .iter()
            .try_for_each(|variant| write!(f, "{} {variant}", core::mem::replace(&mut lead, ",")))
    }
}

impl Error for ParseVariantError {}
