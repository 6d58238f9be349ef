//! Deciding whether reading a FEN has cost it castling rights.

use alloc::{format, string::String};

use super::{FenParser, castling::count_rights, fields::Fields, without_invisible};
use crate::{Bitboard, Position};

/// Why a position lacks castling rights that its FEN names.
///
/// ```
/// use zobrist::{DroppedRights, Position};
///
/// let dropped = |fen: &str| fen.parse::<Position>().unwrap().dropped_rights(fen);
/// assert_eq!(dropped("1r2k3/8/8/8/8/8/8/4K3 w q"), Some(DroppedRights::NeedChess960));
/// assert_eq!(dropped("1r2k3/8/8/8/8/8/8/4K3 w k"), Some(DroppedRights::Impossible));
/// assert_eq!(dropped("r3k3/8/8/8/8/8/8/4K3 w q"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DroppedRights {
    /// All the rights hold in Chess960. The position is one of Chess960, or its rights are stale.
    NeedChess960,
    /// Some right does not hold in Chess960 either.
    Impossible,
}

impl DroppedRights {
    /// A warning for a user, who asks for Chess960 with `option`.
    pub fn warning(self, option: &str) -> String {
        match self {
            Self::NeedChess960 => {
                format!("castling rights that fit only Chess960 were dropped; {option} keeps them")
            }
            Self::Impossible => "castling rights that the position rules out were dropped".into(),
        }
    }

    /// Compares the rights in `fields`, the part of a FEN after the board, with those that were
    /// `kept`, and if need be with those that Chess960 keeps.
    #[doc(hidden)]
    pub fn find(
        fields: &str,
        kept: Bitboard,
        kept_in_chess960: impl FnOnce() -> Option<Bitboard>,
    ) -> Option<DroppedRights> {
        let mut fields = Fields(fields);
        let (_turn, rights) = (fields.next()?, fields.next()?);
        let named = count_rights(rights);
        if kept.count() >= named {
            None
        } else if kept_in_chess960().is_some_and(|rooks| rooks.count() == named) {
            Some(Self::NeedChess960)
        } else {
            Some(Self::Impossible)
        }
    }
}

impl Position {
    /// Why this position lacks castling rights that are in the FEN or EPD line that it was read
    /// from. `None` means that it has them all.
    pub fn dropped_rights(&self, fen: &str) -> Option<DroppedRights> {
        if self.castling_rooks().count() == 4 {
            return None;
        }
        let mut fields = Fields(if fen.is_ascii() { fen } else { &without_invisible(fen) });
        let _board = fields.next()?;
        DroppedRights::find(fields.0, self.castling_rooks(), || {
            Some(FenParser::new().chess960(true).parse(fen).ok()?.castling_rooks())
        })
    }
}
