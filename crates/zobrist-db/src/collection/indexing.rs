//! Putting a collection's PGN into an index.

use std::{path::Path, sync::Arc};

use foldhash::HashMap;

use super::{OpenPart, PgnBatch, PgnPart, ProgressMeter, part::PgnSource};
use crate::{
    Added, Collection, Error, GameFilter, IndexWriter, MissingTags, VariantPosition,
    index::write::DEFAULT_MEMORY,
    index::{format::SourceEntry, write::PreparedGame},
    openings::Names,
    search::PgnGame,
};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use zobrist_pgn::Record;

impl IndexWriter {
    /// Adds each good game that passes a filter, with its notes. It takes the games of every variant, unless
    /// [`Collection::variant`] has named one. Each input becomes a [source](crate::Index::sources) of its games,
    /// and the names from [`Collection::add_openings`] are stored too.
    ///
    /// Two games are copies if they have the same moves, result and tags, these in any order and but
    /// for the [implied](zobrist_pgn::Tags::is_implied) ones. A copy is a duplicate if it has no
    /// notes or the same ones. Otherwise it gives its notes to a stored game without any, which keeps
    /// its id, or else it is a new game.
    ///
    /// An index among the parts gives its segments as they are, without a replay, and its sources, aliases and names.
    ///
    /// An add of files saves its work after each full segment. If it is cut short, the same add goes on from there.
    ///
    /// Equal games without tags may well be different games. So each is a copy only of one that an
    /// earlier reading of the same input stored.
    ///
    /// # Errors
    ///
    /// If a part cannot be read, if this index is damaged or cannot be written, or with
    /// the error of an observer. The writer then holds some of the games; drop it to add none.
    pub fn add(&mut self, games: &Collection, filter: &GameFilter) -> Result<Added, Error> {
        self.migrate()?;
        self.new_names.extend(Names::clone(&games.openings));
        let (filter, sources) = (&*games.resolved(filter)?, games.pgn_sources());
        let paths = sources.filter_map(PgnSource::added_as).collect();
        let mut added =
            self.begin_import(games.description().map(|inputs| format!("{inputs} {filter:?}")));
        games.for_each_part(games.variant, &mut |part, meter| match part {
            OpenPart::Index { index, bytes, .. } => {
                let variant = games.has_variant.then_some(games.variant);
                self.join(index, variant, filter, &mut added, &mut |done| {
                    meter.reach_share(bytes, done, index.games())
                })
            }
            OpenPart::Pgn(mut pgn) => {
                pgn.takes_all_variants = !games.has_variant;
                self.add_part(pgn, &paths, meter, filter, &mut added)
            }
        })?;
        Ok(added)
    }

    /// Puts the only game of a collection, of any variant, in the place of a stored game. That keeps its id
    /// and its sources, and adding it again as it was changes nothing. Returns `false` if it was so already.
    ///
    /// # Errors
    ///
    /// If no game has the id, if the collection has a bad game or not exactly one, or as for
    /// [`IndexWriter::add`].
    pub fn replace(&mut self, id: u64, game: &Collection) -> Result<bool, Error> {
        let (mut games, mut count) = (Vec::new(), 0);
        game.for_each_part(game.variant, &mut |part, meter| {
            let OpenPart::Pgn(mut pgn) = part else {
                return Err(Error::NotPgn { input: "the new game".into() });
            };
            pgn.takes_all_variants = true;
            let prepare =
                |games: &mut Vec<_>, _, game: PgnGame<'_>| games.push(PreparedGame::from_pgn(game));
            let read = pgn.read(meter, &Vec::new, &prepare, &mut |batch| {
                games = batch.output.into_iter().chain(games.pop()).take(1).collect();
                Ok(())
            })?;
            count += read.games + read.skipped;
            Ok(())
        })?;
        match games.pop() {
            Some(game) if count == 1 => self.replace_with(id, game),
            None if count == 1 => Err(Error::bad_game("the new game cannot be read")),
            _ => Err(Error::bad_game(format_args!(
                "one game must take its place, and there are {count}"
            ))),
        }
    }

    /// `paths` has the file or folder that each file was added by.
    fn add_part(
        &mut self,
        pgn: PgnPart<'_>,
        paths: &HashMap<&Path, &Path>,
        meter: &mut ProgressMeter<'_>,
        filter: &GameFilter,
        added: &mut Added,
    ) -> Result<(), Error> {
        let (mut last_input, is_skipping) = (None::<Arc<str>>, AtomicBool::new(self.is_skipping()));
        let summary = pgn.read(
            meter,
            &|| (Vec::new(), MissingTags::default()),
            &|(games, missing), _, game| {
                if filter.passes(game, missing) {
                    games.push(NewGame::new(game, is_skipping.load(Relaxed)));
                }
            },
            &mut |PgnBatch { output: (games, missing), input, .. }| {
                added.missing_tags += missing;
                if !last_input.replace(input.clone()).is_some_and(|last| Arc::ptr_eq(&last, &input))
                {
                    // A member of an archive has the archive's path before its own.
                    let path =
                        Path::new(&*input).ancestors().find_map(|path| paths.get(path).copied());
                    self.begin_input(SourceEntry::new(&input, path))?;
                }
                let skipped = self.skip(games.len());
                is_skipping.store(self.is_skipping(), Relaxed);
                self.add_batch(
                    games.into_iter().skip(skipped).map(NewGame::prepare).collect(),
                    true,
                    added,
                )
            },
        )?;
        added.skipped += summary.skipped;
        Ok(())
    }
}

/// A game is prepared at once, unless it will probably be passed over.
enum NewGame {
    Prepared(PreparedGame),
    Standard(Record),
    Other(Record<VariantPosition>),
}

impl NewGame {
    fn new(game: PgnGame<'_>, is_skipping: bool) -> NewGame {
        match game {
            _ if !is_skipping => NewGame::Prepared(PreparedGame::from_pgn(game)),
            PgnGame::Standard(record) => NewGame::Standard(record.clone()),
            PgnGame::Other(record) => NewGame::Other(record.clone()),
        }
    }

    fn prepare(self) -> PreparedGame {
        match self {
            NewGame::Prepared(game) => game,
            NewGame::Standard(record) => PreparedGame::from_pgn(PgnGame::Standard(&record)),
            NewGame::Other(record) => PreparedGame::from_pgn(PgnGame::Other(&record)),
        }
    }
}

impl Collection {
    /// The same games under the same ids, with the PGN of its variant indexed, to be asked
    /// often. The index of much PGN is [temporary](IndexWriter::temporary). The result has no observer.
    pub fn indexed(&self) -> Result<Collection, Error> {
        self.indexed_within(DEFAULT_MEMORY)
    }

    /// As [`Collection::indexed`], in so many bytes as [`IndexWriter::memory`] is given.
    pub fn indexed_within(&self, memory: usize) -> Result<Collection, Error> {
        // Packed PGN may be many times its size.
        let is_small = self.pgn_bytes().is_some_and(|bytes| bytes < memory as u64 / 64);
        let new_writer = if is_small { IndexWriter::in_memory } else { IndexWriter::temporary };
        let mut indexed = Collection { parts: Vec::new(), observer: None, ..self.clone() };
        let mut parts = self.parts.iter().cloned();
        self.for_each_part(self.variant, &mut |part, meter| match (part, parts.next()) {
            (OpenPart::Index { bytes, .. }, same) => {
                indexed.parts.extend(same);
                meter.reach(bytes)
            }
            (OpenPart::Pgn(pgn), _) => {
                let mut writer =
                    new_writer().memory(memory).keep_duplicates(true).threads(self.threads);
                writer.add_part(
                    pgn,
                    &HashMap::default(),
                    meter,
                    &GameFilter::new(),
                    &mut Added::default(),
                )?;
                indexed.add_index(writer.commit()?);
                Ok(())
            }
        })?;
        Ok(indexed)
    }
}
