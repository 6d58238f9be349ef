//! Listing and exporting the games that match, from indexes and PGN alike.

use std::collections::BTreeSet;

use zobrist::Position;
use zobrist_pgn::{GameFilter, MissingTags, ReadError, SortBy};
use zobrist_variants::{Variant, VariantGame, VariantPosition};

use super::{Collection, Progress, finder::Finder};
use crate::{
    FoundGame, IndexError, Matching, Pattern, Query, Results, Searchable, either::Stored,
    goal::Goal,
};

const DEFAULT_MEMORY: usize = 256 << 20;

/// Which games of a [`Collection`] to list or export, and in what order.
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
pub struct Search<P = Position> {
    pub(super) query: Query<P>,
    pub(super) matching: Matching,
    /// If this is there, it takes the place of the position.
    pub(super) pattern: Option<Pattern>,
    pub(super) ids: Option<BTreeSet<u64>>,
    pub(super) sort: Option<SortBy>,
    pub(super) is_reversed: bool,
    pub(super) offset: u64,
    limit: u64,
    pub(super) stops_at_limit: bool,
    pub(super) memory: usize,
}

impl Search {
    /// Asks for every game of standard chess that passes a filter, whatever its moves.
    pub fn all(filter: GameFilter) -> Search {
        Search::new(Query::new(Position::START).filter(filter)).matching(Matching::Any)
    }

    /// Asks for every game that matches a pattern and passes a filter. Each comes with the position
    /// that matched first, and an export marks that place with the comment `Match`.
    ///
    /// ```
    /// use zobrist_db::{Collection, Progress, Search};
    ///
    /// let (mut games, mut pgn) = (Collection::new(), String::new());
    /// games.add_bytes("club.pgn", "1. e4 d5 2. exd5 c6 1-0\n1. d4 0-1".as_bytes());
    ///
    /// let search = Search::pattern("doubled P".parse()?, Default::default());
    /// let found = games.export(&search, Progress::ignore, |_, game| Ok(pgn += &game))?;
    /// assert_eq!((found.games, found.results.white), (1, 1));
    /// assert!(pgn.contains("2. exd5 { Match } 2... c6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pattern(pattern: Pattern, filter: GameFilter) -> Search {
        Search { pattern: Some(pattern), ..Search::all(filter) }
    }
}

impl Search<VariantPosition> {
    /// As [`Search::all`], for the games of a variant.
    pub fn variant_games(variant: Variant, filter: GameFilter) -> Search<VariantPosition> {
        Search::new(Query::reaching(&VariantGame::new(variant)).filter(filter))
            .matching(Matching::Any)
    }
}

impl<P: Searchable> Search<P> {
    /// Asks for every game that reaches the query's position and passes its filter, in the order of
    /// the ids.
    pub fn new(query: Query<P>) -> Search<P> {
        Search {
            query,
            matching: Matching::Position,
            pattern: None,
            ids: None,
            sort: None,
            is_reversed: false,
            offset: 0,
            limit: u64::MAX,
            stops_at_limit: false,
            memory: DEFAULT_MEMORY,
        }
    }

    /// Sets what a game must share with the position.
    pub fn matching(self, matching: Matching) -> Search<P> {
        Search { matching, ..self }
    }

    /// Looks only at the games with these ids.
    pub fn ids(self, ids: impl IntoIterator<Item = u64>) -> Search<P> {
        Search { ids: Some(ids.into_iter().collect()), ..self }
    }

    /// Sorts the games. Equal ones keep the order of their ids.
    pub fn sort(self, by: SortBy) -> Search<P> {
        Search { sort: Some(by), ..self }
    }

    /// Turns the order round, but games whose value for the sort is unknown still come last.
    pub fn reverse(self, is_reversed: bool) -> Search<P> {
        Search { is_reversed, ..self }
    }

    /// Passes over the first `offset` games. They are still counted.
    pub fn offset(self, offset: u64) -> Search<P> {
        Search { offset, ..self }
    }

    /// Gives no more than `limit` games. The others are still counted.
    pub fn limit(self, limit: u64) -> Search<P> {
        Search { limit, ..self }
    }

    /// Ends the search at the limit, so that later games are not counted. One that sorts or
    /// reverses must see them all anyway.
    pub fn stop_at_limit(self, stops_at_limit: bool) -> Search<P> {
        Search { stops_at_limit, ..self }
    }

    /// Sets about how many bytes a sort may hold, 256 MiB by default. The rest goes to the system's
    /// folder for temporary files.
    pub fn memory(self, bytes: usize) -> Search<P> {
        Search { memory: bytes, ..self }
    }

    pub(super) fn goal(&self) -> Goal {
        match &self.pattern {
            Some(pattern) => Goal::Pattern(pattern.matcher()),
            None => Goal::new(self.query.question.position, self.matching),
        }
    }

    /// The pattern to run over a whole index, unless its tables or the ids name the games.
    pub(super) fn pattern_to_scan(&self) -> Option<Pattern> {
        let position = Position::from_either(self.query.question.position)?;
        let is_material = self.matching == Matching::Material;
        let material = || is_material.then(|| Pattern::material_of(&position));
        self.pattern.clone().or_else(material).filter(|_| self.ids.is_none())
    }

    pub(super) fn asks_for(&self, id: u64) -> bool {
        self.ids.as_ref().is_none_or(|ids| ids.contains(&id))
    }

    /// The place after the last game to give.
    pub(super) fn end(&self) -> u64 {
        self.offset.saturating_add(self.limit)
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
    /// How they ended.
    pub results: Results,
    /// Those that the caller was given.
    pub given: u64,
    /// The games that match, but that the filter dropped for lack of a tag. They explain an empty
    /// answer.
    pub missing_tags: MissingTags,
}

impl Collection {
    /// Gives each game that the search asks for, in its order.
    ///
    /// # Errors
    ///
    /// If PGN cannot be read, an index is damaged or a sort runs out of room, or with
    /// the error of `watch` or `give`.
    pub fn find<P: Searchable, E: From<ReadError> + From<IndexError>>(
        &self,
        search: &Search<P>,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        mut give: impl FnMut(FoundGame<P>) -> Result<(), E>,
    ) -> Result<Matches, E> {
        Finder::new(search, false, self.threads, &mut watch, &mut |game, _| give(game)).run(self)
    }

    /// As [`Collection::find`], and gives each game's PGN too, with the annotations that it has.
    ///
    /// # Errors
    ///
    /// As for [`Collection::find`].
    pub fn export<P: Searchable, E: From<ReadError> + From<IndexError>>(
        &self,
        search: &Search<P>,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        mut give: impl FnMut(FoundGame<P>, String) -> Result<(), E>,
    ) -> Result<Matches, E> {
        Finder::new(search, true, self.threads, &mut watch, &mut give).run(self)
    }
}
