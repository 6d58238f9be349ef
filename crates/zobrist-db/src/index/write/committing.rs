//! Making a writer's changes part of the index, and taking them back.

use std::{mem, path::Path};

use zobrist_variants::Variant;

use crate::{
    Error, Index, IndexWriter,
    index::{
        LockedFolder,
        folder::read_manifest,
        format::{Manifest, PageCache, manifest::VERSION},
    },
};

impl IndexWriter {
    /// Makes every change part of the index, durably, and returns the index. Small segments are merged on
    /// the way, so that many small changes leave few. [`IndexWriter::undo`] takes back the whole commit.
    ///
    /// # Errors
    ///
    /// If the index is damaged or cannot be written.
    pub fn commit(mut self) -> Result<Index, Error> {
        self.flush()?;
        let is_changed = self.index.manifest() != self.unchanged
            || !self.new_names.is_empty()
            || self.ledger.as_ref().is_some_and(|ledger| ledger.is_changed);
        // Adding a file again must not use up the undo of what came before.
        if !is_changed && self.index.stored.version == VERSION {
            return Ok(self.into_index());
        }
        self.index.segments.retain(|segment| segment.entry.live_games() > 0);
        for &variant in Variant::ALL {
            let [ordered, _] = self.index.places_by_kind(variant);
            self.merge_small_tail(ordered)?;
        }
        let previous =
            (is_changed && self.storage.folder.is_some()).then(|| self.unchanged.clone().into());
        self.publish(previous)
    }

    /// Commits, and merges the segments of each variant into as few as [`IndexWriter::memory`] allows.
    /// Removed games and the old versions of edited ones are then gone from the disk, so nothing can be undone.
    ///
    /// # Errors
    ///
    /// As for [`IndexWriter::commit`].
    pub fn compact(mut self) -> Result<Index, Error> {
        self.flush()?;
        self.ledger()?.shorten_paths();
        for &variant in Variant::ALL {
            self.merge_all(self.index.places_of(variant))?;
        }
        self.publish(None)
    }

    /// Takes back the last commit that changed the index in a folder. The ids that it gave out are not used
    /// again. It works even if the files of that commit are damaged.
    ///
    /// # Errors
    ///
    /// If the last change was a compaction or an undo, or as for [`IndexWriter::open`].
    pub fn undo(path: impl AsRef<Path>) -> Result<Index, Error> {
        let path = path.as_ref();
        let (folder, index) = LockedFolder::open(path, false, || {
            let Manifest { last_number, next_id, previous, .. } = read_manifest(path)?;
            let previous = *previous.ok_or(Error::NothingToUndo)?;
            Index::open_files(path, &Manifest { last_number, next_id, ..previous })
        })?;
        folder.commit(&index.stored).map(|()| index)
    }

    fn publish(mut self, previous: Option<Box<Manifest>>) -> Result<Index, Error> {
        if !self.new_names.is_empty() {
            let mut all = self.index.all_openings()?;
            all.append(&mut self.new_names);
            self.index.names = Some(self.storage.write_names(&all)?.into());
        }
        self.write_sources()?;
        self.index.last_number = self.storage.last_number;
        let manifest = Manifest { previous, ..self.index.manifest() };
        if let Some(folder) = &self.storage.folder {
            folder.commit(&manifest)?;
        }
        Ok(self.into_index().stored_as(manifest))
    }

    pub(crate) fn write_sources(&mut self) -> Result<(), Error> {
        let lacks_file = self.index.sources.is_none() && !self.index.segments.is_empty();
        if let Some(ledger) = self.ledger.as_mut().filter(|ledger| ledger.is_changed || lacks_file)
        {
            self.index.sources = Some(self.storage.write_sources(&ledger.sources.0)?.into());
            ledger.is_changed = false;
        }
        Ok(())
    }

    fn into_index(mut self) -> Index {
        self.index.cache.set_limit(PageCache::DEFAULT_LIMIT);
        mem::take(&mut self.index)
    }
}
