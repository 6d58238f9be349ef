//! Tests of the commands, run as a user would.

mod boards;
mod book;
mod explore;
mod help;
mod index;
mod perft;
mod positions;
mod scan;
mod search;
mod serve;
mod support;
mod tablebase;
mod uci;
