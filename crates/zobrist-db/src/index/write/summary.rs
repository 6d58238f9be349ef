//! Working out the totals and the visits of a frequent position.

use crate::{
    filter::GameClass,
    index::format::totals::{ClassTotals, LISTED_GAMES},
};
use std::cmp::Reverse;
use std::{collections::BTreeMap, hint::black_box};

use zobrist_variants::VariantPosition;

use super::{Draft, Occurrence, occurrences::OWN_LINE};
use crate::{
    Matching,
    index::format::{Decoded, Line, MoveOrders, visits},
    search::{Example, GameMatcher, MoveCode, TotalsBuilder, Visit},
};

/// A position gets totals for each class if it has so many games, and one in so many of the segment's.
const FEWEST_FOR_CLASSES: usize = 16_384;
const SHARE_FOR_CLASSES: usize = 16;
const TOUCHED_AT_ONCE: usize = 64;
/// Totals hold whole lines, so for copies of a very long game they would grow with its square.
const DEEPEST_MEAN_PLY: usize = 100;

/// The fields are empty if the position gets none.
#[derive(Default)]
pub(crate) struct EncodedTotals {
    pub totals: Vec<u8>,
    pub visits: Vec<u8>,
    pub classes: Vec<u8>,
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
    let has_classes =
        occurrences.len() >= FEWEST_FOR_CLASSES.max(draft.games() / SHARE_FOR_CLASSES);
    let mut visitors = Vec::new();
    let mut route = |in_game: &[Occurrence]| {
        let game = in_game[0].posting.game();
        let (visit, order) =
            find_visit(draft.line(game), in_game, &mut matcher, &mut orders).expect(OWN_LINE)?;
        tally.count(Example { game, visit }, draft.entries[game]);
        visitors.extend(has_classes.then_some((
            draft.rows[game].class,
            Example { game, visit },
            order,
        )));
        Some((visit.next_move, order))
    };
    // Games lie all over the draft. Touching several at once lets their memory arrive together.
    let touch = |occurrence: &Occurrence| {
        let game = occurrence.posting.game();
        black_box((draft.line(game).words.first().copied(), draft.entries[game].result));
    };
    let (mut routes, mut ahead) = (Vec::new(), occurrences.chunks(TOUCHED_AT_ONCE));
    for (place, in_game) in games().enumerate() {
        if place % TOUCHED_AT_ONCE == 0 {
            ahead.next().into_iter().flatten().for_each(touch);
        }
        routes.push(route(in_game));
    }
    EncodedTotals {
        classes: encode_classes(draft, &position, &orders, visitors),
        ..encode(&position, tally, &orders, &routes)
    }
}

/// Each visitor comes with the number of its move order.
fn encode_classes(
    draft: &Draft,
    position: &VariantPosition,
    orders: &MoveOrders,
    visitors: Vec<(GameClass, Example, u32)>,
) -> Vec<u8> {
    let (mut classes, mut out) = (BTreeMap::new(), Vec::new());
    for (class, example, order) in visitors {
        let (tally, games) = classes
            .entry(class)
            .or_insert_with(|| (TotalsBuilder::new(LISTED_GAMES, LISTED_GAMES), BTreeMap::new()));
        tally.count(example, draft.entries[example.game]);
        *games.entry(order).or_insert(0) += 1;
    }
    for (class, (tally, games)) in classes {
        let totals = tally.finish(
            games
                .into_iter()
                .map(|(order, games)| (&orders.lines[order as usize][..], games))
                .collect(),
        );
        ClassTotals { class, games: totals.games(), totals: &totals.encode(position) }
            .put(&mut out);
    }
    out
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
    EncodedTotals { totals: totals.encode(position), visits, classes: Vec::new() }
}
