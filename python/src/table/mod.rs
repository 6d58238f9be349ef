//! PGN as Arrow tables.

mod builder;
mod columns;
mod skipped;
mod stream;

use std::{path::PathBuf, sync::Arc};

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::{Schema, SchemaRef, ffi::FFI_ArrowSchema};
use columns::{Column, Rows};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyCapsule, PyDict},
};
use skipped::{OnError, Skipped};
use stream::Stream;
use zobrist_db::Collection;
use zobrist_pgn::{GameFilter, SkippedGame};

use crate::{errors::Raise, filter::game_filter, values};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Table>()?;
    module.add_function(wrap_pyfunction!(read_games, module)?)?;
    module.add_function(wrap_pyfunction!(read_positions, module)?)?;
    module.add_function(wrap_pyfunction!(pgn_files, module)?)
}

/// The rows of some PGN files, which are read only when a consumer asks, and afresh each time.
///
/// Hand it to anything that takes the Arrow C stream interface: polars.DataFrame(table),
/// pyarrow.table(table), pandas.DataFrame.from_arrow(table), or its name in a DuckDB query.
#[pyclass(module = "zobrist", frozen)]
pub struct Table {
    plan: Arc<Plan>,
    skipped: Arc<Skipped>,
}

struct Plan {
    games: Collection,
    files: Vec<PathBuf>,
    rows: Rows,
    columns: Vec<Column>,
    schema: SchemaRef,
    filter: GameFilter,
    on_error: OnError,
}

impl Table {
    fn new(
        rows: Rows,
        source: &Bound<'_, PyAny>,
        columns: Option<&Bound<'_, PyAny>>,
        tags: Option<&Bound<'_, PyAny>>,
        errors: &str,
        threads: Option<usize>,
        filters: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Table> {
        let tags = tags.map(values::strings).transpose()?.unwrap_or_default();
        let columns = rows.columns(columns.map(values::strings).transpose()?, tags)?;
        let (filter, on_error) = (game_filter(filters)?, OnError::parse(errors)?);
        let games = collection(source)?.threads(threads.unwrap_or(0));
        let plan = Plan {
            schema: Arc::new(Schema::new(columns.iter().map(Column::field).collect::<Vec<_>>())),
            rows,
            columns,
            filter,
            on_error,
            files: files(&games)?,
            games,
        };
        Ok(Table { plan: Arc::new(plan), skipped: Arc::default() })
    }
}

#[pymethods]
impl Table {
    /// The names of the columns.
    #[getter]
    fn columns(&self) -> Vec<&str> {
        self.plan.columns.iter().map(|column| column.name.as_str()).collect()
    }

    /// The first 1,000 bad games of the latest read.
    #[getter]
    fn skipped<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let export = |game: &SkippedGame| {
            let fields = (game.input(), game.line(), game.number(), game.error().to_string());
            values::record(py, "SkippedGame", fields)
        };
        self.skipped.first().iter().map(export).collect()
    }

    /// How many bad games the latest read has met.
    #[getter]
    fn skipped_count(&self) -> u64 {
        self.skipped.count()
    }

    /// Starts a read. As the protocol allows, a requested schema is left to the consumer to cast to.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables)] requested_schema: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        let stream = Box::new(Stream::new(self.plan.clone(), self.skipped.clone()));
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(stream), c"arrow_array_stream")
    }

    /// The names and types of the columns.
    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let schema = FFI_ArrowSchema::try_from(&*self.plan.schema)
            .map_err(|cause| PyValueError::new_err(cause.to_string()))?;
        PyCapsule::new_with_value(py, schema, c"arrow_schema")
    }

    fn __repr__(&self) -> String {
        let rows = if self.plan.rows == Rows::Games { "games" } else { "positions" };
        let files = match &self.plan.files[..] {
            [only] => only.display().to_string(),
            files => format!("{} files", files.len()),
        };
        format!("<zobrist.Table of the {rows} in {files}: {}>", self.columns().join(", "))
    }
}

/// A Table with a row for each game.
///
/// source: A PGN file, compressed or not, a folder of them, or an iterable of these.
/// columns: Their names, in order. The default is game, white, black, white_elo, black_elo, event,
///     site, date, result and plies. There are also year, speed, movetext and pgn, and for the final
///     position key, polyglot, pawn_key, material_key, turn, fen and packed.
/// tags: The names of tags, each of which becomes one more column.
/// errors: A bad game is skipped with a SkippedGameWarning ("warn") or without ("ignore"), or ends
///     the read ("raise"). Unless this is "ignore", what is only doubtful gives a PgnWarning.
/// threads: How many threads replay games. The default is one for each core.
/// filters: player, color, opponent, exact_names, outcome, min_rating, max_rating, since, until,
///     speed, result, event, site, eco and tag.
#[pyfunction]
#[pyo3(signature = (source, *, columns=None, tags=None, errors="warn", threads=None, **filters))]
pub fn read_games(
    source: &Bound<'_, PyAny>,
    columns: Option<&Bound<'_, PyAny>>,
    tags: Option<&Bound<'_, PyAny>>,
    errors: &str,
    threads: Option<usize>,
    filters: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    Table::new(Rows::Games, source, columns, tags, errors, threads, filters)
}

/// A Table with a row for each position of each game's main line, the first and last included.
///
/// The default columns are game, ply, key, polyglot, move (the next one, in UCI) and result. There
/// are also fen, packed, san, turn, pawn_key, material_key, book_move and book_score, and those of
/// read_games() except movetext and pgn. The other arguments are as for read_games().
#[pyfunction]
#[pyo3(signature = (source, *, columns=None, tags=None, errors="warn", threads=None, **filters))]
pub fn read_positions(
    source: &Bound<'_, PyAny>,
    columns: Option<&Bound<'_, PyAny>>,
    tags: Option<&Bound<'_, PyAny>>,
    errors: &str,
    threads: Option<usize>,
    filters: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    Table::new(Rows::Positions, source, columns, tags, errors, threads, filters)
}

/// The files that a path or an iterable of paths stands for.
#[pyfunction]
pub fn pgn_files(source: &Bound<'_, PyAny>) -> PyResult<Vec<PathBuf>> {
    files(&collection(source)?)
}

fn files(games: &Collection) -> PyResult<Vec<PathBuf>> {
    let inputs = games.inputs().map_err(Raise::raise)?;
    Ok(inputs.iter().filter_map(|input| input.path().map(PathBuf::from)).collect())
}

fn collection(source: &Bound<'_, PyAny>) -> PyResult<Collection> {
    // An open file is iterable too, but its lines are not paths.
    if source.hasattr("read")? {
        return Err(PyTypeError::new_err("expected the path of a file, not an open file"));
    }
    let paths = match source.extract::<PathBuf>() {
        Ok(path) => vec![path],
        Err(not_a_path) => {
            let items = source.try_iter().map_err(|_| not_a_path)?;
            items.map(|item| item?.extract()).collect::<PyResult<_>>()?
        }
    };
    if paths.is_empty() {
        return Err(PyValueError::new_err("no files were given"));
    }
    source.py().detach(|| Collection::open(&paths)).map_err(Raise::raise)
}
