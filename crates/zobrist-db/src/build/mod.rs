//! Making a segment from games.

mod draft;
mod prepared;
mod seal;
mod sightings;
mod strings;
mod summary;

pub(crate) use draft::{Draft, estimated_cost};
pub(crate) use prepared::{PreparedGame, notes_of};
