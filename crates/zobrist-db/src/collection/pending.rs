//! A game that a search has found, before the caller gets it.

use std::io;

use zobrist::{PackedPosition, Position};
use zobrist_pgn::{GameResult, Tags};

use crate::search::Visit;

pub(crate) struct PendingGame {
    pub id: u64,
    pub visit: Visit,
    /// A game of an index has none yet, because it is read only if it is given.
    pub content: Option<Box<Content>>,
}

pub(crate) struct Content {
    pub tags: Tags,
    pub result: GameResult,
    pub plies: usize,
    /// Where a pattern matched.
    pub position: Option<Position>,
    /// Empty unless the search exports.
    pub pgn: String,
    /// Whether that lacks the rest of a bad variation.
    pub is_cut_short: bool,
}

impl Content {
    pub fn new(tags: &Tags, result: GameResult, plies: usize) -> Content {
        Content {
            tags: tags.clone(),
            result,
            plies,
            position: None,
            pgn: String::new(),
            is_cut_short: false,
        }
    }

    /// About how much memory it takes.
    pub fn size(&self) -> usize {
        let tags = self.tags.iter().map(|(name, value)| name.len() + value.len() + 16);
        size_of::<Content>() + tags.sum::<usize>() + self.pgn.capacity()
    }

    /// The bytes are for [`Content::from_bytes`] in the same process, so they are no stored format.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let position = self.position.map(|position| position.pack().to_bytes());
        let fields: Fields<'_> = (
            self.tags.iter().collect(),
            self.result.as_str(),
            self.plies,
            position,
            &self.pgn,
            self.is_cut_short,
        );
        postcard::to_allocvec(&fields).map_err(io::Error::other)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Content> {
        let (tags, result, plies, packed, pgn, is_cut_short): Fields<'_> =
            postcard::from_bytes(bytes).ok()?;
        let position =
            packed.map(|bytes| PackedPosition::from_bytes(bytes).unpack()).transpose().ok()?;
        Some(Content {
            tags: tags.into_iter().collect(),
            result: result.parse().ok()?,
            plies,
            position,
            pgn: pgn.into(),
            is_cut_short,
        })
    }
}

type Fields<'a> = (
    Vec<(&'a str, &'a str)>,
    &'a str,
    usize,
    Option<[u8; size_of::<PackedPosition>()]>,
    &'a str,
    bool,
);
