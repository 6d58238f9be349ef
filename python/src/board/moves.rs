//! The moves of a state, from the library where it can give them.

use pyo3::prelude::*;
use zobrist::{Bitboard, Role};
use zobrist_variants::{
    Variant, VariantMove,
    VariantPosition::{self, Other, Standard},
};

use super::{State, loose};
use crate::moves::PyMove;

impl State {
    /// The legal moves, in no order.
    pub fn legal_moves(&self) -> PyResult<Vec<PyMove>> {
        Ok(match &self.position {
            Some(Standard(position)) => {
                position.legal_moves().iter().map(|&mv| PyMove::played_in(position, mv)).collect()
            }
            Some(position) => {
                position.legal_moves().iter().map(|&mv| position.uci(mv).into()).collect()
            }
            None => {
                let mut moves = self.pseudo_legal_moves()?;
                moves.retain(|&mv| !loose::is_into_check(&self.setup, mv));
                moves
            }
        })
    }

    /// In a variant these are the legal moves.
    pub fn pseudo_legal_moves(&self) -> PyResult<Vec<PyMove>> {
        match self.position {
            Some(Other(_)) => self.legal_moves(),
            _ if self.variant != Variant::Standard => Err(self.illegal()),
            _ => Ok(loose::pseudo_legal_moves(&self.setup)),
        }
    }

    pub fn has_legal_moves(&self) -> PyResult<bool> {
        match &self.position {
            Some(position) => Ok(position.has_legal_moves()),
            None => self.legal_moves().map(|moves| !moves.is_empty()),
        }
    }

    /// Puts moves in python-chess's order, on which a seeded choice or a search's ties depend.
    pub fn sort(&self, moves: &mut [PyMove], are_legal: bool) {
        let (setup, is_check) = (&self.setup, are_legal && self.checkers().any());
        let evades_first = is_check && self.variant != Variant::Atomic;
        let (pawns, kings) = (setup.by_role(Role::Pawn), setup.by_role(Role::King));
        moves.sort_by_cached_key(|&mv| {
            let (from, to) = (mv.from.index(), mv.to.index());
            let group = match mv.drop {
                Some(role) => return (7 + role.index()) << 15 | to,
                None if !pawns.contains(mv.from) => match loose::castling_side(setup, mv) {
                    Some(_) => 2,
                    None => usize::from(!(evades_first && kings.contains(mv.from))),
                },
                None if mv.from.file() == mv.to.file() => 3 + from.abs_diff(to) / 8,
                None => 3 + 3 * usize::from(!setup.occupied().contains(mv.to)),
            };
            // Squares count down, and so do promotions, from a queen to a knight and then a king.
            let promotion =
                mv.promotion.map_or(0, |role| (Role::Queen.index() + 6 - role.index()) % 6);
            group << 15 | (63 - from) << 9 | (63 - to) << 3 | promotion
        });
    }

    pub fn checkers(&self) -> Bitboard {
        match &self.position {
            Some(position) => position.checkers(),
            None => loose::checkers(&self.setup, self.setup.turn()),
        }
    }

    /// The move as it is listed, if it is legal. Castling may also be the king taking its rook.
    pub fn find_legal(&self, mv: PyMove) -> PyResult<Option<PyMove>> {
        let mv = self.normalized(mv);
        Ok(match &self.position {
            Some(Standard(position)) => {
                mv.find_in(position).map(|found| PyMove::played_in(position, found))
            }
            _ => self.legal_moves()?.contains(&mv).then_some(mv),
        }
        .filter(|&found| found == mv))
    }

    /// Outside Chess960, a king that takes its rook in the corner takes two steps instead.
    pub fn normalized(&self, mv: PyMove) -> PyMove {
        let (setup, turn) = (&self.setup, self.setup.turn());
        let is_in_corner = (Bitboard::CORNERS & setup.pieces(turn, Role::Rook)).contains(mv.to);
        match is_in_corner.then(|| loose::castling_side(setup, mv)).flatten() {
            Some(side) if !setup.is_chess960() && mv.from.file() == zobrist::File::E => {
                PyMove { to: side.king_target(turn), ..mv }
            }
            _ => mv,
        }
    }

    /// The state after a move, which in standard chess need not be legal.
    pub fn after(&self, mv: PyMove) -> PyResult<State> {
        let mut next = if let Some(Standard(position)) = &self.position
            && let Some(found) = mv.find_in(position)
            && (!found.is_castling() || found.to() == mv.to || !position.is_chess960())
        {
            let position = position.play_unchecked(found);
            State { setup: position.to_setup(), position: Some(Standard(position)), ..*self }
        } else if let Some(position @ Other(_)) = &self.position {
            let played =
                variant_move(position, self.normalized(mv)).map(|mv| position.try_play(mv));
            State::of_variant(played.and_then(Result::ok).ok_or_else(|| mv.illegal_in(position))?)
        } else if self.variant == Variant::Standard {
            let setup = loose::play(&self.setup, mv).ok_or_else(|| mv.illegal_in(self.fen()))?;
            let mut next = State { setup, ..*self };
            next.validate();
            next
        } else {
            return Err(self.illegal());
        };
        next.setup = next.setup.with_en_passant(loose::passed_square(&self.setup, mv));
        Ok(next)
    }
}

pub fn variant_move(position: &VariantPosition, mv: PyMove) -> Option<VariantMove> {
    let uci = mv.to_uci();
    let mut moves = position.legal_moves().into_iter().chain([VariantMove::NULL]);
    moves.find(|&legal| position.uci(legal) == uci)
}
