//! The native half of the Python package. Doc comments on what Python sees are its docstrings, and
//! `package/zobrist/_native/` holds the types.

mod analysis;
mod board;
mod collection;
mod engine;
mod errors;
mod filter;
mod game;
mod line;
mod moves;
mod position;
mod reading;
mod table;
mod tablebase;
mod tree;
mod values;
mod view;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use super::*;
    #[pymodule_export]
    use crate::{
        analysis::{
            client::{UciClient, check_option},
            games::{analyse, mistakes},
            store::PyStore,
        },
        board::{
            BoardCore,
            generator::MoveGenerator,
            pieces::{attacks_from, between, ray, squares_of},
        },
        collection::{
            PyCollection,
            book::PyBook,
            index::PyIndex,
            making::{book_entries, make_book},
            repertoire::PyRepertoire,
        },
        engine::PyEngine,
        game::PyGame,
        moves::MoveObject,
        position::PyPosition,
        reading::parts::{FilePart, is_optional_in_folder},
        table::{
            Table,
            functions::{
                indexed_moves, read_distinct_positions, read_fens, read_games, read_positions,
            },
        },
        tablebase::PyTablebase,
        tree::{
            commands::{clock_seconds, evaluation},
            drawing::{draw_board, piece_artwork},
            parsed::{ParsedGame, variant_rules},
            read::next_game,
        },
        view::PositionView,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        // The package chooses what is public, so the stubs need not repeat a list of everything.
        module.delattr("__all__")
    }
}
