//! What `zobrist.pgn` and `zobrist.svg` need of the library crates.

pub mod commands;
pub mod drawing;
pub mod parsed;
pub mod read;
