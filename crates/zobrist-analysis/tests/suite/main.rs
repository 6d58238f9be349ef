//! Tests of the public API.

mod analysing;
mod mistakes;
mod store;
mod support;
