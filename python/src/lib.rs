//! The native half of the Python package. Doc comments on what Python sees are its docstrings, and
//! `package/zobrist/_native.pyi` holds the types.

mod book;
mod errors;
mod filter;
mod game;
mod index;
mod moves;
mod position;
mod table;
mod tablebase;
mod values;
mod view;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        book::{PyBook, book_entries},
        game::PyGame,
        index::PyIndex,
        moves::PyMove,
        position::PyPosition,
        table::{Table, pgn_files, read_games, read_positions},
        tablebase::PyTablebase,
        view::PositionView,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
