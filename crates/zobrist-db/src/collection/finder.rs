//! Listing and exporting the games that match.
//!
//! The games come in the order of their ids, pass through a sort if there is one, and wait in a queue,
//! so that those of an index can be read on every core.

use std::{
    borrow::Cow,
    io::Write,
    rc::Rc,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use roaring::RoaringTreemap;
use zobrist_pgn::GameResult;

use super::{
    Content, OpenPart, PendingGame, PgnBatch, PgnPart, ProgressMeter, Sorting,
    export::{Exporter, Format},
    stored,
};
use crate::{
    Collection, Destination, Error, FoundGame, Index, Matches, MissingTags, ReplayedGame, Search,
    filter::SortKey,
    index::{Workers, workers::GAMES_A_JOB},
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
        self.export_to(search, Destination::Pgn(out), |_| Ok(()))
    }

    /// Gives those games one by one, for when they are too many to hold.
    pub fn for_each_found(
        &self,
        search: &Search,
        mut give: impl FnMut(FoundGame) -> Result<(), Error>,
    ) -> Result<Matches, Error> {
        self.search(search, Format::None, &mut |game, _| give(game))
    }

    /// Gives them one by one, each with its PGN.
    pub fn for_each_pgn(
        &self,
        search: &Search,
        mut give: impl FnMut(FoundGame, String) -> Result<(), Error>,
    ) -> Result<Matches, Error> {
        self.search(search, Format::Pgn, &mut give)
    }

    pub(super) fn search(
        &self,
        search: &Search,
        format: Format,
        give: Give<'_>,
    ) -> Result<Matches, Error> {
        let mut search = search.in_variant(self.variant);
        search.query.filter = self.resolve_names(search.query.filter)?;
        let search = &search;
        let is_reordered = search.sort.is_some() || search.is_reversed;
        let mut finder = Finder {
            search,
            exporter: &Exporter::new(self, search, format)?,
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
    exporter: &'a Exporter<'a>,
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
    failure: Option<Error>,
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
        let (search, workers) = (self.search, Rc::clone(&self.workers));
        let (mut left_out, mut search) = (RoaringTreemap::new(), Cow::Borrowed(search));
        if search.is_inverted {
            let leave_out = &mut |_, _, game: PendingGame| {
                left_out.insert(game.id);
                Ok(())
            };
            stored::search(index, first_id, &search, &workers, &mut |_| meter.reach(0), leave_out)?;
            search = Cow::Owned(search.without_match());
        }
        let reach = &mut |id| meter.reach_share(bytes, id, index.next_id());
        let missing_tags =
            stored::search(index, first_id, &search, &workers, reach, &mut |key, result, game| {
                if left_out.contains(game.id) { Ok(()) } else { self.take(key, result, game) }
            })?;
        self.found.missing_tags += missing_tags;
        meter.reach(bytes)
    }

    fn search_pgn(&mut self, pgn: PgnPart<'_>, meter: &mut ProgressMeter<'_>) -> Result<(), Error> {
        let (search, exporter) = (self.search, self.exporter);
        // Past the limit, games are only counted.
        let is_full = AtomicBool::new(self.is_full());
        let look_at = |(matcher, finds): &mut (GameMatcher, BatchFinds), id, game: PgnGame<'_>| {
            let (visit, mut missing) =
                (matcher.find_in_pgn(game, search.query.variations), MissingTags::default());
            if visit.is_none() && !search.is_inverted {
                return;
            }
            if !search.query.filter.passes(game, &mut missing) {
                finds.lacking.extend((!missing.is_empty()).then_some((id, missing)));
            } else if visit.is_some() != search.is_inverted {
                let (game, mut visit) =
                    (ReplayedGame::read(game), visit.unwrap_or(game.main_line().visit_at(0)));
                let key = search.sort.map(|by| by.key(game.tags, game.plies())).unwrap_or_default();
                match (!is_full.load(Relaxed))
                    .then(|| exporter.content(game, &mut visit))
                    .transpose()
                {
                    Ok(content) => {
                        finds.games.push((key, game.result, PendingGame { id, visit, content }))
                    }
                    Err(failure) => finds.failure = Some(failure),
                }
            }
        };
        pgn.read(meter, &|| (search.matcher(), BatchFinds::default()), &look_at, &mut |batch| {
            let PgnBatch { output: (_, finds), first_id, .. } = batch;
            finds.failure.map_or(Ok(()), Err)?;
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
        // Games that are still to be read take little room, and a longer queue lets reading and giving overlap.
        let room = self.workers.batch_size() * if game.content.is_none() { 8 } else { 1 };
        if (self.search.offset..self.search.end()).contains(&self.placed) {
            self.queue.push(game);
        }
        self.placed += 1;
        if self.queue.len() < room { Ok(()) } else { self.give_queue() }
    }

    fn give_queue(&mut self) -> Result<(), Error> {
        let variant = self.search.query.position().variant();
        let Finder { queue, indexes, exporter, workers, give, found, .. } = self;
        let mut give_all = |games: &mut [PendingGame]| {
            for PendingGame { id, visit, content } in games {
                let Content { tags, result, plies, position, pgn, is_cut_short } =
                    *content.take().expect("the game has been read");
                let game = FoundGame::new(*id, tags, result, plies, *visit, variant);
                give(FoundGame { position: position.map(Into::into), ..game }, pgn)?;
                found.given += 1;
                found.cut_short += u64::from(is_cut_short);
            }
            Ok(())
        };
        let given = if queue.iter().all(|game| game.content.is_some()) {
            give_all(queue)
        } else {
            workers.map_in_order(
                queue.chunks_mut(GAMES_A_JOB),
                |games| stored::read(indexes, games, exporter).map(|()| games),
                |games| give_all(games?),
            )
        };
        queue.clear();
        given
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
