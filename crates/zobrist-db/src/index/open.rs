//! Opening an index of any format.

use std::path::Path;

use zobrist_output::index_folder;

use super::{
    folder,
    format::{Manifest, manifest::VERSION},
    write::OldIndex,
};
use crate::{Error, Index, IndexWriter};

impl Index {
    /// Opens the index in a folder. This reads a few kilobytes a segment, but all the games of one in
    /// format 1, which are indexed in memory.
    ///
    /// # Errors
    ///
    /// If there is none, or it is damaged or of a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Index, Error> {
        let path = path.as_ref();
        let mut manifest = folder::read_manifest(path)?;
        loop {
            let error = match Index::open_manifest(path, &manifest) {
                Ok(index) => return Ok(index),
                Err(error) => error,
            };
            // A writer may just have merged a segment away.
            let current = folder::read_manifest(path)?;
            if current == manifest {
                return Err(error);
            }
            manifest = current;
        }
    }

    /// Whether a path is the folder of an index, sound or not. Segments without a manifest are one.
    pub fn exists(path: impl AsRef<Path>) -> bool {
        index_folder::is_index(path.as_ref())
    }

    fn open_manifest(path: &Path, manifest: &Manifest) -> Result<Index, Error> {
        if manifest.version == VERSION {
            return Index::open_files(path, manifest);
        }
        let mut writer = IndexWriter::in_memory();
        writer.import(&OldIndex::open(path, manifest)?)?;
        Ok(writer.commit()?.stored_as(manifest.clone()))
    }
}
