//! The dictionary of symbols. A symbol stands for one value, or for two other symbols in a row.

use super::{Damage, reader::Reader};

const BAD_SYMBOL: Damage = Damage("it uses a symbol that it does not define");
const TOO_LONG: Damage = Damage("a symbol is too long, or contains itself");
/// In place of the second symbol, this says that the first is a value.
const LEAF: u16 = 0xfff;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// One value, any number of times. The file spells a run as nested pairs, which a probe would
    /// have to descend at a cache miss each.
    Run(u16),
    /// Two shorter symbols. The first covers the offsets up to and including `split`.
    Pair { first: u16, second: u16, split: u8 },
}

/// A symbol's meaning, and how many values it stands for less one.
type Definition = (Meaning, u8);

pub(super) struct Symbols {
    meanings: Box<[Meaning]>,
    /// The lengths less one, kept apart because a probe skips many symbols and expands one.
    extras: Box<[u8]>,
}

impl Symbols {
    pub fn parse(reader: &mut Reader<'_>) -> Result<Symbols, Damage> {
        let count = reader.u16()?;
        let records = reader.bytes(3 * usize::from(count))?.as_chunks().0;
        reader.align(2);
        let mut known = vec![None; records.len()];
        let definitions = (0..count).map(|symbol| define(records, &mut known, symbol, u8::MAX));
        let (meanings, extras): (Vec<_>, Vec<_>) = definitions.collect::<Result<_, _>>()?;
        Ok(Symbols { meanings: meanings.into(), extras: extras.into() })
    }

    /// How many values a symbol stands for.
    #[inline(always)]
    pub fn len_of(&self, symbol: usize) -> Result<usize, Damage> {
        self.extras.get(symbol).map(|&extra| usize::from(extra) + 1).ok_or(BAD_SYMBOL)
    }

    /// The value at `offset` among those of a symbol that `len_of` has accepted.
    #[inline]
    pub fn value(&self, mut symbol: usize, mut offset: usize) -> u16 {
        loop {
            (symbol, offset) = match self.meanings[symbol] {
                Meaning::Run(value) => return value,
                Meaning::Pair { first, split, .. } if offset <= split.into() => {
                    (first.into(), offset)
                }
                Meaning::Pair { second, split, .. } => {
                    (second.into(), offset - usize::from(split) - 1)
                }
            };
        }
    }
}

/// Works a symbol out from the records, which hold two numbers of 12 bits each. No symbol is longer
/// than 256 values, so none nests more than 255 deep, and running out of `depth` catches any cycle.
fn define(
    records: &[[u8; 3]],
    known: &mut [Option<Definition>],
    symbol: u16,
    depth: u8,
) -> Result<Definition, Damage> {
    let &[low, middle, high] = records.get(usize::from(symbol)).ok_or(BAD_SYMBOL)?;
    let first = u16::from_le_bytes([low, middle]) & 0xfff;
    let second = u16::from_le_bytes([middle, high]) >> 4;
    if second == LEAF {
        return Ok((Meaning::Run(first), 0));
    }
    if let Some(definition) = known[usize::from(symbol)] {
        return Ok(definition);
    }
    let depth = depth.checked_sub(1).ok_or(TOO_LONG)?;
    let (head, split) = define(records, known, first, depth)?;
    let (tail, rest) = define(records, known, second, depth)?;
    let extra = u8::try_from(u16::from(split) + u16::from(rest) + 1).map_err(|_| TOO_LONG)?;
    let meaning = match head {
        Meaning::Run(_) if head == tail => head,
        _ => Meaning::Pair { first, second, split },
    };
    Ok(*known[usize::from(symbol)].insert((meaning, extra)))
}
