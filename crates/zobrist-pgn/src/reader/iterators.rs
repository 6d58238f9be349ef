//! Reading games one by one, on the calling thread.

use std::{fmt, vec};

use zobrist::{Position, Rules};
use zobrist_variants::{Variant, VariantPosition};

use super::{
    batch::{Parsed, Tally, Visited},
    chunker::Chunker,
};
use crate::{
    GameResult, ReadError, Record, Tags, Warning,
    parser::{Checks, GameParser},
};

/// An iterator over games. After [`ReadError::Skipped`] it goes on with the next game.
pub struct Games<P: Rules = Position> {
    pub(super) chunker: Chunker,
    pub(super) parser: GameParser<P>,
    pub(super) variant: Variant,
    pub(super) checks: Checks,
    pub(super) tally: Tally,
    pub(super) file_warnings: Vec<Warning>,
    pub(super) ready: vec::IntoIter<Result<Record<P>, ReadError>>,
}

impl<P: Rules + Into<VariantPosition>> Games<P> {
    /// The warnings so far that are [about a file](Warning::is_about_file). Only
    /// [`Reader::run`](super::Reader::run) gives those about games.
    pub fn file_warnings(&self) -> &[Warning] {
        &self.file_warnings
    }

    /// The games of the next chunk, good and bad in their order.
    fn read_chunk(&mut self) -> Result<Option<Vec<<Self as Iterator>::Item>>, ReadError> {
        let Some(chunk) = self.chunker.next()? else { return Ok(None) };
        let mut records = Vec::new();
        let mut keep = |game: Visited<'_, P>, skipped_before| {
            if let Visited::Wanted(record) = game {
                records.push((skipped_before, record.clone()));
            }
        };
        let parsed =
            Parsed::new(chunk, self.parser, self.variant, (self.checks, None), false, &mut keep);
        let batch = self.tally.add(parsed)?;
        self.file_warnings.extend(batch.warnings.into_iter().filter(Warning::is_about_file));

        let bad = batch.skipped.into_iter().map(|game| Err(ReadError::Skipped(game))).enumerate();
        let good = records.into_iter().map(|(place, record)| (place, Ok(record)));
        let mut games: Vec<_> = good.chain(bad).collect();
        games.sort_by_key(|&(place, _)| place);
        Ok(Some(games.into_iter().map(|(_, game)| game).collect()))
    }
}

impl<P: Rules + Into<VariantPosition>> Iterator for Games<P> {
    type Item = Result<Record<P>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.len() == 0 {
            self.ready =
                self.read_chunk().unwrap_or_else(|error| Some(vec![Err(error)]))?.into_iter();
        }
        self.ready.next()
    }
}

impl<P: Rules> fmt::Debug for Games<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").field("summary", &self.tally.summary).finish_non_exhaustive()
    }
}

/// A game whose moves have not been read. [`Reader::headers`](super::Reader::headers) gives them.
///
/// ```
/// use zobrist_pgn::{GameResult, Input, Reader};
///
/// let pgn = Input::from_bytes("zh.pgn", "[Variant \"Crazyhouse\"]\n1. e4 d5 2. exd5 Qxd5 3. P@e4 0-1");
/// let header = Reader::new([pgn]).headers().next().unwrap()?;
/// assert_eq!(header.tags().get("Variant"), Some("Crazyhouse"));
/// assert_eq!(header.result(), GameResult::BlackWins);
/// # Ok::<(), zobrist_pgn::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header(pub(super) Record);

impl Header {
    /// The tags.
    pub fn tags(&self) -> &Tags {
        self.0.tags()
    }

    /// The result, as [`Record::result`] gives it.
    pub fn result(&self) -> GameResult {
        self.0.result()
    }

    /// The whole game's text as it stood in the input, decoded.
    pub fn text(&self) -> &str {
        self.0.text()
    }
}
