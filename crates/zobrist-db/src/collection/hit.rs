//! A game that a search has found, before it is given.

use std::io::{self, Read, Write};

use zobrist::{PackedPosition, Position};
use zobrist_pgn::{GameResult, Tags};

use crate::target::Visit;

pub(super) struct Hit {
    pub id: u64,
    pub visit: Visit,
    /// A game of an index has none yet, because it is read only if it is given.
    pub content: Option<Box<Content>>,
}

pub(super) struct Content {
    pub tags: Tags,
    pub result: GameResult,
    /// Where a pattern matched.
    pub position: Option<Position>,
    /// Empty unless the search exports.
    pub pgn: String,
}

impl Content {
    /// About how much memory it takes.
    pub fn size(&self) -> usize {
        let tags = self.tags.iter().map(|(name, value)| name.len() + value.len() + 16);
        size_of::<Content>() + tags.sum::<usize>() + self.pgn.capacity()
    }

    /// Writes it for [`Content::read`] in the same process, so this is no stored format.
    pub fn write(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let tags = self.tags.iter().flat_map(|(name, value)| [name, value]);
        out.write_all(&self.tags.iter().len().to_le_bytes())?;
        tags.chain([self.result.as_str(), &self.pgn]).try_for_each(|text| {
            out.write_all(&text.len().to_le_bytes())?;
            out.write_all(text.as_bytes())
        })?;
        self.position.iter().try_for_each(|position| out.write_all(&position.pack().to_bytes()))
    }

    pub fn read(mut bytes: &[u8]) -> io::Result<Content> {
        let (input, mut tags) = (&mut bytes, Tags::new());
        for _ in 0..read_length(input)? {
            tags.push(read_text(input)?, read_text(input)?);
        }
        let result = read_text(input)?.parse().map_err(io::Error::other)?;
        let pgn = read_text(input)?.into();
        let position = input.first_chunk().map(|&bytes| PackedPosition::from_bytes(bytes).unpack());
        Ok(Content { tags, result, position: position.transpose().map_err(io::Error::other)?, pgn })
    }
}

fn read_length(input: &mut &[u8]) -> io::Result<usize> {
    let mut bytes = [0; size_of::<usize>()];
    input.read_exact(&mut bytes)?;
    Ok(usize::from_le_bytes(bytes))
}

fn read_text<'a>(input: &mut &'a [u8]) -> io::Result<&'a str> {
    let length = read_length(input)?;
    let text = input.split_off(..length).ok_or(io::ErrorKind::UnexpectedEof)?;
    str::from_utf8(text).map_err(io::Error::other)
}
