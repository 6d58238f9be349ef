//! Adding up a segment's games at a position, for its ready totals and for a filtered query alike.

use std::cmp::Reverse;

use foldhash::HashMap;
use zobrist::{Move, Position};
use zobrist_pgn::GameResult;

use crate::{
    Ratings, Results,
    format::totals::{Example, MoveTotals, OpeningTags, Totals},
    ranking::{Facts, Order, Shortlist},
};

/// What the totals need to know of a game.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub facts: Facts,
    pub result: GameResult,
    pub opening: OpeningTags,
}

pub(crate) struct Tally {
    moves: HashMap<Option<Move>, Branch>,
    top_games: Shortlist<Example>,
    recent_games: Shortlist<Example>,
}

struct Branch {
    first: Example,
    results: Results,
    ratings: Ratings,
    openings: HashMap<(u32, u32), u64>,
}

impl Tally {
    pub fn new(top_games: usize, recent_games: usize) -> Tally {
        Tally {
            moves: HashMap::default(),
            top_games: Shortlist::new(Order::Top, top_games),
            recent_games: Shortlist::new(Order::Recent, recent_games),
        }
    }

    #[inline]
    pub fn count(&mut self, example: Example, entry: Entry) {
        let branch = self.moves.entry(example.visit.next_move).or_insert_with(|| Branch {
            first: example,
            results: Results::default(),
            ratings: Ratings::default(),
            openings: HashMap::default(),
        });
        branch.results.count(entry.result);
        branch.ratings.count(entry.facts.ratings);
        *branch.openings.entry(entry.opening.into()).or_default() += 1;
        self.top_games.offer(entry.facts, example.game as u64, || example);
        self.recent_games.offer(entry.facts, example.game as u64, || example);
    }

    /// Sorts everything, so that the same games always give the same bytes.
    pub fn finish<'a>(self, position: &Position, orders: Vec<(&'a [u8], u64)>) -> Totals<'a> {
        let totals = |Branch { first, results, ratings, openings }| {
            let mut openings: Vec<_> =
                openings.into_iter().map(|(tags, games)| (tags.into(), games)).collect();
            openings.sort_unstable();
            MoveTotals { first, results, ratings, openings }
        };
        let mut moves: Vec<_> = self.moves.into_values().map(totals).collect();
        moves.sort_unstable_by_key(|totals| (Reverse(totals.results.games()), totals.first.game));
        Totals {
            position: position.canonical().pack(),
            moves,
            top_games: self.top_games.into_games().collect(),
            recent_games: self.recent_games.into_games().collect(),
            orders,
        }
    }
}
