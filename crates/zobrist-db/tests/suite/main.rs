//! Tests of the public API.

mod answers;
mod collisions;
mod explore;
mod fixture;
mod history;
mod storage;
mod support;
