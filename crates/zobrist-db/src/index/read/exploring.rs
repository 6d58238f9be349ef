//! One segment's part of an exploration.

use zobrist_pgn::Tags;
use zobrist_variants::VariantPosition;

use super::{Rows, SegmentSearch, search::ensure_playable};
use crate::{
    FoundGame, Matching, MissingTags, Query, Score,
    index::format::ReplayBuffer,
    index::format::{Decoded, Field, GameData, MoveOrders, NoteKind, SegmentReader},
    index::format::{
        Fault,
        totals::{ClassTotals, LISTED_GAMES},
    },
    search::{Collector, Example, Hit, Totals, TotalsBuilder},
};

pub(crate) fn collect<'a>(segment: SegmentReader<'_>, query: &'a Query) -> Decoded<Collector<'a>> {
    let mut collector = Collector::new(query);
    if query.filter.is_empty()
        && !query.history
        && let Some(totals) = segment.totals(query.position())?
        && lists_enough(&totals, query)
    {
        add_totals(&mut collector, &segment, &totals)?;
    } else if query.filter.goes_by_class()
        && !query.history
        && query.top_games.max(query.recent_games) <= LISTED_GAMES
        && let Some(classes) = segment.class_totals(query.position())?
    {
        add_classes(&mut collector, &segment, &classes)?;
    } else {
        add_games(&mut collector, segment.fork())?;
    }
    if query.variations {
        add_variations(&mut collector, segment)?;
    }
    Ok(collector)
}

fn add_variations(collector: &mut Collector<'_>, mut segment: SegmentReader<'_>) -> Decoded<()> {
    let (query, mut data, mut buffer) =
        (collector.query, GameData::default(), ReplayBuffer::default());
    for game in segment.candidates_in_variations(query.position())? {
        if !segment.entry.removed.contains(game) {
            segment.read_game(game, &mut data)?;
            let line = buffer.replay(data.line())?;
            if let Some(side) =
                query.filter.side_in(&data.tags, data.result, line, &mut MissingTags::default())
            {
                collector.bad_variations += u64::from(data.notes.kind == NoteKind::Text);
                match (query.position(), data.line().start_position()?) {
                    (VariantPosition::Standard(at), VariantPosition::Standard(start)) => {
                        collector.add_variations(&data.checked_tree_from(start)?, at, side);
                    }
                    (at, start) => {
                        collector.add_variations(&data.checked_tree_from(start)?, at, side)
                    }
                }
            }
        }
    }
    Ok(())
}

fn lists_enough(totals: &Totals<'_>, query: &Query) -> bool {
    let has =
        |list: &[Example], wanted| list.len() >= wanted || list.len() as u64 == totals.games();
    has(&totals.top_games, query.top_games) && has(&totals.recent_games, query.recent_games)
}

fn add_classes(
    collector: &mut Collector<'_>,
    segment: &SegmentReader<'_>,
    classes: &[ClassTotals<'_>],
) -> Decoded<()> {
    let (query, mut hits, mut orders) = (collector.query, Vec::new(), Vec::new());
    let mut tally = TotalsBuilder::new(query.top_games, query.recent_games);
    for &ClassTotals { class, games, totals } in classes {
        if query.filter.takes_class(class, games, &mut collector.missing_tags) {
            let totals = Totals::decode(totals, query.position())?.ok_or(Fault::Malformed)?;
            totals.moves.iter().for_each(|part| tally.absorb(part));
            let listed = totals
                .top_games
                .iter()
                .take(query.top_games)
                .chain(totals.recent_games.iter().take(query.recent_games));
            hits.extend(
                listed.map(|&Example { game, visit }| Hit { visit, ..Hit::at_start(game) }),
            );
            orders.extend(totals.orders);
        }
    }
    hits.sort_unstable_by_key(|hit| hit.game);
    hits.dedup_by_key(|hit| hit.game);
    for (hit, entry) in
        hits.iter().zip(Rows::default().entries(segment, &hits, query.recent_games > 0)?)
    {
        tally.offer(Example { game: hit.game, visit: hit.visit }, entry.keys);
    }
    add_totals(collector, segment, &tally.finish(orders))
}

/// Works out the totals from the columns of the games that reach the position.
fn add_games(collector: &mut Collector<'_>, segment: SegmentReader<'_>) -> Decoded<()> {
    let query = collector.query;
    let mut search = SegmentSearch::new(segment, query, Matching::Position);
    search.orders = (query.move_orders > 0).then(MoveOrders::default);
    let (mut tally, mut order_games) =
        (TotalsBuilder::new(query.top_games, query.recent_games), Vec::new());
    search.run(|segment: &SegmentReader<'_>, rows: &mut Rows, hits: &[Hit]| {
        let orders = hits.iter().map(|hit| hit.order as usize + 1).max().unwrap_or(0);
        order_games.resize(order_games.len().max(orders), 0);
        for (hit, entry) in hits.iter().zip(rows.entries(segment, hits, query.recent_games > 0)?) {
            tally.count(Example { game: hit.game, visit: hit.visit }, entry);
            if query.filter.has_player() {
                collector.add_score(
                    hit.visit.next_move,
                    Score::of_game(hit.side, entry.result, entry.keys),
                );
            }
            collector.add_to_history(entry.keys.day, entry.result);
            order_games[hit.order as usize] += 1;
        }
        Ok(())
    })?;
    collector.missing_tags = search.missing_tags;

    let lines = search.orders.iter().flat_map(|orders| &orders.lines).map(Vec::as_slice);
    let orders = lines.zip(order_games).filter(|&(_, games)| games > 0).collect();
    add_totals(collector, &search.segment, &tally.finish(orders))
}

fn add_totals(
    collector: &mut Collector<'_>,
    segment: &SegmentReader<'_>,
    totals: &Totals<'_>,
) -> Decoded<()> {
    let query = collector.query;
    let read = |&Example { game, visit }: &Example| {
        let mut tags = Tags::new();
        segment.tags(game, &mut tags)?;
        ensure_playable(query, visit)?;
        Ok(FoundGame::new(
            segment.id(game)?,
            tags,
            segment.result(game)?,
            segment.plies(game)?,
            visit,
            segment.entry.variant,
        ))
    };
    for part in &totals.moves {
        ensure_playable(query, part.first.visit)?;
        let branch = collector.branch(part.first.visit.next_move);
        (branch.results, branch.ratings) = (part.results, part.ratings);
        branch.any_game = (part.results.games() == 1).then(|| read(&part.first)).transpose()?;
        for &([eco, name], games) in &part.openings {
            let eco = segment.text(Field::Eco, eco.into())?;
            branch.openings.add(eco, segment.text(Field::Opening, name.into())?, games);
        }
    }
    for example in totals.top_games.iter().take(query.top_games) {
        collector.top_games.take(read(example)?);
    }
    for example in totals.recent_games.iter().take(query.recent_games) {
        collector.recent_games.take(read(example)?);
    }
    totals.orders.iter().for_each(|&(line, games)| collector.add_order(line, games));
    Ok(())
}
