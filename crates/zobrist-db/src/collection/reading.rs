//! The one loop over a collection's parts, and the one way in which its PGN is read.

use std::sync::Arc;

use zobrist_pgn::{Batch, Reader, Record};
use zobrist_variants::Variant;

use super::{Part, ProgressMeter};
use crate::{Collection, Error, GameFilter, Index, MissingTags, search::PgnGame};

/// What a visitor has made of some consecutive games of PGN.
pub(crate) struct PgnBatch<T> {
    pub output: T,
    /// The id of its first game.
    pub first_id: u64,
    pub input: Arc<str>,
    /// What stands before each game and after the last, if the collection salvages.
    pub other_text: Vec<String>,
    /// The tags that were lacking in the games that have been [dropped](PgnPart::dropping).
    pub missing_tags: MissingTags,
}

/// A part, with the id of its first game.
pub(crate) enum OpenPart<'a, 'b> {
    Index { name: &'a str, index: &'a Index, bytes: u64, first_id: u64 },
    Pgn(PgnPart<'b>),
}

pub(crate) struct PgnPart<'a> {
    reader: Reader,
    variant: Variant,
    /// Whether the games of the other variants are read too.
    pub takes_all_variants: bool,
    next_id: &'a mut u64,
}

impl Collection {
    /// Shows `visit` each part. It must read a part of PGN, which tells how many ids that takes up.
    pub(crate) fn for_each_part<'a>(
        &'a self,
        variant: Variant,
        visit: &mut dyn FnMut(OpenPart<'a, '_>, &mut ProgressMeter<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut next_id, mut meter) = (0, self.meter());
        for part in &self.parts {
            match part {
                Part::Index { name, index, .. } => {
                    let (bytes, first_id) = (index.bytes(), next_id);
                    visit(OpenPart::Index { name, index, bytes, first_id }, &mut meter)?;
                    next_id += index.next_id();
                }
                Part::Pgn(sources) => {
                    let part = PgnPart {
                        reader: self.reader_of(sources)?,
                        variant,
                        takes_all_variants: false,
                        next_id: &mut next_id,
                    };
                    visit(OpenPart::Pgn(part), &mut meter)?;
                }
            }
            meter.next_part();
        }
        Ok(())
    }
}

impl PgnPart<'_> {
    /// Passes over most of the games that fail a filter by their tags alone. Ids then mean nothing.
    pub fn dropping(mut self, filter: &GameFilter) -> Self {
        if !filter.is_empty() && filter.plies.is_none() && filter.opening.is_none() {
            let filter = filter.clone();
            self.reader =
                self.reader.dropping(move |tags, result| filter.lacking_tags(tags, result));
        }
        self
    }

    /// Reads as [`Reader::run`] does, and reports the progress. `visit` is also told each game's index
    /// in its batch.
    pub fn read<T: Send>(
        self,
        meter: &mut ProgressMeter<'_>,
        start: &(dyn Fn() -> T + Sync),
        visit: &(dyn Fn(&mut T, u64, PgnGame<'_>) + Sync),
        finish: &mut dyn FnMut(PgnBatch<T>) -> Result<(), Error>,
    ) -> Result<zobrist_pgn::Summary, Error> {
        let start = || (start(), 0);
        let visit = |(output, games): &mut (T, u64), game: PgnGame<'_>| {
            visit(output, *games, game);
            *games += 1;
        };
        let finish = |batch: Batch<(T, u64)>| {
            meter.report((&batch).into())?;
            let Batch { output: (output, games), input, other_text, dropped, .. } = batch;
            let mut missing_tags = MissingTags::default();
            dropped.into_iter().for_each(|kinds| missing_tags.count_kinds(kinds));
            let first_id = *self.next_id;
            *self.next_id += games;
            finish(PgnBatch { output, first_id, input, other_text, missing_tags })
        };
        if self.variant == Variant::Standard {
            let other = |output: &mut _, game: &Record<_>| visit(output, PgnGame::Other(game));
            let standard = |output: &mut _, game: &Record| visit(output, PgnGame::Standard(game));
            self.reader.run_with_variants(
                start,
                standard,
                self.takes_all_variants.then_some(&other),
                finish,
            )
        } else {
            let reader = self.reader.variant(self.variant);
            reader.run(start, |output, game| visit(output, PgnGame::Other(game)), finish)
        }
    }
}
