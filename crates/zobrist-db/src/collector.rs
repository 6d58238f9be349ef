//! Adds games up into an exploration.

use std::cmp::Reverse;

use foldhash::HashMap;
use zobrist_pgn::{GameResult, GameTree, MissingTags, Tags};

use crate::{
    Exploration, MoveOrder, MoveStats, Ratings, Results,
    either::Stored,
    exploration::Found,
    format::{
        move_code::{MoveCode, StoredMove},
        short_line,
    },
    history::History,
    query::Question,
    ranking::{Day, Facts, Order, Shortlist},
    target::Visit,
    variations::Continuations,
    votes::Votes,
};

/// The part of an answer that some games give. Parts merge to the same whole however games are split.
pub(crate) struct Collector<'a> {
    pub query: &'a Question,
    /// Under `None` are the games that only end at the position.
    by_move: HashMap<Option<MoveCode>, Branch>,
    /// Under each short line.
    orders: HashMap<Vec<u8>, u64>,
    history: History,
    /// What variations have added to the moves for games that were counted already.
    recounted: Results,
    pub missing_tags: MissingTags,
    pub has_variations: bool,
    pub bad_variations: u64,
    pub top_games: Shortlist<Found>,
    pub recent_games: Shortlist<Found>,
}

/// The games that go on with one move.
#[derive(Default)]
pub(crate) struct Branch {
    pub results: Results,
    pub ratings: Ratings,
    pub openings: Votes,
    /// Is set at least when there is only one.
    pub any_game: Option<Found>,
}

impl<'a> Collector<'a> {
    pub fn new(query: &'a Question) -> Collector<'a> {
        Collector {
            query,
            by_move: HashMap::default(),
            orders: HashMap::default(),
            history: History::default(),
            recounted: Results::default(),
            missing_tags: MissingTags::default(),
            has_variations: false,
            bad_variations: 0,
            top_games: Shortlist::new(Order::Top, query.top_games),
            recent_games: Shortlist::new(Order::Recent, query.recent_games),
        }
    }

    pub fn branch(&mut self, mv: Option<MoveCode>) -> &mut Branch {
        self.by_move.entry(mv).or_default()
    }

    /// Counts a game that reaches the position and passes the filter, but for its move order.
    pub fn add_game(&mut self, id: u64, tags: &Tags, result: GameResult, visit: Visit) {
        let (facts, found) = (Facts::new(tags), || Found { id, tags: tags.clone(), result, visit });
        let branch = self.branch(visit.next_move);
        branch.results.count(result);
        branch.ratings.count(facts.ratings);
        let [eco, name] = OPENING_TAGS.map(|name| tags.get(name).unwrap_or_default());
        branch.openings.add(eco, name, 1);
        branch.any_game.get_or_insert_with(found);
        self.add_to_history(facts.day, result);
        self.top_games.offer(facts, id, found);
        self.recent_games.offer(facts, id, found);
    }

    /// Counts what the variations of a game that passes the filter add to its main line.
    pub fn add_variations<P: Stored>(&mut self, tree: &GameTree<P>, position: &P) {
        let Some(lines) = Continuations::find(tree, position) else { return };
        let ratings = Facts::new(&tree.tags).ratings;
        for (earlier, &mv) in (usize::from(lines.is_in_main_line)..).zip(&lines.only_in_variations)
        {
            let branch = self.branch(mv);
            branch.results.count(tree.result);
            branch.ratings.count(ratings);
            if earlier > 0 {
                self.recounted.count(tree.result);
            }
        }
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
        let renumber = |game: Found| Found { id: first_id + game.id, ..game };
        for (mv, part) in other.by_move {
            let branch = self.branch(mv);
            branch.results += part.results;
            branch.ratings += part.ratings;
            branch.openings.merge(part.openings);
            branch.any_game = part.any_game.map(renumber);
        }
        for (order, games) in other.orders {
            *self.orders.entry(order).or_default() += games;
        }
        self.recounted += other.recounted;
        self.history.merge(other.history);
        self.missing_tags += other.missing_tags;
        self.has_variations |= other.has_variations;
        self.bad_variations += other.bad_variations;
        other.top_games.into_games().for_each(|game| self.top_games.take(renumber(game)));
        other.recent_games.into_games().for_each(|game| self.recent_games.take(renumber(game)));
    }

    pub fn finish<P: Stored>(self, position: &P) -> Exploration<P> {
        let (mut results, mut openings, mut moves) = (Results::default(), Votes::default(), vec![]);
        for (mv, branch) in self.by_move {
            moves.extend(mv.and_then(P::Move::from_code).map(|mv| MoveStats {
                mv,
                results: branch.results,
                ratings: branch.ratings,
                opening: branch.openings.winner(),
                only_game:
                    branch.any_game.filter(|_| branch.results.games() == 1).map(Found::typed),
            }));
            results += branch.results;
            openings.merge(branch.openings);
        }
        moves.sort_by_cached_key(|stats: &MoveStats<P>| {
            (Reverse(stats.results.games()), position.uci(stats.mv).to_string())
        });

        let mut orders: Vec<_> =
            self.orders.into_iter().map(|(line, games)| (Reverse(games), line)).collect();
        orders.sort_unstable();
        let move_orders = orders.iter().filter_map(|(Reverse(games), line)| {
            let line = short_line::parse(position.variant(), line).ok()?;
            Some(MoveOrder { line: line.to_game::<P>().ok()?, games: *games })
        });
        Exploration {
            results: results.without(self.recounted),
            opening: openings.winner().filter(|_| !position.repeats(&position.usual_start())),
            moves,
            move_orders: move_orders.take(self.query.move_orders).collect(),
            top_games: self.top_games.into_games().map(Found::typed).collect(),
            recent_games: self.recent_games.into_games().map(Found::typed).collect(),
            history: self.history.months(),
            missing_tags: self.missing_tags,
            has_variations: self.has_variations,
            bad_variations: self.bad_variations,
        }
    }
}

const OPENING_TAGS: [&str; 2] = ["ECO", "Opening"];

impl Shortlist<Found> {
    pub fn take(&mut self, game: Found) {
        self.offer(Facts::new(&game.tags), game.id, || game);
    }
}
