//! A part's compressed array of values.
//!
//! The array is cut into blocks of equal size in bytes, which hold unequal numbers of values. At
//! regular steps of the index, an entry of the *sparse index* gives the block and the offset of that value.

use std::ops::Range;

use super::{
    Damage, Fault,
    code::{Bits, Code},
    reader::Reader,
    symbols::Symbols,
};
use crate::{material::Metric, storage::Storage};

/// The flag of a part whose values are all the same.
const CONSTANT: u8 = 0x80;
/// No published table has blocks of over 1 KiB.
const MAX_BLOCK_BITS: u8 = 10;
/// A walk from a sparse entry seldom passes more blocks than this.
const LENGTHS_A_READ: u64 = 32;
const LOST: Damage = Damage("its index points outside its blocks");

pub(super) enum Values {
    Constant(u16),
    Compressed(Box<Compressed>),
}

pub(super) struct Compressed {
    code: Code,
    symbols: Symbols,
    /// The logarithm of a block's size in bytes.
    block_bits: u8,
    /// The logarithm of the step between sparse entries.
    step_bits: u8,
    sparse_entries: u64,
    block_count: u32,
    /// Lengths of blocks that do not exist, for the last sparse entry to point into.
    spare_lengths: u8,
    /// Where the sparse index starts. Each entry is a `u32` block and a `u16` offset, for the value in the
    /// middle of its step.
    sparse_index: u64,
    /// Where the lengths start. Each is a `u16`: its block's number of values, less one.
    block_lengths: u64,
    /// Where the blocks start.
    blocks: u64,
}

impl Values {
    /// Reads the header of an array of `len` values. The three `locate` calls complete it.
    pub fn parse(
        reader: &mut Reader<'_>,
        flags: u8,
        len: u64,
        metric: Metric,
    ) -> Result<Values, Damage> {
        if flags & CONSTANT != 0 {
            let value = reader.u8()?.into();
            return Ok(Values::Constant(if metric == Metric::Wdl { value } else { 0 }));
        }
        let [block_bits, step_bits, spare_lengths] = reader.array()?;
        if block_bits > MAX_BLOCK_BITS || !(1..32).contains(&step_bits) {
            return Err(Damage("its blocks have an impossible size"));
        }
        Ok(Values::Compressed(Box::new(Compressed {
            block_count: reader.u32()?,
            code: Code::parse(reader)?,
            symbols: Symbols::parse(reader)?,
            block_bits,
            step_bits,
            spare_lengths,
            sparse_entries: len.div_ceil(1 << step_bits),
            sparse_index: 0,
            block_lengths: 0,
            blocks: 0,
        })))
    }

    pub fn locate_sparse_index(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if let Values::Compressed(array) = self {
            array.sparse_index = reader.skip(6 * array.sparse_entries)?;
        }
        Ok(())
    }

    pub fn locate_block_lengths(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if let Values::Compressed(array) = self {
            array.block_lengths = reader.skip(2 * array.length_count())?;
        }
        Ok(())
    }

    pub fn locate_blocks(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if let Values::Compressed(array) = self {
            array.blocks = reader.skip(u64::from(array.block_count) << array.block_bits)?;
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, file: &Storage, index: u64) -> Result<u16, Fault> {
        match self {
            Values::Constant(value) => Ok(*value),
            Values::Compressed(array) => array.get(file, index),
        }
    }
}

impl Compressed {
    fn get(&self, file: &Storage, index: u64) -> Result<u16, Fault> {
        let (block, mut offset) = self.find(file, index)?;
        if block >= self.block_count.into() {
            return Err(LOST.into());
        }
        // The checksum leaves room to look ahead after the last block.
        let mut buffer = [0; (1 << MAX_BLOCK_BITS) + Bits::LOOK_AHEAD];
        let buffer = &mut buffer[..(1 << self.block_bits) + Bits::LOOK_AHEAD];
        let mut bits = Bits::new(file.read(self.blocks + (block << self.block_bits), buffer)?);
        loop {
            let symbol = self.code.read(&mut bits)?;
            match offset.checked_sub(self.symbols.len_of(symbol)?) {
                Some(rest) => offset = rest,
                None => return Ok(self.symbols.value(symbol, offset)),
            }
        }
    }

    /// The block that holds a value and its offset there, by walking from the nearest sparse entry.
    fn find(&self, file: &Storage, index: u64) -> Result<(u64, usize), Fault> {
        let (mut block, at_entry) = self.sparse_entry(file, index >> self.step_bits)?;
        let step = 1 << self.step_bits;
        let mut offset = i64::from(at_entry) + (index as i64 & (step - 1)) - step / 2;

        let mut buffer = [0; 2 * LENGTHS_A_READ as usize];
        while offset < 0 {
            let blocks = block.saturating_sub(LENGTHS_A_READ)..block;
            for len in self.lengths(file, blocks, &mut buffer)?.rev() {
                (block, offset) = (block - 1, offset + len);
                if offset >= 0 {
                    return Ok((block, offset as usize));
                }
            }
        }
        loop {
            let blocks = block..self.length_count().min(block + LENGTHS_A_READ);
            for len in self.lengths(file, blocks, &mut buffer)? {
                if offset < len {
                    return Ok((block, offset as usize));
                }
                (block, offset) = (block + 1, offset - len);
            }
        }
    }

    /// A sparse entry's block and offset.
    fn sparse_entry(&self, file: &Storage, number: u64) -> Result<(u64, u16), Fault> {
        if number >= self.sparse_entries {
            return Err(LOST.into());
        }
        let mut buffer = [0; 6];
        let bytes = file.read(self.sparse_index + 6 * number, &mut buffer)?;
        let &[block @ .., low, high] = bytes.first_chunk::<6>().ok_or(LOST)?;
        Ok((u32::from_le_bytes(block).into(), u16::from_le_bytes([low, high])))
    }

    /// The number of values in each of some blocks, of which there must be at least one.
    #[inline]
    fn lengths<'a>(
        &self,
        file: &'a Storage,
        blocks: Range<u64>,
        buffer: &'a mut [u8],
    ) -> Result<impl DoubleEndedIterator<Item = i64> + use<'a>, Fault> {
        if blocks.is_empty() || blocks.end > self.length_count() {
            return Err(LOST.into());
        }
        let buffer = &mut buffer[..2 * (blocks.end - blocks.start) as usize];
        let records = file.read(self.block_lengths + 2 * blocks.start, buffer)?.as_chunks().0;
        Ok(records.iter().map(|&record| i64::from(u16::from_le_bytes(record)) + 1))
    }

    fn length_count(&self) -> u64 {
        u64::from(self.block_count) + u64::from(self.spare_lengths)
    }
}
