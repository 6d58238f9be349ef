//! The index: its bytes in `format`, which `read` searches and `write` changes.

pub(crate) mod error;
pub(crate) mod folder;
pub(crate) mod format;
pub(crate) mod open;
pub(crate) mod read;
pub(crate) mod source_paths;
pub(crate) mod work;
pub(crate) mod workers;
pub(crate) mod write;

pub(crate) use folder::LockedFolder;
pub(crate) use workers::Workers;
