//! The questions that take more than one search of a collection.

pub(crate) mod book;
pub(crate) mod collisions;
pub(crate) mod duplicates;
pub(crate) mod novelty;
pub(crate) mod players;
pub(crate) mod prose;
pub(crate) mod repertoire;
