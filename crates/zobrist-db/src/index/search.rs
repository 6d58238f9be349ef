//! Finding the games of one segment that match a position and pass a filter.

use zobrist_pgn::MissingTags;

use super::rows::Rows;
use crate::{
    Matching,
    format::{Decoded, ensure, segment::SegmentReader, visits::Visits},
    goal::Goal,
    move_orders::MoveOrders,
    query::Question,
    target::{Hit, Visit},
};

/// How many games go through the columns together. Their values then stay in the nearest cache.
const BATCH: usize = 1024;

pub(super) struct Search<'a> {
    pub segment: SegmentReader<'a>,
    query: &'a Question,
    matching: Matching,
    rows: Rows,
    /// If this is there, each hit has the number of its move order in it.
    pub orders: Option<MoveOrders>,
    pub missing_tags: MissingTags,
}

/// Takes the next hits, and may read their columns.
pub(super) trait Take: FnMut(&SegmentReader<'_>, &mut Rows, &[Hit]) -> Decoded<()> {}

impl<F: FnMut(&SegmentReader<'_>, &mut Rows, &[Hit]) -> Decoded<()>> Take for F {}

impl<'a> Search<'a> {
    pub fn new(segment: SegmentReader<'a>, query: &'a Question, matching: Matching) -> Search<'a> {
        let (rows, missing_tags) = Default::default();
        Search { segment, query, matching, rows, orders: None, missing_tags }
    }

    /// Gives the hits in rising order. Only those of a position have their next move.
    pub fn run(&mut self, take: impl Take) -> Decoded<()> {
        let tables = self.segment.fork();
        if self.matching == Matching::Position
            && let Some(visits) = tables.visits(&self.query.position)?
        {
            return self.read_visits(visits, take);
        }
        self.replay(&tables.candidates(&self.query.position, self.matching)?, take)
    }

    fn read_visits(&mut self, mut visits: Visits<'_>, mut take: impl Take) -> Decoded<()> {
        let Search { segment, query, rows, missing_tags, .. } = self;
        visits.totals.moves.iter().try_for_each(|part| ensure_playable(query, part.first.visit))?;
        if let Some(orders) = &mut self.orders {
            orders.lines = visits.totals.orders.iter().map(|&(line, _)| line.into()).collect();
        }
        let mut hits = Vec::with_capacity(BATCH);
        loop {
            segment.pages.trim();
            hits.clear();
            visits.fill(&mut hits, BATCH)?;
            if hits.is_empty() {
                return Ok(());
            }
            if segment.entry.removed.count() > 0 {
                hits.retain(|hit| !segment.entry.removed.contains(hit.game));
            }
            rows.retain(segment, &query.filter, &mut hits, |_, missing| {
                *missing_tags += missing;
                Ok(())
            })?;
            take(segment, rows, &hits)?;
        }
    }

    /// Replays the games that the tables name, and keeps those that really match.
    fn replay(&mut self, candidates: &[usize], mut take: impl Take) -> Decoded<()> {
        let Search { segment, query, matching, rows, orders, missing_tags } = self;
        let (mut goal, start) =
            (Goal::new(query.position, *matching), Visit { ply: 0, next_move: None });
        let (mut passed, mut hits) = (Vec::new(), Vec::new());
        for batch in candidates.chunks(BATCH) {
            segment.pages.trim();
            let mut find = |hit: Hit| match matching {
                Matching::Any => Ok(Some(start)),
                _ => goal.find_in_line(segment.line(hit.game)?),
            };
            let live = batch.iter().filter(|&&game| !segment.entry.removed.contains(game));
            passed.extend(live.map(|&game| Hit { game, visit: start, order: 0 }));
            // A game that only lacks a tag is replayed too, since it counts as such only if it matches.
            rows.retain(segment, &query.filter, &mut passed, |hit, missing| {
                find(hit).map(|visit| visit.into_iter().for_each(|_| *missing_tags += missing))
            })?;

            hits.clear();
            for hit in passed.drain(..) {
                let Some(visit) = find(hit)? else { continue };
                let order = match orders {
                    Some(orders) => orders.number(segment.line(hit.game)?, visit.ply)?,
                    None => 0,
                };
                hits.push(Hit { visit, order, ..hit });
            }
            take(segment, rows, &hits)?;
        }
        Ok(())
    }
}

/// Callers play the moves that they are given, so not even a forged file may hand out a bad one.
pub(super) fn ensure_playable(query: &Question, visit: Visit) -> Decoded<()> {
    ensure(visit.next_move.is_none_or(|mv| query.position.can_play(mv)))
}
