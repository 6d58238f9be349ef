//! The questions that take a collection's parts one after the other.

use zobrist::Position;
use zobrist_pgn::{GameTree, ReadError};
use zobrist_variants::{Variant, VariantPosition};

use super::{Collection, Part, Progress, progress::Meter};
use crate::{Exploration, Explorer, IndexError, IndexWriter, Query, Searchable};

impl Collection {
    /// What was played from a position.
    ///
    /// # Errors
    ///
    /// If PGN cannot be read or an index is damaged, or with the error of `watch`.
    pub fn explore<P: Searchable, E: From<ReadError> + From<IndexError>>(
        &self,
        query: &Query<P>,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Exploration<P>, E> {
        let (mut explorer, mut meter) = (Explorer::new(query), Meter::new(watch));
        for part in &self.parts {
            match part {
                Part::Index { index, bytes, .. } => {
                    explorer.add_index(index)?;
                    meter.reach(*bytes)?;
                }
                Part::Pgn(sources) => {
                    let reader = query.position().select(self.reader_of(sources)?);
                    explorer.add_pgn(reader, |batch| meter.report(batch.into()))?;
                }
            }
            meter.next_part();
        }
        Ok(explorer.finish()?)
    }

    /// The game with this id, if there is one. PGN is read up to it, on the calling thread.
    ///
    /// # Errors
    ///
    /// If PGN cannot be read, an index is damaged, or the game has a bad variation.
    pub fn game(&self, id: u64) -> Result<Option<GameTree>, IndexError> {
        self.game_like(Position::START, id)
    }

    /// As [`Collection::game`], among the games of a variant.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn variant_game(
        &self,
        variant: Variant,
        id: u64,
    ) -> Result<Option<GameTree<VariantPosition>>, IndexError> {
        self.game_like(variant.start(), id)
    }

    fn game_like<P: Searchable>(
        &self,
        model: P,
        id: u64,
    ) -> Result<Option<GameTree<P>>, IndexError> {
        let mut first_id = 0;
        for part in &self.parts {
            match part {
                Part::Index { index, .. } if id - first_id < index.next_id() => {
                    let game = index.stored_game(id - first_id)?;
                    let game = game.filter(|game| game.variant() == model.variant());
                    return game.map(|game| game.blame(game.data.checked_tree())).transpose();
                }
                Part::Index { index, .. } => first_id += index.next_id(),
                Part::Pgn(sources) => {
                    for record in model.select(self.reader_of(sources)?).games() {
                        match record {
                            Ok(record) if first_id == id => {
                                return record.tree().map(Some).map_err(IndexError::bad_game);
                            }
                            Ok(_) => first_id += 1,
                            Err(ReadError::Skipped(_)) => {}
                            Err(error) => return Err(error.into()),
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// The same games under the same ids, with all the PGN indexed in memory, to be asked often.
    ///
    /// # Errors
    ///
    /// If PGN cannot be read, or with the error of `watch`.
    pub fn indexed<E: From<ReadError> + From<IndexError>>(
        self,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Collection, E> {
        self.indexed_like(Position::START, watch)
    }

    /// As [`Collection::indexed`], but it takes the games of a variant from the PGN.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn indexed_variant<E: From<ReadError> + From<IndexError>>(
        self,
        variant: Variant,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Collection, E> {
        self.indexed_like(variant.start(), watch)
    }

    fn indexed_like<E: From<ReadError> + From<IndexError>>(
        mut self,
        model: impl Searchable,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Collection, E> {
        let mut meter = Meter::new(watch);
        for part in std::mem::take(&mut self.parts) {
            match &part {
                Part::Index { bytes, .. } => {
                    meter.reach(*bytes)?;
                    self.parts.push(part);
                }
                Part::Pgn(sources) => {
                    let mut writer =
                        IndexWriter::in_memory().keep_duplicates(true).threads(self.threads);
                    let reader = model.select(self.reader_of(sources)?);
                    writer.add_pgn(reader, |batch| meter.report(batch.into()))?;
                    self.add_index(writer.commit()?);
                }
            }
            meter.next_part();
        }
        Ok(self)
    }
}
