//! Putting a collection's PGN into an index.

use super::{OpenPart, PgnBatch, PgnPart, ProgressMeter};
use crate::{
    Added, Collection, Error, GameFilter, IndexWriter, MissingTags, index::write::PreparedGame,
};

impl IndexWriter {
    /// Adds each good game of the collection's variant that passes a filter, with its notes.
    ///
    /// Two games are copies if they have the same moves, result and tags, these in any order and but
    /// for the [implied](zobrist_pgn::Tags::is_implied) ones. A copy is a duplicate if it has no
    /// notes or the same ones. Otherwise it gives its notes to a stored game without any, which keeps
    /// its id, or else it is a new game.
    ///
    /// Equal games without tags may well be different games. So each is a copy only of one that an
    /// earlier reading of the same input stored.
    ///
    /// # Errors
    ///
    /// If a part is an index or cannot be read, if this index is damaged or cannot be written, or with
    /// the error of an observer. The writer then holds some of the games; drop it to add none.
    pub fn add(&mut self, games: &Collection, filter: &GameFilter) -> Result<Added, Error> {
        self.migrate()?;
        let mut added = Added::default();
        games.for_each_part(games.variant, &mut |part, meter| match part {
            OpenPart::Index { name, .. } => Err(Error::NotPgn { input: name.into() }),
            OpenPart::Pgn(pgn) => self.add_part(pgn, meter, filter, &mut added),
        })?;
        Ok(added)
    }

    fn add_part(
        &mut self,
        pgn: PgnPart<'_>,
        meter: &mut ProgressMeter<'_>,
        filter: &GameFilter,
        added: &mut Added,
    ) -> Result<(), Error> {
        let summary = pgn.read(
            meter,
            &|| (Vec::new(), MissingTags::default()),
            &|(games, missing), _, game| {
                if filter.matches_counting(game.tags(), game.result(), missing) {
                    games.push(PreparedGame::from_pgn(game));
                }
            },
            &mut |PgnBatch { output: (games, missing), input, .. }| {
                added.missing_tags += missing;
                self.add_from(&input, games, added)
            },
        )?;
        added.skipped += summary.skipped;
        Ok(())
    }
}

impl Collection {
    /// The same games under the same ids, with the PGN of its variant indexed in memory, to be asked
    /// often. The result has no observer.
    pub fn indexed(&self) -> Result<Collection, Error> {
        let mut indexed = Collection { parts: Vec::new(), observer: None, ..self.clone() };
        let mut parts = self.parts.iter().cloned();
        self.for_each_part(self.variant, &mut |part, meter| match (part, parts.next()) {
            (OpenPart::Index { bytes, .. }, same) => {
                indexed.parts.extend(same);
                meter.reach(bytes)
            }
            (OpenPart::Pgn(pgn), _) => {
                let mut writer =
                    IndexWriter::in_memory().keep_duplicates(true).threads(self.threads);
                writer.add_part(pgn, meter, &GameFilter::new(), &mut Added::default())?;
                indexed.add_index(writer.commit()?);
                Ok(())
            }
        })?;
        Ok(indexed)
    }
}
