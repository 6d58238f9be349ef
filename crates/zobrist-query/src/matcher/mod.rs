//! Finding the first ply at which a test holds.
//!
//! A game is taken in *blocks* of 64 plies, and a test's answers for a block are the bits of one
//! word. `and`, `or`, `not` and `next` are then single instructions, and the cost of walking the
//! query's tree is shared by 64 positions.
//!
//! ```text
//! ply                 0 1 2 3 4 5 6 7 8 ...
//! P@d4                0 1 1 1 1 1 0 0 0
//! move Ax*            0 0 0 0 1 1 0 1 0
//! P@d4 next move Ax*  0 0 0 0 1 1 0 0 0
//! ```
//!
//! Each test is told which plies still matter, and state is worked out only when a test reads it.
//! From the cheapest to the costliest, that is: the moves alone, the squares of one set of pieces
//! ([`track`]), the whole [`board`], and real positions for the rare plies that need all the rules.

mod board;
mod counters;
mod leaf;
mod line;
mod node;
mod notes;
mod state;
mod track;

use std::fmt;

use node::Node;
pub use notes::MoveFacts;
use state::State;
use zobrist::{Game, Position};

use crate::syntax::Test;

const BLOCK: usize = 64;

/// A bit for each ply of a block, with the earliest lowest.
type Plies = u64;

/// A compiled [`Pattern`](crate::Pattern), with the buffers that it works in.
///
/// ```
/// use zobrist::Position;
///
/// let mut matcher = "move e4 next turn black".parse::<zobrist_query::Pattern>()?.matcher();
/// let e4 = Position::START.parse_move("e4")?;
/// assert_eq!(matcher.find_in_moves(&Position::START, [e4.to_bits()]), Some(1));
/// assert_eq!(matcher.find_in_moves(&Position::START, []), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Matcher {
    root: Node,
    state: Box<State>,
    /// How many plies before the test holds a match is placed.
    lead: usize,
}

impl Matcher {
    pub(crate) fn new(test: &Test, lead: usize) -> Matcher {
        let mut state = Box::new(State::new());
        Matcher { root: Node::compile(test, &mut state), state, lead }
    }

    /// Whether the pattern asks for an evaluation, a clock or a glyph.
    pub fn reads_notes(&self) -> bool {
        self.state.notes.is_some()
    }

    /// Sets the notes of each move, for the games that are matched from now on.
    pub fn set_notes(&mut self, moves: impl IntoIterator<Item = MoveFacts>) {
        if let Some(notes) = &mut self.state.notes {
            notes.0.clear();
            notes.0.extend(moves);
        }
    }

    /// Shows `visit` each ply at which the pattern holds.
    pub fn find_all(&mut self, game: &Game, mut visit: impl FnMut(usize)) {
        self.state.start_game(game.start(), game.moves().iter().map(|mv| mv.to_bits()));
        for block in 0..self.state.line.blocks() {
            self.state.enter(block);
            test_each(self.root.holds(self.state.line.plies(), &mut self.state), |ply| {
                visit(block * BLOCK + ply - self.lead);
                true
            });
        }
    }

    /// The first ply at which the pattern holds. Ply 0 is the start.
    pub fn find(&mut self, game: &Game) -> Option<usize> {
        self.find_in_moves(game.start(), game.moves().iter().map(|mv| mv.to_bits()))
    }

    /// As [`Matcher::find`], for moves as [`Move::to_bits`](zobrist::Move::to_bits) gives them. They
    /// are not checked: bits that are no legal move give a meaningless ply of the game, or none, but
    /// never a panic.
    #[doc(hidden)]
    pub fn find_in_moves(
        &mut self,
        start: &Position,
        moves: impl IntoIterator<Item = u16>,
    ) -> Option<usize> {
        self.state.start_game(start, moves);
        (0..self.state.line.blocks()).find_map(|block| {
            self.state.enter(block);
            let plies = self.root.holds(self.state.line.plies(), &mut self.state);
            (plies != 0).then(|| block * BLOCK + plies.trailing_zeros() as usize - self.lead)
        })
    }
}

impl fmt::Debug for Matcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Matcher").finish_non_exhaustive()
    }
}

/// The first `count` plies of a block.
#[inline(always)]
fn first_plies(count: usize) -> Plies {
    !Plies::MAX.unbounded_shl(count.min(BLOCK) as u32)
}

/// Tests every ply of a block, in a loop without branches that the compiler turns into vector code.
#[inline(always)]
fn test_all(test: impl Fn(usize) -> bool) -> Plies {
    let mut plies = 0;
    for ply in 0..BLOCK {
        plies |= Plies::from(test(ply)) << ply;
    }
    plies
}

/// Tests only some plies, for a test that is too costly for every ply.
#[inline(always)]
fn test_each(mut wanted: Plies, mut test: impl FnMut(usize) -> bool) -> Plies {
    let mut plies = 0;
    while wanted != 0 {
        let ply = wanted.trailing_zeros() as usize % BLOCK;
        plies |= Plies::from(test(ply)) << ply;
        wanted &= wanted - 1;
    }
    plies
}
