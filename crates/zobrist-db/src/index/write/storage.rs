//! Writing an index's new files, in its folder or in memory.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use zobrist_output::index_folder;

use super::Draft;
use crate::{
    Error, Spellings,
    index::format::spellings,
    index::format::{Need, sections::IDENTITY},
    index::{
        LockedFolder, Workers, folder,
        format::{
            ContainerWriter, FileEntry, PageCache, Removed, SegmentEntry, SourceEntry, names,
            sources,
        },
        read::{NameFile, Segment, StoredFile},
    },
    openings::Names,
};

pub(crate) struct Storage {
    pub folder: Option<LockedFolder>,
    /// The highest number that a file has had.
    pub last_number: u64,
    pub cache: Arc<PageCache>,
    pub threads: usize,
    /// Whether, without a folder, files go to the system's folder for temporary files and not into memory.
    pub is_temporary: bool,
}

impl Storage {
    /// Writes a draft, unless it is empty, and empties it. `place` segments have been opened before it.
    pub fn seal(
        &mut self,
        draft: &mut Draft,
        has_edits: bool,
        place: usize,
    ) -> Result<Option<Segment>, Error> {
        let Some(first_id) = draft.first_id() else { return Ok(None) };
        let workers = Workers::new(self.threads);
        let file = self.store(index_folder::SEGMENT, |out| workers.install(|| draft.write(out)))?;
        let (games, plies, removed) = (draft.games(), draft.plies(), Removed::default());
        let entry = SegmentEntry {
            variant: draft.variant,
            has_edits,
            file: file.entry,
            first_id,
            games,
            plies,
            removed,
        };
        let segment = Segment::new(file, entry, place)?;
        *draft = Draft::default();
        Ok(Some(segment))
    }

    /// Verifies and copies a segment's file. The copy knows its new first id, for a salvage without the manifest.
    pub fn copy_segment(&mut self, segment: &Segment, first_id: u64) -> Result<StoredFile, Error> {
        let (reader, mut read) = (segment.reader()?, Ok(()));
        let file = self.store(index_folder::SEGMENT, |out| {
            let written = out.copy(&reader.pages, IDENTITY[0]).map_err(|fault| read = Err(fault));
            written.unwrap_or_else(|()| Err(io::ErrorKind::InvalidData.into()))?;
            out.section(IDENTITY[0], Need::Optional, [first_id as usize, 0], &[])
        });
        segment.with_path(read).and(file)
    }

    pub fn write_names(&mut self, names: &Names) -> Result<NameFile, Error> {
        NameFile::new(self.store(index_folder::NAMES, |out| names::write(out, names))?)
    }

    pub fn write_sources(&mut self, sources: &[SourceEntry]) -> Result<StoredFile, Error> {
        self.store(index_folder::SOURCES, |out| sources::write(out, sources))
    }

    pub fn write_spellings(&mut self, all: &Spellings) -> Result<StoredFile, Error> {
        self.store(index_folder::SPELLINGS, |out| spellings::write(out, all))
    }

    /// Writes a new file, durably, and opens it.
    fn store(
        &mut self,
        extension: &str,
        write_sections: impl FnOnce(&mut ContainerWriter<'_>) -> io::Result<()>,
    ) -> Result<StoredFile, Error> {
        self.last_number += 1;
        let number = self.last_number;
        let write = |out: &mut (dyn Write + Send)| {
            let mut container = ContainerWriter::new(out);
            write_sections(&mut container)?;
            let (body_length, checksum) = container.finish()?;
            Ok(FileEntry { number, body_length, checksum: Some(checksum) })
        };
        if self.is_temporary {
            let written = tempfile::tempfile().and_then(|mut file| Ok((write(&mut file)?, file)));
            let (entry, file) = written.map_err(Error::io("write to", &std::env::temp_dir()))?;
            return Ok(StoredFile::temporary(file, entry, &self.cache));
        }
        let Some(folder) = &mut self.folder else {
            let mut bytes = Vec::new();
            let entry = write(&mut bytes).map_err(Error::io("write to", Path::new("memory")))?;
            return Ok(StoredFile::in_memory(bytes, entry, &self.cache));
        };
        folder.drop_checkpoint();
        let path = folder::file_path(&folder.path, number, extension);
        let written = File::create_new(&path).and_then(|mut file| {
            let entry = write(&mut file)?;
            zobrist_output::sync_file(&file).map(|()| entry)
        });
        StoredFile::open(&path, written.map_err(Error::io("write", &path))?, &self.cache)
    }
}
