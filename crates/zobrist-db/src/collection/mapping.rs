//! Making something of each game, under its id.

use zobrist::Position;
use zobrist_pgn::{GameFilter, MissingTags, ReadError, Record};

use super::{Collection, Progress, ReplayedGame, part::Part, progress::Meter};
use crate::IndexError;

impl Collection {
    /// Gives `take` the id and the record of each game that passes a filter, in their order.
    pub(crate) fn for_each_record<E: From<ReadError> + From<IndexError>>(
        &self,
        filter: &GameFilter,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        take: &mut dyn FnMut(u64, Record) -> Result<(), E>,
    ) -> Result<(), E> {
        self.map_games(filter, &mut watch, |game| game.record(), |id, record| take(id, record?))
            .map(drop)
    }

    /// Calls `map` on any thread for each game that passes a filter, and gives its result to `take`
    /// on this one, with the game's id and in the order of the ids. Counts the games that lack a tag.
    pub(crate) fn map_games<T: Send, E: From<ReadError> + From<IndexError>>(
        &self,
        filter: &GameFilter,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        map: impl Fn(ReplayedGame<'_>) -> T + Sync,
        mut take: impl FnMut(u64, T) -> Result<(), E>,
    ) -> Result<MissingTags, E> {
        let (mut meter, mut first_id, mut missing) = (Meter::new(watch), 0, MissingTags::default());
        let mut take_all = |first_id: u64, results: Vec<(u64, T)>| {
            results.into_iter().try_for_each(|(id, result)| take(first_id + id, result))
        };
        for part in &self.parts {
            match part {
                Part::Index { name, index, bytes, .. } => {
                    let summary = self.replay_index(
                        (name, index, *bytes),
                        Position::START,
                        filter,
                        &Vec::new,
                        &|results, game| results.extend(game.stored_id().zip(Some(map(game)))),
                        |results, progress| {
                            take_all(first_id, results)?;
                            meter.report(progress)
                        },
                    )?;
                    missing += summary.missing_tags;
                    first_id += index.next_id();
                }
                // A game that fails the filter has an id too, so the reader must not hide it.
                Part::Pgn(sources) => {
                    self.reader_of(sources)?.run(
                        || (Vec::new(), 0, MissingTags::default()),
                        |(results, games, missing), record| {
                            if filter.matches_counting(record.tags(), record.result(), missing) {
                                results.push((*games, map(record.into())));
                            }
                            *games += 1;
                        },
                        |batch| {
                            let ((results, games, lacking), batch) = batch.split();
                            take_all(first_id, results)?;
                            missing += lacking;
                            first_id += games;
                            meter.report((&batch).into())
                        },
                    )?;
                }
            }
            meter.next_part();
        }
        Ok(missing)
    }
}
