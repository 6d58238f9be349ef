//! A game as an index holds it.

use std::{path::Path, sync::Arc};

use zobrist::Game;
use zobrist_pgn::{AnyPosition, GameResult, GameTree, Record, Tags, parse_record};
use zobrist_variants::{Variant, VariantPosition};

use crate::{
    IndexError,
    format::{Decoded, game::GameData},
};

/// A game of an index. Its moves and notes are decoded only when they are asked for.
///
/// ```
/// use zobrist_db::Index;
/// use zobrist_pgn::{Input, Reader};
///
/// let index = Index::from_pgn(Reader::new([Input::from_bytes("club.pgn", "1. e4! e5 *")]))?;
/// let game = index.stored_game(0)?.unwrap();
/// assert_eq!((game.source(), game.plies()), (Some("club.pgn"), 2));
/// assert!(game.to_pgn()?.ends_with("1. e4 $1 1... e5 *\n\n"));
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StoredGame {
    pub(crate) data: GameData,
    /// The file to blame for a fault.
    pub(super) path: Arc<Path>,
}

impl StoredGame {
    /// Its id.
    pub fn id(&self) -> u64 {
        self.data.id
    }

    /// Its variant, or `None` for standard chess.
    pub fn variant(&self) -> Option<Variant> {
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

    /// The name of the input that it came from. A game that was added from memory, or in format 1,
    /// has none.
    pub fn source(&self) -> Option<&str> {
        Some(&*self.data.source).filter(|name| !name.is_empty())
    }

    /// The number of plies in its main line.
    pub fn plies(&self) -> usize {
        self.data.line().plies
    }

    /// Whether it has a comment, a glyph or a variation.
    pub fn has_notes(&self) -> bool {
        !self.data.notes.is_empty()
    }

    /// Whether it has a variation.
    pub fn has_variations(&self) -> bool {
        self.data.notes.kind.has_variations()
    }

    /// Makes `game` the main line. One `game` can serve a whole loop, which then allocates nothing.
    ///
    /// # Errors
    ///
    /// If the game is damaged, or is one of a variant.
    pub fn replay_into(&self, game: &mut Game) -> Result<(), IndexError> {
        self.ensure_standard()?;
        self.blame(self.data.line().replay_into(game))
    }

    /// The game with its notes. One with a bad variation has none here, but keeps them all in
    /// [`StoredGame::to_pgn`].
    ///
    /// # Errors
    ///
    /// If the game is damaged, or is one of a variant.
    pub fn tree(&self) -> Result<GameTree, IndexError> {
        self.ensure_standard()?;
        self.blame(self.data.checked_tree())
    }

    /// As [`StoredGame::tree`], for the game of a variant.
    ///
    /// # Errors
    ///
    /// If the game is damaged, or is one of standard chess.
    pub fn variant_tree(&self) -> Result<GameTree<VariantPosition>, IndexError> {
        self.variant().ok_or_else(|| IndexError::bad_game("it is one of standard chess"))?;
        self.blame(self.data.checked_tree())
    }

    /// The game in export format, exactly as from the PGN that it came from. If a variation is bad,
    /// that is its text as it stood.
    ///
    /// # Errors
    ///
    /// If the game is damaged.
    pub fn to_pgn(&self) -> Result<String, IndexError> {
        self.blame(self.data.to_pgn())
    }

    /// Reads its export back. `model` is any position of its variant.
    pub(crate) fn record<P: AnyPosition>(&self, model: P) -> Result<Record<P>, IndexError> {
        parse_record(model, &self.to_pgn()?).map_err(IndexError::bad_game)
    }

    fn ensure_standard(&self) -> Result<(), IndexError> {
        match self.variant() {
            None => Ok(()),
            Some(variant) => Err(IndexError::bad_game(format_args!("it is one of {variant}"))),
        }
    }

    pub(crate) fn blame<T>(&self, result: Decoded<T>) -> Result<T, IndexError> {
        result.map_err(|fault| fault.in_file(&self.path))
    }
}
