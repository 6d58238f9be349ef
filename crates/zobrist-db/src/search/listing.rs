//! Listing and exporting the games that match, from indexes and PGN alike.

use std::collections::BTreeSet;

use zobrist::Position;
use zobrist_query::Pattern;
use zobrist_variants::Variant;

use super::GameMatcher;
use crate::{ExportOptions, GameFilter, Matching, MissingTags, Query, Results, SortBy};

const DEFAULT_MEMORY: usize = 256 << 20;

/// Which games of a [`Collection`](crate::Collection) to list or export, and in what order.
///
/// ```
/// use zobrist_db::{Collection, GameFilter, Search};
///
/// let (games, mut pgn) = (Collection::from_pgn("club.pgn", "1. e4 {Best.} *\n1. d4 *"), Vec::new());
/// let matches = games.export(&Search::all(GameFilter::new()).limit(1), &mut pgn)?;
/// assert_eq!((matches.games, matches.given), (2, 1));
/// assert!(pgn.ends_with(b"1. e4 { Best. } *\n\n"));
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    pub(crate) query: Query,
    /// Whether the games are those of the query's variant, and not of the collection's.
    pub(crate) has_position: bool,
    pub(crate) matching: Matching,
    /// If this is there, it takes the place of the position.
    pub(crate) pattern: Option<Pattern>,
    pub(crate) ids: Option<BTreeSet<u64>>,
    pub(crate) sort: Option<SortBy>,
    pub(crate) is_reversed: bool,
    pub(crate) offset: u64,
    limit: u64,
    pub(crate) stops_at_limit: bool,
    pub(crate) memory: usize,
    pub(crate) is_inverted: bool,
    pub(crate) options: ExportOptions,
}

impl Search {
    /// Asks for every game of the collection's variant that passes a filter, whatever its moves.
    pub fn all(filter: GameFilter) -> Search {
        let search = Search::new(Query::new(Position::START).filter(filter));
        Search { has_position: false, ..search.matching(Matching::Any) }
    }

    /// Asks for every game of standard chess that matches a pattern and passes a filter. Each comes with
    /// the position that matched first, and an export marks that place with the comment `Match`.
    ///
    /// ```
    /// use zobrist_db::{Collection, Search};
    ///
    /// let (games, mut pgn) = (Collection::from_pgn("club.pgn", "1. e4 d5 2. exd5 c6 1-0\n1. d4 0-1"), Vec::new());
    /// let found = games.export(&Search::pattern("doubled P".parse()?, Default::default()), &mut pgn)?;
    /// assert_eq!((found.games, found.results.white), (1, 1));
    /// assert!(String::from_utf8(pgn)?.contains("2. exd5 { Match } 2... c6"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pattern(pattern: Pattern, filter: GameFilter) -> Search {
        Search { pattern: Some(pattern), has_position: true, ..Search::all(filter) }
    }

    /// Asks for every game that reaches the query's position and passes its filter, in the order of
    /// the ids.
    pub fn new(query: Query) -> Search {
        Search {
            query,
            has_position: true,
            matching: Matching::Position,
            pattern: None,
            ids: None,
            sort: None,
            is_reversed: false,
            offset: 0,
            limit: u64::MAX,
            stops_at_limit: false,
            memory: DEFAULT_MEMORY,
            is_inverted: false,
            options: ExportOptions::default(),
        }
    }

    /// Sets what a game must share with the position.
    pub fn matching(self, matching: Matching) -> Search {
        Search { matching, ..self }
    }

    /// Asks for the games that pass the filter and do not match.
    pub fn invert(self, is_inverted: bool) -> Search {
        Search { is_inverted, ..self }
    }

    /// Lets a pattern match in a variation, if it does not in the main line. The ply then counts along that line.
    pub fn variations(self, variations: bool) -> Search {
        Search { query: self.query.variations(variations), ..self }
    }

    /// Sets how an export changes the games.
    pub fn export_options(self, options: ExportOptions) -> Search {
        Search { options, ..self }
    }

    /// Looks only at the games with these ids.
    pub fn ids(self, ids: impl IntoIterator<Item = u64>) -> Search {
        Search { ids: Some(ids.into_iter().collect()), ..self }
    }

    /// Sorts the games. Equal ones keep the order of their ids.
    pub fn sort(self, by: SortBy) -> Search {
        Search { sort: Some(by), ..self }
    }

    /// Turns the order round, but games whose value for the sort is unknown still come last.
    pub fn reverse(self, is_reversed: bool) -> Search {
        Search { is_reversed, ..self }
    }

    /// Passes over the first `offset` games. They are still counted.
    pub fn offset(self, offset: u64) -> Search {
        Search { offset, ..self }
    }

    /// Gives no more than `limit` games. The others are still counted.
    pub fn limit(self, limit: u64) -> Search {
        Search { limit, ..self }
    }

    /// Ends the search at the limit, so that later games are not counted. One that sorts or
    /// reverses must see them all anyway.
    pub fn stop_at_limit(self, stops_at_limit: bool) -> Search {
        Search { stops_at_limit, ..self }
    }

    /// Sets about how many bytes a sort may hold, 256 MiB by default. The rest goes to the system's
    /// folder for temporary files.
    pub fn memory(self, bytes: usize) -> Search {
        Search { memory: bytes, ..self }
    }

    /// The search in a collection of this variant.
    pub(crate) fn in_variant(&self, variant: Variant) -> Search {
        let mut search = self.clone();
        if !self.has_position {
            search.query = self.query.moved_to(variant.start());
        }
        search
    }

    /// The search for every game that passes the filter.
    pub(crate) fn without_match(&self) -> Search {
        Search { pattern: None, matching: Matching::Any, ..self.clone() }
    }

    pub(crate) fn matcher(&self) -> GameMatcher {
        match &self.pattern {
            Some(pattern) => GameMatcher::Pattern(pattern.matcher()),
            None => GameMatcher::new(*self.query.position(), self.matching),
        }
    }

    /// The pattern to run over a whole index, unless its tables or the ids name the games.
    pub(crate) fn pattern_to_scan(&self) -> Option<Pattern> {
        let position = *self.query.position().as_standard()?;
        let is_material = self.matching == Matching::Material;
        let material = || is_material.then(|| Pattern::material_of(&position));
        self.pattern.clone().or_else(material).filter(|_| self.ids.is_none())
    }

    pub(crate) fn asks_for(&self, id: u64) -> bool {
        self.ids.as_ref().is_none_or(|ids| ids.contains(&id))
    }

    /// The place after the last game to give.
    pub(crate) fn end(&self) -> u64 {
        self.offset.saturating_add(self.limit)
    }
}

/// How many games a [`Search`] has found.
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
    /// The games that were written with a variation cut short, since it has a bad move and had to be changed.
    pub cut_short: u64,
}
