//! The native half of the Python package. Doc comments on what Python sees are its docstrings, and
//! `package/zobrist/_native/` holds the types.

mod board;
mod collection;
mod errors;
mod filter;
mod game;
mod moves;
mod position;
mod table;
mod tablebase;
mod tree;
mod values;
mod view;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    board::register(module)?;
    collection::register(module)?;
    table::register(module)?;
    tree::register(module)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    // The package chooses what is public, so the stubs need not repeat a list of everything.
    module.delattr("__all__")
}
