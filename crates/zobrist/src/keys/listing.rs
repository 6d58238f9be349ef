//! Listing the terms of a position or a move, to show how a key comes about.

use alloc::vec::Vec;

use super::{Accumulator, KeyTerm};
use crate::{Move, Position};

impl Position {
    /// The terms whose XOR is the key: White's pieces, Black's, rights, en passant, side.
    ///
    /// ```
    /// let position: zobrist::Position = "4k3/8/8/8/8/8/8/4K3 w".parse()?;
    /// let indexes = Vec::from_iter(position.key_terms().iter().map(|term| term.index()));
    /// assert_eq!(indexes, [708, 700, 780]);
    /// # Ok::<(), zobrist::FenError>(())
    /// ```
    pub fn key_terms(&self) -> Vec<KeyTerm> {
        let from_nothing: Vec<KeyChange> = self.accumulate_all(Vec::new());
        from_nothing.into_iter().map(KeyChange::term).collect()
    }

    /// The terms that a legal or null move XORs into the key: pieces, rights, en passant, side.
    /// [`Position::piece_changes`] gives the pieces alone, without allocating.
    pub fn key_changes(&self, mv: Move) -> Vec<KeyChange> {
        self.accumulate_move(Vec::new(), mv)
    }
}

/// One step from a position's key to the next.
///
/// ```
/// use zobrist::Position;
///
/// let (start, e4) = (Position::START, Position::START.parse_move("e4")?);
/// let changes = start.key_changes(e4);
/// let key = changes.iter().fold(start.key(), |key, change| key ^ change.term().key());
/// assert_eq!((changes.len(), key), (3, start.play(e4).key()));
/// # Ok::<(), zobrist::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyChange {
    /// The next position has this feature, and this one does not.
    Added(KeyTerm),
    /// This position has this feature, and the next one does not.
    Removed(KeyTerm),
}

impl KeyChange {
    /// The feature that comes or goes.
    pub const fn term(self) -> KeyTerm {
        let (KeyChange::Added(term) | KeyChange::Removed(term)) = self;
        term
    }
}

impl Accumulator for Vec<KeyChange> {
    fn add(mut self, term: KeyTerm) -> Self {
        // In Chess960 a castling king or rook may stay where it is.
        match self.last() {
            Some(&last) if last == KeyChange::Removed(term) => self.truncate(self.len() - 1),
            _ => self.push(KeyChange::Added(term)),
        }
        self
    }

    fn remove(mut self, term: KeyTerm) -> Self {
        self.push(KeyChange::Removed(term));
        self
    }
}
