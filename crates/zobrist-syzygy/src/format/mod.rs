//! The file format.
//!
//! A file holds up to eight *parts*: one for each stored side to move and, if there are pawns, for
//! each of the files a to d that the leading pawn can be mirrored onto. A part is an array with a
//! value for each position. Its [`Layout`] gives a position's index, and its [`Values`] give the
//! value at an index. The file is a series of sections, and each section goes through all the parts:
//!
//! | Section | Read by |
//! | --- | --- |
//! | Magic number, flags | [`Table::parse`] |
//! | Order of the pieces | [`Layout`] |
//! | Sizes, Huffman code, symbols | [`Values`], [`Code`](code::Code), [`Symbols`](symbols::Symbols) |
//! | Lists of distances (`.rtbz` only) | [`DtzScale`] |
//! | Sparse index, block lengths, blocks | [`Values`] |
//! | A checksum of 16 bytes | Nothing: it would take reading the whole file |
//!
//! Numbers are little-endian, except the bits in a block. Nothing in a file is trusted.

mod code;
mod dtz_scale;
mod layout;
mod numbering;
mod reader;
mod symbols;
#[cfg(test)]
mod tests;
mod values;

use std::io;

use zobrist::{Color, MaterialKey, Position};

use crate::{
    Dtz, TableName, Wdl,
    material::{Material, Metric},
    storage::Storage,
};
use dtz_scale::DtzScale;
use layout::{Layout, View};
use reader::Reader;
use values::Values;

const CHECKSUM_BYTES: u64 = 16;
/// Each part's blocks, and the checksum, start at a multiple of this.
const ALIGNMENT: u64 = 64;

/// What is wrong with a file, in words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Damage(pub &'static str);

/// Why a file gives no value.
#[derive(Debug)]
pub(crate) enum Fault {
    Damage(Damage),
    Read(io::Error),
}

impl From<Damage> for Fault {
    fn from(damage: Damage) -> Fault {
        Fault::Damage(damage)
    }
}

impl From<io::Error> for Fault {
    fn from(cause: io::Error) -> Fault {
        Fault::Read(cause)
    }
}

pub(crate) struct Table {
    storage: Storage,
    /// The material with its colours as stored.
    key: MaterialKey,
    /// If so, only White to move is stored.
    symmetric: bool,
    sides: usize,
    /// By the leading pawn's file, and then by the side to move.
    parts: Vec<Part>,
}

struct Part {
    layout: Layout,
    values: Values,
    /// Only has a meaning in a `.rtbz` file.
    scale: DtzScale,
}

impl Table {
    pub fn parse(storage: Storage, name: TableName) -> Result<Table, Fault> {
        let head = storage.head()?;
        let mut reader = Reader::new(&head, storage.len());
        check_signature(&mut reader, name)?;
        if storage.len() % ALIGNMENT != CHECKSUM_BYTES {
            return Err(Damage("its size is not that of a whole table").into());
        }
        let symmetric = name.material.is_symmetric();
        let sides = if name.metric == Metric::Wdl && !symmetric { 2 } else { 1 };
        let layouts = read_layouts(&mut reader, name.material, sides)?;
        let key = layouts[0].material().key();
        let parts = read_parts(&mut reader, layouts, name.metric)?;
        reader.skip(CHECKSUM_BYTES)?;
        Ok(Table { storage, key, symmetric, sides, parts })
    }

    /// The value in a `.rtbw` file. `key` is the position's material key, and must suit the table.
    pub fn wdl(&self, position: &Position, key: MaterialKey) -> Result<Wdl, Fault> {
        let (view, part) = self.locate(position, key);
        let value = part.values.get(&self.storage, part.layout.index(view))?;
        Ok(*Wdl::ALL.get(usize::from(value)).ok_or(Damage("it holds an unknown result"))?)
    }

    /// The value in a `.rtbz` file, if that holds the side to move. `wdl` must not be a draw.
    pub fn dtz(
        &self,
        position: &Position,
        key: MaterialKey,
        wdl: Wdl,
    ) -> Result<Option<Dtz>, Fault> {
        let (view, part) = self.locate(position, key);
        if !self.symmetric && view.turn() != part.scale.turn() {
            return Ok(None);
        }
        let value = part.values.get(&self.storage, part.layout.index(view))?;
        Ok(Some(part.scale.distance(value, wdl)?))
    }

    fn locate<'a>(&self, position: &'a Position, key: MaterialKey) -> (View<'a>, &Part) {
        let swapped =
            if self.symmetric { position.turn() == Color::Black } else { key != self.key };
        let view = View::new(position, swapped);
        let side = if self.sides == 2 { view.turn().index() } else { 0 };
        (view, &self.parts[self.parts[0].layout.pawn_file(view) * self.sides + side])
    }
}

fn check_signature(reader: &mut Reader<'_>, name: TableName) -> Result<(), Damage> {
    let magic = match name.metric {
        Metric::Wdl => [0x71, 0xe8, 0x23, 0x5d],
        Metric::Dtz => [0xd7, 0x66, 0x0c, 0xa5],
    };
    if reader.array()? != magic {
        return Err(Damage("it does not start as a Syzygy file of its kind does"));
    }
    // These flags only repeat what the material says.
    reader.u8().map(drop)
}

fn read_layouts(
    reader: &mut Reader<'_>,
    named: Material,
    sides: usize,
) -> Result<Vec<Layout>, Damage> {
    let pawn_files = if named.sides_with_pawns() > 0 { 4 } else { 1 };
    let mut layouts = Vec::new();
    for pawn_file in 0..pawn_files {
        // White to move has the low half of each byte, and Black the high half.
        let both = reader.bytes(Layout::description_len(named))?;
        for side in 0..sides {
            let description: Vec<u8> = both.iter().map(|byte| byte >> (4 * side) & 0xf).collect();
            layouts.push(Layout::parse(&description, named, pawn_file)?);
        }
    }
    reader.align(2);
    if layouts.iter().all(|layout| layout.agrees_with(&layouts[0])) {
        Ok(layouts)
    } else {
        Err(Damage("its parts disagree about the pieces"))
    }
}

fn read_parts(
    reader: &mut Reader<'_>,
    layouts: Vec<Layout>,
    metric: Metric,
) -> Result<Vec<Part>, Damage> {
    let mut parts = Vec::new();
    for layout in layouts {
        let flags = reader.u8()?;
        let values = Values::parse(reader, flags, layout.len(), metric)?;
        parts.push(Part { layout, values, scale: DtzScale::new(flags) });
    }
    if metric == Metric::Dtz {
        parts.iter_mut().try_for_each(|part| part.scale.read_lists(reader))?;
        reader.align(2);
    }
    parts.iter_mut().try_for_each(|part| part.values.locate_sparse_index(reader))?;
    parts.iter_mut().try_for_each(|part| part.values.locate_block_lengths(reader))?;
    for part in &mut parts {
        reader.align(ALIGNMENT);
        part.values.locate_blocks(reader)?;
    }
    Ok(parts)
}
