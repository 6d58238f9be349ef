//! The questions that take more than one search of a collection.

pub(crate) mod book;
pub(crate) mod collisions;
pub(crate) mod distinct;
pub(crate) mod dossier;
pub(crate) mod duplicates;
pub(crate) mod novelty;
pub(crate) mod players;
pub(crate) mod positions;
pub(crate) mod prose;
pub(crate) mod repertoire;

/// Whether two games both know a fact, and disagree on it.
fn differ<T: PartialEq>(values: [Option<T>; 2]) -> bool {
    matches!(values, [Some(a), Some(b)] if a != b)
}
