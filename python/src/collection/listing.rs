//! The questions whose answer is a list of games.

use std::path::PathBuf;

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist::Position;
use zobrist_db::{Collection, Query, Search};
use zobrist_pgn::{AnyGame, SortBy};
use zobrist_query::Pattern;

use super::{
    PyCollection,
    asking::{Asking, write_file, write_pgn},
    export::{self, Objects},
};
use crate::{errors::Raise, filter::parse, line::Line, playable::Playable};

/// Which of the matching games to give, and where to write them too.
struct Listing {
    games: Collection,
    limit: Option<u64>,
    offset: u64,
    sort: Option<SortBy>,
    reverse: bool,
    output: Option<PathBuf>,
}

impl Listing {
    fn list<'py, P: Playable>(
        self,
        mut asking: Asking<'py>,
        asked: &P,
        search: Search<P>,
    ) -> Objects<'py> {
        if self.reverse && self.sort.is_none() {
            return Err(PyValueError::new_err("reverse turns a sort around; name one"));
        }
        let search = self.sort.into_iter().fold(search, Search::sort).reverse(self.reverse);
        let search =
            search.offset(self.offset).limit(self.limit.unwrap_or(u64::MAX)).stop_at_limit(true);
        let mut found = Vec::new();
        let matches = asking.run(|_, report| match &self.output {
            None => self.games.find(&search, report, |game| {
                found.push(game);
                Ok(())
            }),
            Some(path) => write_file(path, &self.games, |file| {
                self.games.export(&search, report, |game, pgn| {
                    found.push(game);
                    write_pgn(file, &pgn)
                })
            }),
        })?;
        asking.explain(matches.missing_tags)?;
        export::each(asking.py, &found, |game| export::game(asking.py, asked, game))
    }

    fn reaching<'py, P: Playable>(self, asking: Asking<'py>, position: P) -> Objects<'py> {
        let query =
            Query::reaching(&P::Game::from_position(position)).filter(asking.filter.clone());
        self.list(asking, &position, Search::new(query))
    }
}

#[pymethods]
impl PyCollection {
    /// The games that reach a position by any move order, or without one all that pass the filters.
    ///
    /// They come in the order of their ids, unless `sort` is "date", "rating" or "length". `offset`
    /// of them are passed over, and at most `limit` given. `output` is a file to write them to as PGN.
    #[pyo3(signature = (
        board=None, *, limit=None, offset=0, sort=None, reverse=false, output=None, **options
    ))]
    fn find_games<'py>(
        &self,
        py: Python<'py>,
        board: Option<&Bound<'py, PyAny>>,
        limit: Option<u64>,
        offset: u64,
        sort: Option<&str>,
        reverse: bool,
        output: Option<PathBuf>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let sort = sort.map(|name| parse("sort", name)).transpose()?;
        let listing = Listing { games: self.games(), limit, offset, sort, reverse, output };
        let asking = Asking::new(py, &listing.games, options)?;
        match board.map(Line::of).transpose()? {
            Some(Line::Standard(line)) => listing.reaching(asking, *line.position()),
            Some(Line::Variant(line)) => listing.reaching(asking, *line.position()),
            None => {
                let all = Search::all(asking.filter.clone());
                listing.list(asking, &Position::START, all)
            }
        }
    }

    /// The games that match a query in the pattern language, or raises PatternError.
    ///
    /// With `either_color`, the sides may also be swapped. The rest is as for find_games().
    #[pyo3(signature = (
        query, *, either_color=false, limit=None, offset=0, sort=None, reverse=false, output=None,
        **options
    ))]
    fn find<'py>(
        &self,
        py: Python<'py>,
        query: &str,
        either_color: bool,
        limit: Option<u64>,
        offset: u64,
        sort: Option<&str>,
        reverse: bool,
        output: Option<PathBuf>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let pattern = query.parse::<Pattern>().map_err(Raise::raise)?;
        let pattern = if either_color { pattern.either_color() } else { pattern };
        let sort = sort.map(|name| parse("sort", name)).transpose()?;
        let listing = Listing { games: self.games(), limit, offset, sort, reverse, output };
        let asking = Asking::new(py, &listing.games, options)?;
        let search = Search::pattern(pattern, asking.filter.clone());
        listing.list(asking, &Position::START, search)
    }
}
