//! What a search asks of an index.

use zobrist_pgn::{MissingTags, SortBy, SortKey};

use super::{
    ReplayedGame, Search,
    hit::{Content, Hit},
};
use crate::{Index, IndexError, target::Visit};

/// Gives each hit with its key, in the order of the ids, and counts the games that lack a tag.
pub(super) fn search<E: From<IndexError>>(
    index: &Index,
    first_id: u64,
    search: &Search,
    mut take: impl FnMut(SortKey, Hit) -> Result<(), E>,
) -> Result<MissingTags, E> {
    let mut missing_tags = MissingTags::default();
    for game in index.matches(&search.query, search.matching, |more| missing_tags += more) {
        let game = game?;
        if !search.asks_for(first_id + game.id) {
            continue;
        }
        let tree = (search.sort == Some(SortBy::Length)).then(|| index.game(game.id));
        let plies = tree.transpose()?.flatten().map_or(0, |tree| tree.main_line.nodes.len());
        let key = search.sort.map(|by| by.key(&game.tags, plies)).unwrap_or_default();
        let visit = Visit { ply: game.ply, next_move: game.next_move };
        take(key, Hit { id: first_id + game.id, visit, content: None })?;
    }
    Ok(missing_tags)
}

/// Gives their content to the hits that have none. Each index comes with its first id.
pub(super) fn read(
    indexes: &[(u64, &Index)],
    hits: &mut [Hit],
    wants_pgn: bool,
) -> Result<(), IndexError> {
    for hit in hits.iter_mut().filter(|hit| hit.content.is_none()) {
        let (first_id, index) = indexes[indexes.partition_point(|&(id, _)| id <= hit.id) - 1];
        let tree = index.game(hit.id - first_id)?.unwrap_or_default();
        let pgn = wants_pgn.then(|| tree.to_pgn()).transpose().map_err(IndexError::bad_game)?;
        let content =
            Content { tags: tree.tags, result: tree.result, pgn: pgn.unwrap_or_default() };
        hit.content = Some(Box::new(content));
    }
    Ok(())
}

pub(super) fn replay(
    index: &Index,
    ids: &[u64],
    mut visit: impl FnMut(ReplayedGame<'_>),
) -> Result<(), IndexError> {
    for &id in ids {
        let tree = index.game(id)?.unwrap_or_default();
        let game = tree.to_game().map_err(IndexError::bad_game)?;
        visit(ReplayedGame { tags: &tree.tags, game: &game, result: tree.result });
    }
    Ok(())
}
