//! Tests of the public API.

mod adding_games;
mod answers;
mod collection;
mod collisions;
mod damage;
mod explore;
mod fixture;
mod history;
mod listing;
mod opening_lists;
mod storage;
mod support;
