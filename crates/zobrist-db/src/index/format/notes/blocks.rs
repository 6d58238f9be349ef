//! The notes of neighbouring games, compressed together.
//!
//! ```text
//! +----------------------+-----------------------------------------------------------------+
//! | varint: size inside  | a Zstandard frame of: varint game, blob notes, varint game, ... |
//! +----------------------+-----------------------------------------------------------------+
//! ```

use std::{io, ops::Range};

use super::MAX_NOTES_SIZE;
use crate::index::format::{
    Cursor, Decoded, Fault,
    bytes::{put_blob, put_varint},
    fault::ensure,
};

/// A block ends once it holds this much. Reading one game's notes unpacks its whole block.
const BLOCK_SIZE: usize = 16 << 10;
/// The most that a game's number and the length of its notes take.
const HEAD_SIZE: usize = 8;
const LEVEL: i32 = 1;

/// The games of each block, given the size of each game's notes.
pub(crate) fn plan(sizes: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let (mut blocks, mut filled) = (Vec::<Range<usize>>::new(), 0);
    for (game, size) in sizes.enumerate().filter(|&(_, size)| size > 0) {
        match blocks.last_mut() {
            Some(block) if filled < BLOCK_SIZE => block.end = game + 1,
            _ => {
                blocks.push(game..game + 1);
                filled = 0;
            }
        }
        filled += HEAD_SIZE + size;
    }
    blocks
}

pub(crate) fn pack<'a>(games: impl Iterator<Item = (usize, &'a [u8])>) -> io::Result<Vec<u8>> {
    let (mut inside, mut block) = (Vec::new(), Vec::new());
    for (game, notes) in games.filter(|(_, notes)| !notes.is_empty()) {
        put_varint(&mut inside, game as u64);
        put_blob(&mut inside, notes);
    }
    put_varint(&mut block, inside.len() as u64);
    block.extend(zstd::bulk::compress(&inside, LEVEL)?);
    Ok(block)
}

/// An unpacked block.
#[derive(Default)]
pub(crate) struct Block {
    inside: Vec<u8>,
    /// Each game with the place of its notes, in rising order.
    games: Vec<(usize, Range<usize>)>,
}

impl Block {
    pub fn unpack(block: &[u8]) -> Decoded<Block> {
        let mut cursor = Cursor(block);
        let size: usize = cursor.varint()?;
        ensure(size <= BLOCK_SIZE + HEAD_SIZE + MAX_NOTES_SIZE)?;
        let inside = zstd::bulk::decompress(cursor.0, size).map_err(|_| Fault::Malformed)?;

        let (mut cursor, mut games) = (Cursor(&inside), Vec::new());
        while !cursor.is_empty() {
            ensure(games.len() <= BLOCK_SIZE)?;
            let (game, length) = (cursor.varint()?, cursor.blob()?.len());
            let end = inside.len() - cursor.0.len();
            games.push((game, end - length..end));
        }
        Ok(Block { inside, games })
    }

    pub fn notes(&self, game: usize) -> Option<&[u8]> {
        let place = self.games.binary_search_by_key(&game, |entry| entry.0).ok()?;
        Some(&self.inside[self.games[place].1.clone()])
    }
}
