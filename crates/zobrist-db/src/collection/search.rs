//! Listing and exporting the games that match, from indexes and PGN alike.

use zobrist_pgn::{MissingTags, ReadError, Reader, Record};

use super::{Collection, Progress, part::Part, progress::Meter};
use crate::{FoundGame, Index, IndexError, Matching, Query, target::Target};

/// An index reports its progress after so many games that match.
const MATCHES_BETWEEN_REPORTS: usize = 1024;

/// Which games of a [`Collection`] to list or export.
///
/// ```
/// use zobrist::Position;
/// use zobrist_db::{Collection, Matching, Progress, Query, Search};
///
/// let (mut games, mut pgn) = (Collection::new(), String::new());
/// games.add_bytes("club.pgn", "1. e4 {Best.} *\n1. d4 *".as_bytes());
///
/// let search = Search::new(Query::new(Position::START)).matching(Matching::Any).limit(1);
/// games.export(&search, Progress::ignore, |_, game| Ok(pgn += &game))?;
/// assert!(pgn.contains("Best.") && !pgn.contains("d4"));
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    query: Query,
    matching: Matching,
    limit: u64,
    stops_at_limit: bool,
}

impl Search {
    /// Asks for every game that reaches the query's position and passes its filter.
    pub fn new(query: Query) -> Search {
        Search { query, matching: Matching::Position, limit: u64::MAX, stops_at_limit: false }
    }

    /// Sets what a game must share with the position.
    pub fn matching(self, matching: Matching) -> Search {
        Search { matching, ..self }
    }

    /// Gives no more than the first `limit` games. The others are still counted.
    pub fn limit(self, limit: u64) -> Search {
        Search { limit, ..self }
    }

    /// Ends the search at the limit, so that later games are not counted.
    pub fn stop_at_limit(self, stops_at_limit: bool) -> Search {
        Search { stops_at_limit, ..self }
    }
}

/// How many games a [`Search`] has found.
///
/// ```
/// use zobrist::Position;
/// use zobrist_db::{Collection, Progress, Query, Search};
///
/// let mut games = Collection::new();
/// games.add_bytes("club.pgn", "1. e4 *\n1. d4 *".as_bytes());
///
/// let search = Search::new(Query::new(Position::START)).limit(1);
/// let found = games.find(&search, Progress::ignore, |game| Ok(println!("{}", game.id)))?;
/// assert_eq!((found.games, found.given), (2, 1));
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Matches {
    /// The games that match.
    pub games: u64,
    /// Those of them that the caller was given.
    pub given: u64,
    /// The games that match, but that the filter dropped for lack of a tag. They explain an empty
    /// answer.
    pub missing_tags: MissingTags,
}

impl Collection {
    /// Gives each game that the search asks for, in the order of the ids.
    ///
    /// # Errors
    ///
    /// If PGN cannot be read or an index is damaged, or with the error of `watch` or `give`.
    pub fn find<E: From<ReadError> + From<IndexError>>(
        &self,
        search: &Search,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        mut give: impl FnMut(FoundGame) -> Result<(), E>,
    ) -> Result<Matches, E> {
        Finder::new(search, false, watch, |game, _| give(game)).run(self)
    }

    /// As [`Collection::find`], and gives each game's PGN too, with the annotations that it has.
    ///
    /// # Errors
    ///
    /// As for [`Collection::find`].
    pub fn export<E: From<ReadError> + From<IndexError>>(
        &self,
        search: &Search,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        give: impl FnMut(FoundGame, String) -> Result<(), E>,
    ) -> Result<Matches, E> {
        Finder::new(search, true, watch, give).run(self)
    }
}

/// A search under way.
struct Finder<'a, W, G> {
    search: &'a Search,
    /// Without this, each game's PGN is left empty.
    wants_pgn: bool,
    meter: Meter<W>,
    give: G,
    /// The id of the current part's first game.
    first_id: u64,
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
    games: Vec<(FoundGame, String)>,
    seen: u64,
    missing_tags: MissingTags,
}

impl<'a, E, W, G> Finder<'a, W, G>
where
    E: From<ReadError> + From<IndexError>,
    W: FnMut(Progress<'_>) -> Result<(), E>,
    G: FnMut(FoundGame, String) -> Result<(), E>,
{
    fn new(search: &'a Search, wants_pgn: bool, watch: W, give: G) -> Self {
        let (meter, found) = (Meter::new(watch), Matches::default());
        Finder { search, wants_pgn, meter, give, first_id: 0, found }
    }

    fn run(mut self, collection: &Collection) -> Result<Matches, E> {
        let outcome = collection.parts.iter().try_for_each(|part| {
            self.check_limit()?;
            self.first_id += match part {
                Part::Index { index, bytes, .. } => self.search_index(index, *bytes)?,
                Part::Pgn(sources) => self.search_pgn(collection.reader_of(sources)?)?,
            };
            self.meter.next_part();
            Ok(())
        });
        match outcome {
            Ok(()) | Err(Stop::AtLimit) => Ok(self.found),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Returns how many ids the index takes up.
    fn search_index(&mut self, index: &Index, bytes: u64) -> Result<u64, Stop<E>> {
        let (Search { query, matching, .. }, wants_pgn) = (self.search, self.wants_pgn);
        let mut missing_tags = MissingTags::default();
        for (count, game) in (1..).zip(index.matches(query, *matching, |more| missing_tags += more))
        {
            let game = game?;
            let id = game.id;
            self.take(game, || if wants_pgn { stored_pgn(index, id) } else { Ok(String::new()) })?;
            if count % MATCHES_BETWEEN_REPORTS == 0 {
                self.meter.reach(bytes / index.games() * id).map_err(Stop::Failed)?;
            }
        }
        self.found.missing_tags += missing_tags;
        self.meter.reach(bytes).map_err(Stop::Failed)?;
        Ok(index.games())
    }

    /// Returns how many ids the PGN takes up.
    fn search_pgn(&mut self, reader: Reader) -> Result<u64, Stop<E>> {
        let (Search { query, matching, .. }, wants_pgn) = (self.search, self.wants_pgn);
        let target = Target::new(query.position, *matching);
        let look_at = |finds: &mut Finds, record: &Record| {
            if let Some(visit) = query.visit(&target, record, &mut finds.missing_tags) {
                let game =
                    FoundGame::new(finds.seen, record.tags().clone(), record.result(), visit);
                finds.games.push((game, if wants_pgn { exported(record) } else { String::new() }));
            }
            finds.seen += 1;
        };
        let summary = reader.run(Finds::default, look_at, |batch| {
            self.meter.report((&batch).into()).map_err(Stop::Failed)?;
            self.found.missing_tags += batch.output.missing_tags;
            batch.output.games.into_iter().try_for_each(|(game, pgn)| {
                self.take(FoundGame { id: batch.games_before + game.id, ..game }, || Ok(pgn))
            })
        })?;
        Ok(summary.games)
    }

    /// Counts a game that matches, whose id counts within its part, and gives it if it is wanted.
    fn take(
        &mut self,
        game: FoundGame,
        pgn: impl FnOnce() -> Result<String, IndexError>,
    ) -> Result<(), Stop<E>> {
        self.found.games += 1;
        if self.found.given < self.search.limit {
            let game = FoundGame { id: self.first_id + game.id, ..game };
            (self.give)(game, pgn()?).map_err(Stop::Failed)?;
            self.found.given += 1;
        }
        self.check_limit()
    }

    fn check_limit(&self) -> Result<(), Stop<E>> {
        let is_over = self.search.stops_at_limit && self.found.given == self.search.limit;
        if is_over { Err(Stop::AtLimit) } else { Ok(()) }
    }
}

fn stored_pgn(index: &Index, id: u64) -> Result<String, IndexError> {
    let pgn = index.game(id)?.map(|game| game.to_pgn().map_err(IndexError::bad_game));
    Ok(pgn.transpose()?.unwrap_or_default())
}

/// A game with its annotations. If a variation is bad, the text goes out as it came, to lose nothing.
fn exported(record: &Record) -> String {
    let exported = record.tree().ok().and_then(|tree| tree.to_pgn().ok());
    exported.unwrap_or_else(|| format!("{}\n\n", record.text()))
}
