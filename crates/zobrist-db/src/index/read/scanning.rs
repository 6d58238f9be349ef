//! Running a pattern over the standard games of an index.

use std::{
    cmp::Reverse,
    iter, mem,
    sync::Mutex,
    time::{Duration, Instant},
};

use zobrist_query::{Pattern, Requirement};
use zobrist_variants::Variant;

use super::{Match, Rows, Segment, finding::list_hits};
use crate::{
    Error, GameFilter, Index, MissingTags, SortBy,
    index::{
        Workers,
        format::{Decoded, GameData, NoteKind, SegmentReader},
    },
    search::{GameMatcher, Hit, Visit},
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
    pub variations: bool,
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
            let mut games = segment.read(|reader| self.candidates(&reader, &requirements))?;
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

    /// The signatures know only main lines, so they rule out no game whose variations count.
    fn candidates(
        self,
        reader: &SegmentReader<'_>,
        requirements: &[Requirement],
    ) -> Decoded<Vec<usize>> {
        let mut games = reader.candidates_for(requirements)?;
        if self.variations {
            for game in 0..reader.entry.games {
                games.extend(reader.note_kind(game)?.has_variations().then_some(game));
            }
            games.sort();
            games.dedup();
        }
        Ok(games)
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
        self.segment.pages.trim();
        let last_id = self.segment.id(games[games.len() - 1])?;
        let (mut hits, mut lacking) =
            (Vec::from_iter(games.iter().map(|&game| Hit::at_start(game))), Vec::new());
        self.rows.retain(&self.segment, scan.filter, &mut hits, |hit, missing| {
            lacking.push((hit.game, missing));
            Ok(())
        })?;
        // A game that only lacks a tag counts as such only if it matches.
        lacking.sort_by_key(|&(game, _)| game);
        let mut missing_tags = MissingTags::default();
        for hit in self.matches(lacking.iter().map(|&(game, _)| game).collect(), scan.variations)? {
            missing_tags += lacking[lacking.partition_point(|&(game, _)| game < hit.game)].1;
        }
        let hits = self.matches(hits.iter().map(|hit| hit.game).collect(), scan.variations)?;
        let mut found = Vec::with_capacity(hits.len());
        list_hits(&self.segment, &mut self.rows, &hits, scan.sort, &mut found)?;
        Ok(Scanned { found, missing_tags, last_id })
    }

    fn matches(&mut self, mut games: Vec<usize>, variations: bool) -> Decoded<Vec<Hit>> {
        let (Scanner { segment, matcher, moves, .. }, mut hits) = (self, Vec::new());
        let mut take = |game, visit: Option<Visit>| {
            hits.extend(visit.map(|visit| Hit { visit, ..Hit::at_start(game) }))
        };
        if matcher.needs_notes(NoteKind::Variations, variations) {
            let mut data = GameData::default();
            for game in mem::take(&mut games) {
                if matcher.needs_notes(segment.note_kind(game)?, variations) {
                    segment.read_game(game, &mut data)?;
                    take(game, matcher.find_in_data(&data, variations)?);
                } else {
                    games.push(game);
                }
            }
        }
        segment.scan_lines(&games, moves, |game, line| {
            matcher.find_in_line(line).map(|visit| take(game, visit))
        })?;
        hits.sort_by_key(|hit| hit.game);
        Ok(hits)
    }
}
