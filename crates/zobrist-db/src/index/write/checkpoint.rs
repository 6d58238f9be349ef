//! Taking up an add that was cut short.
//!
//! After each full segment, the writer saves what the index would be if it were committed then. Readers never look at
//! that. The same add later starts from there, and passes over as many games as it had dealt with.

use std::mem;

use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Added, Error, Index, IndexWriter,
    index::format::{Checkpoint, manifest::VERSION},
};

pub(crate) struct Import {
    hash: u64,
    /// What is left of the checkpoint that is being taken up: the games to pass over, and the state of their last input.
    skipping: Option<(u64, u64, Vec<u64>)>,
}

impl IndexWriter {
    /// Starts an add whose inputs and options a text describes, if they can be read again.
    pub(crate) fn begin_import(&mut self, description: Option<String>) -> Added {
        let is_untouched = self.index.stored.version == VERSION
            && self.index.manifest() == self.unchanged
            && self.ledger.as_ref().is_none_or(|ledger| !ledger.is_changed)
            && self.drafts.iter().all(|draft| draft.games() == 0);
        self.import = None;
        let Some((description, folder)) =
            description.filter(|_| is_untouched).zip(self.storage.folder.as_mut())
        else {
            return Added::default();
        };
        let hash = xxh3_64(
            &[description.as_bytes(), &[self.keep_duplicates.into()], &self.index.stored.encode()]
                .concat(),
        );
        let import = self.import.insert(Import { hash, skipping: None });
        // If the saved files are damaged, the add simply starts again.
        let saved = folder.checkpoint().filter(|saved| saved.import == hash);
        let Some((index, saved)) = saved.and_then(|saved| {
            Some((Index::open_files(&folder.path, &saved.manifest).ok()?, saved))
        }) else {
            return Added::default();
        };
        let [games, updated, duplicates] = saved.counts;
        let resumed = games + updated + duplicates;
        import.skipping = Some((resumed, saved.first_id, saved.matched));
        folder.owns_checkpoint = true;
        index.cache.set_limit(self.memory as usize / 32);
        (self.storage.last_number, self.storage.cache, self.ledger) =
            (index.last_number, index.cache.clone(), None);
        self.index = Index { stored: self.index.stored.clone(), ..index };
        Added { games, updated, duplicates, resumed, ..Added::default() }
    }

    pub(crate) fn is_skipping(&self) -> bool {
        self.import.as_ref().is_some_and(|import| import.skipping.is_some())
    }

    /// How many of the next games an earlier run has dealt with.
    pub(crate) fn skip(&mut self, games: usize) -> usize {
        let Some(Import { skipping, .. }) = &mut self.import else { return 0 };
        let Some((left, first_id, matched)) = skipping else { return 0 };
        let skipped = (*left).min(games as u64);
        *left -= skipped;
        if *left == 0 {
            self.reading.go_on_from(*first_id, mem::take(matched));
            *skipping = None;
        }
        skipped as usize
    }

    pub(crate) fn save_checkpoint(&mut self, added: &Added) -> Result<(), Error> {
        let Some(Import { hash: import, .. }) = self.import else { return Ok(()) };
        self.flush()?;
        self.write_sources()?;
        self.index.last_number = self.storage.last_number;
        let ((first_id, matched), counts) =
            (self.reading.state(), [added.games, added.updated, added.duplicates]);
        let checkpoint =
            Checkpoint { import, counts, first_id, matched, manifest: self.index.manifest() };
        self.storage.folder.as_ref().map_or(Ok(()), |folder| folder.save_checkpoint(&checkpoint))
    }
}
