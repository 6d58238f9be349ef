//! Tests of the book library.

mod damage;
mod dump;
mod make;
mod merge;
mod probe;
mod support;
