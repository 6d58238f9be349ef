//! Whether the game on a board is over.

use pyo3::prelude::*;
use zobrist::{Color, DrawClaim, Outcome, cpu};
use zobrist_variants::{Variant, VariantOutcome, VariantPosition::Other};

use super::{BoardCore, Frame, State};
use crate::values::{self, Side};

const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;

/// The value of a `Termination`, and the winner.
type Ending = (&'static str, Option<Color>);

impl State {
    pub fn is_checkmate(&self) -> PyResult<bool> {
        Ok(self.checkers().any() && !self.has_legal_moves()?)
    }

    fn has_insufficient_material(&self, color: Color) -> bool {
        match &self.position {
            Some(position @ Other(_)) => position.has_insufficient_material(color),
            _ => self.setup.has_insufficient_material(color),
        }
    }

    /// Whether the clock has reached so many plies, and there is still a move to make.
    fn has_lasted(&self, plies: u32) -> PyResult<bool> {
        Ok(self.setup.halfmove_clock() >= plies && self.has_legal_moves()?)
    }

    pub fn variant_ending(&self) -> Option<Ending> {
        let Some(position @ Other(_)) = &self.position else { return None };
        match position.outcome()? {
            VariantOutcome::Standard(_) => None,
            VariantOutcome::Win { winner, .. } if winner != position.turn() => {
                Some(("variant_loss", Some(winner)))
            }
            outcome => Some((outcome.name(), outcome.winner())),
        }
    }
}

impl BoardCore {
    /// How many of the frames on the stack are the same position as `frame`.
    fn earlier(&self, frame: &Frame) -> usize {
        let history = self.0.borrow();
        let can_return = matches!(frame, Frame::Any(state) if state.variant == Variant::Crazyhouse);
        cpu::tuned(
            #[inline(always)]
            || {
                let (progress, mut count) = (frame.progress(), 0);
                for (old, _) in history.stack.iter().rev() {
                    if old.progress() != progress && !can_return {
                        break;
                    }
                    count += usize::from(old.repeats(frame));
                }
                count
            },
        )
    }

    fn any_reply(&self, test: impl Fn(&State) -> PyResult<bool>) -> PyResult<bool> {
        for mv in self.state().legal_moves()? {
            if test(&self.state().after(mv)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn ending(&self, claim_draw: bool) -> PyResult<Option<Ending>> {
        // Nearly every game goes on, which a plain frame shows without being expanded.
        if let (Frame::Plain(position, _), false) = (&self.0.borrow().frame, claim_draw)
            && position.outcome().is_none()
            && !self.is_fivefold_repetition()
        {
            return Ok(None);
        }
        let (state, can_move) = (self.state(), self.state().has_legal_moves()?);
        let outcome = if let Some(ending) = state.variant_ending() {
            return Ok(Some(ending));
        } else if !can_move && state.checkers().any() {
            Outcome::Checkmate { winner: !state.setup.turn() }
        } else if self.is_insufficient_material() {
            Outcome::InsufficientMaterial
        } else if !can_move {
            Outcome::Stalemate
        } else if self.is_seventyfive_moves()? {
            Outcome::SeventyFiveMoves
        } else if self.is_fivefold_repetition() {
            Outcome::FivefoldRepetition
        } else if claim_draw && self.can_claim_fifty_moves()? {
            return Ok(Some((DrawClaim::FiftyMoves.name(), None)));
        } else {
            let can_claim = claim_draw && self.can_claim_threefold_repetition()?;
            return Ok(can_claim.then_some((DrawClaim::ThreefoldRepetition.name(), None)));
        };
        Ok(Some((outcome.name(), outcome.winner())))
    }
}

#[pymethods]
impl BoardCore {
    /// How the game has ended, or None. With `claim_draw`, a draw that can be claimed ends it.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let ending = self.ending(claim_draw)?;
        ending
            .map(|(name, winner)| values::outcome(py, name, winner.map(values::is_white)))
            .transpose()
    }

    /// Whether outcome() has an answer.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> PyResult<bool> {
        self.ending(claim_draw).map(|ending| ending.is_some())
    }

    /// Whether the side to move is in check and has no legal move.
    fn is_checkmate(&self) -> PyResult<bool> {
        self.state().is_checkmate()
    }

    /// Whether the side to move is not in check and has no legal move.
    fn is_stalemate(&self) -> PyResult<bool> {
        Ok(!(self.state().checkers().any()
            || self.state().has_legal_moves()?
            || self.is_variant_end()))
    }

    /// Whether a variant's own rule has ended the game, other than by stalemate in antichess.
    fn is_variant_end(&self) -> bool {
        let State { variant, setup, .. } = &*self.state();
        let is_blocked = *variant == Variant::Antichess && setup.by_color(setup.turn()).any();
        self.state().variant_ending().is_some() && !is_blocked
    }

    /// Whether a side lacks the material to win, even with the other's help.
    fn has_insufficient_material(&self, color: Side) -> bool {
        self.state().has_insufficient_material(color.0)
    }

    /// Whether neither side has the material to win.
    fn is_insufficient_material(&self) -> bool {
        Color::ALL.into_iter().all(|color| self.state().has_insufficient_material(color))
    }

    /// Whether each side has made 50 moves without a capture or a pawn move, and can go on.
    fn is_fifty_moves(&self) -> PyResult<bool> {
        self.state().has_lasted(FIFTY_MOVES)
    }

    /// As is_fifty_moves(), for 75 moves.
    fn is_seventyfive_moves(&self) -> PyResult<bool> {
        self.state().has_lasted(SEVENTY_FIVE_MOVES)
    }

    /// Whether is_fifty_moves() holds now, or would after some legal move.
    fn can_claim_fifty_moves(&self) -> PyResult<bool> {
        let is_close = self.state().setup.halfmove_clock() == FIFTY_MOVES - 1;
        Ok(self.is_fifty_moves()?
            || (is_close && self.any_reply(|next| next.has_lasted(FIFTY_MOVES))?))
    }

    /// Whether the position has occurred at least `count` times.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.earlier(&self.0.borrow().frame) + 1 >= count
    }

    /// Whether the position has occurred five times.
    fn is_fivefold_repetition(&self) -> bool {
        self.is_repetition(5)
    }

    /// Whether the position has occurred three times, or a legal move would make one do so.
    fn can_claim_threefold_repetition(&self) -> PyResult<bool> {
        Ok(self.is_repetition(3)
            || self.any_reply(|next| Ok(self.earlier(&next.clone().into()) >= 2))?)
    }

    /// Whether the two are the same position, with the same counters.
    fn _equals(&self, other: &BoardCore) -> bool {
        let fields = |State { setup, variant, .. }: &State| {
            (*variant, setup.halfmove_clock(), setup.fullmove_number())
        };
        fields(&self.state()) == fields(&other.state())
            && self.state().essence() == other.state().essence()
    }
}
