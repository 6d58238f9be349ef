//! Counting moves away from the maker, on any thread.

use zobrist::{Game, IllegalMoveError};
use zobrist_pgn::{GameResult, GameTree, Tags};

use super::{Rules, row::Row};

/// The moves of some games, which any thread can count for
/// [`BookMaker::add_batch`](crate::BookMaker::add_batch).
#[derive(Clone, Debug)]
pub struct MoveBatch {
    rules: Rules,
    pub(super) rows: Vec<Row>,
}

impl MoveBatch {
    /// No moves yet. The rules should be the maker's.
    pub fn new(rules: Rules) -> MoveBatch {
        MoveBatch { rules, rows: Vec::new() }
    }

    /// Counts a game's moves. As in polyglot, it is a draw unless its `Result` tag names a winner.
    pub fn add_game(&mut self, game: &Game, tags: &Tags) {
        let winner = tags.result().and_then(GameResult::winner);
        self.rows.extend(self.rules.tallies(game, winner).map(Row::single));
    }

    /// Counts the moves of a game and of all its variations, whatever its result, but not those that
    /// are marked `?` or `??`. The moves after such a one count, as they show how to punish it.
    ///
    /// # Errors
    ///
    /// At the first move that cannot be played.
    pub fn add_tree(&mut self, tree: &GameTree) -> Result<(), IllegalMoveError> {
        self.rules.tree_tallies(tree, |tally| self.rows.push(Row::single(tally)))
    }
}
