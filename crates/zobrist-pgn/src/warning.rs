//! What is doubtful in an input, but no reason to skip a game.

use std::{fmt, sync::Arc};

use zobrist::{Color, DroppedRights};
use zobrist_variants::Variant;

use crate::{GameError, GameResult};

/// Something that the reader settled by a rule, and that a person may want to look at. It displays
/// with its place.
///
/// ```
/// use zobrist_pgn::{Input, ReadError, Reader};
///
/// let input = Input::from_bytes("club.pgn", "[Result \"1-0\"]\n1. e4 0-1");
/// Reader::new([input]).run(|| (), |_, _| {}, |batch| {
///     assert!(batch.warnings[0].to_string().starts_with("club.pgn:2: game 1: the Result tag"));
///     Ok::<_, ReadError>(())
/// })?;
/// # Ok::<(), ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) input: Arc<str>,
    pub(crate) kind: WarningKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WarningKind {
    TwoResults {
        line: u64,
        number: u64,
        tagged: GameResult,
        ending: GameResult,
    },
    ResultIgnoresMate {
        line: u64,
        number: u64,
        mated: Color,
        result: GameResult,
    },
    /// The `FEN` tag names castling rights that its position cannot have.
    DroppedRights {
        line: u64,
        number: u64,
        dropped: DroppedRights,
    },
    BadVariation {
        line: u64,
        number: u64,
        error: GameError,
    },
    NotUtf8,
    Unread(String),
    NoGames,
    NoGamesOf(Variant),
}

impl Warning {
    /// Whether it is about a bad move in a variation, which [`Reader::salvage`](crate::Reader::salvage)
    /// looks for.
    pub fn is_bad_variation(&self) -> bool {
        matches!(self.kind, WarningKind::BadVariation { .. })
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
        let input = &self.input;
        match &self.kind {
            WarningKind::TwoResults { line, number, tagged, ending } => write!(
                f,
                "{input}:{line}: game {number}: the Result tag says {tagged}, but the moves end \
                 with {ending}; the tag counts"
            ),
            WarningKind::ResultIgnoresMate { line, number, mated, result } => write!(
                f,
                "{input}:{line}: game {number}: {mated} is checkmated, but the result is {result}; \
                 the result counts"
            ),
            WarningKind::DroppedRights { line, number, dropped } => {
                let warning = dropped.warning("[Variant \"Chess960\"]");
                write!(f, "{input}:{line}: game {number}: in the FEN tag, {warning}")
            }
            WarningKind::NotUtf8 => {
                write!(f, "{input} has text that is not UTF-8, which was read as Windows-1252")
            }
            WarningKind::Unread(reason) => write!(f, "{input} is not read: {reason}"),
            WarningKind::BadVariation { line, number, error } => {
                write!(f, "{input}:{line}: game {number}: a variation is cut short: {error}")
            }
            WarningKind::NoGames => write!(f, "{input} holds no games"),
            WarningKind::NoGamesOf(wanted) => {
                let name = wanted.tag();
                write!(f, "{input} holds no game with the tag [Variant \"{name}\"]")
            }
        }
    }
}
