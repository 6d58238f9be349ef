//! Taking over the games of an index in format 1.

use std::{path::Path, sync::Arc};

use zobrist_output::index_folder;

use super::PreparedGame;
use crate::{
    Error, IndexWriter, Task, Work,
    index::{
        folder::file_path,
        format::{FileEntry, Manifest, PageCache, ReplayBuffer, fault::ensure, version_1},
        read::StoredFile,
    },
};

/// The files of such an index, opened.
pub(crate) struct OldIndex {
    /// Each file of games, with their number.
    segments: Vec<(StoredFile, usize)>,
    names: Option<StoredFile>,
}

impl OldIndex {
    pub fn open(folder: &Path, manifest: &Manifest) -> Result<OldIndex, Error> {
        let cache = Arc::<PageCache>::default();
        cache.set_limit(0);
        let open = |entry: FileEntry, extension| {
            StoredFile::open(&file_path(folder, entry.number, extension), entry, &cache)
        };
        let segments = manifest
            .segments
            .iter()
            .map(|entry| Ok((open(entry.file, index_folder::SEGMENT)?, entry.games)));
        Ok(OldIndex {
            segments: segments.collect::<Result<_, Error>>()?,
            names: manifest.names.map(|entry| open(entry, index_folder::NAMES)).transpose()?,
        })
    }
}

impl IndexWriter {
    /// Brings an index of an earlier format to the current one. Every change does this first.
    pub(crate) fn migrate(&mut self) -> Result<(), Error> {
        let Some(old) = self.old_index.take() else { return Ok(()) };
        let outcome = self.import(&old);
        if outcome.is_err() {
            // Half of the games must never be committed, so a later call starts again.
            (self.index.segments, self.index.next_id, self.drafts) = Default::default();
            self.old_index = Some(old);
        }
        // An undo leads back to the same games in the current format.
        self.unchanged = self.index.manifest();
        outcome
    }

    /// Adds every game under its id, and every opening name, to an empty index.
    pub(crate) fn import(&mut self, old: &OldIndex) -> Result<(), Error> {
        const GAMES_A_REPORT: u64 = 64;
        let total = old.segments.iter().map(|&(_, games)| games as u64).sum();
        let (mut work, mut buffer) = (Work::new(Task::Migrating, total), ReplayBuffer::default());
        for (file, games) in &old.segments {
            let pages = file.with_path(file.pages())?;
            file.with_path(pages.verify_all())?;
            let stored = file.with_path(version_1::games(pages))?;
            file.with_path(ensure(stored.len() == *games))?;
            for data in stored {
                let mut game = file.with_path(
                    data.and_then(|data| PreparedGame::from_stored(data, &mut buffer)),
                )?;
                game.data.id = self.index.next_id;
                self.drafts[0].push(&game);
                (self.index.next_id, work.done) = (game.data.id + 1, work.done + 1);
                if self.drafts[0].is_full(self.draft_memory()) {
                    self.seal_drafts()?;
                }
                if work.done.is_multiple_of(GAMES_A_REPORT) || work.done == total {
                    (self.observer)(work)?;
                }
            }
        }
        if let Some(file) = &old.names {
            let names = file.with_path(file.pages().and_then(version_1::opening_names))?;
            self.index.names = Some(self.storage.write_names(&names)?.into());
        }
        self.seal_drafts()
    }
}
