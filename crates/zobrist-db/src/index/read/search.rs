//! Finding the games of one segment that match a position and pass a filter.

use super::{Rows, screen::Screen};
use crate::{
    GameFilter, Matching, MissingTags, Query,
    filter::{Meaning, Name, Party},
    index::format::{Decoded, MoveOrders, SegmentReader, Visits, fault::ensure},
    search::{GameMatcher, Hit, MoveCode, Visit},
};

/// How many games go through the columns together. Their values then stay in the nearest cache.
const BATCH: usize = 1024;
const SPARSE_BATCH: usize = 32;

/// About so many visits go through the columns in the time that one game takes to fetch and replay.
const VISITS_A_REPLAY: usize = 16;

pub(crate) struct SegmentSearch<'a> {
    pub segment: SegmentReader<'a>,
    query: &'a Query,
    matching: Matching,
    rows: Rows,
    /// If this is there, each hit has the number of its move order in it.
    pub orders: Option<MoveOrders>,
    pub missing_tags: MissingTags,
    /// How many more hits are wanted. The search ends with the batch that has the last of them.
    pub wanted: usize,
}

/// Takes the next hits, and may read their columns.
pub(crate) trait Take: FnMut(&SegmentReader<'_>, &mut Rows, &[Hit]) -> Decoded<()> {}

impl<F: FnMut(&SegmentReader<'_>, &mut Rows, &[Hit]) -> Decoded<()>> Take for F {}

impl<'a> SegmentSearch<'a> {
    pub fn new(
        segment: SegmentReader<'a>,
        query: &'a Query,
        matching: Matching,
    ) -> SegmentSearch<'a> {
        let (rows, missing_tags) = Default::default();
        SegmentSearch {
            segment,
            query,
            matching,
            rows,
            orders: None,
            missing_tags,
            wanted: usize::MAX,
        }
    }

    /// Gives the hits in rising order. Only those of a position have their next move.
    pub fn run(&mut self, take: impl Take) -> Decoded<()> {
        let tables = self.segment.fork();
        let (position, of_players) =
            (self.query.position(), games_of_players(&tables, &self.query.filter)?);
        if self.matching == Matching::Position
            && let Some(visits) = tables.visits(position)?
        {
            let visiting = visits.totals.games() as usize;
            return match of_players.filter(|games| games.len() * VISITS_A_REPLAY < visiting) {
                Some(games) => self.replay(&games, take),
                None => self.read_visits(visits, take),
            };
        }
        let candidates = match of_players {
            Some(games) if self.matching == Matching::Any || games.is_empty() => games,
            Some(mut games) => {
                let candidates = tables.candidates(position, self.matching)?;
                games.retain(|game| candidates.binary_search(game).is_ok());
                games
            }
            None => tables.candidates(position, self.matching)?,
        };
        self.replay(&candidates, take)
    }

    fn read_visits(&mut self, mut visits: Visits<'_>, mut take: impl Take) -> Decoded<()> {
        let SegmentSearch { segment, query, rows, missing_tags, wanted, .. } = self;
        visits.totals.moves.iter().try_for_each(|part| ensure_playable(query, part.first.visit))?;
        if let Some(orders) = &mut self.orders {
            orders.lines = visits.totals.orders.iter().map(|&(line, _)| line.into()).collect();
        }
        let (mut places, mut hits, mut screen) =
            (Vec::new(), Vec::new(), Screen::new(&query.filter));
        while *wanted > 0 {
            segment.pages.trim();
            let games = visits.next_batch(BATCH)?;
            if games.is_empty() {
                break;
            }
            screen.run(segment, games, &mut places)?;
            hits.clear();
            for &place in &places {
                hits.extend(
                    visits
                        .hit(place as usize)?
                        .filter(|hit| !segment.entry.removed.contains(hit.game)),
                );
            }
            rows.retain(segment, &query.filter, &mut hits, |_, missing| {
                *missing_tags += missing;
                Ok(())
            })?;
            take(segment, rows, &hits)?;
            *wanted = wanted.saturating_sub(hits.len());
        }
        Ok(())
    }

    /// Replays the games that the tables name, and keeps those that really match.
    fn replay(&mut self, candidates: &[usize], mut take: impl Take) -> Decoded<()> {
        let SegmentSearch { segment, query, matching, rows, orders, missing_tags, wanted } = self;
        let (mut matcher, start) = (GameMatcher::new(*query.position(), *matching), Visit::START);
        let (mut passed, mut hits, [mut words, mut line]) =
            (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
        let (mut places, mut screen) = (Vec::new(), Screen::new(&query.filter));
        // Games that lie far apart each have pages of their own, which are held until the batch ends.
        let batch = if candidates.len() * SPARSE_BATCH < segment.entry.games {
            SPARSE_BATCH
        } else {
            BATCH
        };
        for batch in candidates.chunks((*wanted).clamp(1, batch)) {
            if *wanted == 0 {
                break;
            }
            segment.pages.trim();
            let mut find = |hit: Hit| match matching {
                Matching::Any => Ok(Some(start)),
                _ => matcher.find_in_line(segment.line(hit.game, &mut words)?),
            };
            let live = batch.iter().filter(|&&game| !segment.entry.removed.contains(game));
            let games = Vec::from_iter(live.map(|&game| game.min(u32::MAX as usize) as u32));
            screen.run(segment, &games, &mut places)?;
            passed
                .extend(places.iter().map(|&place| Hit::at_start(games[place as usize] as usize)));
            // A game that only lacks a tag is replayed too, since it counts as such only if it matches.
            rows.retain(segment, &query.filter, &mut passed, |hit, missing| {
                if find(hit)?.is_some() {
                    *missing_tags += missing;
                }
                Ok(())
            })?;

            hits.clear();
            for hit in passed.drain(..) {
                let Some(visit) = find(hit)? else { continue };
                let order = match orders {
                    Some(orders) => orders.number(segment.line(hit.game, &mut line)?, visit.ply)?,
                    None => 0,
                };
                hits.push(Hit { visit, order, ..hit });
            }
            take(segment, rows, &hits)?;
            *wanted = wanted.saturating_sub(hits.len());
        }
        Ok(())
    }
}

/// Callers play the moves that they are given, so not even a forged file may hand out a bad one.
pub(crate) fn ensure_playable(query: &Query, visit: Visit) -> Decoded<()> {
    let position = query.position();
    let is_playable = |code: MoveCode| {
        code.to_move(position.variant()).is_some_and(|mv| position.try_play(mv).is_ok())
    };
    ensure(visit.next_move.is_none_or(is_playable))
}

/// The games of the filter's player or opponent, if the segment's tables can list them. Those that lack a
/// name are among them.
pub(crate) fn games_of_players(
    segment: &SegmentReader<'_>,
    filter: &GameFilter,
) -> Decoded<Option<Vec<usize>>> {
    let names = filter.names_of(Party::Player).or(filter.names_of(Party::Opponent));
    // A name that notes what goes by must see every game.
    let is_known =
        |names: &&[Name]| !names.iter().any(|name| matches!(name.meaning, Meaning::Noted(_)));
    let Some(names) = names.filter(is_known).filter(|_| segment.has_player_tables()) else {
        return Ok(None);
    };
    let Some(keys) = names.iter().map(Name::keys).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    let codes = segment.find_names(Some(&keys.concat()), &mut |spelling| {
        names.iter().any(|name| name.matches(spelling))
    })?;
    segment.games_of(&[&[0], &codes[..]].concat()).map(Some)
}
