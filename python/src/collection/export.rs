//! The library's answers as the records of `_records`.

use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use zobrist_db::{
    Color, Exploration, FoundGame, MoveOrder, MoveStats, Opening, Report, ReportLine, Results,
    Score, Tags, VariantPosition,
};

use crate::{line::export_line, moves::PyMove, position::PyPosition, values::record};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;
pub type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

/// Exports a list, which may be long enough for someone to press Ctrl-C.
pub fn each<'py, T>(
    py: Python<'py>,
    items: &[T],
    export: impl Fn(&T) -> Object<'py>,
) -> Objects<'py> {
    items.iter().map(|item| py.check_signals().and_then(|()| export(item))).collect()
}

pub fn results(py: Python<'_>, results: Results) -> Object<'_> {
    record(py, "Results", (results.white, results.draws, results.black, results.unfinished))
}

pub fn score(py: Python<'_>, score: Score) -> Object<'_> {
    let Score { wins, draws, losses, unfinished, last_year, .. } = score;
    record(
        py,
        "PlayerScore",
        (
            score.games(),
            wins,
            draws,
            losses,
            unfinished,
            score.share(),
            score.performance(),
            last_year,
        ),
    )
}

pub fn report<'py>(py: Python<'py>, report: &Report) -> Object<'py> {
    let line = |line: &ReportLine| {
        let (is_white, moves) = (line.color == Color::White, export_line(py, &line.line)?);
        record(
            py,
            "ReportLine",
            (
                is_white,
                moves,
                line.depth,
                opening(py, line.opening.as_ref())?,
                score(py, line.score)?,
                line.expected,
            ),
        )
    };
    let years = PyDict::new(py);
    report.years.iter().try_for_each(|year| years.set_item(year.year, score(py, year.score)?))?;
    let [all, white, black] = [report.score, report.white, report.black].map(|one| score(py, one));
    let [openings, new, weak] = [&report.openings, &report.new_lines, &report.weak_lines]
        .map(|lines| each(py, lines, line));
    record(
        py,
        "Report",
        (&report.names, all?, white?, black?, years, openings?, report.new_since, new?, weak?),
    )
}

pub fn opening<'py>(
    py: Python<'py>,
    opening: Option<&Opening>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    opening.map(|opening| record(py, "Opening", (&opening.eco, &opening.name))).transpose()
}

pub fn tags<'py>(py: Python<'py>, tags: &Tags) -> PyResult<Bound<'py, PyDict>> {
    tags.iter().into_py_dict(py)
}

/// `asked` is the position that was asked about, for a game that does not bring its own.
pub fn game<'py>(py: Python<'py>, asked: &VariantPosition, game: &FoundGame) -> Object<'py> {
    let next_move =
        game.next_move.map(|mv| PyMove::from(game.position.as_ref().unwrap_or(asked).uci(mv)));
    let position = game.position.as_ref().and_then(VariantPosition::as_standard);
    let position = position.map(|&position| PyPosition::create(py, position)).transpose()?;
    let fields = (
        game.id,
        tags(py, &game.tags)?,
        game.result.as_str(),
        game.ply,
        next_move,
        position,
        game.plies,
    );
    record(py, "FoundGame", fields)
}

pub fn exploration<'py>(
    py: Python<'py>,
    asked: &VariantPosition,
    found: &Exploration,
) -> Object<'py> {
    let move_stats = |stats: &MoveStats| {
        let fields = (
            PyMove::from(asked.uci(stats.mv)),
            asked.san(stats.mv),
            results(py, stats.results)?,
            stats.ratings.average(),
            opening(py, stats.opening.as_ref())?,
            stats.player_score.map(|own| score(py, own)).transpose()?,
        );
        record(py, "MoveStats", fields)
    };
    let move_order =
        |order: &MoveOrder| record(py, "MoveOrder", (export_line(py, &order.line)?, order.games));
    let fields = (
        results(py, found.results())?,
        opening(py, found.opening())?,
        each(py, found.moves(), move_stats)?,
        each(py, found.move_orders(), move_order)?,
        each(py, found.top_games(), |found| game(py, asked, found))?,
        each(py, found.recent_games(), |found| game(py, asked, found))?,
        found.player_score().map(|own| score(py, own)).transpose()?,
    );
    record(py, "Exploration", fields)
}
