//! Tests of the public API.

mod adding_games;
mod answers;
mod collection;
mod collisions;
mod damage;
mod duplicates;
mod explore;
mod fixture;
mod forgery;
mod formats;
mod history;
mod kills;
mod listing;
mod notes;
mod opening_lists;
mod patterns;
mod removal;
mod repertoire;
mod storage;
mod support;
mod variants;
