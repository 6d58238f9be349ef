//! Tests of the public API.

mod agreement;
mod layout;
mod perft;
