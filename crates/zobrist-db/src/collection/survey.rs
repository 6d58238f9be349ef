//! Asking about many positions at once: an index looks each up, and PGN is read only once.

use zobrist_pgn::{GameResult, Tags};

use super::OpenPart;
use crate::{
    Collection, Color, Error, Exploration, GameFilter, MissingTags, Query,
    index::Workers,
    search::Passed,
    search::{Collector, MainLine, PgnGame, PositionSet, Visit},
};

/// Few, because one popular position can take as long as thousands of rare ones.
const LOOKUPS_A_JOB: usize = 16;

impl Collection {
    /// The answer to `model` at each position, without move orders and variations.
    pub(crate) fn survey(
        &self,
        positions: &PositionSet,
        model: &Query,
    ) -> Result<Vec<Exploration>, Error> {
        let filter = self.resolve_names(model.filter.clone())?;
        let model = model.clone().filter(filter).move_orders(0).variations(false);
        let queries: Vec<_> = positions.as_slice().iter().map(|&at| model.moved_to(at)).collect();
        let mut totals: Vec<_> = queries.iter().map(Collector::new).collect();
        self.for_each_part(model.position().variant(), &mut |part, meter| match part {
            OpenPart::Index { index, bytes, first_id, .. } => {
                let look_up = |total: &mut Collector<'_>| {
                    total.merge(index.collect(total.query, 1)?, first_id);
                    Ok(())
                };
                self.for_each_lookup(&mut totals, &look_up, &mut |done, all| {
                    meter.reach_share(bytes, done, all)
                })
            }
            OpenPart::Pgn(pgn) => {
                let visit = |games: &mut Vec<_>, _, game: PgnGame<'_>| {
                    games.push(GameVisits::of(game, positions, &model.filter))
                };
                pgn.read(meter, &Vec::new, &visit, &mut |batch| {
                    for (id, game) in (batch.first_id..).zip(&batch.output) {
                        game.count(id, &mut totals);
                    }
                    Ok(())
                })?;
                Ok(())
            }
        })?;
        totals.into_iter().map(|total| self.finish_exploration(total)).collect()
    }

    /// Does look-ups in parallel, and tells `reach` how many of them are done.
    pub(crate) fn for_each_lookup<T: Send>(
        &self,
        lookups: &mut [T],
        look_up: &(dyn Fn(&mut T) -> Result<(), Error> + Sync),
        reach: &mut dyn FnMut(u64, u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (all, mut done) = (lookups.len() as u64, 0);
        let work = |job: &mut [T]| job.iter_mut().try_for_each(look_up).map(|()| job.len() as u64);
        Workers::new(self.threads).map_in_order(lookups.chunks_mut(LOOKUPS_A_JOB), work, |count| {
            done += count?;
            reach(done, all)
        })
    }
}

/// One game's way through the wanted positions.
struct GameVisits {
    visits: Vec<(usize, Visit)>,
    /// The game with its plies and its player's side if it passes the filter, or else the tags that it lacks.
    game: Result<(Tags, GameResult, usize, Color), MissingTags>,
}

impl GameVisits {
    fn of(game: PgnGame<'_>, wanted: &PositionSet, filter: &GameFilter) -> GameVisits {
        let (visits, mut missing) = (visits(game.main_line(), wanted), MissingTags::default());
        let (tags, result, line) = (game.tags(), game.result(), game.main_line());
        let side = (!visits.is_empty())
            .then(|| filter.side_in(tags, result, line, &mut missing))
            .flatten();
        let game = side.map(|side| (tags.clone(), result, line.plies(), side)).ok_or(missing);
        GameVisits { visits, game }
    }

    /// Totals for each batch would cost more than this does, since few positions repeat within one.
    fn count(&self, id: u64, totals: &mut [Collector<'_>]) {
        for &(number, visit) in &self.visits {
            let total = &mut totals[number];
            match &self.game {
                &Ok((ref tags, result, plies, side)) => {
                    total.add_game(id, Passed { tags, result, plies, side }, visit)
                }
                Err(missing) => total.missing_tags += *missing,
            }
        }
    }
}

/// Each wanted position that a game reaches: when it first does, and the last move played from it.
fn visits(line: MainLine<'_>, wanted: &PositionSet) -> Vec<(usize, Visit)> {
    let mut visits: Vec<_> =
        wanted.find_in(line).map(|(ply, number)| (number, line.visit_at(ply))).collect();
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
