//! A position with its history: undo, repetition and results.

mod claims;
mod cuckoo;
mod outcome;

use alloc::{format, string::String, vec::Vec};

pub use outcome::{DrawClaim, Outcome};

use crate::{Color, IllegalMoveError, Move, MoveError, Position, Rules, cpu};

/// A start position and the moves played from it, by any [`Rules`]. It also serves as a search's stack.
///
/// Keys only suggest repetitions. Each one is confirmed against the positions themselves, so a key
/// collision cannot produce a false draw. Moves may go on after the rules have ended the game, as
/// they do in old records.
///
/// ```
/// use zobrist::{DrawClaim, Game};
///
/// let mut game = Game::new();
/// for text in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8".split(' ') {
///     game.push_text(text)?;
/// }
/// assert_eq!(game.repetitions(), 3);
/// assert_eq!(game.draw_claim(), Some(DrawClaim::ThreefoldRepetition));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game<P: Rules = Position> {
    /// One more than there are moves.
    positions: Vec<P>,
    moves: Vec<P::Move>,
}

impl<P: Rules> Game<P> {
    /// Starts again from `start`, keeping the allocations.
    pub fn reset(&mut self, start: P) {
        self.positions.clear();
        self.positions.push(start);
        self.moves.clear();
    }

    /// Makes room for so many more moves.
    #[inline]
    pub fn reserve(&mut self, plies: usize) {
        self.positions.reserve(plies);
        self.moves.reserve(plies);
    }

    /// The current position.
    #[inline]
    pub fn position(&self) -> &P {
        &self.positions[self.positions.len() - 1]
    }

    /// The position before the first move.
    #[inline]
    pub fn start(&self) -> &P {
        &self.positions[0]
    }

    /// Every position from the start to the current one. Move `n` is played from position `n`.
    #[inline]
    pub fn positions(&self) -> &[P] {
        &self.positions
    }

    /// The moves played.
    #[inline]
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// Plays a move.
    ///
    /// # Errors
    ///
    /// As for [`Position::try_play`]. The game is then unchanged.
    #[inline]
    pub fn push(&mut self, mv: P::Move) -> Result<(), IllegalMoveError> {
        self.positions.push(self.position().try_play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Plays a move on the terms of [`Position::play_unchecked`].
    #[inline(always)]
    pub fn push_unchecked(&mut self, mv: P::Move) {
        self.positions.push(self.position().play_unchecked(mv));
        self.moves.push(mv);
    }

    /// Reads a move as [`Position::parse_move`] does, plays it, and returns it.
    ///
    /// # Errors
    ///
    /// As for [`Position::parse_move`]. The game is then unchanged.
    #[inline(always)]
    pub fn push_text(&mut self, text: impl AsRef<[u8]>) -> Result<P::Move, MoveError> {
        let mv = self.position().parse_move(text.as_ref())?;
        self.push_unchecked(mv);
        Ok(mv)
    }

    /// Takes back the last move, and returns it.
    #[inline]
    pub fn pop(&mut self) -> Option<P::Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How often the current position has occurred, this time included.
    #[inline]
    pub fn repetitions(&self) -> usize {
        1 + self.repetition_distances().count()
    }

    /// How many plies ago each earlier occurrence of the current position was, nearest first.
    ///
    /// A search can score the first repetition inside its tree as a draw, and ask for two before
    /// its root. A null move counts as a ply like any other, so ignore distances that reach past one.
    #[inline]
    pub fn repetition_distances(&self) -> impl Iterator<Item = usize> {
        let current = self.position();
        self.reversible_history(2)
            .filter(|(_, earlier)| earlier.key() == current.key() && earlier.repeats(current))
            .map(|(distance, _)| distance)
    }

    /// Every other position from `nearest` plies ago back to the last capture or pawn move.
    #[inline]
    fn reversible_history(&self, nearest: usize) -> impl Iterator<Item = (usize, &P)> {
        let last = self.positions.len() - 1;
        let furthest =
            self.position().plies_without_progress().map_or(last, |plies| last.min(plies as usize));
        (nearest..furthest + 1).step_by(2).map(move |back| (back, &self.positions[last - back]))
    }

    /// How the rules have ended the game at the current position, if they have.
    pub fn outcome(&self) -> Option<P::Outcome> {
        let fivefold = || (self.repetitions() >= 5).then_some(Outcome::FivefoldRepetition.into());
        self.position().outcome().or_else(fivefold)
    }

    /// The game without what follows so many plies.
    #[must_use]
    pub fn up_to(&self, plies: usize) -> Game<P> {
        let plies = plies.min(self.moves.len());
        Game { positions: self.positions[..=plies].into(), moves: self.moves[..plies].into() }
    }

    /// How many plies come before the last move that was played from a position, if any was.
    pub fn last_move_from(&self, position: &P) -> Option<usize> {
        self.positions[..self.moves.len()].iter().rposition(|earlier| earlier.repeats(position))
    }

    /// The moves on one line, numbered and in SAN, as in `1. e4 c5 2. Nf3`.
    pub fn to_movetext(&self) -> String {
        let mut text = String::new();
        for (position, &mv) in self.positions.iter().zip(&self.moves) {
            if position.turn() == Color::White || text.is_empty() {
                let dots = position.turn().pick(".", "...");
                text += &format!("{}{dots} ", position.fullmove_number());
            }
            text.extend([&*position.san(mv), " "]);
        }
        text.pop();
        text
    }
}

impl Game {
    /// A game at the start position of standard chess.
    pub fn new() -> Game {
        Game::from(Position::START)
    }

    /// A game of standard chess that starts from `start`. Other rules use [`Game::from`].
    pub fn from_position(start: Position) -> Game {
        Game::from(start)
    }

    /// Appends the first `plies` of `N` moves that have been played elsewhere, each with the position after it. Making all
    /// of them costs less than a loop whose end cannot be predicted.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn extend_unchecked<const N: usize>(
        &mut self,
        plies: usize,
        mut next: impl FnMut(usize) -> (Move, Position),
    ) {
        self.reserve(N);
        let (moves, positions) = (
            &mut self.moves.spare_capacity_mut()[..N],
            &mut self.positions.spare_capacity_mut()[..N],
        );
        for ply in 0..N {
            let (mv, position) = next(ply);
            moves[ply].write(mv);
            positions[ply].write(position);
        }
        // SAFETY: `N` more of each have been written.
        unsafe {
            self.moves.set_len(self.moves.len() + plies.min(N));
            self.positions.set_len(self.positions.len() + plies.min(N));
        }
    }

    /// Starts loading the memory for the next positions into the cache, so that storing them later
    /// does not wait.
    #[inline(always)]
    pub(crate) fn prefetch_room(&mut self, plies: usize) {
        self.positions.reserve(plies);
        self.positions.spare_capacity_mut()[..plies].iter().for_each(cpu::prefetch);
    }

    /// The legal moves that would repeat a position, each with how many plies before the current
    /// position that one stood, nearest first. No moves are generated: each earlier position costs
    /// one look-up in a table of key differences.
    ///
    /// ```
    /// let mut game = zobrist::Game::new();
    /// for text in ["Nf3", "Nf6", "Ng1"] {
    ///     game.push_text(text)?;
    /// }
    /// let ng8 = game.position().parse_move("Ng8")?;
    /// assert_eq!(game.upcoming_repetitions().next(), Some((ng8, 3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn upcoming_repetitions(&self) -> impl Iterator<Item = (Move, usize)> {
        // A reversible rook move can change the inner-rook terms too, which the table knows nothing of.
        let plain_key = |position: &Position| position.key() ^ position.inner_rook_terms();
        let current = self.position();
        let key = plain_key(current);
        self.reversible_history(3).filter_map(move |(distance, earlier)| {
            let found = cuckoo::find(key ^ plain_key(earlier))?;
            let mv = if current.occupied().contains(found.from()) {
                found
            } else {
                Move::normal(found.role(), found.to(), found.from())
            };
            let repeats = current.is_legal(mv) && current.play_unchecked(mv).repeats(earlier);
            repeats.then_some((mv, distance))
        })
    }

    /// The same game, in a type that also has other rules.
    pub fn convert<P: Rules>(&self) -> Game<P> {
        Game {
            positions: self.positions.iter().map(|&position| position.into()).collect(),
            moves: self.moves.iter().map(|&mv| mv.into()).collect(),
        }
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new()
    }
}

impl<P: Rules> From<P> for Game<P> {
    fn from(start: P) -> Game<P> {
        Game { positions: Vec::from([start]), moves: Vec::new() }
    }
}
