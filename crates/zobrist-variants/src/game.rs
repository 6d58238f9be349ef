//! A position with its history: undo, repetition and results.

use alloc::vec::Vec;

use zobrist::{DrawClaim, MoveError, Outcome};

use crate::{Variant, VariantMove, VariantOutcome, VariantPosition};

/// Fifty moves by each side, in plies.
const FIFTY_MOVES: u32 = 100;

/// A start position of a variant, and the moves played from it.
///
/// Keys only suggest repetitions: each is confirmed against the positions themselves.
///
/// ```
/// use zobrist_variants::{Variant, VariantGame};
///
/// let mut game = VariantGame::new(Variant::RacingKings);
/// for text in ["Kh3", "Ka3", "Kh2", "Ka2"] {
///     game.push_text(text)?;
/// }
/// assert_eq!(game.repetitions(), 2);
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantGame {
    /// One more than there are moves.
    positions: Vec<VariantPosition>,
    moves: Vec<VariantMove>,
}

impl VariantGame {
    /// A game at a variant's start position.
    pub fn new(variant: Variant) -> VariantGame {
        VariantGame::from_position(variant.start())
    }

    /// A game that starts from `start`.
    pub fn from_position(start: VariantPosition) -> VariantGame {
        VariantGame { positions: Vec::from([start]), moves: Vec::new() }
    }

    /// Starts again from `start`, keeping the allocations.
    pub fn reset(&mut self, start: VariantPosition) {
        self.positions.clear();
        self.positions.push(start);
        self.moves.clear();
    }

    /// The rules that hold.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.start().variant()
    }

    /// The current position.
    #[inline]
    pub fn position(&self) -> &VariantPosition {
        &self.positions[self.moves.len()]
    }

    /// The position before the first move.
    #[inline]
    pub fn start(&self) -> &VariantPosition {
        &self.positions[0]
    }

    /// Every position from the start to the current one. Move `n` is played from position `n`.
    #[inline]
    pub fn positions(&self) -> &[VariantPosition] {
        &self.positions
    }

    /// The moves played.
    #[inline]
    pub fn moves(&self) -> &[VariantMove] {
        &self.moves
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// As for [`VariantPosition::try_play`]. The game is then unchanged.
    pub fn push(&mut self, mv: VariantMove) -> Result<(), MoveError> {
        self.positions.push(self.position().try_play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Plays a move on the terms of [`VariantPosition::play_unchecked`].
    #[inline]
    pub fn push_unchecked(&mut self, mv: VariantMove) {
        self.positions.push(self.position().play_unchecked(mv));
        self.moves.push(mv);
    }

    /// Reads a move as [`VariantPosition::parse_move`] does, plays it, and returns it.
    ///
    /// # Errors
    ///
    /// As for [`VariantPosition::parse_move`]. The game is then unchanged.
    pub fn push_text(&mut self, text: impl AsRef<[u8]>) -> Result<VariantMove, MoveError> {
        self.position().parse_move(text).inspect(|&mv| self.push_unchecked(mv))
    }

    /// Takes back the last move, and returns it.
    pub fn pop(&mut self) -> Option<VariantMove> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How often the current position has occurred, this time included.
    pub fn repetitions(&self) -> usize {
        let current = self.position();
        let reach = current.plies_without_progress().map_or(usize::MAX, |plies| plies as usize);
        let recent = self.positions.iter().rev().take(reach.saturating_add(1));
        recent.step_by(2).filter(|earlier| earlier.repeats(current)).count()
    }

    /// How the rules have ended the game at the current position, if they have.
    pub fn outcome(&self) -> Option<VariantOutcome> {
        let fivefold = VariantOutcome::Standard(Outcome::FivefoldRepetition);
        self.position().outcome().or_else(|| (self.repetitions() >= 5).then_some(fivefold))
    }

    /// The draw that the player to move may claim in the current position.
    pub fn draw_claim(&self) -> Option<DrawClaim> {
        let claim = match (self.repetitions(), self.position().plies_without_progress()) {
            (3.., _) => DrawClaim::ThreefoldRepetition,
            (_, Some(FIFTY_MOVES..)) => DrawClaim::FiftyMoves,
            _ => return None,
        };
        self.position().has_legal_moves().then_some(claim)
    }
}
