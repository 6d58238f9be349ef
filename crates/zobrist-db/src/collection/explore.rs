//! What was played from a position.

use zobrist::Rules;
use zobrist_pgn::Record;
use zobrist_variants::VariantPosition;

use super::{OpenPart, Part};
use crate::{
    Collection, Color, Error, Exploration, Index, Matching, MissingTags, MoveOrder, Opening, Query,
    index::format::short_line,
    openings::Names,
    search::Passed,
    search::{
        Collector, GameMatcher, PgnGame, StoredMove,
        main_line::with_record,
        variations::{branches, has_variations},
    },
};

impl Collection {
    /// What was played from a position. An index answers from its precomputed totals, unless there is
    /// a filter, it has removed games, or more than 15 games are to be listed.
    pub fn explore(&self, query: &Query) -> Result<Exploration, Error> {
        let query = &query.clone().filter(self.resolve_names(query.filter.clone())?);
        let (mut total, position) = (Collector::new(query), *query.position());
        let games = self.clone().salvage(self.salvage || query.variations);
        games.for_each_part(position.variant(), &mut |part, meter| match part {
            OpenPart::Index { index, bytes, first_id, .. } => {
                total.merge(index.collect(query, self.threads)?, first_id);
                total.has_variations |= index.has_variations(position.variant());
                meter.reach(bytes)
            }
            OpenPart::Pgn(pgn) => {
                pgn.read(
                    meter,
                    &|| (Collector::new(query), GameMatcher::new(position, Matching::Position)),
                    &|(collector, matcher), id, game| add_game(collector, matcher, id, game),
                    &mut |batch| {
                        total.merge(batch.output.0, batch.first_id);
                        Ok(())
                    },
                )?;
                Ok(())
            }
        })?;
        self.finish_exploration(total)
    }

    /// Decodes the move orders, and names the openings.
    pub(crate) fn finish_exploration(
        &self,
        mut total: Collector<'_>,
    ) -> Result<Exploration, Error> {
        let (query, orders) = (total.query, total.take_move_orders());
        let (position, mut found) = (query.position(), total.finish());
        let decode = |(line, games): (Vec<u8>, u64)| {
            Some(MoveOrder { line: short_line::decode(position.variant(), &line).ok()?, games })
        };
        found.move_orders = orders.into_iter().filter_map(decode).collect();
        // The lists name the openings of standard chess alone.
        if position.as_standard().is_some() && self.has_opening_names() {
            found.opening = self.last_name(&query.line)?;
            for stats in &mut found.moves {
                stats.opening = self.last_name(position.try_play(stats.mv).ok().as_slice())?;
            }
        }
        Ok(found)
    }

    /// Whether a list or an index names any positions.
    pub fn has_opening_names(&self) -> bool {
        !self.openings.is_empty() || self.indexes().any(|index| index.opening_names() > 0)
    }

    /// The name of a game's last position that a list or an index has.
    pub fn opening(&self, game: &zobrist::Game<VariantPosition>) -> Result<Option<Opening>, Error> {
        self.last_name(game.positions())
    }

    pub(crate) fn last_name(&self, line: &[VariantPosition]) -> Result<Option<Opening>, Error> {
        let line = line.iter().rev().filter_map(VariantPosition::as_standard);
        let names = line.flat_map(|position| {
            let listed = self.openings.get(&position.canonical().pack()).cloned();
            [Ok(listed)].into_iter().chain(self.indexes().map(|index| index.opening(position)))
        });
        names.filter_map(Result::transpose).next().transpose()
    }

    /// Every named position.
    pub(crate) fn all_openings(&self) -> Result<Names, Error> {
        let mut all = Names::clone(&self.openings);
        for index in self.indexes() {
            let mut later = index.all_openings()?;
            later.append(&mut all);
            all = later;
        }
        Ok(all)
    }

    pub(crate) fn indexes(&self) -> impl Iterator<Item = &Index> {
        self.parts.iter().filter_map(Part::as_index)
    }
}

fn add_game(collector: &mut Collector<'_>, matcher: &mut GameMatcher, id: u64, game: PgnGame<'_>) {
    let (query, tags, result) = (collector.query, game.tags(), game.result());
    if let Some(visit) = matcher.find_in_game(game.main_line())
        && let Some(side) =
            query.filter.side_in(tags, result, game.main_line(), &mut collector.missing_tags)
    {
        collector.add_game(
            id,
            Passed { tags, result, plies: game.main_line().plies(), side },
            visit,
        );
        collector.add_order(&short_line::encode(game.main_line(), visit.ply), 1);
    }
    let side = || query.filter.side_in(tags, result, game.main_line(), &mut MissingTags::default());
    let Some(side) = query.variations.then(side).flatten() else {
        collector.has_variations =
            collector.has_variations || with_record!(game, record => has_variations(record));
        return;
    };
    match (game, query.position()) {
        (PgnGame::Standard(record), VariantPosition::Standard(position)) => {
            add_variations(collector, record, position, side)
        }
        (PgnGame::Other(record), position) => add_variations(collector, record, position, side),
        _ => {}
    }
}

fn add_variations<P: Rules<Move: StoredMove> + Into<VariantPosition>>(
    collector: &mut Collector<'_>,
    record: &Record<P>,
    position: &P,
    side: Color,
) {
    if record.text().contains('(') {
        let tree = record.tree().ok();
        collector.has_variations |= tree.as_ref().is_none_or(branches);
        collector.bad_variations += u64::from(tree.is_none());
        collector.add_variations(&tree.unwrap_or_else(|| record.salvaged_tree()), position, side);
    }
}
