//! Reading and writing positions and moves. The core does all that standard chess has too.

mod fen_error;
mod fen_reader;
mod fen_writer;
mod move_reader;
mod move_writer;

pub use fen_error::VariantFenError;
