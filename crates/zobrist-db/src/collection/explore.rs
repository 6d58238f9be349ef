//! What was played from a position.

use zobrist::Rules;
use zobrist_pgn::Record;
use zobrist_variants::VariantPosition;

use super::{OpenPart, Part};
use crate::{
    Collection, Error, Exploration, Index, Matching, MoveOrder, Opening, Query,
    index::format::short_line,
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
        let (mut total, position) = (Collector::new(query), *query.position());
        let games = self.clone().salvage(self.salvage || query.variations);
        games.for_each_part(position.variant(), &mut |part, meter| match part {
            OpenPart::Index { index, bytes, first_id, .. } => {
                total.merge(index.collect(query)?, first_id);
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
        if position.as_standard().is_some() && self.indexes().any(|index| index.opening_names() > 0)
        {
            found.opening = self.last_name(&query.line)?;
            for stats in &mut found.moves {
                stats.opening = self.last_name(position.try_play(stats.mv).ok().as_slice())?;
            }
        }
        Ok(found)
    }

    /// The name of a line's last position that an index has in its list of openings.
    pub(crate) fn last_name(&self, line: &[VariantPosition]) -> Result<Option<Opening>, Error> {
        let line = line.iter().rev().filter_map(VariantPosition::as_standard);
        let names = line.flat_map(|position| self.indexes().map(|index| index.opening(position)));
        names.filter_map(Result::transpose).next().transpose()
    }

    pub(crate) fn indexes(&self) -> impl Iterator<Item = &Index> {
        self.parts.iter().filter_map(Part::as_index)
    }
}

fn add_game(collector: &mut Collector<'_>, matcher: &mut GameMatcher, id: u64, game: PgnGame<'_>) {
    let (query, tags, result) = (collector.query, game.tags(), game.result());
    if let Some(visit) = matcher.find_in_game(game.main_line())
        && query.filter.matches_counting(tags, result, &mut collector.missing_tags)
    {
        collector.add_game(id, tags, result, visit);
        collector.add_order(&short_line::encode(game.main_line(), visit.ply), 1);
    }
    if !query.variations || !query.filter.matches(tags, result) {
        collector.has_variations =
            collector.has_variations || with_record!(game, record => has_variations(record));
        return;
    }
    match (game, query.position()) {
        (PgnGame::Standard(record), VariantPosition::Standard(position)) => {
            add_variations(collector, record, position)
        }
        (PgnGame::Other(record), position) => add_variations(collector, record, position),
        _ => {}
    }
}

fn add_variations<P: Rules<Move: StoredMove> + Into<VariantPosition>>(
    collector: &mut Collector<'_>,
    record: &Record<P>,
    position: &P,
) {
    if record.text().contains('(') {
        let tree = record.tree().ok();
        collector.has_variations |= tree.as_ref().is_none_or(branches);
        collector.bad_variations += u64::from(tree.is_none());
        collector.add_variations(&tree.unwrap_or_else(|| record.salvaged_tree()), position);
    }
}
