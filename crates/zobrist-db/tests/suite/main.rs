//! Tests of the public API.

mod explore;
