//! `Index`

use std::{
    collections::BTreeMap,
    ops::RangeInclusive,
    path::{self, PathBuf},
};

use pyo3::{
    prelude::*,
    types::{PyDict, PyRange},
};
use zobrist_db::{Collection, Error, Index, IndexWriter, Input, Spellings, Work};

use super::{
    PyCollection,
    asking::{Asking, write_file},
    export::{self, Object, Objects},
    memory_in_bytes,
};
use crate::{errors::Raise, filter::parse, reading, values::record};

/// A Collection that is kept in a folder, and answers without reading PGN.
///
/// Each question is answered as the folder is then, whoever has changed it. With
/// `create`, a folder without an index gets an empty one. A change is made whole or not at all.
/// What cannot be read raises OSError or DamagedFileError.
#[pyclass(name = "Index", module = "zobrist", frozen, extends = PyCollection)]
pub struct PyIndex {
    /// The folder.
    #[pyo3(get)]
    pub path: PathBuf,
    threads: usize,
}

pub fn check_signals(_: Work) -> Result<(), Error> {
    Python::attach(|py| py.check_signals()).map_err(Error::stopped)
}

impl PyIndex {
    /// A writer that Ctrl-C can stop.
    pub fn writer(&self, memory: Option<usize>) -> Result<IndexWriter, Error> {
        let writer = IndexWriter::open(&self.path)?.threads(self.threads);
        Ok(writer.memory(memory_in_bytes(memory)).observer(check_signals))
    }

    /// Makes and commits a change, without the GIL.
    pub fn change<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut IndexWriter) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let commit = || {
            let mut writer = self.writer(None)?;
            let answer = change(&mut writer)?;
            writer.commit().map(|_| answer)
        };
        py.detach(commit).map_err(Raise::raise)
    }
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
        let (path, threads) = (path::absolute(path)?, threads.unwrap_or(0));
        let games = py.detach(|| {
            if !Index::exists(&path) {
                if create {
                    IndexWriter::open_or_create(&path)?.commit()
                } else {
                    Index::open(&path)
                }?;
            }
            Collection::open([&path])
        });
        let games = PyCollection(games.map_err(Raise::raise)?.threads(threads).into());
        Ok(PyClassInitializer::from(games).add_subclass(PyIndex { path, threads }))
    }

    /// Adds the games of some PGN. Exact copies of stored games are dropped, unless `keep_duplicates`.
    ///
    /// It takes the games of every variant, unless `variant` names one. `memory` is the mebibytes to use
    /// before the disk. The rest is as for read_games().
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
        let (index, mut games) = (this.get(), reading::collection(source, encoding)?);
        if variant.is_some() {
            games = games.variant(reading::variant(variant)?);
        }
        let asking = Asking::new(this.py(), games.threads(index.threads), options)?;
        let added = asking.run(|games, filter| {
            let mut writer = index.writer(memory)?.keep_duplicates(keep_duplicates);
            let added = writer.add(games, filter)?;
            writer.commit().map(|_| added)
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
        let (count, warnings) = this.get().change(this.py(), |writer| {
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

    /// Stores the aliases of a list in Scid's format. Names then match them in every question.
    fn add_spellings(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.change(py, |writer| writer.add_spellings(&Spellings::read(Input::from_path(path))?))
    }

    /// Rewrites the index in as few files as `memory` allows, without what was removed. It cannot be undone.
    #[pyo3(signature = (*, memory=None))]
    fn compact(&self, py: Python<'_>, memory: Option<usize>) -> PyResult<()> {
        py.detach(|| self.writer(memory)?.compact().map(drop)).map_err(Raise::raise)
    }

    /// The inputs that the games came from, in the order of adding.
    fn sources<'py>(&self, py: Python<'py>) -> Objects<'py> {
        let sources = py.detach(|| Index::open(&self.path)?.sources()).map_err(Raise::raise)?;
        export::each(py, &sources, |source| {
            record(py, "IndexSource", (&source.name, &source.path, source.games))
        })
    }

    /// Writes to `output`, as PGN, every game that can still be read in the damaged index at `path`.
    #[staticmethod]
    fn salvage(py: Python<'_>, path: PathBuf, output: PathBuf) -> Object<'_> {
        let write = || {
            write_file(&output, &Collection::new(), |file| {
                Index::salvage(&path, file, check_signals)
            })
        };
        let found = py.detach(write).map_err(Raise::raise)?;
        let range = |ids: &RangeInclusive<u64>| {
            PyRange::new(py, *ids.start() as isize, *ids.end() as isize + 1)
        };
        let lost_ids = found.lost_ids.iter().map(range).collect::<PyResult<Vec<_>>>()?;
        record(
            py,
            "Salvage",
            (found.games, found.incomplete, found.lost, lost_ids, found.had_manifest),
        )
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

    fn __len__(this: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(this.as_super().get().games()?.games().unwrap_or_default() as usize)
    }
}
