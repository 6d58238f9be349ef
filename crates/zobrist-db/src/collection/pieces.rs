//! Reading a user's file so that it can be written back whole.

use zobrist_pgn::{GameFilter, ReadError, Record};

use super::{Collection, Progress, part::Part};
use crate::IndexError;

/// What stands between two inputs, and after a game that is written on its own.
pub(crate) const BLANK_LINE: &str = "\n\n";

/// A part of a file. The texts of all its pieces, joined, are the file.
#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// A good game of standard chess, which may have bad variations.
    Game(Box<Record>),
    /// What stands between such games: white space, remarks, bad games and those of variants.
    Other(String),
}

impl Collection {
    /// Gives `take` the pieces of every input in their order. `watch` is told of bad variations too,
    /// but its byte count starts again with each part.
    pub(crate) fn for_each_piece<E: From<ReadError> + From<IndexError>>(
        &self,
        mut watch: impl FnMut(Progress<'_>) -> Result<(), E>,
        take: &mut dyn FnMut(Piece) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut last_input = None;
        for part in &self.parts {
            let games = Collection { parts: vec![part.clone()], ..self.clone() };
            let games = games.variations(false).salvage(true);
            let Part::Pgn(sources) = part else {
                games.for_each_record(&GameFilter::new(), &mut watch, &mut |_, record| {
                    take(Piece::Other(BLANK_LINE.into()))?;
                    take(Piece::Game(record.into()))
                })?;
                last_input = Some("".into());
                continue;
            };
            games.reader_of(sources)?.run(
                Vec::new,
                |records, record| records.push(Piece::Game(record.clone().into())),
                |batch| {
                    watch((&batch).into())?;
                    if last_input
                        .replace(batch.input.clone())
                        .is_some_and(|last| last != batch.input)
                    {
                        take(Piece::Other(BLANK_LINE.into()))?;
                    }
                    let mut records = batch.output.into_iter();
                    batch.other_text.into_iter().try_for_each(|text| {
                        take(Piece::Other(text))?;
                        records.next().map_or(Ok(()), &mut *take)
                    })
                },
            )?;
        }
        Ok(())
    }
}
