//! `analyse` and `mistakes`

use std::{io::Write, num::NonZero, path::PathBuf};

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist_analysis::{
    Analyser, CLOCK_BANDS, EngineChoice, Error, Limit, Mistake, Mistakes, Phase, Rates,
};
use zobrist_syzygy::Tablebase;

use super::store::{export_score, open_store};
use crate::{
    collection::asking::{Asking, write_file},
    errors::Raise,
    moves::PyMove,
    position::PyPosition,
    reading,
    values::{record, seconds},
};

/// Takes the keywords that choose the engine and follow its work out of those of a call.
fn take_analyser(keywords: Option<&Bound<'_, PyDict>>, threads: usize) -> PyResult<Analyser> {
    fn take<'py, T: FromPyObjectOwned<'py>>(
        keywords: Option<&Bound<'py, PyDict>>,
        name: &str,
    ) -> PyResult<Option<T>> {
        let value = keywords
            .map(|keywords| keywords.call_method1("pop", (name, keywords.py().None())))
            .transpose()?;
        value
            .filter(|value| !value.is_none())
            .map(|value| value.extract().map_err(Into::into))
            .transpose()
    }
    let mut engine = EngineChoice { program: take(keywords, "engine")?, ..EngineChoice::default() };
    for (name, value) in
        take::<Bound<'_, PyDict>>(keywords, "engine_options")?.into_iter().flatten()
    {
        engine.options.push((name.extract()?, value.str()?.to_string()));
    }
    let limit =
        match (take::<NonZero<u8>>(keywords, "depth")?, take::<NonZero<u64>>(keywords, "nodes")?) {
            (depth, None) => Limit::Depth(depth.map_or(Analyser::DEFAULT_DEPTH, NonZero::get)),
            (None, Some(nodes)) => Limit::Nodes(nodes.get()),
            _ => return Err(PyValueError::new_err("give depth or nodes, not both")),
        };
    let callback: Option<Py<PyAny>> = take(keywords, "progress")?;
    Ok(Analyser::new().engine(engine).limit(limit).threads(threads).observer(move |progress| {
        let tell = |py: Python<'_>| {
            py.check_signals()?;
            callback.iter().try_for_each(|callback| {
                callback.call1(py, (progress.done, progress.total)).map(drop)
            })
        };
        Python::attach(tell).map_err(Error::stopped)
    }))
}

fn passing(error: Error) -> zobrist_db::Error {
    zobrist_db::Error::stopped(error.raise())
}

/// Has an engine search each position of some games that the store does not know well enough.
///
/// engine: The program of a UCI engine. The default is the built-in one.
/// engine_options: A dict of its options.
/// depth, nodes: When a search ends. The default is depth 14.
/// variations: Takes in the variations too.
/// syzygy: A directory of endgame tables, which give exact results.
/// output: A file for the games, with evaluations, glyphs and better lines added.
/// store: A Store or its path. Results are stored as they come, so Ctrl-C loses none.
/// progress: Is called now and then with (done, total), in searches. The rest is as for Collection.
#[pyfunction]
#[pyo3(signature = (source, *, variations=false, syzygy=None, output=None, store=None, encoding=None, threads=None, **options))]
pub fn analyse<'py>(
    source: &Bound<'py, PyAny>,
    variations: bool,
    syzygy: Option<PathBuf>,
    output: Option<PathBuf>,
    store: Option<&Bound<'py, PyAny>>,
    encoding: Option<&str>,
    threads: Option<usize>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (mut store, threads) = (open_store(store)?, threads.unwrap_or(0));
    let tables =
        syzygy.map(|folder| Tablebase::open([folder])).transpose().map_err(Raise::raise)?;
    let analyser = take_analyser(options, threads)?.variations(variations).tablebase(tables);
    let asking =
        Asking::new(source.py(), reading::collection(source, encoding)?.threads(threads), options)?;
    let done = asking.run(|games, filter| match &output {
        Some(path) => write_file(path, games, |file| {
            analyser.annotate(games, filter, &mut store, file).map_err(passing)
        }),
        None => analyser.analyse(games, filter, &mut store).map_err(passing),
    })?;
    asking.explain(done.missing_tags)?;
    record(
        source.py(),
        "Analysed",
        (done.engine, done.games, done.searched + done.known, done.searched, done.known),
    )
}

/// The bad moves of some games, by their own evaluations or else by the store's. With `player`, only that player's.
///
/// `puzzles` is a file for the positions in which the engine finds exactly one good move. The rest is as for analyse().
#[pyfunction]
#[pyo3(signature = (source, *, puzzles=None, store=None, encoding=None, threads=None, **options))]
pub fn mistakes<'py>(
    source: &Bound<'py, PyAny>,
    puzzles: Option<PathBuf>,
    store: Option<&Bound<'py, PyAny>>,
    encoding: Option<&str>,
    threads: Option<usize>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, store, threads) = (source.py(), open_store(store)?, threads.unwrap_or(0));
    let analyser = take_analyser(options, threads)?;
    let asking = Asking::new(py, reading::collection(source, encoding)?.threads(threads), options)?;
    let found = asking.run(|games, filter| {
        let found = Mistakes::find(games, filter, &store).map_err(passing)?;
        if let Some(path) = &puzzles {
            write_file(path, games, |file| {
                let puzzles = analyser.puzzles(&found).map_err(passing)?;
                puzzles
                    .iter()
                    .try_for_each(|puzzle| file.write_all(puzzle.to_pgn().as_bytes()))
                    .map_err(zobrist_db::Error::Output)
            })?;
        }
        Ok(found)
    })?;
    asking.explain(found.missing_tags)?;

    let [phases, openings, clocks] = [(); 3].map(|()| PyDict::new(py));
    Phase::ALL.iter().zip(found.by_phase).try_for_each(|(phase, group)| {
        phases.set_item(phase.to_string().to_lowercase(), rates(py, group)?)
    })?;
    found
        .by_opening
        .iter()
        .try_for_each(|(name, &group)| openings.set_item(name, rates(py, group)?))?;
    CLOCK_BANDS
        .iter()
        .zip(found.by_clock)
        .try_for_each(|(seconds, group)| clocks.set_item(seconds, rates(py, group)?))?;
    let errors =
        found.errors.iter().map(|error| mistake(py, error)).collect::<PyResult<Vec<_>>>()?;
    let repeated = found
        .repeated()
        .into_iter()
        .map(|group| Ok((mistake(py, group.first)?, group.ids)))
        .collect::<PyResult<Vec<_>>>()?;
    record(
        py,
        "Mistakes",
        (
            found.games,
            rates(py, found.total)?,
            found.unjudged,
            errors,
            repeated,
            phases,
            openings,
            clocks,
        ),
    )
}

fn rates(py: Python<'_>, rates: Rates) -> PyResult<Bound<'_, PyAny>> {
    let [inaccuracies, mistakes, blunders] = rates.errors;
    record(
        py,
        "ErrorRates",
        (rates.moves, inaccuracies, mistakes, blunders, rates.accuracy(), rates.centipawn_loss()),
    )
}

fn mistake<'py>(
    py: Python<'py>,
    &Mistake { id, ply, position, mv, verdict, best, clock, .. }: &Mistake,
) -> PyResult<Bound<'py, PyAny>> {
    let ([before, after], export) =
        ([verdict.before, verdict.after].map(|score| export_score(py, score)), |mv| {
            PyMove::played_in(&position, mv)
        });
    let judgement = verdict.judgement.to_string().to_lowercase();
    let fields = (
        id,
        ply,
        PyPosition::create(py, position)?,
        export(mv),
        judgement,
        before?,
        after?,
        best.map(export),
        clock.map(seconds),
    );
    record(py, "Mistake", fields)
}
