//! Adds games up into an exploration.

use std::cmp::Reverse;

use foldhash::HashMap;
use zobrist::Rules;
use zobrist_pgn::{GameResult, GameTree, Tags};

use super::{
    Continuations, Day, History, MoveCode, Order, RankingKeys, StoredMove, TopGames, Visit,
};
use crate::{
    Color, Exploration, FoundGame, MissingTags, MoveStats, Query, Ratings, Results, Score,
    openings::Votes,
};

/// The part of an answer that some games give. Parts merge to the same whole however games are split.
pub(crate) struct Collector<'a> {
    pub query: &'a Query,
    /// The games that only end at the position are under `None`.
    by_move: HashMap<Option<MoveCode>, Branch>,
    /// The number of games that reach the position by each encoded line.
    orders: HashMap<Vec<u8>, u64>,
    history: History,
    /// What variations have added to the moves for games that were counted already.
    recounted: Results,
    score: Score,
    pub missing_tags: MissingTags,
    pub has_variations: bool,
    pub bad_variations: u64,
    pub top_games: TopGames<FoundGame>,
    pub recent_games: TopGames<FoundGame>,
}

/// The games that go on with one move.
#[derive(Default)]
pub(crate) struct Branch {
    pub results: Results,
    pub ratings: Ratings,
    pub openings: Votes,
    /// It holds only if the filter has a player.
    pub score: Score,
    /// One of the games. It is set at least when there is only one.
    pub any_game: Option<FoundGame>,
}

/// A game that has passed the filter.
#[derive(Clone, Copy)]
pub(crate) struct Passed<'a> {
    pub tags: &'a Tags,
    pub result: GameResult,
    pub plies: usize,
    /// That of the filter's player.
    pub side: Color,
}

impl<'a> Collector<'a> {
    pub fn new(query: &'a Query) -> Collector<'a> {
        Collector {
            query,
            by_move: HashMap::default(),
            orders: HashMap::default(),
            history: History::default(),
            recounted: Results::default(),
            score: Score::default(),
            missing_tags: MissingTags::default(),
            has_variations: false,
            bad_variations: 0,
            top_games: TopGames::new(Order::Top, query.top_games),
            recent_games: TopGames::new(Order::Recent, query.recent_games),
        }
    }

    pub fn branch(&mut self, mv: Option<MoveCode>) -> &mut Branch {
        self.by_move.entry(mv).or_default()
    }

    /// Counts a game that reaches the position and passes the filter, but for its move order.
    pub fn add_game(&mut self, id: u64, game: Passed<'_>, visit: Visit) {
        let Passed { tags, result, plies, side } = game;
        let variant = self.query.position().variant();
        let (keys, found) = (RankingKeys::new(tags), || {
            FoundGame::new(id, tags.clone(), result, plies, visit, variant)
        });
        let branch = self.branch(visit.next_move);
        branch.results.count(result);
        branch.ratings.count(keys.ratings);
        let [eco, name] = OPENING_TAGS.map(|name| tags.get(name).unwrap_or_default());
        branch.openings.add(eco, name, 1);
        branch.any_game.get_or_insert_with(found);
        self.add_score(visit.next_move, Score::of_game(side, result, keys));
        self.add_to_history(keys.day, result);
        self.top_games.offer(keys, id, found);
        self.recent_games.offer(keys, id, found);
    }

    /// Counts what the variations of a game that passes the filter add to its main line.
    pub fn add_variations<P: Rules<Move: StoredMove>>(
        &mut self,
        tree: &GameTree<P>,
        position: &P,
        side: Color,
    ) {
        let Some(lines) = Continuations::find(tree, position) else { return };
        let keys = RankingKeys::new(&tree.tags);
        let score = Score::of_game(side, tree.result, keys);
        for (earlier, &mv) in (usize::from(lines.is_in_main_line)..).zip(&lines.only_in_variations)
        {
            let branch = self.branch(mv);
            branch.results.count(tree.result);
            branch.ratings.count(keys.ratings);
            branch.score += score;
            if earlier > 0 {
                self.recounted.count(tree.result);
            } else {
                self.score += score;
            }
        }
    }

    pub fn add_score(&mut self, mv: Option<MoveCode>, score: Score) {
        self.branch(mv).score += score;
        self.score += score;
    }

    #[inline]
    pub fn add_to_history(&mut self, day: Day, result: GameResult) {
        if self.query.history
            && let Some(date) = day.date()
        {
            self.history.count(date, result);
        }
    }

    /// Counts games that first reach the position by a short line.
    pub fn add_order(&mut self, line: &[u8], games: u64) {
        match self.orders.get_mut(line) {
            Some(count) => *count += games,
            None if self.query.move_orders > 0 => drop(self.orders.insert(line.into(), games)),
            None => {}
        }
    }

    /// Takes in another part, whose ids were counted from `first_id`.
    pub fn merge(&mut self, other: Collector<'_>, first_id: u64) {
        let renumber = |game: FoundGame| FoundGame { id: first_id + game.id, ..game };
        for (mv, part) in other.by_move {
            let branch = self.branch(mv);
            branch.results += part.results;
            branch.ratings += part.ratings;
            branch.score += part.score;
            branch.openings.merge(part.openings);
            branch.any_game = part.any_game.map(renumber);
        }
        for (order, games) in other.orders {
            *self.orders.entry(order).or_default() += games;
        }
        self.recounted += other.recounted;
        self.score += other.score;
        self.history.merge(other.history);
        self.missing_tags += other.missing_tags;
        self.has_variations |= other.has_variations;
        self.bad_variations += other.bad_variations;
        other.top_games.into_games().for_each(|game| self.top_games.take(renumber(game)));
        other.recent_games.into_games().for_each(|game| self.recent_games.take(renumber(game)));
    }

    /// The commonest move orders, each as a short line with its games.
    pub fn take_move_orders(&mut self) -> Vec<(Vec<u8>, u64)> {
        let mut orders: Vec<_> = self.orders.drain().collect();
        orders.sort_unstable_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
        orders.truncate(self.query.move_orders);
        orders
    }

    /// The answer, but for its move orders.
    pub fn finish(self) -> Exploration {
        let (position, has_player) = (self.query.position(), self.query.filter.has_player());
        let (mut results, mut openings, mut moves) = (Results::default(), Votes::default(), vec![]);
        for (mv, branch) in self.by_move {
            moves.extend(mv.and_then(|code| code.to_move(position.variant())).map(|mv| {
                MoveStats {
                    mv,
                    results: branch.results,
                    ratings: branch.ratings,
                    player_score: has_player.then_some(branch.score),
                    opening: branch.openings.winner(),
                    only_game: branch.any_game.filter(|_| branch.results.games() == 1),
                }
            }));
            results += branch.results;
            openings.merge(branch.openings);
        }
        moves.sort_by_cached_key(|stats: &MoveStats| {
            (Reverse(stats.results.games()), position.uci(stats.mv).to_string())
        });

        Exploration {
            results: results.without(self.recounted),
            player_score: has_player.then_some(self.score),
            opening: openings.winner().filter(|_| !position.repeats(&position.variant().start())),
            moves,
            move_orders: Vec::new(),
            top_games: self.top_games.into_games().collect(),
            recent_games: self.recent_games.into_games().collect(),
            history: self.history.months(),
            missing_tags: self.missing_tags,
            has_variations: self.has_variations,
            bad_variations: self.bad_variations,
        }
    }
}

const OPENING_TAGS: [&str; 2] = ["ECO", "Opening"];

impl TopGames<FoundGame> {
    pub fn take(&mut self, game: FoundGame) {
        self.offer(RankingKeys::new(&game.tags), game.id, || game);
    }
}
