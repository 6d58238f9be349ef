//! Books, indexes and the questions about a collection of games.

mod book;
mod index;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<book::PyBook>()?;
    module.add_class::<index::PyIndex>()?;
    module.add_function(wrap_pyfunction!(book::book_entries, module)?)
}
