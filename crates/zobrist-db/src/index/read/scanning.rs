//! Running a pattern over the standard games of an index.

use std::{
    cmp::Reverse,
    iter,
    sync::Mutex,
    time::{Duration, Instant},
};

use zobrist_query::Pattern;
use zobrist_variants::Variant;

use super::{Match, Rows, Segment, finding::list_hits};
use crate::{
    Error, GameFilter, Index, MissingTags, SortBy,
    index::{
        Workers,
        format::{Decoded, SegmentReader},
    },
    search::{GameMatcher, Hit},
};

/// The caller hears of the games a wave at a time, and can stop between two. A wave doubles for as
/// long as it is over this soon, so that a slow pattern stops as promptly as a fast one.
const QUICK: Duration = Duration::from_millis(10);
const FIRST_WAVE: usize = 256;
/// The most games that one thread takes at a time. Their moves then stay in its cache.
const LONGEST_RUN: usize = 512;

/// What to look for.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a> {
    pub pattern: &'a Pattern,
    pub filter: &'a GameFilter,
    pub sort: Option<SortBy>,
}

/// What some more games have given.
#[derive(Default)]
pub(crate) struct Scanned {
    pub found: Vec<Match>,
    pub missing_tags: MissingTags,
    /// The id of the last of the games.
    pub last_id: u64,
}

/// One thread's buffers for a segment.
struct Scanner<'a> {
    segment: SegmentReader<'a>,
    matcher: GameMatcher,
    rows: Rows,
    moves: Vec<u8>,
}

impl Index {
    /// Gives `take` the games that match, in the order of the ids.
    pub(crate) fn scan(
        &self,
        scan: Scan<'_>,
        workers: &Workers,
        mut take: impl FnMut(Scanned) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let ([ordered, edits], mut edited) =
            (self.places_by_kind(Variant::Standard), Scanned::default());
        scan.over(&self.segments[edits], workers, &mut |scanned| {
            edited.found.extend(scanned.found);
            edited.missing_tags += scanned.missing_tags;
            Ok(())
        })?;
        edited.found.sort_by_key(|found| Reverse(found.id));
        scan.over(&self.segments[ordered], workers, &mut |mut scanned| {
            let is_due = |found: &mut Match| found.id <= scanned.last_id;
            scanned.found.extend(iter::from_fn(|| edited.found.pop_if(is_due)));
            scanned.found.sort_by_key(|found| found.id);
            take(scanned)
        })?;
        edited.found.reverse();
        take(Scanned { last_id: self.next_id, ..edited })
    }
}

impl Scan<'_> {
    fn over(
        self,
        segments: &[Segment],
        workers: &Workers,
        take: &mut dyn FnMut(Scanned) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (requirements, mut wave) = (self.pattern.requirements(), FIRST_WAVE);
        for segment in segments {
            let mut games = segment.read(|reader| reader.candidates_for(&requirements))?;
            if segment.entry.removed.count() > 0 {
                games.retain(|&game| !segment.entry.removed.contains(game));
            }
            let (idle, mut left) = (Mutex::new(Vec::new()), &mut games[..]);
            while let Some(games @ [_, ..]) = left.split_off_mut(..wave.min(left.len())) {
                let (began, run) = (Instant::now(), (wave / 16).min(LONGEST_RUN));
                let scan = |games: &[usize]| self.run(segment, &idle, games);
                workers.map_in_order(games.chunks(run), scan, |scanned| take(scanned?))?;
                if began.elapsed() < QUICK && wave < 8 * workers.batch_size() {
                    wave *= 2;
                }
            }
        }
        Ok(())
    }

    /// Scanners are used again, since each has learned what the filter makes of many names.
    fn run<'a>(
        self,
        segment: &'a Segment,
        idle: &Mutex<Vec<Scanner<'a>>>,
        games: &[usize],
    ) -> Result<Scanned, Error> {
        let mut scanner = match idle.lock().ok().and_then(|mut idle| idle.pop()) {
            Some(scanner) => scanner,
            None => {
                let (matcher, (rows, moves)) =
                    (GameMatcher::Pattern(self.pattern.matcher()), Default::default());
                Scanner { segment: segment.reader()?, matcher, rows, moves }
            }
        };
        let scanned = segment.with_path(scanner.scan(self, games));
        if let Ok(mut idle) = idle.lock() {
            idle.push(scanner);
        }
        scanned
    }
}

impl Scanner<'_> {
    fn scan(&mut self, scan: Scan<'_>, games: &[usize]) -> Decoded<Scanned> {
        let Scanner { segment, matcher, rows, moves } = self;
        segment.pages.trim();
        let (mut missing_tags, last_id) =
            (MissingTags::default(), segment.id(games[games.len() - 1])?);
        let mut hits: Vec<_> = games.iter().map(|&game| Hit::at_start(game)).collect();
        // A game that only lacks a tag counts as such only if it matches.
        rows.retain(segment, scan.filter, &mut hits, |hit, missing| {
            if matcher.find_in_line(segment.line(hit.game, moves)?)?.is_some() {
                missing_tags += missing;
            }
            Ok(())
        })?;

        let passed: Vec<_> = hits.drain(..).map(|hit| hit.game).collect();
        segment.scan_lines(&passed, moves, |game, line| {
            hits.extend(
                matcher.find_in_line(line)?.map(|visit| Hit { visit, ..Hit::at_start(game) }),
            );
            Ok(())
        })?;
        let mut found = Vec::with_capacity(hits.len());
        list_hits(segment, rows, &hits, scan.sort, &mut found)?;
        Ok(Scanned { found, missing_tags, last_id })
    }
}
