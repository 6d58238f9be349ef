//! Listing and exporting the games that match.
//!
//! The games come in the order of their ids, pass through a sort if there is one, and wait in a queue,
//! so that those of an index can be read on every core.

use std::{
    io::Write,
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use zobrist_pgn::GameResult;

use super::{
    Content, OpenPart, PendingGame, PgnBatch, PgnPart, ProgressMeter, Sorting, Wanted, export,
    stored,
};
use crate::{
    Collection, Error, FoundGame, Index, Matches, MissingTags, Search,
    filter::SortKey,
    index::{Workers, read::Scan, workers::GAMES_A_JOB},
    search::{GameMatcher, PgnGame},
};

impl Collection {
    /// The games that a search asks for, in its order, and the count of all that match.
    pub fn find(&self, search: &Search) -> Result<(Vec<FoundGame>, Matches), Error> {
        let mut games = Vec::new();
        let matches = self.for_each_found(search, |game| {
            games.push(game);
            Ok(())
        })?;
        Ok((games, matches))
    }

    /// Writes those games as PGN, with the notes that they have.
    pub fn export(&self, search: &Search, out: &mut dyn Write) -> Result<Matches, Error> {
        self.for_each_pgn(search, |_, pgn| out.write_all(pgn.as_bytes()).map_err(Error::Output))
    }

    /// Gives those games one by one, for when they are too many to hold.
    pub fn for_each_found(
        &self,
        search: &Search,
        mut give: impl FnMut(FoundGame) -> Result<(), Error>,
    ) -> Result<Matches, Error> {
        self.search(search, false, &mut |game, _| give(game))
    }

    /// Gives them one by one, each with its PGN.
    pub fn for_each_pgn(
        &self,
        search: &Search,
        mut give: impl FnMut(FoundGame, String) -> Result<(), Error>,
    ) -> Result<Matches, Error> {
        self.search(search, true, &mut give)
    }

    fn search(&self, search: &Search, wants_pgn: bool, give: Give<'_>) -> Result<Matches, Error> {
        let mut search = search.in_variant(self.variant);
        search.query.filter = self.resolve_names(search.query.filter)?;
        let search = &search;
        let is_reordered = search.sort.is_some() || search.is_reversed;
        let mut finder = Finder {
            search,
            wants_pgn,
            give,
            workers: Rc::new(Workers::new(self.threads)),
            indexes: Vec::new(),
            sorting: is_reordered
                .then(|| Sorting::new(search.is_reversed, search.end(), search.memory)),
            sorted_bytes: 0,
            placed: 0,
            queue: Vec::new(),
            found: Matches::default(),
        };
        match finder.search_parts(self) {
            Err(Error::Stopped(reason)) if reason.is::<AtLimit>() => {}
            outcome => outcome?,
        }
        finder.give_queue()?;
        Ok(finder.found)
    }
}

type Give<'a> = &'a mut dyn FnMut(FoundGame, String) -> Result<(), Error>;

/// Ends a search that needs no more games.
#[derive(Debug, thiserror::Error)]
#[error("the search has reached its limit")]
struct AtLimit;

struct Finder<'a, 'b> {
    search: &'a Search,
    /// Without this, each game's PGN is left empty.
    wants_pgn: bool,
    give: Give<'b>,
    workers: Rc<Workers>,
    /// The indexes so far, each with the id of its first game.
    indexes: Vec<(u64, &'a Index)>,
    sorting: Option<Sorting>,
    /// The size of the indexes whose progress is reported only as their sorted games are read.
    sorted_bytes: u64,
    /// How many games have come out in their final order, those before the offset included.
    placed: u64,
    queue: Vec<PendingGame>,
    found: Matches,
}

/// What one thread finds in a batch of PGN. Ids count from the batch's first game.
#[derive(Default)]
struct BatchFinds {
    games: Vec<(SortKey, GameResult, PendingGame)>,
    /// The games that match but for a tag that the filter needs.
    lacking: Vec<(u64, MissingTags)>,
}

impl<'a> Finder<'a, '_> {
    fn search_parts(&mut self, collection: &'a Collection) -> Result<(), Error> {
        collection.for_each_part(self.search.query.position().variant(), &mut |part, meter| {
            self.check_limit()?;
            match part {
                OpenPart::Index { index, bytes, first_id, .. } => {
                    // An index is searched at once, and its time goes into reading the sorted games.
                    let bytes_now = if self.sorting.is_some() { 0 } else { bytes };
                    self.sorted_bytes += bytes - bytes_now;
                    self.search_index(index, first_id, bytes_now, meter)
                }
                OpenPart::Pgn(pgn) => self.search_pgn(pgn, meter),
            }
        })?;
        let Some(sorting) = self.sorting.take() else { return Ok(()) };
        let (mut meter, done) =
            (collection.meter(), collection.bytes().unwrap_or(0).saturating_sub(self.sorted_bytes));
        meter.reach(done)?;
        meter.next_part();
        self.give_sorted(sorting, &mut meter)
    }

    fn search_index(
        &mut self,
        index: &'a Index,
        first_id: u64,
        bytes: u64,
        meter: &mut ProgressMeter<'_>,
    ) -> Result<(), Error> {
        self.indexes.push((first_id, index));
        let (search, ids, step) = (self.search, index.next_id(), self.workers.batch_size() as u64);
        if let Some(pattern) = search.pattern_to_scan() {
            let scan = Scan { pattern: &pattern, filter: &search.query.filter, sort: search.sort };
            index.scan(scan, &Rc::clone(&self.workers), |scanned| {
                self.found.missing_tags += scanned.missing_tags;
                for found in scanned.found {
                    let game =
                        PendingGame { id: first_id + found.id, visit: found.visit, content: None };
                    self.take(found.sort_key, found.result, game)?;
                }
                meter.reach_share(bytes, scanned.last_id, ids)
            })?;
        } else {
            let missing_tags = stored::search(index, first_id, search, |key, result, game| {
                if (self.found.games + 1).is_multiple_of(step) {
                    meter.reach_share(bytes, game.id - first_id, ids)?;
                }
                self.take(key, result, game)
            })?;
            self.found.missing_tags += missing_tags;
        }
        meter.reach(bytes)
    }

    fn search_pgn(&mut self, pgn: PgnPart<'_>, meter: &mut ProgressMeter<'_>) -> Result<(), Error> {
        let (search, wants_pgn) = (self.search, self.wants_pgn);
        // Past the limit, games are only counted.
        let is_full = AtomicBool::new(self.is_full());
        let look_at = |(matcher, finds): &mut (GameMatcher, BatchFinds), id, game: PgnGame<'_>| {
            let Some(visit) = matcher.find_in_game(game.main_line()) else { return };
            let (tags, result, mut missing) = (game.tags(), game.result(), MissingTags::default());
            if search.query.filter.passes(game, &mut missing) {
                let key = search.sort.map(|by| by.key(tags, game.main_line().plies()));
                let mark = search.pattern.is_some().then_some(visit.ply);
                let content = (!is_full.load(Relaxed)).then(|| content(game, mark, wants_pgn));
                let game = PendingGame { id, visit, content };
                finds.games.push((key.unwrap_or_default(), result, game));
            } else if !missing.is_empty() {
                finds.lacking.push((id, missing));
            }
        };
        pgn.read(meter, &|| (search.matcher(), BatchFinds::default()), &look_at, &mut |batch| {
            let PgnBatch { output: (_, finds), first_id, .. } = batch;
            let is_asked = |id: u64| search.asks_for(first_id + id);
            for (_, missing) in finds.lacking.into_iter().filter(|&(id, _)| is_asked(id)) {
                self.found.missing_tags += missing;
            }
            for (key, result, game) in
                finds.games.into_iter().filter(|(.., game)| is_asked(game.id))
            {
                self.take(key, result, PendingGame { id: first_id + game.id, ..game })?;
            }
            is_full.store(self.is_full(), Relaxed);
            self.give_queue()
        })?;
        Ok(())
    }

    fn take(&mut self, key: SortKey, result: GameResult, game: PendingGame) -> Result<(), Error> {
        self.found.results.count(result);
        self.found.games += 1;
        match &mut self.sorting {
            Some(sorting) => sorting.add(key, game).map_err(Error::temporary_file)?,
            None => self.place(game)?,
        }
        self.check_limit()
    }

    fn give_sorted(
        &mut self,
        sorting: Sorting,
        meter: &mut ProgressMeter<'_>,
    ) -> Result<(), Error> {
        let (wanted, step) = (self.found.games.min(self.search.end()), self.workers.batch_size());
        for (count, game) in (1..=wanted).zip(sorting.finish().map_err(Error::temporary_file)?) {
            self.place(game.map_err(Error::temporary_file)?)?;
            if count.is_multiple_of(step as u64) {
                meter.reach_share(self.sorted_bytes, count, wanted)?;
            }
        }
        meter.reach(self.sorted_bytes)
    }

    /// Takes the next game in the final order, and keeps it if it lies between offset and limit.
    fn place(&mut self, game: PendingGame) -> Result<(), Error> {
        if (self.search.offset..self.search.end()).contains(&self.placed) {
            self.queue.push(game);
        }
        self.placed += 1;
        if self.queue.len() < self.workers.batch_size() { Ok(()) } else { self.give_queue() }
    }

    fn give_queue(&mut self) -> Result<(), Error> {
        let variant = self.search.query.position().variant();
        if self.queue.iter().any(|game| game.content.is_none()) {
            let wanted =
                Wanted { variant, has_pattern: self.search.pattern.is_some(), pgn: self.wants_pgn };
            let read = |games: &mut [PendingGame]| stored::read(&self.indexes, games, wanted);
            self.workers
                .map_in_order(self.queue.chunks_mut(GAMES_A_JOB), read, |outcome| outcome)?;
        }
        for PendingGame { id, visit, content } in self.queue.drain(..) {
            let Content { tags, result, plies, position, pgn } =
                *content.expect("the queue has been read");
            let game = FoundGame::new(id, tags, result, plies, visit, variant);
            (self.give)(FoundGame { position: position.map(Into::into), ..game }, pgn)?;
            self.found.given += 1;
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.placed >= self.search.end()
    }

    fn check_limit(&self) -> Result<(), Error> {
        if self.search.stops_at_limit && self.is_full() {
            Err(Error::stopped(AtLimit))
        } else {
            Ok(())
        }
    }
}

/// `mark` is the ply at which a pattern matched.
fn content(game: PgnGame<'_>, mark: Option<usize>, wants_pgn: bool) -> Box<Content> {
    let pgn = if wants_pgn { export::from_pgn(game, mark) } else { String::new() };
    let position = mark.and_then(|ply| game.main_line().position(ply).try_into().ok());
    Box::new(Content {
        tags: game.tags().clone(),
        result: game.result(),
        plies: game.main_line().plies(),
        position,
        pgn,
    })
}
