//! Tests of the public API.

mod adding_games;
mod answers;
mod choosing;
mod collection;
mod collisions;
mod damage;
mod duplicates;
mod explore;
mod filter;
mod fixture;
mod forgery;
mod formats;
mod history;
mod kills;
mod layout;
mod listing;
mod names;
mod notes;
mod opening_lists;
mod patterns;
mod removal;
mod repertoire;
mod storage;
mod support;
mod variants;
