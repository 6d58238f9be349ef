//! The other questions to a collection.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::{exceptions::PyIndexError, prelude::*, types::PyDict};
use std::io::Write;
use zobrist_db::{Duplicate, Duplicates, Error, Novelty, Query};

use super::{
    PyCollection,
    asking::{Asking, write_file},
    export::{self, Object, Objects},
    memory_in_bytes,
};
use crate::{
    errors::{DamagedFileError, Raise},
    line::{export_line, line},
    moves::PyMove,
    reading,
    values::record,
};

pub fn export_duplicates<'py>(py: Python<'py>, found: &Duplicates) -> Objects<'py> {
    let export =
        |copy: &Duplicate| record(py, "Duplicate", (copy.id, copy.kept, copy.likeness.to_string()));
    export::each(py, found.copies(), export)
}

#[pymethods]
impl PyCollection {
    /// What was played from a position, whatever move order reached it. A variant's board asks about
    /// that variant's games.
    ///
    /// The three numbers limit the lists of those names. With `variations`, side lines count too.
    #[pyo3(signature = (
        board, *, move_orders=5, top_games=5, recent_games=0, variations=false, **options
    ))]
    fn explore<'py>(
        &self,
        board: &Bound<'py, PyAny>,
        move_orders: usize,
        top_games: usize,
        recent_games: usize,
        variations: bool,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        let (asking, line) = (Asking::new(board.py(), self.games()?, options)?, line(board)?);
        let query = Query::reaching(&line).filter(asking.filter.clone()).variations(variations);
        let query = query.move_orders(move_orders).top_games(top_games).recent_games(recent_games);
        let found = asking.run(|games, _| games.explore(&query))?;
        asking.explain(found.missing_tags())?;
        export::exploration(asking.py, line.position(), &found)
    }

    /// The game with this id as PGN, with its notes, or raises IndexError.
    #[pyo3(signature = (id, *, variant=None))]
    fn pgn(&self, py: Python<'_>, id: u64, variant: Option<&str>) -> PyResult<String> {
        let games = self.games()?.variant(reading::variant(variant)?);
        let game = py.detach(|| games.game(id)).map_err(Raise::raise)?;
        let game = game.ok_or_else(|| PyIndexError::new_err(format!("no game {id}")))?;
        game.to_pgn().map_err(|cause| DamagedFileError::new_err(format!("game {id}: {cause}")))
    }

    /// Each spelling of a name, the commonest first. The filter `player` lists those of one player.
    #[pyo3(signature = (*, variant=None, **options))]
    fn players<'py>(
        &self,
        py: Python<'py>,
        variant: Option<&str>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let asking = Asking::new(py, self.games()?.variant(reading::variant(variant)?), options)?;
        let (players, missing_tags) = asking.run(|games, filter| games.players(filter))?;
        asking.explain(missing_tags)?;
        export::each(py, &players, |one| {
            record(
                py,
                "Player",
                (&one.name, one.games, one.first_year, one.last_year, one.peak_rating, &one.person),
            )
        })
    }

    /// A dossier on the filter `player`: results by colour and by year, and the main, new and weak lines.
    ///
    /// `output` is a file to write: a page to print if its name ends in .html, and otherwise the lines as PGN.
    #[pyo3(signature = (*, variant=None, output=None, **options))]
    fn report<'py>(
        &self,
        py: Python<'py>,
        variant: Option<&str>,
        output: Option<PathBuf>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        let asking = Asking::new(py, self.games()?.variant(reading::variant(variant)?), options)?;
        if !asking.filter.has_player() {
            return Err(PyTypeError::new_err("a report needs the argument 'player'"));
        }
        let report = asking.run(|games, filter| {
            let report = games.report(filter)?;
            if let Some(path) = &output {
                let text = if zobrist_output::is_html(path) {
                    report.to_html()
                } else {
                    report.to_pgn()?
                };
                write_file(path, games, |file| {
                    file.write_all(text.as_bytes()).map_err(Error::Output)
                })?;
            }
            Ok(report)
        })?;
        asking.explain(report.missing_tags)?;
        export::report(py, &report)
    }

    /// The games that are copies of others, even if cut short or by another move order.
    ///
    /// `output` is a file to write the rest to. The games with the ids in `keep` never count as copies.
    /// `memory` is the mebibytes to use before the disk.
    #[pyo3(signature = (*, variant=None, output=None, keep=None, memory=None, **options))]
    fn duplicates<'py>(
        &self,
        py: Python<'py>,
        variant: Option<&str>,
        output: Option<PathBuf>,
        keep: Option<Vec<u64>>,
        memory: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (games, memory) =
            (self.games()?.variant(reading::variant(variant)?), memory_in_bytes(memory));
        let keep = keep.unwrap_or_default();
        let found = Asking::new(py, games, options)?.without_filters()?.run(|games, _| {
            let Some(path) = &output else { return games.duplicates_sparing(&keep, memory) };
            write_file(path, games, |file| {
                let found = games.duplicates_sparing(&keep, memory)?;
                games.export_without(&found, file).map(|_| found)
            })
        })?;
        export_duplicates(py, &found)
    }

    /// The pairs of games that may be copies, but that duplicates() keeps, the likeliest first.
    #[pyo3(signature = (*, variant=None, memory=None, **options))]
    fn suspects<'py>(
        &self,
        py: Python<'py>,
        variant: Option<&str>,
        memory: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let asking = Asking::new(py, self.games()?.variant(reading::variant(variant)?), options)?;
        let found =
            asking.without_filters()?.run(|games, _| games.duplicates(memory_in_bytes(memory)))?;
        export::each(py, found.suspects(), |pair| {
            record(py, "Suspect", ((pair.ids[0], pair.ids[1]), pair.difference.to_string()))
        })
    }

    /// Where each game of `source` leaves the games of this collection. The filters choose among these.
    #[pyo3(signature = (source, *, variant=None, **options))]
    fn novelties<'py>(
        &self,
        source: &Bound<'py, PyAny>,
        variant: Option<&str>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (py, variant) = (source.py(), reading::variant(variant)?);
        let new = reading::collection(source, None)?.variant(variant);
        let asking = Asking::new(py, self.games()?.variant(variant), options)?;
        let found = asking.run(|games, filter| games.novelties(&new, filter))?;
        asking.explain(found.missing_tags())?;
        export::each(py, found.games(), |novelty: &Novelty| {
            let line = novelty.known_line();
            let known =
                novelty.known.as_ref().map(|known| export::exploration(py, line.position(), known));
            let fields = (
                novelty.id,
                export::tags(py, &novelty.tags)?,
                novelty.result.as_str(),
                export_line(py, &line)?,
                novelty.played().map(|mv| PyMove::from(line.position().uci(mv))),
                known.transpose()?,
                export::opening(py, novelty.opening.as_ref())?,
            );
            record(py, "Novelty", fields)
        })
    }
}
