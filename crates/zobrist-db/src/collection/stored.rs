//! What a search asks of an index.

use std::cell::Cell;

use zobrist_pgn::GameResult;
use zobrist_variants::Variant;

use super::{Content, PendingGame, export::Exporter};
use crate::{
    Error, Index, MissingTags, ReplayedGame, Search, StoredGame,
    filter::SortKey,
    index::{
        format::{ReplayBuffer, line::BatchReplay},
        read::{finding::Match, scanning::Scan},
        workers::Workers,
    },
    search::MainLine,
};

/// Gives each hit with its key, in the order of the ids, and counts the games that lack a tag. Now and then `reach`
/// is told how far the index's own ids have come.
pub(crate) fn search(
    index: &Index,
    first_id: u64,
    search: &Search,
    workers: &Workers,
    reach: &mut dyn FnMut(u64) -> Result<(), Error>,
    take: &mut dyn FnMut(SortKey, GameResult, PendingGame) -> Result<(), Error>,
) -> Result<MissingTags, Error> {
    if let Some(ids) = &search.ids {
        let own_ids = ids.range(first_id..first_id + index.next_id()).copied();
        return look_up(index, first_id, own_ids, search, take);
    }
    let mut missing_tags = MissingTags::default();
    let Search { query, matching, sort, .. } = search;
    let mut take = |found: Match| {
        take(
            found.sort_key,
            found.result,
            PendingGame { id: first_id + found.id, visit: found.visit, content: None },
        )
    };
    if let Some(pattern) = search.pattern_to_scan() {
        let scan = Scan {
            pattern: &pattern,
            filter: &query.filter,
            sort: *sort,
            variations: query.variations && search.pattern.is_some(),
        };
        index.scan(scan, workers, |scanned| {
            missing_tags += scanned.missing_tags;
            scanned.found.into_iter().try_for_each(&mut take)?;
            reach(scanned.last_id)
        })?;
    } else {
        for (count, found) in
            (1_usize..).zip(index.matches(query, *matching, *sort, |more| missing_tags += more))
        {
            let found = found?;
            if count.is_multiple_of(workers.batch_size()) {
                reach(found.id)?;
            }
            take(found)?;
        }
    }
    Ok(missing_tags)
}

/// As [`search`], but reads only the games with some ids.
fn look_up(
    index: &Index,
    first_id: u64,
    ids: impl Iterator<Item = u64>,
    search @ Search { query, sort, .. }: &Search,
    mut take: impl FnMut(SortKey, GameResult, PendingGame) -> Result<(), Error>,
) -> Result<MissingTags, Error> {
    let (mut matcher, mut missing, mut buffer) =
        (search.matcher(), MissingTags::default(), ReplayBuffer::default());
    for id in ids {
        if let Some(game) = index.stored_game(id - first_id)?
            && game.variant() == query.position().variant()
            && let Some(visit) =
                game.with_path(matcher.find_in_data(&game.data, query.variations))?
            && let line = game.with_path(buffer.replay(game.data.line()))?
            && query.filter.side_in(game.tags(), game.result(), line, &mut missing).is_some()
        {
            let key = sort.map(|by| by.key(game.tags(), game.plies()));
            take(key.unwrap_or_default(), game.result(), PendingGame { id, visit, content: None })?;
        }
    }
    Ok(missing)
}

/// Gives their content to the hits that have none. Each index comes with its first id.
pub(crate) fn read(
    indexes: &[(u64, &Index)],
    hits: &mut [PendingGame],
    exporter: &Exporter<'_>,
) -> Result<(), Error> {
    let part_of = |hit: &PendingGame| indexes.partition_point(|&(id, _)| id <= hit.id) - 1;
    let mut unread: Vec<_> = hits.iter_mut().filter(|hit| hit.content.is_none()).collect();
    for hits in unread.chunk_by_mut(|a, b| part_of(a) == part_of(b)) {
        let (first_id, index) = indexes[part_of(hits[0])];
        let ids: Vec<_> = hits.iter().map(|hit| hit.id - first_id).collect();
        let (mut hits, variant) = (hits.iter_mut(), exporter.search.query.position().variant());
        if exporter.needs_moves() {
            replay(index, variant, &ids, &mut |game, line| {
                let hit = hits.next().expect("each id gives one game");
                hit.content =
                    Some(exporter.content(ReplayedGame::stored(game, line), &mut hit.visit)?);
                Ok(())
            })?;
        } else {
            index.read_games(variant, &ids, |game| {
                let (hit, line) = (hits.next().expect("each id gives one game"), game.data.line());
                hit.visit = game.with_path(hit.visit.with_next_move(line))?;
                hit.content =
                    Some(Box::new(Content::new(game.tags(), game.result(), line.plies())));
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// Shows `visit` each game with its main line.
pub(crate) fn replay(
    index: &Index,
    variant: Variant,
    ids: &[u64],
    visit: &mut dyn FnMut(&StoredGame, MainLine<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    thread_local!(static BATCH: Cell<BatchReplay> = Cell::default());
    let (mut batch, mut games, mut read) = (BATCH.take(), Vec::new(), 0);
    index.read_games(variant, ids, |game| {
        // The reader gets the memory of an earlier game in return.
        let place = read % BatchReplay::LINES;
        match games.get_mut(place) {
            Some(slot) => game.move_into(slot),
            None => games.push(game.clone()),
        }
        read += 1;
        if place + 1 == BatchReplay::LINES || read == ids.len() {
            batch.start(games[..=place].iter().map(|game| game.data.line()));
            for (place, game) in games[..=place].iter().enumerate() {
                visit(game, game.with_path(batch.finish(place, game.data.line()))?)?;
            }
        }
        Ok(())
    })?;
    BATCH.set(batch);
    Ok(())
}
