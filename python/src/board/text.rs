//! Reading and writing the moves of a board.

use pyo3::prelude::*;
use zobrist::{Bitboard, CastlingSide, MoveError, MovePattern, Role};
use zobrist_variants::{
    Variant,
    VariantPosition::{Other, Standard},
};

use super::{BoardCore, State, loose, moves::variant_move};
use crate::{errors::move_error, moves::PyMove, view::bad_move};

impl State {
    pub fn san(&self, mv: PyMove) -> PyResult<String> {
        if let Some(Standard(position)) = &self.position
            && let Some(found) = mv.find_in(position)
        {
            return Ok(position.san(found).as_str().into());
        }
        if let Some(position @ Other(_)) = &self.position
            && let Some(found) = variant_move(position, self.normalized(mv))
        {
            return Ok(position.san(found).trim_start_matches('P').into());
        }
        self.algebraic(mv, false)
    }

    /// SAN or long algebraic notation, for any move.
    fn algebraic(&self, mv: PyMove, is_long: bool) -> PyResult<String> {
        let (setup, next) = (&self.setup, self.after(mv)?);
        let role = setup.piece_at(mv.from).map(|piece| piece.role);
        let text = match (role, loose::castling_side(setup, mv)) {
            _ if mv == PyMove::NULL => return Ok("--".into()),
            (None, _) => mv.uci().trim_start_matches('P').into(),
            (_, Some(CastlingSide::Kingside)) => "O-O".into(),
            (_, Some(CastlingSide::Queenside)) => "O-O-O".into(),
            (Some(role), None) => self.piece_move(role, mv, is_long)?,
        };
        let is_won = next.is_checkmate()?
            || next.variant_ending().is_some_and(|(_, winner)| winner.is_some());
        Ok(text
            + if is_won {
                "#"
            } else if next.checkers().any() {
                "+"
            } else {
                ""
            })
    }

    fn piece_move(&self, role: Role, mv: PyMove, is_long: bool) -> PyResult<String> {
        let (setup, PyMove { from, to, .. }) = (&self.setup, mv);
        let is_capture =
            setup.by_color(!setup.turn()).contains(to) || loose::is_en_passant(setup, mv);
        let is_rival =
            |m: &PyMove| m.to == to && m.from != from && setup.by_role(role).contains(m.from);
        let rivals: Bitboard =
            self.legal_moves()?.into_iter().filter(is_rival).map(|m| m.from).collect();
        let origin = match role {
            _ if is_long => from.to_string(),
            Role::Pawn if is_capture => from.file().to_string(),
            _ if role == Role::Pawn || rivals.is_empty() => String::new(),
            _ if (rivals & Bitboard::file(from.file())).is_empty() => from.file().to_string(),
            _ if (rivals & Bitboard::rank(from.rank())).is_empty() => from.rank().to_string(),
            _ => from.to_string(),
        };
        let letter = if role == Role::Pawn { String::new() } else { role.to_char().into() };
        let link = if is_capture {
            "x"
        } else if is_long {
            "-"
        } else {
            ""
        };
        let promotion = mv.promotion.map_or(String::new(), |role| format!("={}", role.to_char()));
        Ok(format!("{letter}{origin}{link}{to}{promotion}"))
    }

    fn parse_san(&self, text: &str) -> PyResult<PyMove> {
        match &self.position {
            Some(position) => match position.parse_move(text) {
                Ok(mv) => Ok(position.uci(mv).into()),
                // In standard chess, a side that is in check may pass here.
                Err(_)
                    if self.variant == Variant::Standard
                        && MovePattern::parse(text) == Some(MovePattern::Null) =>
                {
                    Ok(PyMove::NULL)
                }
                Err(cause) => Err(bad_move(position, text, cause)),
            },
            None => self.parse_loosely(text),
        }
    }

    fn parse_loosely(&self, text: &str) -> PyResult<PyMove> {
        let (setup, mut moves) = (&self.setup, self.legal_moves()?);
        let refuse = |cause| move_error(cause, format!("{cause} {text:?} in {}", self.fen()));
        match MovePattern::parse(text) {
            Some(MovePattern::Null) => return Ok(PyMove::NULL),
            Some(MovePattern::Castling(side)) => {
                moves.retain(|&mv| loose::castling_side(setup, mv) == Some(side))
            }
            Some(MovePattern::Squares(pattern)) => moves.retain(|mv| {
                let movers = pattern.role().map_or(Bitboard::FULL, |role| setup.by_role(role));
                (movers & pattern.origins()).contains(mv.from)
                    && (mv.to, mv.promotion) == (pattern.to(), pattern.promotion())
            }),
            _ => return Err(refuse(MoveError::of_unreadable(text.as_bytes()))),
        }
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(refuse(MoveError::Illegal)),
            _ => Err(refuse(MoveError::Ambiguous)),
        }
    }
}

#[pymethods]
impl BoardCore {
    /// A move in Standard Algebraic Notation.
    fn san(&self, r#move: PyMove) -> PyResult<String> {
        self.state().san(r#move)
    }

    /// A move in long algebraic notation, such as "Ng1-f3".
    fn lan(&self, r#move: PyMove) -> PyResult<String> {
        self.state().algebraic(r#move, true)
    }

    /// Reads a move in SAN, or as people otherwise write it.
    ///
    /// Raises InvalidMoveError, IllegalMoveError or AmbiguousMoveError.
    fn parse_san(&self, san: &str) -> PyResult<PyMove> {
        self.state().parse_san(san)
    }

    /// Reads a legal move or the null move in UCI, or raises InvalidMoveError or IllegalMoveError.
    fn parse_uci(&self, uci: &str) -> PyResult<PyMove> {
        let mv = PyMove::parse(uci)?;
        let found = self.state().find_legal(mv)?.or((mv == PyMove::NULL).then_some(mv));
        found.ok_or_else(|| mv.illegal_in(self.state().fen()))
    }
}
