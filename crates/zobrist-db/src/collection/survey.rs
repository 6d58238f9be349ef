//! Asking about many positions at once: an index looks each up, and PGN is read only once.

use zobrist::{Game, Position};
use zobrist_pgn::{GameFilter, GameResult, MissingTags, ReadError, Record, Tags};

use super::{Collection, Progress, Workers, part::Part, progress::Meter};
use crate::{
    Exploration, Explorer, IndexError, Opening, Query, either::EitherGame, explorer::last_name,
    position_set::PositionSet, target::Visit,
};

/// Few, because one popular position can take as long as thousands of rare ones.
const LOOKUPS_A_RUN: usize = 16;

impl Collection {
    /// The answer to `model` at each position, without move orders and variations.
    pub(crate) fn survey<E: From<ReadError> + From<IndexError>>(
        &self,
        positions: &PositionSet,
        model: &Query,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Vec<Exploration>, E> {
        let model = model.clone().move_orders(0).variations(false);
        let queries: Vec<_> = positions.as_slice().iter().map(|&at| model.moved_to(at)).collect();
        let mut explorers: Vec<_> = queries.iter().map(Explorer::new).collect();
        let (workers, mut meter) = (Workers::new(self.threads), Meter::new(watch));
        for part in &self.parts {
            match part {
                Part::Index { index, bytes, .. } => {
                    for_each_lookup(
                        &workers,
                        &mut explorers,
                        |explorer| explorer.add_index(index),
                        |done, all| meter.reach_share(*bytes, done, all),
                    )?;
                }
                Part::Pgn(sources) => {
                    let mut earlier_games = 0;
                    self.reader_of(sources)?.run(
                        Vec::new,
                        |games, record| {
                            games.push(Passage::of(record, positions, &model.question.filter))
                        },
                        |batch| {
                            for passage in &batch.output {
                                passage.count(earlier_games, &mut explorers);
                                earlier_games += 1;
                            }
                            meter.report((&batch).into())
                        },
                    )?;
                    explorers.iter_mut().for_each(|explorer| explorer.games += earlier_games);
                }
            }
            meter.next_part();
        }
        Ok(explorers.into_iter().map(Explorer::finish).collect::<Result<_, _>>()?)
    }

    /// The name of a line's last position that an index has in its list of openings.
    pub(crate) fn last_name(&self, line: &[Position]) -> Result<Option<Opening>, IndexError> {
        last_name(&self.parts.iter().filter_map(Part::as_index).collect::<Vec<_>>(), line)
    }
}

/// Does the lookups in parallel, and tells `reach` between waves how many of them are done.
pub(super) fn for_each_lookup<T: Send, E: From<IndexError>>(
    workers: &Workers,
    lookups: &mut [T],
    look_up: impl Fn(&mut T) -> Result<(), IndexError> + Sync,
    mut reach: impl FnMut(u64, u64) -> Result<(), E>,
) -> Result<(), E> {
    let (all, mut done) = (lookups.len() as u64, 0);
    for wave in lookups.chunks_mut(workers.appetite()) {
        let runs =
            workers.map_chunks(wave, LOOKUPS_A_RUN, |run| run.iter_mut().try_for_each(&look_up));
        runs.into_iter().collect::<Result<(), _>>()?;
        done += wave.len() as u64;
        reach(done, all)?;
    }
    Ok(())
}

/// One game's way through the wanted positions.
struct Passage {
    visits: Vec<(usize, Visit)>,
    /// The game if it passes the filter, or else the tags that it lacks.
    game: Result<(Tags, GameResult), MissingTags>,
}

impl Passage {
    fn of(record: &Record, wanted: &PositionSet, filter: &GameFilter) -> Passage {
        let (visits, mut missing) = (visits(record.game(), wanted), MissingTags::default());
        let passes = !visits.is_empty()
            && filter.matches_counting(record.tags(), record.result(), &mut missing);
        let game = passes.then(|| (record.tags().clone(), record.result())).ok_or(missing);
        Passage { visits, game }
    }

    /// Totals for each batch would cost more than this does, since few positions repeat within one.
    fn count(&self, place: u64, explorers: &mut [Explorer<'_>]) {
        for &(number, visit) in &self.visits {
            let Explorer { total, games: first_id, .. } = &mut explorers[number];
            match &self.game {
                Ok((tags, result)) => total.add_game(*first_id + place, tags, *result, visit),
                Err(missing) => total.missing_tags += *missing,
            }
        }
    }
}

/// Each wanted position that a game reaches: when it first does, and the last move played from it.
fn visits(game: &Game, wanted: &PositionSet) -> Vec<(usize, Visit)> {
    let sightings = game.positions().iter().enumerate().filter_map(|(ply, position)| {
        Some((
            wanted.find(position)?,
            Visit { ply, next_move: EitherGame::Chess(game).move_at(ply) },
        ))
    });
    let mut visits: Vec<_> = sightings.collect();
    visits.sort_by_key(|&(number, _)| number);
    visits.dedup_by(|(number, later), (earlier_number, first)| {
        let is_repeat = number == earlier_number;
        if is_repeat {
            first.next_move = later.next_move.or(first.next_move);
        }
        is_repeat
    });
    visits
}
