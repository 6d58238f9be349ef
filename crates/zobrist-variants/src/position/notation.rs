//! Reading and writing a position of any rules, and its moves.

use alloc::{string::String, vec::Vec};
use core::fmt;

use zobrist::{DroppedRights, EpdOperation, FenParser, Move, MoveError, UciMove};

use super::{
    VariantPosition::{self, Other, Standard},
    either,
};
use crate::{Variant, VariantFenError, VariantMove, VariantState};

impl VariantPosition {
    /// Reads a FEN or the position of an EPD line, as leniently as the parser does for standard
    /// chess. The parser says whether it is of Chess960, and is never strict here.
    ///
    /// | What | Forms |
    /// | --- | --- |
    /// | Pockets | `[Pn]` after the board, or a ninth rank `/Pn` |
    /// | A promoted piece | `Q~` |
    /// | Checks | `3+2` remaining, or `+0+1` given, before or after the move counters |
    ///
    /// Without them, the pockets are empty and no check has been given.
    ///
    /// ```
    /// use zobrist::FenParser;
    /// use zobrist_variants::{Variant, VariantPosition};
    ///
    /// let (text, parser) = ("1r2k3/8/8/8/8/8/8/4K3 w q - 0 1 +2+0", FenParser::new().chess960(true));
    /// let position = VariantPosition::from_fen(Variant::ThreeCheck, text, parser)?;
    /// assert_eq!(position.shredder_fen(), "1r2k3/8/8/8/8/8/8/4K3 w b - 1+3 0 1");
    /// # Ok::<(), zobrist_variants::VariantFenError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn from_fen(
        variant: Variant,
        text: &str,
        parser: FenParser,
    ) -> Result<VariantPosition, VariantFenError> {
        match variant {
            Variant::Standard => Ok(Standard(parser.parse(text)?)),
            _ => Ok(Other(VariantState::from_epd(variant, text, parser)?.0)),
        }
    }

    /// As [`VariantPosition::from_fen`], with the EPD operations that follow the position.
    ///
    /// # Errors
    ///
    /// The first fault found.
    pub fn from_epd(
        variant: Variant,
        text: &str,
        parser: FenParser,
    ) -> Result<(VariantPosition, Vec<EpdOperation>), VariantFenError> {
        if variant == Variant::Standard {
            let epd = parser.parse_epd(text)?;
            return Ok((Standard(*epd.position()), epd.operations().to_vec()));
        }
        let (state, operations) = VariantState::from_epd(variant, text, parser)?;
        Ok((Other(state), operations))
    }

    /// As [`Position::dropped_rights`](zobrist::Position::dropped_rights).
    pub fn dropped_rights(&self, fen: &str) -> Option<DroppedRights> {
        either!(self, position => position.dropped_rights(fen))
    }

    /// The position in X-FEN, as [`zobrist::Position::fen`] writes it. Crazyhouse adds pockets as
    /// `[Pn]` and promoted pieces as `Q~`, and three-check the remaining checks as `3+3`.
    pub fn fen(&self) -> String {
        match self {
            Standard(position) => position.fen().as_str().into(),
            Other(state) => state.fen(false),
        }
    }

    /// As [`VariantPosition::fen`], with each castling right as its rook's file. Any parser reads it
    /// back with the same key, whether or not it is told of Chess960.
    pub fn shredder_fen(&self) -> String {
        match self {
            Standard(position) => position.shredder_fen().as_str().into(),
            Other(state) => state.fen(true),
        }
    }

    /// A FEN that any parser reads back with the same key: Shredder-FEN for Chess960, and otherwise X-FEN.
    pub fn unambiguous_fen(&self) -> String {
        if self.is_chess960() { self.shredder_fen() } else { self.fen() }
    }

    /// Reads a move in any form that [`zobrist::Position::parse_move`] takes, or a drop such as
    /// `N@f3`, `P@e4` or `@e4`. The text is a string, or bytes in UTF-8.
    ///
    /// # Errors
    ///
    /// Unless exactly one move that [`VariantPosition::try_play`] accepts fits the text.
    #[inline]
    pub fn parse_move(&self, text: impl AsRef<[u8]>) -> Result<VariantMove, MoveError> {
        match self {
            Standard(position) => position.parse_move(text).map(Into::into),
            Other(state) => state.parse_move(text.as_ref()),
        }
    }

    /// The legal moves that a refused text may have meant: all that fit it if it is ambiguous, and
    /// otherwise up to four. Those are all the legal moves if there are so few, as when a capture
    /// is compulsory, or else moves to the same square.
    ///
    /// ```
    /// let position = zobrist_variants::Variant::Antichess.parse_fen("8/8/8/3p4/4P3/8/8/8 w")?;
    /// assert_eq!(position.san(position.suggest_moves("e5")[0]), "exd5#");
    /// # Ok::<(), zobrist_variants::VariantFenError>(())
    /// ```
    pub fn suggest_moves(&self, text: &str) -> Vec<VariantMove> {
        match self {
            Standard(position) => {
                position.suggest_moves(text).iter().map(|&mv| mv.into()).collect()
            }
            Other(state) => state.suggest_moves(text),
        }
    }

    /// A legal move in Standard Algebraic Notation. A drop is `N@f3` or `P@e4`, and `#` marks any
    /// move after which a side has won.
    pub fn san(&self, mv: VariantMove) -> String {
        match self {
            Standard(position) => {
                position.san(mv.to_standard().unwrap_or(Move::NULL)).as_str().into()
            }
            Other(state) => state.san(mv),
        }
    }

    /// A move in UCI notation. Castling is `e1g1`, or in Chess960 the king taking its rook.
    #[inline]
    pub fn uci(&self, mv: VariantMove) -> UciMove {
        mv.to_uci(if self.is_chess960() { mv.to() } else { mv.destination() })
    }
}

impl fmt::Display for VariantPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        either!(self, position => position.fmt(f))
    }
}
