//! Tests of the public API.

mod answers;
mod collisions;
mod damage;
mod explore;
mod fixture;
mod history;
mod opening_lists;
mod storage;
mod support;
