//! Working out the totals and the visits of a frequent position.

use std::cmp::Reverse;

use super::{
    Draft,
    sightings::{OWN_LINE, Sighting},
};
use crate::{
    Matching,
    either::EitherPosition,
    format::{Decoded, line::Line, move_code::MoveCode, totals::Example, visits},
    goal::Goal,
    move_orders::MoveOrders,
    tally::Tally,
    target::Visit,
};

/// As many as the Lichess explorer gives.
const LISTED_GAMES: usize = 15;
/// Totals hold whole lines, so for copies of a very long game they would grow with its square.
const DEEPEST_MEAN_PLY: usize = 100;

/// Both are encoded, and empty if the position gets none.
#[derive(Default)]
pub(super) struct Summary {
    pub totals: Vec<u8>,
    pub visits: Vec<u8>,
}

/// Sums up the first position with the sightings' hash.
pub(super) fn summarize(draft: &Draft, sightings: &[Sighting]) -> Summary {
    let plies: usize = sightings.iter().map(|sighting| usize::from(sighting.ply)).sum();
    if plies > DEEPEST_MEAN_PLY * sightings.len() {
        return Summary::default();
    }
    let games = || sightings.chunk_by(|a, b| a.posting == b.posting);
    let first = games().take(1).flatten().min_by_key(|sighting| sighting.ply);
    let Some(first) = first else { return Summary::default() };
    let (position, _) = draft.line(first.posting.game()).at(first.ply.into()).expect(OWN_LINE);

    let (mut goal, mut orders) = (Goal::new(position, Matching::Position), MoveOrders::default());
    let mut tally = Tally::new(LISTED_GAMES, LISTED_GAMES);
    let route = |in_game: &[Sighting]| {
        let game = in_game[0].posting.game();
        let (visit, order) =
            meet(draft.line(game), in_game, &mut goal, &mut orders).expect(OWN_LINE)?;
        tally.count(Example { game, visit }, draft.entries[game]);
        Some((visit.next_move, order))
    };
    let routes: Vec<_> = games().map(route).collect();
    encode(&position, tally, &orders, &routes)
}

/// A game's visit and move order, unless only its hash matches. A game needs no replay if it has the
/// hash once, after moves that are known to lead to the position.
fn meet(
    line: Line<'_>,
    in_game: &[Sighting],
    goal: &mut Goal,
    orders: &mut MoveOrders,
) -> Decoded<Option<(Visit, u32)>> {
    if let &[Sighting { ply, next_move, .. }] = in_game
        && let Some(order) = orders.get(line, ply.into())?
    {
        return Ok(Some((Visit { ply: ply.into(), next_move }, order)));
    }
    goal.find_in_line(line)?.map(|visit| Ok((visit, orders.number(line, visit.ply)?))).transpose()
}

/// `routes` holds each game's next move and the number of its move order.
fn encode(
    position: &EitherPosition,
    tally: Tally,
    orders: &MoveOrders,
    routes: &[Option<(Option<MoveCode>, u32)>],
) -> Summary {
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
    Summary { totals: totals.encode(position), visits }
}
