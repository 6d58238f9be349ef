//! A game as an index holds it.

use std::{path::Path, sync::Arc};

use zobrist_pgn::{GameResult, GameTree, Record, Tags, parse_record};
use zobrist_variants::{Variant, VariantPosition};

use crate::{
    Error,
    index::format::{Decoded, GameData},
};

/// A game of an index. Its moves and notes are decoded only when they are asked for.
#[derive(Clone, Debug)]
pub struct StoredGame {
    pub(crate) data: GameData,
    /// The file that an error names.
    pub(crate) path: Arc<Path>,
}

impl StoredGame {
    /// Makes another game of its variant this one, and is left with the other's memory.
    pub(crate) fn move_into(&mut self, other: &mut StoredGame) {
        std::mem::swap(&mut self.data, &mut other.data);
        other.path = self.path.clone();
    }

    /// Its id.
    pub fn id(&self) -> u64 {
        self.data.id
    }

    /// Its variant.
    pub fn variant(&self) -> Variant {
        self.data.variant
    }

    /// Its tags.
    pub fn tags(&self) -> &Tags {
        &self.data.tags
    }

    /// Its result.
    pub fn result(&self) -> GameResult {
        self.data.result
    }

    /// The number of plies in its main line.
    pub fn plies(&self) -> usize {
        self.data.line().plies()
    }

    /// Whether it has a comment, a glyph or a variation.
    pub fn has_notes(&self) -> bool {
        !self.data.notes.is_empty()
    }

    /// Whether it has a variation.
    pub fn has_variations(&self) -> bool {
        self.data.notes.kind.has_variations()
    }

    /// The game with its notes. A bad move in a variation costs that branch here, but nothing in
    /// [`StoredGame::to_pgn`].
    ///
    /// # Errors
    ///
    /// If the game is damaged.
    pub fn tree(&self) -> Result<GameTree<VariantPosition>, Error> {
        self.with_path(self.data.checked_tree())
    }

    /// Reads its export back.
    pub(crate) fn record(&self) -> Result<Record<VariantPosition>, Error> {
        parse_record(self.variant().start(), &self.to_pgn()?).map_err(Error::bad_game)
    }

    /// The game in export format, exactly as from the PGN that it came from. If a variation is bad,
    /// that is its text as it stood.
    ///
    /// # Errors
    ///
    /// If the game is damaged.
    pub fn to_pgn(&self) -> Result<String, Error> {
        self.with_path(self.data.to_pgn())
    }

    pub(crate) fn with_path<T>(&self, result: Decoded<T>) -> Result<T, Error> {
        result.map_err(|fault| fault.in_file(&self.path))
    }
}
