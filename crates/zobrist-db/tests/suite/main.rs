//! Tests of the public API.

mod answers;
mod collisions;
mod explore;
mod storage;
mod support;
