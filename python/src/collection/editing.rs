//! Correcting and removing the games of an `Index`.

use std::path::PathBuf;

use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};
use zobrist_db::{Index, IndexWriter, Selection, TagEdit};

use super::{
    asking::Asking, export::Objects, index::PyIndex, memory_in_bytes, questions::export_duplicates,
};
use crate::{
    errors::Raise,
    filter::{game_filter, resolve_names},
    reading,
};

fn selection(
    index: &Bound<'_, PyIndex>,
    ids: Option<&Bound<'_, PyAny>>,
    source: Option<PathBuf>,
    variant: Option<&str>,
    filters: Option<&Bound<'_, PyDict>>,
) -> PyResult<Selection> {
    let filter =
        resolve_names(index.py(), &index.as_super().get().games()?, game_filter(filters)?)?;
    let mut selection = Selection::new().filter(filter);
    if let Some(ids) = ids {
        selection =
            selection.ids(ids.try_iter()?.map(|id| id?.extract()).collect::<PyResult<Vec<u64>>>()?);
    }
    if let Some(name) = source {
        selection = selection.source(&name.to_string_lossy());
    }
    if variant.is_some() {
        selection = selection.variant(reading::variant(variant)?);
    }
    if selection.is_empty() {
        return Err(PyValueError::new_err("say which games: by ids, source, variant or a filter"));
    }
    Ok(selection)
}

fn tag_edit(tags: &Bound<'_, PyDict>) -> PyResult<TagEdit> {
    let mut edit = TagEdit::new();
    for (name, value) in tags {
        edit = match value.extract()? {
            Some(value) => edit.set(name.extract()?, value),
            None => edit.unset(name.extract()?),
        }
        .map_err(Raise::raise)?;
    }
    Ok(edit)
}

#[pymethods]
impl PyIndex {
    /// Removes the games that meet all the conditions, and returns their ids. The others keep theirs.
    ///
    /// `source` is a file or folder that games were added from. Those that another source holds stay. With
    /// `dry_run`, nothing changes.
    #[pyo3(signature = (ids=None, *, source=None, variant=None, dry_run=false, **filters))]
    fn remove(
        this: &Bound<'_, Self>,
        ids: Option<&Bound<'_, PyAny>>,
        source: Option<PathBuf>,
        variant: Option<&str>,
        dry_run: bool,
        filters: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<u64>> {
        let (py, index, selection) =
            (this.py(), this.get(), selection(this, ids, source, variant, filters)?);
        if dry_run {
            return py
                .detach(|| selection.ids_to_remove(&Index::open(&index.path)?))
                .map_err(Raise::raise);
        }
        index.change(py, |writer| writer.remove(&selection))
    }

    /// Changes the tags of the games that remove() would choose, and returns the ids of those that were not
    /// so already. The value None takes a tag away. Adding the games again as they were changes nothing.
    #[pyo3(signature = (tags, ids=None, *, source=None, variant=None, dry_run=false, **filters))]
    fn edit(
        this: &Bound<'_, Self>,
        tags: &Bound<'_, PyDict>,
        ids: Option<&Bound<'_, PyAny>>,
        source: Option<PathBuf>,
        variant: Option<&str>,
        dry_run: bool,
        filters: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Vec<u64>> {
        let (py, index, edit) = (this.py(), this.get(), tag_edit(tags)?);
        let selection = selection(this, ids, source, variant, filters)?;
        if dry_run {
            return py
                .detach(|| selection.ids_to_edit(&Index::open(&index.path)?, &edit))
                .map_err(Raise::raise);
        }
        index.change(py, |writer| writer.edit(&selection, &edit))
    }

    /// As edit(), for one game.
    fn set_tags(&self, id: u64, tags: &Bound<'_, PyDict>) -> PyResult<()> {
        let edit = tag_edit(tags)?;
        self.change(tags.py(), |writer| writer.edit(&Selection::new().ids([id]), &edit).map(drop))
    }

    /// Respells a whole name, of either colour and in any case, and returns the ids of its games.
    fn rename(&self, py: Python<'_>, old: &str, new: &str) -> PyResult<Vec<u64>> {
        self.change(py, |writer| writer.rename(old, new))
    }

    /// Puts the only game of `source` in the place of a stored one, and returns whether that differed.
    #[pyo3(signature = (id, source, *, encoding=None))]
    fn replace(
        &self,
        id: u64,
        source: &Bound<'_, PyAny>,
        encoding: Option<&str>,
    ) -> PyResult<bool> {
        let asking = Asking::new(source.py(), reading::collection(source, encoding)?, None)?;
        asking.run(|game, _| {
            let mut writer = self.writer(None)?;
            let is_changed = writer.replace(id, game)?;
            writer.commit().map(|_| is_changed)
        })
    }

    /// Removes what duplicates() finds, and returns it. The kept games get the copies' tags and sources.
    #[pyo3(signature = (*, variant=None, keep=None, memory=None, **options))]
    fn dedupe<'py>(
        this: &Bound<'py, Self>,
        variant: Option<&str>,
        keep: Option<Vec<u64>>,
        memory: Option<usize>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Objects<'py> {
        let (index, games) =
            (this.get(), this.as_super().get().games()?.variant(reading::variant(variant)?));
        let found =
            Asking::new(this.py(), games, options)?.without_filters()?.run(|games, _| {
                // The lock comes first, so that the games cannot change while they are compared.
                let mut writer = index.writer(memory)?;
                let games = games.with_games_of(&Index::open(&index.path)?.into());
                let found =
                    games.duplicates_sparing(&keep.unwrap_or_default(), memory_in_bytes(memory))?;
                writer.dedupe(&found)?;
                writer.commit().map(|_| found)
            })?;
        export_duplicates(this.py(), &found)
    }

    /// Takes back the last change, or raises ValueError if that was compact() or undo().
    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| IndexWriter::undo(&self.path).map(drop)).map_err(Raise::raise)
    }
}
