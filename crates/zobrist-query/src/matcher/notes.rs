//! What a game's notes say of its moves.

use super::BLOCK;

/// The notes on one move, as far as a pattern can ask for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveFacts {
    /// Centipawns for White after the move.
    pub eval: Option<i32>,
    /// The whole seconds that the mover has left.
    pub clock: Option<i32>,
    /// Bit `n` is set if the move has the glyph `$n`.
    pub glyphs: u8,
}

/// The facts of each move. They are there only if the pattern reads them.
#[derive(Default)]
pub(super) struct Notes(pub Vec<MoveFacts>);

impl Notes {
    /// Of the move that is played from a ply of a block, or so many plies before it.
    #[inline(always)]
    pub fn get(&self, block: usize, ply: usize, back: usize) -> MoveFacts {
        self.0.get((block * BLOCK + ply).wrapping_sub(back)).copied().unwrap_or_default()
    }
}
