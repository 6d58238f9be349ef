//! `Index`

use std::{
    collections::BTreeMap,
    path::{self, PathBuf},
};

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist_db::{Collection, Error, Index, IndexWriter, Removal, Work};
use zobrist_pgn::Input;

use super::{
    PyCollection,
    asking::Asking,
    export::{Object, Objects},
    memory_in_bytes,
    questions::export_duplicates,
};
use crate::{
    errors::Raise,
    filter::{game_filter, parse, resolve_names},
    reading,
    values::record,
};

/// A Collection that is kept in a folder, and answers without reading PGN.
///
/// It answers as the folder was when it was opened, or last changed through this object. With
/// `create`, a folder without an index gets an empty one. A change is made whole or not at all.
/// What cannot be read raises OSError or DamagedFileError.
#[pyclass(name = "Index", module = "zobrist", frozen, extends = PyCollection)]
pub struct PyIndex {
    /// The folder.
    #[pyo3(get)]
    path: PathBuf,
    threads: usize,
}

type Change<'a, T> = &'a mut dyn FnMut(IndexWriter) -> Result<(Index, T), Error>;

fn check_signals(_: Work) -> Result<(), Error> {
    Python::attach(|py| py.check_signals()).map_err(Error::stopped)
}

/// Opens a writer that Ctrl-C can stop, and has the object answer from what `change` commits.
fn write<T>(
    index: &Bound<'_, PyIndex>,
    memory: Option<usize>,
) -> impl FnOnce(Change<'_, T>) -> Result<T, Error> + Send {
    let (this, games) = (index.get(), index.as_super().get());
    move |change| {
        let writer =
            IndexWriter::open(&this.path)?.threads(this.threads).memory(memory_in_bytes(memory));
        let (index, answer) = change(writer.observer(check_signals))?;
        *games.lock() = Collection::from(index).threads(this.threads);
        Ok(answer)
    }
}

/// Makes a change that reads no games.
fn edit<T: Send>(
    index: &Bound<'_, PyIndex>,
    mut change: impl FnMut(&mut IndexWriter) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let write = write(index, None);
    index
        .py()
        .detach(|| {
            write(&mut |mut writer| {
                let answer = change(&mut writer)?;
                Ok((writer.commit()?, answer))
            })
        })
        .map_err(Raise::raise)
}

#[pymethods]
impl PyIndex {
    #[new]
    #[pyo3(signature = (path, *, create=false, threads=None))]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        create: bool,
        threads: Option<usize>,
    ) -> PyResult<PyClassInitializer<PyIndex>> {
        let index = py.detach(|| {
            if create && !Index::exists(&path) {
                IndexWriter::open_or_create(&path)?.commit()
            } else {
                Index::open(&path)
            }
        });
        let threads = threads.unwrap_or(0);
        let games =
            PyCollection(Collection::from(index.map_err(Raise::raise)?).threads(threads).into());
        Ok(PyClassInitializer::from(games)
            .add_subclass(PyIndex { path: path::absolute(path)?, threads }))
    }

    /// Adds the games of some PGN. Exact copies of stored games are dropped, unless `keep_duplicates`.
    ///
    /// `memory` is the mebibytes to use before the disk. The rest is as for read_games().
    #[pyo3(signature = (
        source, *, variant=None, encoding=None, keep_duplicates=false, memory=None, **options
    ))]
    fn add<'py>(
        this: &Bound<'py, Self>,
        source: &Bound<'py, PyAny>,
        variant: Option<&str>,
        encoding: Option<&str>,
        keep_duplicates: bool,
        memory: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Object<'py> {
        let games = reading::collection(source, encoding)?.threads(this.get().threads);
        let (games, write) = (games.variant(reading::variant(variant)?), write(this, memory));
        let asking = Asking::new(this.py(), games, options)?;
        let added = asking.run(|games, filter| {
            write(&mut |writer| {
                let mut writer = writer.keep_duplicates(keep_duplicates);
                let added = writer.add(games, filter)?;
                Ok((writer.commit()?, added))
            })
        })?;
        asking.explain(added.missing_tags)?;
        record(this.py(), "Added", (added.games, added.updated, added.duplicates, added.skipped))
    }

    /// Names positions from a list of openings, or from a folder of lists, and returns how many.
    #[pyo3(signature = (path, *, encoding = None))]
    fn add_openings(
        this: &Bound<'_, Self>,
        path: PathBuf,
        encoding: Option<&str>,
    ) -> PyResult<u64> {
        let encoding = encoding.map(|label| parse("encoding", label)).transpose()?;
        let (count, warnings) = edit(this, |writer| {
            let mut count = 0;
            for mut list in Input::find_lists(&path)? {
                if let Some(encoding) = encoding {
                    list = list.encoding(encoding);
                }
                count += writer.add_openings(list)?;
            }
            Ok((count, writer.list_warnings().to_vec()))
        })?;
        warnings.iter().try_for_each(|warning| reading::warn_of_file(this.py(), warning))?;
        Ok(count)
    }

    /// Removes the games that meet all the conditions, and returns their ids. The others keep theirs.
    ///
    /// `source` is the name of a file that games were added from. With `dry_run`, nothing changes.
    #[pyo3(signature = (ids=None, *, source=None, variant=None, dry_run=false, **filters))]
    fn remove(
        this: &Bound<'_, Self>,
        ids: Option<&Bound<'_, PyAny>>,
        source: Option<PathBuf>,
        variant: Option<&str>,
        dry_run: bool,
        filters: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<u64>> {
        let mut removal = Removal::new();
        if let Some(ids) = ids {
            removal = removal
                .ids(ids.try_iter()?.map(|id| id?.extract()).collect::<PyResult<Vec<u64>>>()?);
        }
        if let Some(name) = source {
            removal = removal.source(&name.to_string_lossy());
        }
        if variant.is_some() {
            removal = removal.variant(reading::variant(variant)?);
        }
        let filter =
            resolve_names(this.py(), &this.as_super().get().games(), game_filter(filters)?)?;
        let (removal, path) = (removal.filter(filter), &this.get().path);
        if removal.is_empty() {
            return Err(PyValueError::new_err(
                "say which games to remove: by ids, source, variant or a filter",
            ));
        }
        let chosen = || removal.dry_run(&Index::open(path)?);
        match this.py().detach(chosen).map_err(Raise::raise)? {
            ids if dry_run || ids.is_empty() => Ok(ids),
            // They are chosen again under the lock.
            _ => edit(this, |writer| chosen().and_then(|ids| writer.remove(&removal).map(|_| ids))),
        }
    }

    /// Removes what duplicates() finds, and returns it. The kept games get the copies' tags.
    #[pyo3(signature = (*, variant=None, memory=None, **options))]
    fn dedupe<'py>(
        this: &Bound<'py, Self>,
        variant: Option<&str>,
        memory: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (path, write) = (&this.get().path, write(this, memory));
        let games = this.as_super().get().games().variant(reading::variant(variant)?);
        let found =
            Asking::new(this.py(), games, options)?.without_filters()?.run(|games, _| {
                // The lock comes first, so that the games cannot change while they are compared.
                write(&mut |mut writer| {
                    let found = games
                        .with_games_of(&Index::open(path)?.into())
                        .duplicates(memory_in_bytes(memory))?;
                    writer.dedupe(&found)?;
                    Ok((writer.commit()?, found))
                })
            })?;
        export_duplicates(this.py(), &found)
    }

    /// Changes some tags of a game. The value None removes one.
    fn set_tags(this: &Bound<'_, Self>, id: u64, tags: &Bound<'_, PyDict>) -> PyResult<()> {
        let changes = tags.iter().map(|(name, value)| Ok((name.extract()?, value.extract()?)));
        let (changes, path) =
            (changes.collect::<PyResult<Vec<(String, Option<String>)>>>()?, &this.get().path);
        edit(this, |writer| {
            let game = Index::open(path)?.stored_game(id)?;
            let mut tags = game.map(|game| game.tags().clone()).unwrap_or_default();
            for (name, value) in &changes {
                match value {
                    Some(value) => tags.set(name, value),
                    None => tags = tags.iter().filter(|(other, _)| other != name).collect(),
                }
            }
            writer.replace_tags(id, tags)
        })
    }

    /// Rewrites the index in as few files as `memory` allows, without what was removed.
    #[pyo3(signature = (*, memory=None))]
    fn compact(this: &Bound<'_, Self>, memory: Option<usize>) -> PyResult<()> {
        let write = write(this, memory);
        this.py().detach(|| write(&mut |writer| Ok((writer.compact()?, ())))).map_err(Raise::raise)
    }

    /// Reads all that is in the folder now, and raises DamagedFileError at the first damage.
    fn check(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| Index::open(&self.path)?.check_with(check_signals)).map_err(Raise::raise)
    }

    /// What is in the folder now.
    fn info<'py>(&self, py: Python<'py>) -> Object<'py> {
        let index = Index::open(&self.path).map_err(Raise::raise)?;
        let variants: BTreeMap<_, _> =
            index.variants().into_iter().map(|(v, games)| (v.name(), games)).collect();
        let fields = (
            index.games(),
            variants,
            index.plies(),
            index.opening_names(),
            index.bytes(),
            index.segments(),
            index.format(),
        );
        record(py, "IndexInfo", fields)
    }

    fn __len__(this: &Bound<'_, Self>) -> usize {
        this.as_super().get().lock().games().unwrap_or_default() as usize
    }
}
