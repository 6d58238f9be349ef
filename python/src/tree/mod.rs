//! What `zobrist.pgn` and `zobrist.svg` need of the library crates.

mod commands;
mod drawing;
mod parsed;
mod read;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<parsed::ParsedGame>()?;
    module.add_function(wrap_pyfunction!(commands::clock_seconds, module)?)?;
    module.add_function(wrap_pyfunction!(commands::evaluation, module)?)?;
    module.add_function(wrap_pyfunction!(drawing::draw_board, module)?)?;
    module.add_function(wrap_pyfunction!(drawing::piece_artwork, module)?)?;
    module.add_function(wrap_pyfunction!(read::next_game, module)?)?;
    module.add_function(wrap_pyfunction!(parsed::variant_rules, module)?)
}
