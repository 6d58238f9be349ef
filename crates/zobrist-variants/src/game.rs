//! A game that starts from a variant's start position.

use core::ops::{Deref, DerefMut};

use zobrist::Game;

use crate::{Variant, VariantPosition};

/// A [`Game`] of a variant, from its start. `Game::from` starts one anywhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantGame(pub Game<VariantPosition>);

impl VariantGame {
    /// A game without moves.
    pub fn new(variant: Variant) -> VariantGame {
        VariantGame(Game::from(variant.start()))
    }
}

impl Deref for VariantGame {
    type Target = Game<VariantPosition>;

    fn deref(&self) -> &Game<VariantPosition> {
        &self.0
    }
}

impl DerefMut for VariantGame {
    fn deref_mut(&mut self) -> &mut Game<VariantPosition> {
        &mut self.0
    }
}

/// A game in the types of standard chess, if it is a game of that. [`Game::convert`] goes the other way.
pub fn to_standard(game: &Game<VariantPosition>) -> Option<Game> {
    let mut standard = Game::from(*game.start().as_standard()?);
    for mv in game.moves() {
        standard.push_unchecked(mv.to_standard()?);
    }
    Some(standard)
}
