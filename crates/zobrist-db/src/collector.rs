//! Adds games up into an exploration.

use std::{cmp::Reverse, collections::HashMap};

use zobrist::{Color, Game, Move, PackedPosition, Position};
use zobrist_pgn::{Date, GameResult, Tags};

use crate::{Exploration, FoundGame, MoveOrder, MoveStats, Query, Results};

/// Orders games from the best: by the sum of the ratings, then the date, then the id.
type Rank = (Reverse<u32>, Reverse<Option<Date>>, u64);

/// The part of an answer that some games give. Parts merge to the same whole however games are split.
pub(crate) struct Collector<'a> {
    query: &'a Query,
    /// Under `None` are the games that only end at the position.
    by_move: HashMap<Option<Move>, Results>,
    /// Under each start position and line.
    orders: HashMap<(PackedPosition, Vec<Move>), u64>,
    /// Sorted, and no more than the query asks for.
    top_games: Vec<(Rank, FoundGame)>,
}

impl<'a> Collector<'a> {
    pub fn new(query: &'a Query) -> Collector<'a> {
        Collector { query, by_move: HashMap::new(), orders: HashMap::new(), top_games: Vec::new() }
    }

    /// Counts a game if it reaches the position and passes the filter.
    pub fn add(&mut self, id: u64, game: &Game, tags: &Tags, result: GameResult) {
        let wanted = &self.query.position;
        let is_wanted =
            |position: &Position| position.key() == wanted.key() && position.repeats(wanted);
        let Some(first) = game.positions().iter().position(is_wanted) else { return };
        if !self.query.filter.matches(tags, result) {
            return;
        }
        let mut played = game.positions().iter().zip(game.moves()).skip(first);
        let next_move = played.rfind(|(position, _)| is_wanted(position)).map(|(_, &mv)| mv);
        self.by_move.entry(next_move).or_default().count(result);

        if self.query.move_orders > 0 {
            *self
                .orders
                .entry((game.start().pack(), game.moves()[..first].to_vec()))
                .or_default() += 1;
        }
        let ratings = Color::ALL.map(|color| u32::from(tags.rating(color).unwrap_or(0)));
        let rank = (Reverse(ratings.iter().sum()), Reverse(tags.date()), id);
        self.offer(rank, || FoundGame { id, tags: tags.clone(), result, next_move });
    }

    /// Takes in another part, whose ids were counted from `first_id`.
    pub fn merge(&mut self, other: Collector<'_>, first_id: u64) {
        for (mv, results) in other.by_move {
            *self.by_move.entry(mv).or_default() += results;
        }
        for (order, games) in other.orders {
            *self.orders.entry(order).or_default() += games;
        }
        for ((rating, date, id), game) in other.top_games {
            let id = first_id + id;
            self.offer((rating, date, id), || FoundGame { id, ..game });
        }
    }

    fn offer(&mut self, rank: Rank, game: impl FnOnce() -> FoundGame) {
        let place = self.top_games.partition_point(|(other, _)| *other < rank);
        if place < self.query.top_games {
            self.top_games.insert(place, (rank, game()));
            self.top_games.truncate(self.query.top_games);
        }
    }

    pub fn finish(self) -> Exploration {
        let mut results = Results::default();
        self.by_move.values().for_each(|&part| results += part);

        let played = self
            .by_move
            .into_iter()
            .filter_map(|(mv, results)| Some(MoveStats { mv: mv?, results }));
        let mut moves: Vec<_> = played.collect();
        moves.sort_by_key(|stats| {
            (Reverse(stats.results.games()), self.query.position.uci(stats.mv))
        });

        let mut orders: Vec<_> =
            self.orders.into_iter().map(|(order, games)| (Reverse(games), order)).collect();
        orders.sort_unstable();
        let move_orders =
            orders.into_iter().take(self.query.move_orders).map(|(games, (start, moves))| {
                let mut line = Game::from_position(start.unpack().expect("packed from a position"));
                moves.into_iter().for_each(|mv| line.push_unchecked(mv));
                MoveOrder { line, games: games.0 }
            });

        let top_games = self.top_games.into_iter().map(|(_, game)| game).collect();
        Exploration { results, moves, move_orders: move_orders.collect(), top_games }
    }
}
