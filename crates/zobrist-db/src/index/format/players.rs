//! A segment's tables of players: from a name's keys or a FIDE id to its spellings, and from those to games.
//!
//! ```text
//! players.keys    sorted numbers: | top 31 bits of a key | 25 bits: a code of the field White |
//! players.games   for each such code, the set of the games that have it with either colour
//! ```
//!
//! Code 0 has the games in which a side has no name, since a filter counts those as lacking the tag.

use std::io;

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Array, Column, ContainerWriter, Decoded, Directory, Extent, Need::Optional, Pages, SetReader,
    bits::encode_set, container::partition_point,
};

const KEYS: &str = "players.keys";
const GAMES: &str = "players.games";
const READING_SECTION: &str = "players.reading";
/// Names the way in which keys are made from names. Tables of another are passed over.
const READING: usize = 1;
const CODE_BITS: u32 = 25;
const KEY_BITS: u32 = 31;

pub(crate) fn fide_key(id: u64) -> u64 {
    xxh3_64(&id.to_le_bytes())
}

pub(crate) fn key_entry(key: u64, code: u32) -> u64 {
    key >> (u64::BITS - KEY_BITS) << CODE_BITS | u64::from(code)
}

/// `keys` has each [`key_entry`], sorted, and `games` the rising games of each code.
pub(crate) fn write(
    out: &mut ContainerWriter<'_>,
    keys: &[u64],
    games: impl Iterator<Item = Vec<u64>>,
) -> io::Result<()> {
    out.column(KEYS, Optional, keys.iter().copied())?;
    out.array(GAMES, Optional, 8, games.map(|games| encode_set(&games)))?;
    out.section(READING_SECTION, Optional, [READING, 0], &[])
}

#[derive(Clone, Copy)]
pub(crate) struct PlayerTables {
    keys: Column,
    games: Array,
}

impl PlayerTables {
    pub fn take(directory: &mut Directory<'_, Extent>) -> Option<PlayerTables> {
        directory.take(READING_SECTION).filter(|&[_, reading, _]| reading == READING)?;
        Some(PlayerTables {
            keys: directory.column(KEYS).ok()?,
            games: directory.array(GAMES).ok()?,
        })
    }

    /// In rising order, the code of every name that has one of the keys, and perhaps of another.
    pub fn codes(&self, pages: &Pages<'_>, keys: &[u64]) -> Decoded<Vec<u64>> {
        let mut codes = Vec::new();
        for &key in keys {
            let lowest = key_entry(key, 0);
            let first = partition_point(self.keys.len, |place| {
                Ok(pages.number(self.keys, place)? < lowest)
            })?;
            for place in first..self.keys.len {
                let code = pages.number(self.keys, place)? ^ lowest;
                if code >> CODE_BITS > 0 {
                    break;
                }
                codes.push(code);
            }
        }
        codes.sort_unstable();
        codes.dedup();
        Ok(codes)
    }

    pub fn games<'a>(&self, pages: &'a Pages<'_>, code: u64) -> Decoded<SetReader<'a>> {
        SetReader::new(pages.item(self.games, code as usize)?)
    }
}
