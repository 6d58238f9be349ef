//! Answering a query from one segment.

use zobrist_pgn::{GameResult, MissingTags, Tags};

use crate::{
    FoundGame, Matching, Query,
    collector::Collector,
    format::{
        Decoded, ensure,
        segment::SegmentReader,
        totals::{Example, Totals},
    },
    target::{Target, Visit},
};

/// The segment's part of an answer, with ids counted from its first game.
pub(super) fn collect<'a>(segment: SegmentReader<'_>, query: &'a Query) -> Decoded<Collector<'a>> {
    let mut collector = Collector::new(query);
    if query.filter.is_empty()
        && !query.history
        && let Some(totals) = segment.totals(&query.position)?
        && lists_enough(&totals, query)
    {
        add_totals(&mut collector, &segment, &totals)?;
        return Ok(collector);
    }

    let (mut search, mut order) = (Search::new(segment, query, Matching::Position)?, Vec::new());
    while let Some(hit) = search.next()? {
        collector.add_game(hit.game as u64, &search.tags, hit.result, hit.visit);
        search.segment.line(hit.game)?.copy_prefix(hit.visit.ply, hit.bits, &mut order);
        collector.add_order(&order, 1);
    }
    collector.missing_tags = search.missing_tags;
    Ok(collector)
}

fn lists_enough(totals: &Totals<'_>, query: &Query) -> bool {
    let has =
        |list: &[Example], wanted| list.len() >= wanted || list.len() as u64 == totals.games();
    has(&totals.top_games, query.top_games) && has(&totals.recent_games, query.recent_games)
}

fn add_totals(
    collector: &mut Collector<'_>,
    segment: &SegmentReader<'_>,
    totals: &Totals<'_>,
) -> Decoded<()> {
    let query = collector.query;
    let read = |&Example { game, visit }: &Example| {
        let mut tags = Tags::new();
        let result = segment.header(game, &mut tags)?;
        ensure_playable(query, visit)?;
        Ok(FoundGame::new(game as u64, tags, result, visit))
    };
    for part in &totals.moves {
        ensure_playable(query, part.first.visit)?;
        let branch = collector.branch(part.first.visit.next_move);
        (branch.results, branch.ratings) = (part.results, part.ratings);
        branch.any_game = (part.results.games() == 1).then(|| read(&part.first)).transpose()?;
        for &([eco, name], games) in &part.openings {
            branch.openings.add(segment.text(eco)?, segment.text(name)?, games);
        }
    }
    for example in totals.top_games.iter().take(query.top_games) {
        collector.top_games.take(read(example)?);
    }
    for example in totals.recent_games.iter().take(query.recent_games) {
        collector.recent_games.take(read(example)?);
    }
    totals.orders.iter().for_each(|&(line, games)| collector.add_order(line, games));
    Ok(())
}

/// Callers play the moves that they are given, so not even a forged file may hand out a bad one.
fn ensure_playable(query: &Query, visit: Visit) -> Decoded<()> {
    ensure(visit.next_move.is_none_or(|mv| query.position.try_play(mv).is_ok()))
}

/// Replays the games that the tables name, and keeps those that really match.
pub(super) struct Search<'a> {
    segment: SegmentReader<'a>,
    query: &'a Query,
    matching: Matching,
    target: Target,
    candidates: std::vec::IntoIter<usize>,
    /// The tags that the filter looks at, if there is a filter.
    filtered_tags: Option<Vec<&'static str>>,
    /// Those of the last hit.
    pub tags: Tags,
    pub missing_tags: MissingTags,
}

pub(super) struct Hit {
    pub game: usize,
    pub result: GameResult,
    pub visit: Visit,
    bits: usize,
}

impl<'a> Search<'a> {
    pub fn new(segment: SegmentReader<'a>, query: &'a Query, matching: Matching) -> Decoded<Self> {
        let candidates = segment.candidates(&query.position, matching)?.into_iter();
        let target = Target::new(query.position, matching);
        let filtered_tags = (!query.filter.is_empty()).then(|| query.filter.tag_names().collect());
        Ok(Search {
            segment,
            query,
            matching,
            target,
            candidates,
            filtered_tags,
            tags: Tags::new(),
            missing_tags: MissingTags::default(),
        })
    }

    pub fn next(&mut self) -> Decoded<Option<Hit>> {
        while let Some(game) = self.candidates.next() {
            self.segment.pages.trim();
            let mut missing = MissingTags::default();
            let passes = self.passes_filter(game, &mut missing)?;
            // A game that only lacks a tag is replayed too, since it counts as such only if it matches.
            if (passes || !missing.is_empty())
                && let Some((visit, bits)) = self.target.find_in_line(self.segment.line(game)?)?
            {
                if !passes {
                    self.missing_tags += missing;
                    continue;
                }
                if self.matching == Matching::Position {
                    ensure_playable(self.query, visit)?;
                }
                let result = self.segment.header(game, &mut self.tags)?;
                return Ok(Some(Hit { game, result, visit, bits }));
            }
        }
        Ok(None)
    }

    fn passes_filter(&mut self, game: usize, missing: &mut MissingTags) -> Decoded<bool> {
        let Some(names) = &self.filtered_tags else { return Ok(true) };
        let is_wanted = |name: &[u8]| names.iter().any(|n| n.as_bytes().eq_ignore_ascii_case(name));
        let result = self.segment.some_tags(game, is_wanted, &mut self.tags)?;
        Ok(self.query.filter.matches_counting(&self.tags, result, missing))
    }
}
