//! The answer to a query.

use std::cmp::Reverse;

use zobrist::{Color, Game};
use zobrist_pgn::{GameResult, Tags};
use zobrist_variants::{Variant, VariantMove, VariantPosition};

use super::{RankingKeys, Visit, performance::rating_difference};
use crate::{MissingTags, MonthStats, Opening, Ratings, Results, Score};

/// What a collection knows about a position. A game counts once, under the last move that it played
/// from there; one that only ends there counts under no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration {
    pub(crate) results: Results,
    pub(crate) player_score: Option<Score>,
    pub(crate) opening: Option<Opening>,
    pub(crate) moves: Vec<MoveStats>,
    pub(crate) move_orders: Vec<MoveOrder>,
    pub(crate) top_games: Vec<FoundGame>,
    pub(crate) recent_games: Vec<FoundGame>,
    pub(crate) history: Vec<MonthStats>,
    pub(crate) missing_tags: MissingTags,
    pub(crate) has_variations: bool,
    pub(crate) bad_variations: u64,
}

impl Exploration {
    /// The results of all the games that reach the position.
    pub fn results(&self) -> Results {
        self.results
    }

    /// The same from the side of the filter's player, with whichever colour, if it has one.
    pub fn player_score(&self) -> Option<Score> {
        self.player_score
    }

    /// The games that reach the position, but that the filter dropped for lack of a tag. They explain
    /// an empty answer.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// Whether any game of the collection has variations, which count only with
    /// [`Query::variations`](crate::Query::variations).
    pub fn has_variations(&self) -> bool {
        self.has_variations
    }

    /// How many games have a variation that counts only up to a bad move, if variations were asked for.
    pub fn bad_variations(&self) -> u64 {
        self.bad_variations
    }

    /// The name from an index's list of openings. Without such a list, it is what more than half of
    /// the games' `ECO` and `Opening` tags agree on.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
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

    /// The latest games by their date and `UTCTime`; among equals the last stored.
    pub fn recent_games(&self) -> &[FoundGame] {
        &self.recent_games
    }

    /// If [`Query::history`](crate::Query::history) asks for them, the results of every month from the
    /// first game's to the last's. Games whose month is unknown are left out.
    pub fn history(&self) -> &[MonthStats] {
        &self.history
    }
}

impl Exploration {
    /// Takes a game that was counted out of the results, the moves and the recent games.
    pub(crate) fn remove_game(&mut self, game: &FoundGame) {
        let (mut results, mut ratings) = (Results::default(), Ratings::default());
        results.count(game.result);
        ratings.count(RankingKeys::new(&game.tags).ratings);
        self.results = self.results.without(results);
        // A score cannot tell its last year without the game.
        self.player_score = None;
        self.moves.iter_mut().for_each(|stats| stats.player_score = None);
        self.recent_games.retain(|recent| recent.id != game.id);
        if let Some(stats) = self.moves.iter_mut().find(|stats| Some(stats.mv) == game.next_move) {
            stats.results = stats.results.without(results);
            stats.ratings = stats.ratings.without(ratings);
            let other = self.recent_games.iter().find(|other| other.next_move == game.next_move);
            stats.only_game = other.filter(|_| stats.results.games() == 1).cloned();
        }
        self.moves.retain(|stats| stats.results.games() > 0);
        self.moves.sort_by_key(|stats| Reverse(stats.results.games()));
    }
}

/// A move from the position, and how its games ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveStats {
    /// The move.
    pub mv: VariantMove,
    /// The results of its games.
    pub results: Results,
    /// The ratings in its games.
    pub ratings: Ratings,
    /// As [`Exploration::player_score`].
    pub player_score: Option<Score>,
    /// The name of the position that it leads to, found as for [`Exploration::opening`].
    pub opening: Option<Opening>,
    /// The game, if only one played it.
    pub only_game: Option<FoundGame>,
}

impl MoveStats {
    /// One side's performance rating: its opponents' average, plus what FIDE's table gives for its
    /// score in the finished games.
    pub fn performance(&self, color: Color) -> Option<i32> {
        let Results { white, draws, black, .. } = self.results;
        let (games, opponent) = (self.results.finished(), (!color).index());
        if games == 0 || self.ratings.games[opponent] == 0 {
            return None;
        }
        let average = self.ratings.sums[opponent] as f64 / self.ratings.games[opponent] as f64;
        let percent = 50.0 * (2 * color.pick(white, black) + draws) as f64 / games as f64;
        Some((average + rating_difference(percent.min(100.0))).round() as i32)
    }
}

/// One way of reaching the position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveOrder {
    /// The moves, from the games' own start position.
    pub line: Game<VariantPosition>,
    /// How many games begin so.
    pub games: u64,
}

/// A game that reaches the position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundGame {
    /// Its place among the collection's good games, from 0. In an index, removed games leave gaps.
    pub id: u64,
    /// Its tags.
    pub tags: Tags,
    /// Its result.
    pub result: GameResult,
    /// The length of its main line.
    pub plies: usize,
    /// After how many plies it first reaches the position.
    pub ply: usize,
    /// The last move that it played from the position. In a looser match, the move
    /// that it played at `ply`.
    pub next_move: Option<VariantMove>,
    /// The position at `ply`, if the game was found by [`Search::pattern`](crate::Search::pattern).
    pub position: Option<VariantPosition>,
}

impl FoundGame {
    pub(crate) fn new(
        id: u64,
        tags: Tags,
        result: GameResult,
        plies: usize,
        visit: Visit,
        variant: Variant,
    ) -> FoundGame {
        let next_move = visit.next_move.and_then(|code| code.to_move(variant));
        FoundGame { id, tags, result, plies, ply: visit.ply, next_move, position: None }
    }
}
