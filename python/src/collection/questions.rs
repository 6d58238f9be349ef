//! The other questions to a collection.

use std::path::PathBuf;

use pyo3::{exceptions::PyIndexError, prelude::*, types::PyDict};
use zobrist_db::{Collection, Duplicate, Duplicates, IndexError, Novelty, Query};
use zobrist_pgn::{AnyGame, AnyPosition, GameTree};

use super::{
    PyCollection,
    asking::{Asking, write_file, write_pgn},
    export::{self, Object, Objects},
    memory_in_bytes,
};
use crate::{
    errors::{DamagedFileError, Raise},
    game::PyGame,
    line::Line,
    moves::PyMove,
    playable::Playable,
    reading,
    values::record,
};

/// The lengths of an exploration's lists, and whether it counts variations.
type Extent = ([usize; 3], bool);

fn explore<'py, P: Playable>(
    games: &Collection,
    mut asking: Asking<'py>,
    line: &P::Game,
    extent: Extent,
) -> Object<'py> {
    let ([move_orders, top_games, recent_games], variations) = extent;
    let query = Query::<P>::reaching(line).filter(asking.filter.clone()).variations(variations);
    let query = query.move_orders(move_orders).top_games(top_games).recent_games(recent_games);
    let found = asking.run(|_, report| games.explore(&query, report))?;
    asking.explain(found.missing_tags())?;
    export::exploration(asking.py, line.position(), &found)
}

fn to_pgn<P: AnyPosition>(
    id: u64,
    game: Result<Option<GameTree<P>>, IndexError>,
) -> PyResult<String> {
    let game = game
        .map_err(Raise::raise)?
        .ok_or_else(|| PyIndexError::new_err(format!("no game {id}")))?;
    game.to_pgn().map_err(|cause| DamagedFileError::new_err(format!("game {id}: {cause}")))
}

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
        let (games, extent) = (self.games(), ([move_orders, top_games, recent_games], variations));
        let asking = Asking::new(board.py(), &games, options)?;
        match Line::of(board)? {
            Line::Standard(line) => explore::<zobrist::Position>(&games, asking, &line, extent),
            Line::Variant(line) => {
                explore::<zobrist_variants::VariantPosition>(&games, asking, &line, extent)
            }
        }
    }

    /// The game with this id as PGN, with its notes, or raises IndexError.
    #[pyo3(signature = (id, *, variant=None))]
    fn pgn(&self, py: Python<'_>, id: u64, variant: Option<&str>) -> PyResult<String> {
        let (games, variant) = (self.games(), reading::variant(variant)?);
        py.detach(|| match variant {
            None => to_pgn(id, games.game(id)),
            Some(variant) => to_pgn(id, games.variant_game(variant, id)),
        })
    }

    /// Each spelling of a name, the commonest first. The filter `player` lists those of one player.
    #[pyo3(signature = (*, variant=None, **options))]
    fn players<'py>(
        &self,
        py: Python<'py>,
        variant: Option<&str>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (games, variant) = (self.games(), reading::variant(variant)?);
        let mut asking = Asking::new(py, &games, options)?;
        let (players, missing_tags) = asking.run(|filter, report| match variant {
            None => games.players(filter, report),
            Some(variant) => games.variant_players(variant, filter, report),
        })?;
        asking.explain(missing_tags)?;
        export::each(py, &players, |player| record(py, "Player", (&player.name, player.games)))
    }

    /// The games that are copies of others, even if cut short or by another move order.
    ///
    /// `output` is a file to write the rest to. `memory` is the mebibytes to use before the disk.
    #[pyo3(signature = (*, output=None, memory=None, **options))]
    fn duplicates<'py>(
        &self,
        py: Python<'py>,
        output: Option<PathBuf>,
        memory: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (games, memory) = (self.games(), memory_in_bytes(memory));
        let found = Asking::new(py, &games, options)?.without_filters()?.run(|_, report| {
            let Some(path) = &output else { return games.duplicates(memory, report) };
            write_file(path, &games, |file| {
                let found = games.duplicates(memory, &mut *report)?;
                let again = |progress: zobrist_db::Progress<'_>| report(progress.without_reports());
                games.export_without(&found, again, |pgn| write_pgn(file, pgn)).map(|_| found)
            })
        })?;
        export_duplicates(py, &found)
    }

    /// Where each game of `source` leaves the games of this collection. The filters choose among these.
    #[pyo3(signature = (source, **options))]
    fn novelties<'py>(
        &self,
        source: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (py, games, new) = (source.py(), self.games(), reading::collection(source, None)?);
        let mut asking = Asking::new(py, &games, options)?;
        let found = asking.run(|filter, report| games.novelties(&new, filter, report))?;
        asking.explain(found.missing_tags())?;
        export::each(py, found.games(), |novelty: &Novelty| {
            let line = novelty.known_line();
            let known =
                novelty.known.as_ref().map(|known| export::exploration(py, line.position(), known));
            let fields = (
                novelty.id,
                export::tags(py, &novelty.tags)?,
                novelty.result.as_str(),
                PyGame::create(py, line.clone())?,
                novelty.played().map(|mv| PyMove::played_in(line.position(), mv)),
                known.transpose()?,
                export::opening(py, novelty.opening.as_ref())?,
            );
            record(py, "Novelty", fields)
        })
    }
}
