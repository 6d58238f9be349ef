//! Tests of the public API.

mod collisions;
mod explore;
