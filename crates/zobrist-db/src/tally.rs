//! Adding up a segment's games at a position, for its ready totals and for a filtered query alike.

use std::cmp::Reverse;

use foldhash::HashMap;
use zobrist_pgn::GameResult;

use crate::{
    Ratings, Results,
    format::{
        move_code::MoveCode,
        totals::{Example, MoveTotals, OpeningTags, Totals},
    },
    ranking::{Facts, Order, Shortlist},
};

/// What the totals need to know of a game.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub facts: Facts,
    pub result: GameResult,
    pub opening: OpeningTags,
}

/// No move has a kind above 13, and the code of a variant's is one more than its bits.
const MOVE_CODES: usize = (14 << 12) + 1;

pub(crate) struct Tally {
    moves: Vec<Branch>,
    /// Under the bits of each move, or 0 for none, one more than its place in `moves`.
    places: Vec<u16>,
    top_games: Shortlist<Example>,
    recent_games: Shortlist<Example>,
}

struct Branch {
    first: Example,
    results: Results,
    ratings: Ratings,
    /// Under the code of `ECO`, above that of `Opening`.
    openings: HashMap<u64, u64>,
}

impl Tally {
    pub fn new(top_games: usize, recent_games: usize) -> Tally {
        Tally {
            moves: Vec::new(),
            places: vec![0; MOVE_CODES],
            top_games: Shortlist::new(Order::Top, top_games),
            recent_games: Shortlist::new(Order::Recent, recent_games),
        }
    }

    #[inline(always)]
    pub fn count(&mut self, example: Example, entry: Entry) {
        let place =
            &mut self.places[usize::from(example.visit.next_move.map_or(0, MoveCode::to_bits))];
        if *place == 0 {
            let (results, ratings, openings) = Default::default();
            self.moves.push(Branch { first: example, results, ratings, openings });
            *place = self.moves.len() as u16;
        }
        let branch = &mut self.moves[usize::from(*place) - 1];
        branch.results.count(entry.result);
        branch.ratings.count(entry.facts.ratings);
        let [eco, name] = entry.opening.map(u64::from);
        *branch.openings.entry(eco << 32 | name).or_default() += 1;
        self.top_games.offer(entry.facts, example.game as u64, || example);
        self.recent_games.offer(entry.facts, example.game as u64, || example);
    }

    /// Sorts everything, so that the same games always give the same bytes.
    pub fn finish<'a>(self, orders: Vec<(&'a [u8], u64)>) -> Totals<'a> {
        let totals = |Branch { first, results, ratings, openings }| {
            let mut openings: Vec<_> = openings
                .into_iter()
                .map(|(tags, games)| ([(tags >> 32) as u32, tags as u32], games))
                .collect();
            openings.sort_unstable();
            MoveTotals { first, results, ratings, openings }
        };
        let mut moves: Vec<_> = self.moves.into_iter().map(totals).collect();
        moves.sort_unstable_by_key(|totals| (Reverse(totals.results.games()), totals.first.game));
        Totals {
            moves,
            top_games: self.top_games.into_games().collect(),
            recent_games: self.recent_games.into_games().collect(),
            orders,
        }
    }
}
