//! Dropping a game by its tags, before any move is played.

use std::{fmt, mem, sync::Arc};

use zobrist::Position;

use super::{Checks, Entry, Parser};
use crate::{GameResult, Tags};

type Judge = dyn Fn(&Tags, GameResult) -> Option<u32> + Send + Sync;

/// Gives a reason of its own choice for each game to drop.
#[derive(Clone)]
pub(crate) struct TagFilter(pub Arc<Judge>);

impl fmt::Debug for TagFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TagFilter")
    }
}

impl Parser<'_> {
    /// Passes over the game whose tags have just been read, if the filter drops it and its end is beyond doubt.
    pub(super) fn try_dropping(&mut self, start: usize, header_end: usize) -> Option<Entry> {
        let (filter, text) = (self.filter?, self.lexer.text());
        // The encoding of other letters is decided by the whole game.
        if self.fault.is_some()
            || self.plain_from == usize::MAX
            || !text[start..header_end].is_ascii()
        {
            return None;
        }
        self.record.set_text(text, start..header_end, &self.tags);
        let result =
            self.record.tags().result().filter(|&result| result != GameResult::Unfinished)?;
        let reason = filter.0(self.record.tags(), result)?;

        let (checks, plain_from) =
            (mem::replace(&mut self.checks, Checks::Brackets), self.plain_from);
        self.is_skipping = true;
        self.lexer.seek(header_end);
        self.replay(Position::START);
        (self.checks, self.is_skipping) = (checks, false);
        // Without a result, only the moves can tell where the game ends.
        if self.fault.take().is_some() || self.record.ending.is_none() {
            self.plain_from = plain_from;
            return None;
        }
        Some(Entry {
            span: start..self.lexer.span().end,
            outcome: Ok(()),
            dropped_for: Some(reason),
        })
    }
}
