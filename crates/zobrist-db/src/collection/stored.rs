//! What a search asks of an index.

use zobrist_pgn::GameResult;
use zobrist_variants::Variant;

use super::{Content, PendingGame, export};
use crate::{
    Error, Index, MissingTags, Search, StoredGame, filter::SortKey, index::format::ReplayBuffer,
    search::MainLine,
};

/// Gives each hit with its key, in the order of the ids, and counts the games that lack a tag.
pub(crate) fn search(
    index: &Index,
    first_id: u64,
    search: &Search,
    mut take: impl FnMut(SortKey, GameResult, PendingGame) -> Result<(), Error>,
) -> Result<MissingTags, Error> {
    if let Some(ids) = &search.ids {
        let own_ids = ids.range(first_id..first_id + index.next_id()).copied();
        return look_up(index, first_id, own_ids, search, take);
    }
    let mut missing_tags = MissingTags::default();
    let Search { query, matching, sort, .. } = search;
    for found in index.matches(query, *matching, *sort, |more| missing_tags += more) {
        let found = found?;
        let game = PendingGame { id: first_id + found.id, visit: found.visit, content: None };
        take(found.sort_key, found.result, game)?;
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
            && let Some(visit) = game.with_path(matcher.find_in_line(game.data.line()))?
            && let line = game.with_path(buffer.replay(game.data.line()))?
            && query.filter.side_in(game.tags(), game.result(), line, &mut missing).is_some()
        {
            let key = sort.map(|by| by.key(game.tags(), game.plies()));
            take(key.unwrap_or_default(), game.result(), PendingGame { id, visit, content: None })?;
        }
    }
    Ok(missing)
}

/// What a search needs of the games that it gives.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub variant: Variant,
    pub has_pattern: bool,
    pub pgn: bool,
}

/// Gives their content to the hits that have none. Each index comes with its first id.
pub(crate) fn read(
    indexes: &[(u64, &Index)],
    hits: &mut [PendingGame],
    wanted: Wanted,
) -> Result<(), Error> {
    let part_of = |hit: &PendingGame| indexes.partition_point(|&(id, _)| id <= hit.id) - 1;
    let mut unread: Vec<_> = hits.iter_mut().filter(|hit| hit.content.is_none()).collect();
    for hits in unread.chunk_by_mut(|a, b| part_of(a) == part_of(b)) {
        let (first_id, index) = indexes[part_of(hits[0])];
        let ids: Vec<_> = hits.iter().map(|hit| hit.id - first_id).collect();
        let mut hits = hits.iter_mut();
        index.read_games(wanted.variant, &ids, |game| {
            let hit = hits.next().expect("each id gives one game");
            let (line, mut position) = (game.data.line(), None);
            if wanted.has_pattern {
                let (matched, next_move) = game.with_path(line.at(hit.visit.ply))?;
                (position, hit.visit.next_move) = (matched.as_standard().copied(), next_move);
            }
            hit.visit = game.with_path(hit.visit.with_next_move(line))?;
            let pgn = wanted.pgn.then(|| export::from_index(game, position.map(|_| hit.visit.ply)));
            let (tags, pgn) = (game.tags().clone(), pgn.transpose()?.unwrap_or_default());
            hit.content = Some(Box::new(Content {
                tags,
                result: game.result(),
                plies: line.plies(),
                position,
                pgn,
            }));
            Ok(())
        })?;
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
    let mut buffer = ReplayBuffer::default();
    index.read_games(variant, ids, |game| {
        visit(game, game.with_path(buffer.replay(game.data.line()))?)
    })
}
