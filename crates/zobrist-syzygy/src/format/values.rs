//! A part's compressed array of values.
//!
//! The array is cut into blocks of equal size in bytes, which hold unequal numbers of values. At
//! regular steps of the index, a *signpost* gives the block and the offset of that value.

use super::{
    Damage,
    code::{Bits, Code},
    reader::{Reader, Region},
    symbols::Symbols,
};
use crate::material::Metric;

/// The flag of a part whose values are all the same.
const CONSTANT: u8 = 0x80;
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
    /// The logarithm of the step between signposts.
    step_bits: u8,
    signpost_count: u64,
    block_count: u32,
    /// Lengths of blocks that do not exist, for the last signpost to point into.
    spare_lengths: u8,
    /// A `u32` block and a `u16` offset, for the value in the middle of each step.
    signposts: Region,
    /// A `u16` for each block: its number of values, less one.
    block_lengths: Region,
    blocks: Region,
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
        if block_bits > 16 || !(1..32).contains(&step_bits) {
            return Err(Damage("its blocks have an impossible size"));
        }
        Ok(Values::Compressed(Box::new(Compressed {
            block_count: reader.u32()?,
            code: Code::parse(reader)?,
            symbols: Symbols::parse(reader)?,
            block_bits,
            step_bits,
            spare_lengths,
            signpost_count: len.div_ceil(1 << step_bits),
            signposts: Region::default(),
            block_lengths: Region::default(),
            blocks: Region::default(),
        })))
    }

    pub fn locate_signposts(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if let Values::Compressed(array) = self {
            array.signposts = reader.skip(6 * array.signpost_count)?;
        }
        Ok(())
    }

    pub fn locate_block_lengths(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if let Values::Compressed(array) = self {
            let count = u64::from(array.block_count) + u64::from(array.spare_lengths);
            array.block_lengths = reader.skip(2 * count)?;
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
    pub fn get(&self, file: &[u8], index: u64) -> Result<u16, Damage> {
        match self {
            Values::Constant(value) => Ok(*value),
            Values::Compressed(array) => array.get(file, index),
        }
    }
}

impl Compressed {
    fn get(&self, file: &[u8], index: u64) -> Result<u16, Damage> {
        let (block, mut offset) = self.find(file, index).ok_or(LOST)?;
        let mut bits = Bits::new(self.block(file, block).ok_or(LOST)?);
        loop {
            let symbol = self.code.read(&mut bits)?;
            match offset.checked_sub(self.symbols.len_of(symbol)?) {
                Some(rest) => offset = rest,
                None => return Ok(self.symbols.value(symbol, offset)),
            }
        }
    }

    /// The block that holds a value and its offset there, by walking from the nearest signpost.
    fn find(&self, file: &[u8], index: u64) -> Option<(usize, usize)> {
        let signpost = usize::try_from(index >> self.step_bits).ok()?;
        let &[block @ .., low, high] = self.signposts.records::<6>(file).get(signpost)?;
        let mut block = u32::from_le_bytes(block) as usize;
        let step = 1 << self.step_bits;
        let past_signpost = (index as i64 & (step - 1)) - step / 2;
        let mut offset = i64::from(u16::from_le_bytes([low, high])) + past_signpost;

        let lengths = self.block_lengths.records(file);
        let len_of = |block: usize| Some(i64::from(u16::from_le_bytes(*lengths.get(block)?)) + 1);
        while offset < 0 {
            block = block.checked_sub(1)?;
            offset += len_of(block)?;
        }
        while offset >= len_of(block)? {
            offset -= len_of(block)?;
            block += 1;
        }
        Some((block, offset as usize))
    }

    /// A block and the bytes that its reader looks ahead to, for which the checksum leaves room.
    fn block<'a>(&self, file: &'a [u8], block: usize) -> Option<&'a [u8]> {
        let start = (block < self.block_count as usize).then(|| block << self.block_bits)?;
        self.blocks.onwards(file).get(start..start + (1 << self.block_bits) + Bits::LOOK_AHEAD)
    }
}
