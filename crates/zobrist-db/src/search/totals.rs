//! Adding up a segment's games at a position, for its precomputed totals and for a filtered query alike.

use std::cmp::Reverse;

use foldhash::HashMap;
use zobrist_pgn::GameResult;

use super::{MoveCode, Order, RankingKeys, TopGames, Visit};
use crate::{Ratings, Results};

/// Nothing here is cut short but the two lists of games, so the totals of segments add up exactly.
pub(crate) struct Totals<'a> {
    /// The most played first.
    pub moves: Vec<MoveTotals>,
    pub top_games: Vec<Example>,
    pub recent_games: Vec<Example>,
    /// Each short line that first reaches the position, with its games, the most played first.
    pub orders: Vec<(&'a [u8], u64)>,
}

/// The games that go on with one move, or that end at the position.
pub(crate) struct MoveTotals {
    pub first: Example,
    pub results: Results,
    pub ratings: Ratings,
    pub openings: Vec<(OpeningTags, u64)>,
}

/// The codes of the `ECO` and `Opening` tags.
pub(crate) type OpeningTags = [u32; 2];

/// A game of the segment that reaches the position.
#[derive(Clone, Copy)]
pub(crate) struct Example {
    pub game: usize,
    pub visit: Visit,
}

/// What the totals need to know of a game.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub keys: RankingKeys,
    pub result: GameResult,
    pub opening: OpeningTags,
}

pub(crate) struct TotalsBuilder {
    moves: Vec<MoveCounts>,
    /// The code of each of those moves, or 0 for the games that end at the position.
    codes: Vec<u16>,
    top_games: TopGames<Example>,
    recent_games: TopGames<Example>,
}

struct MoveCounts {
    first: Example,
    results: Results,
    ratings: Ratings,
    /// Counts games by their `ECO` code in the high 32 bits of the key, and their `Opening` code in the low.
    openings: HashMap<u64, u64>,
}

impl TotalsBuilder {
    pub fn new(top_games: usize, recent_games: usize) -> TotalsBuilder {
        TotalsBuilder {
            moves: Vec::new(),
            codes: Vec::new(),
            top_games: TopGames::new(Order::Top, top_games),
            recent_games: TopGames::new(Order::Recent, recent_games),
        }
    }

    #[inline(always)]
    pub fn count(&mut self, example: Example, entry: Entry) {
        let branch = self.branch(example);
        branch.results.count(entry.result);
        branch.ratings.count(entry.keys.ratings);
        let [eco, name] = entry.opening.map(u64::from);
        *branch.openings.entry(eco << 32 | name).or_default() += 1;
        self.offer(example, entry.keys);
    }

    /// Takes in some other games of the segment, but for their top and recent ones.
    pub fn absorb(&mut self, other: &MoveTotals) {
        let branch = self.branch(other.first);
        branch.results += other.results;
        branch.ratings += other.ratings;
        for &([eco, name], games) in &other.openings {
            *branch.openings.entry(u64::from(eco) << 32 | u64::from(name)).or_default() += games;
        }
    }

    /// Lets a game compete for the lists, without counting it.
    #[inline(always)]
    pub fn offer(&mut self, example: Example, keys: RankingKeys) {
        self.top_games.offer(keys, example.game as u64, || example);
        self.recent_games.offer(keys, example.game as u64, || example);
    }

    #[inline(always)]
    fn branch(&mut self, example: Example) -> &mut MoveCounts {
        // Positions have few moves, and the common ones come first.
        let code = example.visit.next_move.map_or(0, MoveCode::to_bits);
        let place = self.codes.iter().position(|&other| other == code).unwrap_or_else(|| {
            let (results, ratings, openings) = Default::default();
            self.moves.push(MoveCounts { first: example, results, ratings, openings });
            self.codes.push(code);
            self.codes.len() - 1
        });
        &mut self.moves[place]
    }

    /// Sorts everything, so that the same games always give the same bytes.
    pub fn finish<'a>(self, orders: Vec<(&'a [u8], u64)>) -> Totals<'a> {
        let totals = |MoveCounts { first, results, ratings, openings }| {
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
