//! Running a pattern over the standard games of an index.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use zobrist_pgn::{GameFilter, MissingTags, SortBy};
use zobrist_query::Pattern;

use super::{
    Index, IndexError,
    files::Segment,
    finding::{Match, list_hits},
    rows::Rows,
};
use crate::{
    collection::Workers,
    format::{Decoded, segment::SegmentReader},
    goal::Goal,
    target::{Hit, Visit},
};

/// The caller hears of the games a wave at a time, and can stop between two. A wave doubles for as
/// long as it is over this soon, so that a dear pattern stops as promptly as a cheap one.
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
pub(crate) struct Scanned {
    pub found: Vec<Match>,
    pub missing_tags: MissingTags,
    /// The id of the last of the games.
    pub last_id: u64,
}

/// One thread's buffers for a segment.
struct Scanner<'a> {
    segment: SegmentReader<'a>,
    goal: Goal,
    rows: Rows,
    moves: Vec<u8>,
}

impl Index {
    /// Gives `take` the games that match, in the order of the ids.
    pub(crate) fn scan<E: From<IndexError>>(
        &self,
        scan: Scan<'_>,
        workers: &Workers,
        mut take: impl FnMut(Scanned) -> Result<(), E>,
    ) -> Result<(), E> {
        let (requirements, mut wave) = (scan.pattern.requirements(), FIRST_WAVE);
        for segment in self.segments_of(None) {
            let mut games = segment.read(|reader| reader.candidates_for(&requirements))?;
            if segment.entry.removed.count() > 0 {
                games.retain(|&game| !segment.entry.removed.contains(game));
            }
            let (idle, mut left) = (Mutex::new(Vec::new()), &mut games[..]);
            while let Some(games @ [_, ..]) = left.split_off_mut(..wave.min(left.len())) {
                let (began, run) = (Instant::now(), (wave / 16).min(LONGEST_RUN));
                let runs = workers.map_chunks(games, run, |games| scan.run(segment, &idle, games));
                if began.elapsed() < QUICK && wave < 8 * workers.appetite() {
                    wave *= 2;
                }
                runs.into_iter().try_for_each(|scanned| take(scanned?))?;
            }
        }
        Ok(())
    }
}

impl Scan<'_> {
    /// Scanners are used again, since each has learned what the filter makes of many names.
    fn run<'a>(
        self,
        segment: &'a Segment,
        idle: &Mutex<Vec<Scanner<'a>>>,
        games: &[usize],
    ) -> Result<Scanned, IndexError> {
        let mut scanner = match idle.lock().ok().and_then(|mut idle| idle.pop()) {
            Some(scanner) => scanner,
            None => {
                let (goal, (rows, moves)) =
                    (Goal::Pattern(self.pattern.matcher()), Default::default());
                Scanner { segment: segment.reader()?, goal, rows, moves }
            }
        };
        let scanned = segment.blame(scanner.scan(self, games));
        if let Ok(mut idle) = idle.lock() {
            idle.push(scanner);
        }
        scanned
    }
}

impl Scanner<'_> {
    fn scan(&mut self, scan: Scan<'_>, games: &[usize]) -> Decoded<Scanned> {
        let Scanner { segment, goal, rows, moves } = self;
        segment.pages.trim();
        let (mut missing_tags, last_id) =
            (MissingTags::default(), segment.id(games[games.len() - 1])?);
        let start = Visit { ply: 0, next_move: None };
        let mut hits: Vec<_> =
            games.iter().map(|&game| Hit { game, visit: start, order: 0 }).collect();
        // A game that only lacks a tag counts as such only if it matches.
        rows.retain(segment, scan.filter, &mut hits, |hit, missing| {
            if goal.find_in_line(segment.line(hit.game)?)?.is_some() {
                missing_tags += missing;
            }
            Ok(())
        })?;

        let passed: Vec<_> = hits.drain(..).map(|hit| hit.game).collect();
        segment.scan_lines(&passed, moves, |game, line| {
            hits.extend(goal.find_in_line(line)?.map(|visit| Hit { game, visit, order: 0 }));
            Ok(())
        })?;
        let mut found = Vec::with_capacity(hits.len());
        list_hits(segment, rows, &hits, scan.sort, &mut found)?;
        Ok(Scanned { found, missing_tags, last_id })
    }
}
