//! What every call that reads games has in common: where they come from, and what the caller is told
//! on the way.

mod file;
mod parts;
mod skipped;
mod source;
mod watch;

use pyo3::prelude::*;
pub use skipped::{BadGame, Skipped, warn_of_file};
pub use source::{collection, variant};
pub use watch::Watch;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<parts::FilePart>()?;
    module.add_function(wrap_pyfunction!(parts::pgn_files, module)?)?;
    module.add_function(wrap_pyfunction!(parts::split_file, module)?)
}
