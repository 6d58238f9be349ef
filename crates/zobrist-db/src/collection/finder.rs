//! A search under way.
//!
//! Each game that matches is a *hit*. Hits come in the order of their ids, pass through a sort if
//! there is one, and wait in a queue, so that those of an index can be read on every core.

use std::{
    env,
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use zobrist::Position;
use zobrist_pgn::{AnyGame, GameResult, MissingTags, ReadError, Reader, Record, SortKey};

use super::{
    Collection, Matches, Progress, Search,
    hit::{Content, Hit},
    mark::{marked, marked_text},
    part::Part,
    progress::Meter,
    sorting::Sorting,
    stored::{self, Wanted},
    workers::Workers,
};
use crate::{
    FoundGame, Index, IndexError, Pattern, Searchable,
    either::{EitherPosition, Stored},
    exploration::Found,
    goal::Goal,
    index::scanning::Scan,
};

type Watch<'a, E> = &'a mut dyn FnMut(Progress<'_>) -> Result<(), E>;
type Give<'a, P, E> = &'a mut dyn FnMut(FoundGame<P>, String) -> Result<(), E>;

pub(super) struct Finder<'a, P: Searchable, E> {
    search: &'a Search<P>,
    /// Without this, each game's PGN is left empty.
    wants_pgn: bool,
    meter: Meter<Watch<'a, E>>,
    give: Give<'a, P, E>,
    workers: Rc<Workers>,
    /// The indexes so far, each with the id of its first game.
    indexes: Vec<(u64, &'a Index)>,
    sorting: Option<Sorting>,
    /// How many hits have come out in their final order, those before the offset included.
    placed: u64,
    queue: Vec<Hit>,
    found: Matches,
}

/// Why a search ends before the last game.
enum Stop<E> {
    AtLimit,
    Failed(E),
}

impl<E: From<ReadError>> From<ReadError> for Stop<E> {
    fn from(error: ReadError) -> Stop<E> {
        Stop::Failed(error.into())
    }
}

impl<E: From<IndexError>> From<IndexError> for Stop<E> {
    fn from(error: IndexError) -> Stop<E> {
        Stop::Failed(error.into())
    }
}

/// What one thread finds in a batch of PGN. Ids count from the batch's first game.
#[derive(Default)]
struct Finds {
    hits: Vec<(SortKey, GameResult, Hit)>,
    seen: u64,
    /// The games that match but for a tag that the filter needs.
    lacking: Vec<(u64, MissingTags)>,
}

impl<'a, P: Searchable, E: From<ReadError> + From<IndexError>> Finder<'a, P, E> {
    pub fn new(
        search: &'a Search<P>,
        wants_pgn: bool,
        threads: usize,
        watch: Watch<'a, E>,
        give: Give<'a, P, E>,
    ) -> Self {
        let is_reordered = search.sort.is_some() || search.is_reversed;
        let sorting = || Sorting::new(search.is_reversed, search.end(), search.memory);
        Finder {
            search,
            wants_pgn,
            meter: Meter::new(watch),
            give,
            workers: Rc::new(Workers::new(threads)),
            indexes: Vec::new(),
            sorting: is_reordered.then(sorting),
            placed: 0,
            queue: Vec::new(),
            found: Matches::default(),
        }
    }

    pub fn run(mut self, collection: &'a Collection) -> Result<Matches, E> {
        match self.search_parts(collection) {
            Ok(()) | Err(Stop::AtLimit) => self.give_queue().map(|()| self.found),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn search_parts(&mut self, collection: &'a Collection) -> Result<(), Stop<E>> {
        // An index is searched at once, and its time goes into reading the sorted games.
        let (mut first_id, mut bytes_for_later) = (0, 0);
        for part in &collection.parts {
            self.check_limit()?;
            first_id += match part {
                Part::Index { index, bytes, .. } => {
                    let bytes_now = if self.sorting.is_some() { 0 } else { *bytes };
                    bytes_for_later += bytes - bytes_now;
                    self.search_index(index, first_id, bytes_now)?
                }
                Part::Pgn(sources) => self.search_pgn(collection.reader_of(sources)?, first_id)?,
            };
            self.meter.next_part();
        }
        let Some(sorting) = self.sorting.take() else { return Ok(()) };
        self.give_sorted(sorting, bytes_for_later).map_err(Stop::Failed)
    }

    /// Returns how many ids the index takes up.
    fn search_index(
        &mut self,
        index: &'a Index,
        first_id: u64,
        bytes: u64,
    ) -> Result<u64, Stop<E>> {
        self.indexes.push((first_id, index));
        if let Some(pattern) = self.search.pattern_to_scan() {
            return self.scan_index(index, &pattern, first_id, bytes);
        }
        let (ids, step) = (index.next_id(), self.workers.appetite() as u64);
        let missing_tags = stored::search(index, first_id, self.search, |key, result, hit| {
            if (self.found.games + 1).is_multiple_of(step) {
                self.meter.reach_share(bytes, hit.id - first_id, ids).map_err(Stop::Failed)?;
            }
            self.take(key, result, hit)
        })?;
        self.found.missing_tags += missing_tags;
        self.meter.reach(bytes).map_err(Stop::Failed)?;
        Ok(ids)
    }

    /// As [`Finder::search_index`], for a pattern. `watch` is called even while nothing is found.
    fn scan_index(
        &mut self,
        index: &Index,
        pattern: &Pattern,
        first_id: u64,
        bytes: u64,
    ) -> Result<u64, Stop<E>> {
        let (search, ids) = (self.search, index.next_id());
        let scan = Scan { pattern, filter: &search.query.question.filter, sort: search.sort };
        index.scan(scan, &Rc::clone(&self.workers), |scanned| {
            self.found.missing_tags += scanned.missing_tags;
            for found in scanned.found {
                let hit = Hit { id: first_id + found.id, visit: found.visit, content: None };
                self.take(found.sort_key, found.result, hit)?;
            }
            self.meter.reach_share(bytes, scanned.last_id, ids).map_err(Stop::Failed)
        })?;
        self.meter.reach(bytes).map_err(Stop::Failed)?;
        Ok(ids)
    }

    /// Returns how many ids the PGN takes up.
    fn search_pgn(&mut self, reader: Reader, first_id: u64) -> Result<u64, Stop<E>> {
        let (search, wants_pgn) = (self.search, self.wants_pgn);
        // Past the limit, games are only counted.
        let is_full = AtomicBool::new(self.is_full());
        let look_at = |(goal, finds): &mut (Goal, Finds), record: &Record<P>| {
            let (id, mut missing) = (finds.seen, MissingTags::default());
            finds.seen += 1;
            let visit = goal.find_in_game(P::either_game(record.game()));
            if let Some(visit) = search.query.admit(visit, record, &mut missing) {
                let key = search.sort.map(|by| by.key(record.tags(), record.game().moves().len()));
                let mark = search.pattern.is_some().then_some(visit.ply);
                let content = (!is_full.load(Relaxed)).then(|| content(record, mark, wants_pgn));
                finds.hits.push((
                    key.unwrap_or_default(),
                    record.result(),
                    Hit { id, visit, content },
                ));
            } else if !missing.is_empty() {
                finds.lacking.push((id, missing));
            }
        };
        let summary = search.query.position().select(reader).run(
            || (search.goal(), Finds::default()),
            look_at,
            |batch| {
                self.meter.report((&batch).into()).map_err(Stop::Failed)?;
                let (first_id, (_, finds)) = (first_id + batch.games_before, batch.output);
                let is_asked = |id: u64| search.asks_for(first_id + id);
                for (_, missing) in finds.lacking.into_iter().filter(|&(id, _)| is_asked(id)) {
                    self.found.missing_tags += missing;
                }
                for (key, result, hit) in
                    finds.hits.into_iter().filter(|(.., hit)| is_asked(hit.id))
                {
                    self.take(key, result, Hit { id: first_id + hit.id, ..hit })?;
                }
                is_full.store(self.is_full(), Relaxed);
                self.give_queue().map_err(Stop::Failed)
            },
        )?;
        Ok(summary.games)
    }

    fn take(&mut self, key: SortKey, result: GameResult, hit: Hit) -> Result<(), Stop<E>> {
        self.found.results.count(result);
        self.found.games += 1;
        match &mut self.sorting {
            Some(sorting) => sorting.add(key, hit).map_err(sort_error)?,
            None => self.place(hit).map_err(Stop::Failed)?,
        }
        self.check_limit()
    }

    fn give_sorted(&mut self, sorting: Sorting, bytes: u64) -> Result<(), E> {
        let (wanted, step) = (self.found.games.min(self.search.end()), self.workers.appetite());
        for (count, hit) in (1..=wanted).zip(sorting.finish().map_err(sort_error)?) {
            self.place(hit.map_err(sort_error)?)?;
            if count.is_multiple_of(step as u64) {
                self.meter.reach_share(bytes, count, wanted)?;
            }
        }
        self.meter.reach(bytes)
    }

    /// Takes the next hit in the final order, and keeps it if it lies between offset and limit.
    fn place(&mut self, hit: Hit) -> Result<(), E> {
        if (self.search.offset..self.search.end()).contains(&self.placed) {
            self.queue.push(hit);
        }
        self.placed += 1;
        if self.queue.len() < self.workers.appetite() { Ok(()) } else { self.give_queue() }
    }

    fn give_queue(&mut self) -> Result<(), E> {
        if self.queue.iter().any(|hit| hit.content.is_none()) {
            let wanted = Wanted {
                variant: self.search.query.position().variant(),
                has_pattern: self.search.pattern.is_some(),
                pgn: self.wants_pgn,
            };
            let read = |hits: &mut [Hit]| stored::read(&self.indexes, hits, wanted);
            self.workers.map_runs(&mut self.queue, read).into_iter().collect::<Result<(), _>>()?;
        }
        for Hit { id, visit, content } in self.queue.drain(..) {
            let Content { tags, result, position, pgn } =
                *content.expect("the queue has been read");
            let position = position.map(EitherPosition::Chess).and_then(P::from_either);
            (self.give)(FoundGame { position, ..Found { id, tags, result, visit }.typed() }, pgn)?;
            self.found.given += 1;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.placed >= self.search.end()
    }

    fn check_limit(&self) -> Result<(), Stop<E>> {
        if self.search.stops_at_limit && self.is_full() { Err(Stop::AtLimit) } else { Ok(()) }
    }
}

/// `mark` is the ply at which a pattern matched.
fn content(record: &Record<impl Searchable>, mark: Option<usize>, wants_pgn: bool) -> Box<Content> {
    let pgn = if wants_pgn { exported(record, mark) } else { String::new() };
    let position =
        mark.and_then(|ply| Position::from_either(record.game().positions()[ply].either()));
    Box::new(Content { tags: record.tags().clone(), result: record.result(), position, pgn })
}

/// A game with its annotations. If a variation is bad, the text goes out as it came, to lose nothing.
fn exported(record: &Record<impl Searchable>, mark: Option<usize>) -> String {
    let tree = record.tree().ok().map(|tree| mark.into_iter().fold(tree, marked));
    let exported = tree.and_then(|tree| tree.to_pgn().ok());
    exported.unwrap_or_else(|| marked_text(record, mark))
}

fn sort_error(cause: std::io::Error) -> IndexError {
    IndexError::io("sort games in", &env::temp_dir())(cause)
}
