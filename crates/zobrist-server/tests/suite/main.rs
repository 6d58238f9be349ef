//! Asks a real server on loopback about `tests/games.pgn`, whose counts are worked out by hand.

mod access;
mod lichess;
mod page;
mod support;
