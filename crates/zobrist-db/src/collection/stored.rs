//! What a search asks of an index.

use zobrist::Game;
use zobrist_pgn::{MissingTags, SortKey};

use super::{
    ReplayedGame, Search,
    hit::{Content, Hit},
};
use crate::{Index, IndexError, format::notes::NoteKind, target::Target};

/// Gives each hit with its key, in the order of the ids, and counts the games that lack a tag.
pub(super) fn search<E: From<IndexError>>(
    index: &Index,
    first_id: u64,
    search: &Search,
    mut take: impl FnMut(SortKey, Hit) -> Result<(), E>,
) -> Result<MissingTags, E> {
    if let Some(ids) = &search.ids {
        let own_ids = ids.range(first_id..first_id + index.next_id()).copied();
        return look_up(index, first_id, own_ids, search, take);
    }
    let mut missing_tags = MissingTags::default();
    let Search { query, matching, sort, .. } = search;
    for found in index.matches(query, *matching, *sort, |more| missing_tags += more) {
        let found = found?;
        take(found.sort_key, Hit { id: first_id + found.id, visit: found.visit, content: None })?;
    }
    Ok(missing_tags)
}

/// As [`search`], but reads only the games with some ids.
fn look_up<E: From<IndexError>>(
    index: &Index,
    first_id: u64,
    ids: impl Iterator<Item = u64>,
    Search { query, matching, sort, .. }: &Search,
    mut take: impl FnMut(SortKey, Hit) -> Result<(), E>,
) -> Result<MissingTags, E> {
    let (target, mut missing) = (Target::new(query.position, *matching), MissingTags::default());
    for id in ids {
        if let Some(game) = index.stored_game(id - first_id)?
            && let Some(visit) = game.blame(target.find_in_line(game.data.line()))?
            && query.filter.matches_counting(game.tags(), game.result(), &mut missing)
        {
            let key = sort.map(|by| by.key(game.tags(), game.plies()));
            take(key.unwrap_or_default(), Hit { id, visit, content: None })?;
        }
    }
    Ok(missing)
}

/// Gives their content to the hits that have none. Each index comes with its first id.
pub(super) fn read(
    indexes: &[(u64, &Index)],
    hits: &mut [Hit],
    wants_pgn: bool,
) -> Result<(), IndexError> {
    let part_of = |hit: &Hit| indexes.partition_point(|&(id, _)| id <= hit.id) - 1;
    let mut unread: Vec<_> = hits.iter_mut().filter(|hit| hit.content.is_none()).collect();
    for hits in unread.chunk_by_mut(|a, b| part_of(a) == part_of(b)) {
        let (first_id, index) = indexes[part_of(hits[0])];
        let ids: Vec<_> = hits.iter().map(|hit| hit.id - first_id).collect();
        let mut hits = hits.iter_mut();
        index.read_games(&ids, |game| {
            let hit = hits.next().expect("each id gives one game");
            let pgn = wants_pgn.then(|| game.to_pgn()).transpose()?.unwrap_or_default();
            hit.visit = game.blame(hit.visit.with_first_move(game.data.line()))?;
            hit.content =
                Some(Box::new(Content { tags: game.tags().clone(), result: game.result(), pgn }));
            Ok(())
        })?;
    }
    Ok(())
}

/// If `checks_variations`, the games with a bad one are not visited, but returned as id and text.
pub(super) fn replay(
    index: &Index,
    ids: &[u64],
    checks_variations: bool,
    mut visit: impl FnMut(ReplayedGame<'_>),
) -> Result<Vec<(u64, String)>, IndexError> {
    let (mut game, mut bad_games) = (Game::new(), Vec::new());
    index.read_games(ids, |stored| {
        if checks_variations && stored.data.notes.kind == NoteKind::Text {
            bad_games.push((stored.id(), stored.to_pgn()?));
        } else {
            stored.replay_into(&mut game)?;
            visit(ReplayedGame { tags: stored.tags(), game: &game, result: stored.result() });
        }
        Ok(())
    })?;
    Ok(bad_games)
}
