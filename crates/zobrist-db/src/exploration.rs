//! The answer to a query.

use std::ops::AddAssign;

use zobrist::{Game, Move};
use zobrist_pgn::{GameResult, Tags};

/// What a collection knows about a position. A game counts once, under the last move that it played
/// from there; one that only ends there counts under no move.
///
/// See the [crate](crate) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration {
    pub(crate) results: Results,
    pub(crate) moves: Vec<MoveStats>,
    pub(crate) move_orders: Vec<MoveOrder>,
    pub(crate) top_games: Vec<FoundGame>,
}

impl Exploration {
    /// The results of all the games that reach the position.
    pub fn results(&self) -> Results {
        self.results
    }

    /// Every move played from the position, most played first.
    pub fn moves(&self) -> &[MoveStats] {
        &self.moves
    }

    /// The commonest ways in which games first reach the position, most played first.
    pub fn move_orders(&self) -> &[MoveOrder] {
        &self.move_orders
    }

    /// The games with the highest-rated players; among equals the latest, then the first stored.
    pub fn top_games(&self) -> &[FoundGame] {
        &self.top_games
    }
}

/// How many games ended each way.
///
/// ```
/// assert_eq!(zobrist_db::Results::default().games(), 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Results {
    /// White's wins.
    pub white: u64,
    /// Draws.
    pub draws: u64,
    /// Black's wins.
    pub black: u64,
    /// Games without a result.
    pub unfinished: u64,
}

impl Results {
    /// The number of games.
    pub fn games(self) -> u64 {
        self.white + self.draws + self.black + self.unfinished
    }

    pub(crate) fn count(&mut self, result: GameResult) {
        *match result {
            GameResult::WhiteWins => &mut self.white,
            GameResult::Draw => &mut self.draws,
            GameResult::BlackWins => &mut self.black,
            GameResult::Unfinished => &mut self.unfinished,
        } += 1;
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
        self.unfinished += other.unfinished;
    }
}

/// A move from the position, and how its games ended.
///
/// See the [crate](crate) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveStats {
    /// The move.
    pub mv: Move,
    /// The results of its games.
    pub results: Results,
}

/// One way of reaching the position.
///
/// See the [crate](crate) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveOrder {
    /// The moves, from the games' own start position.
    pub line: Game,
    /// How many games begin so.
    pub games: u64,
}

/// A game that reaches the position.
///
/// See the [crate](crate) for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundGame {
    /// Its place among the collection's good games, from 0.
    pub id: u64,
    /// Its tags.
    pub tags: Tags,
    /// Its result.
    pub result: GameResult,
    /// The last move that it played from the position.
    pub next_move: Option<Move>,
}
