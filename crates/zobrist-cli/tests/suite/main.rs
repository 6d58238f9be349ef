//! Tests of the commands, run as a user would.

#![allow(clippy::disallowed_methods, reason = "tests write their own files")]

mod analysis;
mod boards;
mod book;
mod collections;
mod explore;
mod find;
mod guide;
mod help;
mod index;
mod index_files;
mod inputs;
mod outputs;
mod perft;
mod pgn_extract;
mod positions;
mod repertoire;
mod scan;
mod search;
mod serve;
mod store;
mod support;
mod tablebase;
mod uci;
mod variant_rules;
#[cfg(windows)]
mod windows;
