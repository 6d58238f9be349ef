//! The dictionary of symbols. A symbol stands for one value, or for two other symbols in a row.

use super::{
    Damage,
    reader::{Reader, Region},
};

const BAD_SYMBOL: Damage = Damage("it uses a symbol that it does not define");
const TOO_LONG: Damage = Damage("a symbol is too long, or contains itself");
/// In place of the second symbol, this says that the first is a value.
const LEAF: usize = 0xfff;

pub(super) struct Symbols {
    /// Two numbers of 12 bits for each symbol.
    pairs: Region,
    /// How many values each symbol stands for, less one.
    extras: Box<[u8]>,
}

impl Symbols {
    pub fn parse(reader: &mut Reader<'_>) -> Result<Symbols, Damage> {
        let count = usize::from(reader.u16()?);
        let pairs = reader.skip(3 * count as u64)?;
        reader.align(2);
        let (records, mut known) = (reader.revisit(pairs).as_chunks().0, vec![None; count]);
        let extras = (0..count).map(|symbol| measure(records, &mut known, symbol, u8::MAX));
        Ok(Symbols { pairs, extras: extras.collect::<Result<_, _>>()? })
    }

    /// How many values a symbol stands for.
    #[inline(always)]
    pub fn len_of(&self, symbol: usize) -> Result<usize, Damage> {
        self.extras.get(symbol).map(|&extra| usize::from(extra) + 1).ok_or(BAD_SYMBOL)
    }

    /// The value at `offset` among those that a symbol stands for. Each step goes to a shorter
    /// symbol, as `parse` has made sure.
    #[inline]
    pub fn value(&self, file: &[u8], mut symbol: usize, mut offset: usize) -> Result<u16, Damage> {
        let records = self.pairs.records(file);
        loop {
            let (first, second) = pair(records, symbol)?;
            if second == LEAF {
                return Ok(first as u16);
            }
            (symbol, offset) = match offset.checked_sub(self.len_of(first)?) {
                None => (first, offset),
                Some(rest) => (second, rest),
            };
        }
    }
}

#[inline(always)]
fn pair(records: &[[u8; 3]], symbol: usize) -> Result<(usize, usize), Damage> {
    let &[low, middle, high] = records.get(symbol).ok_or(BAD_SYMBOL)?;
    let both = u32::from_le_bytes([low, middle, high, 0]) as usize;
    Ok((both & 0xfff, both >> 12))
}

/// A symbol's length less one. No symbol is longer than 256 values, so none nests more than 255
/// deep, and running out of `depth` catches every cycle.
fn measure(
    records: &[[u8; 3]],
    known: &mut [Option<u8>],
    symbol: usize,
    depth: u8,
) -> Result<u8, Damage> {
    let (first, second) = pair(records, symbol)?;
    if second == LEAF {
        return Ok(0);
    }
    if let Some(extra) = known[symbol] {
        return Ok(extra);
    }
    let depth = depth.checked_sub(1).ok_or(TOO_LONG)?;
    let first = u16::from(measure(records, known, first, depth)?);
    let second = u16::from(measure(records, known, second, depth)?);
    let extra = u8::try_from(first + second + 1).map_err(|_| TOO_LONG)?;
    known[symbol] = Some(extra);
    Ok(extra)
}
