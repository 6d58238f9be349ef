//! What is doubtful in an input, but no reason to skip a game.

use std::{fmt, sync::Arc};

use zobrist::{Color, DroppedRights};
use zobrist_variants::Variant;

use crate::{GameError, GameResult};

/// Something that the reader settled by a rule, and that a person may want to look at. It displays
/// with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) input: Arc<str>,
    /// The line and the number of the game that it is about.
    pub(crate) place: Option<(u64, u64)>,
    pub(crate) kind: WarningKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WarningKind {
    /// The result in the tag, and the one after the moves.
    TwoResults([GameResult; 2]),
    ResultIgnoresMate(Color, GameResult),
    /// The `FEN` tag names castling rights that its position cannot have.
    DroppedRights(DroppedRights),
    BadVariation(GameError),
    NotUtf8,
    Unread(String),
    NoGames,
    NoGamesOf(Variant),
}

impl Warning {
    /// Whether it is about a bad move in a variation, which [`Reader::salvage`](crate::Reader::salvage)
    /// looks for.
    pub fn is_bad_variation(&self) -> bool {
        matches!(self.kind, WarningKind::BadVariation(_))
    }

    /// Whether it says that text was read as Windows-1252. A front end then adds how to name another
    /// [`Encoding`](crate::Encoding).
    pub fn is_about_encoding(&self) -> bool {
        self.kind == WarningKind::NotUtf8
    }

    /// Whether it says that a file was not read, or may have been misread. A file gets one such warning
    /// at most, which a limit on the number of warnings should not hide.
    pub fn is_about_file(&self) -> bool {
        matches!(self.kind, WarningKind::NotUtf8 | WarningKind::Unread(_))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((line, number)) => write!(f, "{}:{line}: game {number}: ", self.input)?,
            None => write!(f, "{} ", self.input)?,
        }
        f.write_str(&match &self.kind {
            WarningKind::TwoResults([tagged, ending]) => {
                format!(
                    "the Result tag says {tagged}, but the moves end with {ending}; the tag counts"
                )
            }
            WarningKind::ResultIgnoresMate(mated, result) => {
                format!("{mated} is checkmated, but the result is {result}; the result counts")
            }
            WarningKind::DroppedRights(dropped) => {
                format!("in the FEN tag, {}", dropped.warning("[Variant \"Chess960\"]"))
            }
            WarningKind::BadVariation(error) => format!("a variation is cut short: {error}"),
            WarningKind::NotUtf8 => {
                "has text that is not UTF-8, which was read as Windows-1252".into()
            }
            WarningKind::Unread(reason) => format!("is not read: {reason}"),
            WarningKind::NoGames => "holds no games".into(),
            WarningKind::NoGamesOf(wanted) => {
                format!("holds no game with the tag [Variant \"{}\"]", wanted.tag())
            }
        })
    }
}
