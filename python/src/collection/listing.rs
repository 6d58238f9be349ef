//! The questions whose answer is a list of games.

use std::{io::Write, path::PathBuf};

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist_db::{Error, Position, Query, Search, VariantPosition};
use zobrist_query::Pattern;

use super::{
    PyCollection,
    asking::{Asking, write_file},
    export::{self, Objects},
};
use crate::{errors::Raise, filter::parse, line::line};

/// Which of the matching games to give, and where to write them too.
struct Listing {
    limit: Option<u64>,
    offset: u64,
    sort: Option<String>,
    reverse: bool,
    output: Option<PathBuf>,
}

impl Listing {
    fn list<'py>(
        self,
        asking: Asking<'py>,
        asked: &VariantPosition,
        mut search: Search,
    ) -> Objects<'py> {
        if self.reverse && self.sort.is_none() {
            return Err(PyValueError::new_err("reverse turns a sort around; name one"));
        }
        if let Some(key) = self.sort {
            search = search.sort(parse("sort", &key)?);
        }
        let search = search
            .reverse(self.reverse)
            .offset(self.offset)
            .limit(self.limit.unwrap_or(u64::MAX))
            .stop_at_limit(true);
        let (found, matches) = asking.run(|games, _| {
            let Some(path) = &self.output else { return games.find(&search) };
            write_file(path, games, |file| {
                let mut found = Vec::new();
                let matches = games.for_each_pgn(&search, |game, pgn| {
                    found.push(game);
                    file.write_all(pgn.as_bytes()).map_err(Error::Output)
                })?;
                Ok((found, matches))
            })
        })?;
        asking.explain(matches.missing_tags)?;
        export::each(asking.py, &found, |game| export::game(asking.py, asked, game))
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
        sort: Option<String>,
        reverse: bool,
        output: Option<PathBuf>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let listing = Listing { limit, offset, sort, reverse, output };
        let asking = Asking::new(py, self.games()?, options)?;
        let (asked, filter) =
            (board.map(line).transpose()?.map(|line| *line.position()), asking.filter.clone());
        let search = match asked {
            Some(position) => Search::new(Query::new(position).filter(filter)),
            None => Search::all(filter),
        };
        listing.list(asking, &asked.unwrap_or(Position::START.into()), search)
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
        sort: Option<String>,
        reverse: bool,
        output: Option<PathBuf>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let pattern = query.parse::<Pattern>().map_err(Raise::raise)?;
        let pattern = if either_color { pattern.either_color() } else { pattern };
        let listing = Listing { limit, offset, sort, reverse, output };
        let asking = Asking::new(py, self.games()?, options)?;
        let search = Search::pattern(pattern, asking.filter.clone());
        listing.list(asking, &Position::START.into(), search)
    }
}
