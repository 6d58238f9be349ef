//! What is doubtful in an input, but no reason to skip a game.

use std::{fmt, sync::Arc};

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
    pub(crate) doubt: Doubt,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    TwoResults { line: u64, number: u64, tagged: GameResult, ending: GameResult },
    BadVariation { line: u64, number: u64, error: GameError },
    NoGames,
    NoGamesOf(Variant),
}

impl Warning {
    /// Whether it is about a bad move in a variation, which [`Reader::salvage`](crate::Reader::salvage)
    /// looks for.
    pub fn is_bad_variation(&self) -> bool {
        matches!(self.doubt, Doubt::BadVariation { .. })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = &self.input;
        match &self.doubt {
            Doubt::TwoResults { line, number, tagged, ending } => write!(
                f,
                "{input}:{line}: game {number}: the Result tag says {tagged}, but the moves end \
                 with {ending}; the tag counts"
            ),
            Doubt::BadVariation { line, number, error } => {
                write!(f, "{input}:{line}: game {number}: a variation is cut short: {error}")
            }
            Doubt::NoGames => write!(f, "{input} holds no games"),
            Doubt::NoGamesOf(wanted) => {
                let name = wanted.tag();
                write!(f, "{input} holds no game with the tag [Variant \"{name}\"]")
            }
        }
    }
}
