//! Reading, searching and writing PGN.

mod read;
mod tree;
