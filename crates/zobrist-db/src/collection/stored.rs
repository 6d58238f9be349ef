//! What a search asks of an index.

use zobrist::Position;
use zobrist_pgn::{AnyGame, GameResult, MissingTags, SortKey};
use zobrist_variants::Variant;

use super::{
    Search,
    hit::{Content, Hit},
    mark::{marked, marked_text},
};
use crate::{Index, IndexError, Searchable, StoredGame, either::Stored};

/// Gives each hit with its key, in the order of the ids, and counts the games that lack a tag.
pub(super) fn search<E: From<IndexError>>(
    index: &Index,
    first_id: u64,
    search: &Search<impl Searchable>,
    mut take: impl FnMut(SortKey, GameResult, Hit) -> Result<(), E>,
) -> Result<MissingTags, E> {
    if let Some(ids) = &search.ids {
        let own_ids = ids.range(first_id..first_id + index.next_id()).copied();
        return look_up(index, first_id, own_ids, search, take);
    }
    let mut missing_tags = MissingTags::default();
    let Search { query, matching, sort, .. } = search;
    for found in index.matches(&query.question, *matching, *sort, |more| missing_tags += more) {
        let found = found?;
        take(
            found.sort_key,
            found.result,
            Hit { id: first_id + found.id, visit: found.visit, content: None },
        )?;
    }
    Ok(missing_tags)
}

/// As [`search`], but reads only the games with some ids.
fn look_up<E: From<IndexError>>(
    index: &Index,
    first_id: u64,
    ids: impl Iterator<Item = u64>,
    search @ Search { query, sort, .. }: &Search<impl Searchable>,
    mut take: impl FnMut(SortKey, GameResult, Hit) -> Result<(), E>,
) -> Result<MissingTags, E> {
    let (mut goal, mut missing) = (search.goal(), MissingTags::default());
    for id in ids {
        if let Some(game) = index.stored_game(id - first_id)?
            && game.variant() == query.position().variant()
            && let Some(visit) = game.blame(goal.find_in_line(game.data.line()))?
            && query.question.filter.matches_counting(game.tags(), game.result(), &mut missing)
        {
            let key = sort.map(|by| by.key(game.tags(), game.plies()));
            take(key.unwrap_or_default(), game.result(), Hit { id, visit, content: None })?;
        }
    }
    Ok(missing)
}

/// What a search needs of the games that it gives.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub variant: Option<Variant>,
    pub has_pattern: bool,
    pub pgn: bool,
}

/// Gives their content to the hits that have none. Each index comes with its first id.
pub(super) fn read(
    indexes: &[(u64, &Index)],
    hits: &mut [Hit],
    wanted: Wanted,
) -> Result<(), IndexError> {
    let part_of = |hit: &Hit| indexes.partition_point(|&(id, _)| id <= hit.id) - 1;
    let mut unread: Vec<_> = hits.iter_mut().filter(|hit| hit.content.is_none()).collect();
    for hits in unread.chunk_by_mut(|a, b| part_of(a) == part_of(b)) {
        let (first_id, index) = indexes[part_of(hits[0])];
        let ids: Vec<_> = hits.iter().map(|hit| hit.id - first_id).collect();
        let mut hits = hits.iter_mut();
        index.read_games(wanted.variant, &ids, |game| {
            let hit = hits.next().expect("each id gives one game");
            let (line, mut position) = (game.data.line(), None);
            if wanted.has_pattern {
                let (matched, next_move) = game.blame(line.at(hit.visit.ply))?;
                (position, hit.visit.next_move) = (Position::from_either(matched), next_move);
            }
            hit.visit = game.blame(hit.visit.with_next_move(line))?;
            let pgn = wanted.pgn.then(|| exported(game, position.map(|_| hit.visit.ply)));
            let (tags, pgn) = (game.tags().clone(), pgn.transpose()?.unwrap_or_default());
            hit.content = Some(Box::new(Content { tags, result: game.result(), position, pgn }));
            Ok(())
        })?;
    }
    Ok(())
}

/// A game with a bad variation goes out as it came, but for the mark.
fn exported(game: &StoredGame, mark: Option<usize>) -> Result<String, IndexError> {
    match mark {
        Some(ply) if game.blame(game.data.notes.text())?.is_none() => {
            marked(game.tree()?, ply).to_pgn().map_err(IndexError::bad_game)
        }
        Some(_) => Ok(marked_text(&game.record(Position::START)?, mark)),
        None => game.to_pgn(),
    }
}

/// Shows `visit` each game with its main line. `start` is that of their variant.
pub(super) fn replay<P: Searchable>(
    index: &Index,
    start: P,
    ids: &[u64],
    mut visit: impl FnMut(&StoredGame, &P::Game) -> Result<(), IndexError>,
) -> Result<(), IndexError> {
    let mut game = P::Game::from_position(start);
    index.read_games(start.variant(), ids, |stored| {
        stored.blame(P::replay(stored.data.line(), &mut game))?;
        visit(stored, &game)
    })
}
