//! The functions that make tables.

use std::sync::Arc;

use arrow_schema::Schema;
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist::UciMove;
use zobrist_db::{Pattern, PositionQuery};

use super::{Imported, Layout, Origin, Plan, Rows, Table};
use crate::{
    analysis::store::open_store,
    collection::memory_in_bytes,
    errors::Raise,
    filter::{game_filter, resolve_names},
    reading::{self, Watch},
    values,
};

/// A Table with a row for each game.
///
/// source: A path (a PGN file, compressed or not, a folder of them, or an index), PGN text, bytes,
///     an open file, a Collection, or an iterable of these. Or Arrow data: a column with a game in
///     each cell, or a table with a column "movetext" whose capitalised columns are the tags.
/// columns: Their names, in order. The default is game, white, black, white_elo, black_elo, event,
///     site, date, result and plies. There are also year, speed, movetext and pgn, and for the final
///     position those of read_fens().
/// tags: The names of tags, each of which becomes one more column.
/// variant: Reads the games of this variant, such as "crazyhouse", and not those of standard chess.
/// encoding: That of files and bytes, unless it is UTF-8, UTF-16 or Windows-1252.
/// errors: A bad game is skipped with a SkippedGameWarning ("warn") or without ("ignore"), or ends
///     the read ("raise"). Unless this is "ignore", what is only doubtful gives a PgnWarning.
/// progress: Is called now and then with (done, total), in bytes or in the rows of a column. The
///     total is None if it is not known.
/// threads: How many threads replay games. The default is one for each core.
/// filters: player, color, opponent, exact_names, spellings, outcome, min_rating, max_rating,
///     min_opponent_rating, max_opponent_rating, since, until, speed, result, event, without_event,
///     site, eco, opening, min_plies, max_plies and tag.
#[pyfunction]
#[pyo3(signature = (
    source, *, columns=None, tags=None, variant=None, encoding=None, errors="warn", progress=None,
    threads=None, **filters
))]
pub fn read_games(
    source: &Bound<'_, PyAny>,
    columns: Option<&Bound<'_, PyAny>>,
    tags: Option<&Bound<'_, PyAny>>,
    variant: Option<&str>,
    encoding: Option<&str>,
    errors: &str,
    progress: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
    filters: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    let request =
        Request { columns, tags, variant, errors, progress, threads, filters, plies: (0, None) };
    request.table(Rows::Games, games(Rows::Games, source, encoding)?, false)
}

/// A Table with a row for each position of each game's main line, the first and last included.
///
/// The default columns are game, ply, key, polyglot, move (the next one, in UCI) and result. That
/// move also has san, is_capture, move_index, clock, eval, mate, depth, comment, nags, book_move and book_score. The
/// other columns of read_games() are there too, except movetext and pgn. So are its arguments.
/// position_eval and position_mate are those of the row's own position, and eval and mate those of the next.
/// min_ply and max_ply keep only the rows from one ply to another.
#[pyfunction]
#[pyo3(signature = (
    source, *, min_ply=0, max_ply=None, columns=None, tags=None, variant=None, encoding=None, errors="warn", progress=None,
    threads=None, **filters
))]
pub fn read_positions(
    source: &Bound<'_, PyAny>,
    min_ply: usize,
    max_ply: Option<usize>,
    columns: Option<&Bound<'_, PyAny>>,
    tags: Option<&Bound<'_, PyAny>>,
    variant: Option<&str>,
    encoding: Option<&str>,
    errors: &str,
    progress: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
    filters: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    let request = Request {
        columns,
        tags,
        variant,
        errors,
        progress,
        threads,
        filters,
        plies: (min_ply, max_ply),
    };
    request.table(Rows::Positions, games(Rows::Positions, source, encoding)?, false)
}

/// A Table with a row for each distinct position of the main lines, those in the most games first.
///
/// A game counts once for a position, if it reaches it within the plies and the pattern `where` holds there.
/// The default columns are key, epd, games, white, draws, black, eval, mate and depth. The evaluation is the
/// position's own, and the deepest in the games or in the `store`. There are also the columns of read_fens().
/// `memory` is the mebibytes to use before the disk. The rest is as for read_games(), but for Arrow data.
#[pyfunction]
#[pyo3(signature = (
    source, *, min_ply=0, max_ply=None, min_games=1, r#where=None, columns=None, store=None, memory=None, encoding=None,
    errors="warn", progress=None, threads=None, **filters
))]
pub fn read_distinct_positions(
    source: &Bound<'_, PyAny>,
    min_ply: usize,
    max_ply: Option<usize>,
    min_games: u64,
    r#where: Option<&str>,
    columns: Option<&Bound<'_, PyAny>>,
    store: Option<&Bound<'_, PyAny>>,
    memory: Option<usize>,
    encoding: Option<&str>,
    errors: &str,
    progress: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
    filters: Option<&Bound<'_, PyDict>>,
) -> PyResult<Table> {
    let pattern = r#where.map(str::parse::<Pattern>).transpose().map_err(Raise::raise)?;
    let query = PositionQuery {
        min_games,
        pattern,
        memory: memory_in_bytes(memory),
        ..PositionQuery::default()
    };
    let origin =
        Origin::Distinct(reading::collection(source, encoding)?, query.into(), open_store(store)?);
    let (tags, variant, plies) = (None, None, (min_ply, max_ply));
    Request { columns, tags, variant, errors, progress, threads, filters, plies }.table(
        Rows::Distinct,
        origin,
        false,
    )
}

/// A Table with a row for each FEN of an Arrow column, a table with a column "fen", or a list.
///
/// The default columns are valid, key, polyglot and legal_count. There are also error, pawn_key,
/// material_key, turn, fen, epd, in_check, castling, ep_square, halfmove_clock,
/// packed, bitboards and legal_mask. A FEN that is unreadable or illegal
/// has only valid and error. The other arguments are as for read_games().
#[pyfunction]
#[pyo3(signature = (
    source, *, columns=None, variant=None, chess960=false, progress=None, threads=None
))]
pub fn read_fens(
    source: &Bound<'_, PyAny>,
    columns: Option<&Bound<'_, PyAny>>,
    variant: Option<&str>,
    chess960: bool,
    progress: Option<&Bound<'_, PyAny>>,
    threads: Option<usize>,
) -> PyResult<Table> {
    let cells = Imported::of(source)?.map_or_else(|| Imported::of_strings(source), Ok)?;
    let (tags, filters) = (None, None);
    let request = Request {
        columns,
        tags,
        variant,
        errors: "warn",
        progress,
        threads,
        filters,
        plies: (0, None),
    };
    request.table(Rows::Fens, column(Rows::Fens, cells)?, chess960)
}

/// The moves that the columns move_index and legal_mask number, in UCI.
#[pyfunction]
pub fn indexed_moves() -> Vec<String> {
    UciMove::indexed().map(|mv| mv.to_string()).collect()
}

fn games(rows: Rows, source: &Bound<'_, PyAny>, encoding: Option<&str>) -> PyResult<Origin> {
    match Imported::of(source)? {
        Some(cells) => column(rows, cells),
        None => reading::collection(source, encoding).map(Origin::Games),
    }
}

fn column(rows: Rows, cells: Imported) -> PyResult<Origin> {
    Layout::new(rows, &cells.data_type).map(|layout| Origin::Cells(cells, layout))
}

struct Request<'a, 'py> {
    columns: Option<&'a Bound<'py, PyAny>>,
    tags: Option<&'a Bound<'py, PyAny>>,
    variant: Option<&'a str>,
    errors: &'a str,
    progress: Option<&'a Bound<'py, PyAny>>,
    threads: Option<usize>,
    filters: Option<&'a Bound<'py, PyDict>>,
    plies: (usize, Option<usize>),
}

impl Request<'_, '_> {
    fn table(self, rows: Rows, origin: Origin, chess960: bool) -> PyResult<Table> {
        let (variant, threads) = (reading::variant(self.variant)?, self.threads.unwrap_or(0));
        let names = self.columns.map(values::strings).transpose()?;
        let tags = self.tags.map(values::strings).transpose()?.unwrap_or_default();
        let columns = rows.columns(names, tags, variant.nonstandard().is_some())?;
        let fields: Vec<_> = columns.iter().map(|column| rows.field(column)).collect();
        let (total, origin) = match origin {
            Origin::Games(games) => (
                games.bytes(),
                Origin::Games(
                    games.threads(threads).variant(variant).check_filtered(self.errors == "raise"),
                ),
            ),
            Origin::Distinct(games, query, store) => {
                (games.bytes(), Origin::Distinct(games.threads(threads), query, store))
            }
            cells => (None, cells),
        };
        let (schema, filter) = (Arc::new(Schema::new(fields)), game_filter(self.filters)?);
        let filter = match (&origin, self.filters) {
            (Origin::Games(games) | Origin::Distinct(games, ..), Some(filters)) => {
                resolve_names(filters.py(), games, filter)?
            }
            _ => filter.noting_names(),
        };
        let plies = self.plies.0..=self.plies.1.unwrap_or(usize::MAX);
        if plies.is_empty() {
            return Err(PyValueError::new_err("max_ply is less than min_ply"));
        }
        let plan =
            Plan { origin, rows, plies, columns, schema, filter, variant, chess960, threads };
        Ok(Table { plan: Arc::new(plan), watch: Watch::new(self.errors, self.progress, total)? })
    }
}
