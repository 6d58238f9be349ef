//! The names of openings.

pub(crate) mod list;
pub(crate) mod votes;

pub(crate) use votes::Votes;

use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use zobrist::PackedPosition;

/// The name of a position. Either part may be empty, but not both.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B20`.
    pub eco: String,
    /// Its name, such as `Sicilian Defense`.
    pub name: String,
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {}", self.eco, self.name).trim())
    }
}

/// Openings under their canonical positions.
pub(crate) type Names = BTreeMap<PackedPosition, Opening>;
