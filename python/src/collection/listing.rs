//! The questions whose answer is a list of games.

use std::path::PathBuf;

use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyDict, PyString},
};
use zobrist_db::{
    Destination, Error, ExportOptions, Position, Query, Search, SplitBy, VariantPosition,
};
use zobrist_output::{Output, is_html};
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

/// The keywords that say how games are written, and `invert`.
struct Writing {
    options: ExportOptions,
    split_by: Option<SplitBy>,
    invert: bool,
}

impl Writing {
    /// Takes its keywords out of those of a call.
    fn take(py: Python<'_>, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Writing> {
        let take = |name: &str| {
            let value = keywords
                .map(|keywords| keywords.call_method1("pop", (name, py.None())))
                .transpose()?;
            PyResult::Ok(value.filter(|value| !value.is_none()))
        };
        let flag = |name| take(name)?.map_or(Ok(false), |value| value.is_truthy());
        let text = |name| take(name)?.map(|value| Ok(value.str()?.to_string())).transpose();
        let parts: Vec<String> = match take("strip")? {
            Some(list) if !list.is_instance_of::<PyString>() => {
                list.try_iter()?.map(|part| part?.extract()).collect::<PyResult<_>>()?
            }
            one => Vec::from_iter(one.map(|text| text.to_string())),
        };
        let notation: PyResult<Option<String>> = text("notation");
        let options = ExportOptions {
            strip: parts.iter().map(|part| parse("strip", part)).collect::<PyResult<_>>()?,
            notation: notation?.map(|text| parse("notation", &text)).transpose()?,
            max_ply: take("max_ply")?.map(|plies| plies.extract()).transpose()?,
            from_match: flag("from_match")?,
            name_openings: flag("name_openings")?,
        };
        let split_by = text("split_by")?.map(|text| parse("split_by", &text)).transpose()?;
        Ok(Writing { options, split_by, invert: flag("invert")? })
    }
}

impl Listing {
    fn list<'py>(
        self,
        asking: Asking<'py>,
        asked: &VariantPosition,
        mut search: Search,
        Writing { options, split_by, invert }: Writing,
    ) -> Objects<'py> {
        if self.output.is_none() && (split_by.is_some() || options != ExportOptions::default()) {
            return Err(PyValueError::new_err("the options for writing games need an output"));
        }
        if self.reverse && self.sort.is_none() {
            return Err(PyValueError::new_err("reverse turns a sort around; name one"));
        }
        if let Some(key) = self.sort {
            search = search.sort(parse("sort", &key)?);
        }
        let search = search
            .invert(invert)
            .export_options(options)
            .reverse(self.reverse)
            .offset(self.offset)
            .limit(self.limit.unwrap_or(u64::MAX))
            .stop_at_limit(true);
        let (found, matches) = asking.run(|games, _| {
            let Some(path) = &self.output else { return games.find(&search) };
            let mut found = Vec::new();
            let mut export = |destination: Destination<'_>| {
                games.export_to(&search, destination, |game| {
                    found.push(game);
                    Ok(())
                })
            };
            let matches = match split_by {
                Some(by) => {
                    let mut folder = Output::check(path)
                        .and_then(|output| output.create_folder())
                        .map_err(Error::Output)?;
                    let matches = export(Destination::Folder(&mut folder, by))?;
                    folder.publish().map(|()| matches).map_err(Error::Output)?
                }
                None if is_html(path) => {
                    write_file(path, games, |file| export(Destination::Sheet(file, "Games")))?
                }
                None => write_file(path, games, |file| export(Destination::Pgn(file)))?,
            };
            Ok((found, matches))
        })?;
        if matches.cut_short > 0 {
            asking.warn(&format!(
                "a variation with a bad move was cut there in {} of the games",
                matches.cut_short
            ))?;
        }
        asking.explain(matches.missing_tags)?;
        export::each(asking.py, &found, |game| export::game(asking.py, asked, game))
    }
}

#[pymethods]
impl PyCollection {
    /// The games that reach a position by any move order, or without one all that pass the filters.
    ///
    /// They come in the order of their ids, unless `sort` is "date", "rating" or "length". `offset`
    /// of them are passed over, and at most `limit` given. `output` is a file to write them to as PGN,
    /// or as a page to print if it ends in .html. `strip`, `notation`, `max_ply`, `from_match`, `name_openings` and
    /// `split_by` say how, as the command's flags do. `invert` gives the games that do not match.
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
        let writing = Writing::take(py, options)?;
        let asking = Asking::new(py, self.games()?, options)?;
        let (asked, filter) =
            (board.map(line).transpose()?.map(|line| *line.position()), asking.filter.clone());
        let search = match asked {
            Some(position) => Search::new(Query::new(position).filter(filter)),
            None => Search::all(filter),
        };
        listing.list(asking, &asked.unwrap_or(Position::START.into()), search, writing)
    }

    /// The games that match a query in the pattern language, or raises PatternError.
    ///
    /// With `either_color`, the sides may also be swapped, and with `mirror` the wings. `variations` looks in those
    /// too, and `run_start` places the match of `A for N` where its run begins. The rest is as for find_games().
    #[pyo3(signature = (
        query, *, either_color=false, mirror=false, variations=false, run_start=false, limit=None, offset=0, sort=None, reverse=false, output=None,
        **options
    ))]
    fn find<'py>(
        &self,
        py: Python<'py>,
        query: &str,
        either_color: bool,
        mirror: bool,
        variations: bool,
        run_start: bool,
        limit: Option<u64>,
        offset: u64,
        sort: Option<String>,
        reverse: bool,
        output: Option<PathBuf>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let pattern = query.parse::<Pattern>().map_err(Raise::raise)?;
        let no_run = || PyValueError::new_err("run_start needs a query that ends with `for N`");
        let pattern =
            if run_start { pattern.at_start_of_run().ok_or_else(no_run)? } else { pattern };
        let pattern = if mirror { pattern.either_wing() } else { pattern };
        let pattern = if either_color { pattern.either_color() } else { pattern };
        let listing = Listing { limit, offset, sort, reverse, output };
        let writing = Writing::take(py, options)?;
        let asking = Asking::new(py, self.games()?, options)?;
        let search = Search::pattern(pattern, asking.filter.clone()).variations(variations);
        listing.list(asking, &Position::START.into(), search, writing)
    }
}
