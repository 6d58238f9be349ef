//! Working out the totals and the visits of a frequent position.

use std::cmp::Reverse;

use zobrist_variants::VariantPosition;

use super::{Draft, Occurrence, occurrences::OWN_LINE};
use crate::{
    Matching,
    index::format::{Decoded, Line, MoveOrders, visits},
    search::{Example, GameMatcher, MoveCode, TotalsBuilder, Visit},
};

/// As many as the Lichess explorer gives.
const LISTED_GAMES: usize = 15;
/// Totals hold whole lines, so for copies of a very long game they would grow with its square.
const DEEPEST_MEAN_PLY: usize = 100;

/// Both fields are empty if the position gets none.
#[derive(Default)]
pub(crate) struct EncodedTotals {
    pub totals: Vec<u8>,
    pub visits: Vec<u8>,
}

/// Sums up the first position with the occurrences' hash.
pub(crate) fn summarize(draft: &Draft, occurrences: &[Occurrence]) -> EncodedTotals {
    let plies: usize = occurrences.iter().map(|occurrence| usize::from(occurrence.ply)).sum();
    if plies > DEEPEST_MEAN_PLY * occurrences.len() {
        return EncodedTotals::default();
    }
    let games = || occurrences.chunk_by(|a, b| a.posting == b.posting);
    let first = games().take(1).flatten().min_by_key(|occurrence| occurrence.ply);
    let Some(first) = first else { return EncodedTotals::default() };
    let (position, _) = draft.line(first.posting.game()).at(first.ply.into()).expect(OWN_LINE);

    let (mut matcher, mut orders) =
        (GameMatcher::new(position, Matching::Position), MoveOrders::default());
    let mut tally = TotalsBuilder::new(LISTED_GAMES, LISTED_GAMES);
    let route = |in_game: &[Occurrence]| {
        let game = in_game[0].posting.game();
        let (visit, order) =
            find_visit(draft.line(game), in_game, &mut matcher, &mut orders).expect(OWN_LINE)?;
        tally.count(Example { game, visit }, draft.entries[game]);
        Some((visit.next_move, order))
    };
    let routes: Vec<_> = games().map(route).collect();
    encode(&position, tally, &orders, &routes)
}

/// A game's visit and move order, unless only its hash matches. A game needs no replay if it has the
/// hash once, after moves that are known to lead to the position.
fn find_visit(
    line: Line<'_>,
    in_game: &[Occurrence],
    matcher: &mut GameMatcher,
    orders: &mut MoveOrders,
) -> Decoded<Option<(Visit, u32)>> {
    if let &[Occurrence { ply, next_move, .. }] = in_game
        && let Some(order) = orders.get(line, ply.into())
    {
        return Ok(Some((Visit { ply: ply.into(), next_move }, order)));
    }
    matcher
        .find_in_line(line)?
        .map(|visit| Ok((visit, orders.number(line, visit.ply)?)))
        .transpose()
}

/// `routes` holds each game's next move and the number of its move order.
fn encode(
    position: &VariantPosition,
    tally: TotalsBuilder,
    orders: &MoveOrders,
    routes: &[Option<(Option<MoveCode>, u32)>],
) -> EncodedTotals {
    let mut games = vec![0; orders.lines.len()];
    routes.iter().flatten().for_each(|&(_, order)| games[order as usize] += 1);
    let mut ranking: Vec<_> = (0..games.len()).collect();
    ranking.sort_by_key(|&order| Reverse(games[order]));
    let mut ranks = vec![0; games.len()];
    (0..).zip(&ranking).for_each(|(rank, &order)| ranks[order] = rank);

    let ranked = ranking.iter().map(|&order| (&orders.lines[order][..], games[order]));
    let totals = tally.finish(ranked.collect());
    let places = |(mv, order): (Option<MoveCode>, u32)| {
        let before = totals.moves.iter().take_while(|other| other.first.visit.next_move != mv);
        [before.count() as u32, ranks[order as usize]]
    };
    let visits = visits::encode(&totals, routes.iter().map(|route| route.map(places)));
    EncodedTotals { totals: totals.encode(position), visits }
}
