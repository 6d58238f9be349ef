//! `Repertoire`

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist::{Game, Move, Position};
use zobrist_db::{Collection, Departure, Gap, Habit, Junction, Repertoire};

use super::{
    asking::Asking,
    export::{self, Object},
};
use crate::{
    game::PyGame,
    line::position,
    moves::PyMove,
    position::PyPosition,
    reading,
    values::{self, Side, record},
};

/// The lines that one side has prepared, from PGN with variations. They meet where they transpose.
///
/// `source` and the other arguments are as for Collection and its questions.
#[pyclass(name = "Repertoire", module = "zobrist", frozen)]
pub struct PyRepertoire(Repertoire);

fn moves(position: &Position, moves: &[Move]) -> Vec<PyMove> {
    moves.iter().map(|&mv| PyMove::played_in(position, mv)).collect()
}

impl PyRepertoire {
    fn line<'py>(&self, py: Python<'py>, position: &Position) -> PyResult<Bound<'py, PyGame>> {
        PyGame::create(
            py,
            self.0.line_to(position).unwrap_or_else(|| Game::from_position(*position)),
        )
    }

    /// A player who is named has the repertoire's side, unless `color` says otherwise.
    fn ask<'py>(
        &self,
        source: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Asking<'py>> {
        if let Some(options) = options
            && options.get_item("player")?.is_some_and(|player| !player.is_none())
        {
            options.call_method1("setdefault", ("color", self.color()))?;
        }
        Asking::new(source.py(), reading::collection(source, None)?, options)
    }
}

#[pymethods]
impl PyRepertoire {
    #[new]
    #[pyo3(signature = (source, color, *, encoding=None, **options))]
    fn new(
        source: &Bound<'_, PyAny>,
        color: Side,
        encoding: Option<&str>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let file = reading::collection(source, encoding)?;
        let asking = Asking::new(source.py(), file, options)?.without_filters()?;
        let repertoire = asking.run(|file, _| Repertoire::read(file.clone(), color.0))?;
        if let Some(warning) = repertoire.orientation_warning() {
            asking.warn(&warning)?;
        }
        if repertoire.moves() == 0 {
            return Err(PyValueError::new_err("the source holds no moves for a repertoire"));
        }
        Ok(PyRepertoire(repertoire))
    }

    /// The side that it is for.
    #[getter]
    fn color(&self) -> bool {
        values::is_white(self.0.color())
    }

    /// Its moves in a position, by whatever order that was reached.
    fn moves_from(&self, board: &Bound<'_, PyAny>) -> PyResult<Vec<PyMove>> {
        position(board).map(|position| moves(&position, &self.0.moves_from(&position)))
    }

    fn __contains__(&self, board: &Bound<'_, PyAny>) -> PyResult<bool> {
        position(board).map(|position| self.0.contains(&position))
    }

    /// Its size, its transpositions, and where it contradicts itself.
    fn info<'py>(&self, py: Python<'py>) -> Object<'py> {
        let ours = &self.0;
        let outline =
            Asking::new(py, Collection::new(), None)?.run(|names, _| ours.outline(names))?;
        let junction = |Junction { position, moves: from_here, opening, .. }: &Junction| {
            let lines = ours.lines_to(position).into_iter().map(|line| PyGame::create(py, line));
            let lines = lines.collect::<PyResult<Vec<_>>>()?;
            let opening = export::opening(py, opening.as_ref())?;
            record(
                py,
                "Junction",
                (PyPosition::create(py, *position)?, lines, moves(position, from_here), opening),
            )
        };
        let transpositions = export::each(py, outline.transpositions(), junction)?;
        let conflicts = export::each(py, outline.conflicts(), junction)?;
        record(
            py,
            "RepertoireInfo",
            (ours.chapters(), ours.positions(), ours.moves(), transpositions, conflicts),
        )
    }

    /// Where each game of `source` leaves it. The filter `player` keeps one's own games with this side.
    #[pyo3(signature = (source, **options))]
    fn compare<'py>(
        &self,
        source: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        let (py, asking) = (source.py(), self.ask(source, options)?);
        let found = asking.run(|games, filter| self.0.compare(games, filter))?;
        asking.explain(found.missing_tags())?;
        let departures = export::each(py, found.departures(), |left: &Departure| {
            let fields = (
                export::game(py, &left.position.into(), &left.game)?,
                self.line(py, &left.position)?,
                left.left_by.to_string(),
                left.game
                    .next_move
                    .and_then(|mv| Some(PyMove::played_in(&left.position, mv.to_standard()?))),
                moves(&left.position, &left.expected),
                export::opening(py, left.opening.as_ref())?,
            );
            record(py, "Departure", fields)
        })?;
        let habits = export::each(py, found.habits(), |habit: &Habit| {
            let fields = (
                &habit.ids,
                self.line(py, &habit.position)?,
                habit.left_by.to_string(),
                PyMove::played_in(&habit.position, habit.played),
                moves(&habit.position, &habit.expected),
                export::opening(py, habit.opening.as_ref())?,
                export::results(py, habit.results)?,
            );
            record(py, "Habit", fields)
        })?;
        record(py, "Comparison", (departures, habits, found.left_out()))
    }

    /// The opponents' moves, in at least `min_games` games of `source`, to which it has no answer.
    #[pyo3(signature = (source, *, min_games=1, **options))]
    fn gaps<'py>(
        &self,
        source: &Bound<'py, PyAny>,
        min_games: u64,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        let (py, asking) = (source.py(), self.ask(source, options)?);
        let found = asking.run(|games, filter| self.0.gaps(games, filter))?.min_games(min_games);
        asking.explain(found.missing_tags())?;
        let gaps = export::each(py, found.gaps(), |gap: &Gap| {
            let fields = (
                self.line(py, &gap.position)?,
                PyMove::played_in(&gap.position, gap.mv),
                gap.position.san(gap.mv).to_string(),
                gap.chance,
                export::results(py, gap.results)?,
                export::opening(py, gap.opening.as_ref())?,
            );
            record(py, "Gap", fields)
        })?;
        record(py, "Gaps", (gaps, found.games(), found.coverage(), found.untested()))
    }
}
