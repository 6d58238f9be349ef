//! What every call that reads games has in common: where they come from, and what the caller is told
//! on the way.

mod file;
pub mod parts;
mod skipped;
mod source;
mod watch;

pub use skipped::{BadGame, Skipped, warn_of_file};
pub use source::{collection, variant};
pub use watch::Watch;
