//! The canonical Huffman code in which a block spells its symbols.
//!
//! Longer words are numerically smaller, and stand for smaller symbols. So the file only has to
//! give the first symbol of each length.

use super::{Damage, reader::Reader};

const BAD_CODE: Damage = Damage("its Huffman code is invalid");
const MAX_WORD_BITS: usize = 32;
/// This many leading bits nearly always settle a word's length.
const PREFIX_BITS: u32 = 10;

/// The words of one length.
#[derive(Clone, Copy)]
struct Band {
    /// The smallest of them, at the top of 64 bits.
    floor: u64,
    /// What to add to a word to get its symbol. It wraps.
    bias: u64,
}

pub(super) struct Code {
    /// By length. The floor is zero from the longest length on.
    bands: [Band; MAX_WORD_BITS + 1],
    /// For each prefix, the length of the shortest word that starts so.
    shortest: [u8; 1 << PREFIX_BITS],
}

impl Code {
    pub fn parse(reader: &mut Reader<'_>) -> Result<Code, Damage> {
        let [longest, shortest] = reader.array()?.map(usize::from);
        if shortest == 0 || shortest > longest || longest > MAX_WORD_BITS {
            return Err(BAD_CODE);
        }
        let mut first_symbols = [0; MAX_WORD_BITS + 1];
        for symbol in &mut first_symbols[shortest..=longest] {
            *symbol = u64::from(reader.u16()?);
        }

        let mut bands = [Band { floor: 0, bias: 0 }; MAX_WORD_BITS + 1];
        let mut first_word = 0;
        for len in (shortest..=longest).rev() {
            if len < longest {
                let longer = first_symbols[len].checked_sub(first_symbols[len + 1]);
                first_word = (first_word + longer.ok_or(BAD_CODE)?) / 2;
            }
            if first_word >> len != 0 {
                return Err(BAD_CODE);
            }
            let bias = first_symbols[len].wrapping_sub(first_word);
            bands[len] = Band { floor: first_word << (64 - len), bias };
        }

        let shortest = std::array::from_fn(|prefix| {
            let highest = (prefix as u64) << (64 - PREFIX_BITS) | u64::MAX >> PREFIX_BITS;
            (shortest..longest).find(|&len| highest >= bands[len].floor).unwrap_or(longest) as u8
        });
        Ok(Code { bands, shortest })
    }

    /// Reads one word, and gives its symbol. In a damaged file that symbol may not exist.
    #[inline(always)]
    pub fn read(&self, bits: &mut Bits<'_>) -> Result<usize, Damage> {
        let window = bits.peek()?;
        let mut len = usize::from(self.shortest[(window >> (64 - PREFIX_BITS)) as usize]);
        while window < self.bands[len].floor {
            len += 1;
        }
        bits.consume(len);
        Ok((window >> (64 - len)).wrapping_add(self.bands[len].bias) as usize)
    }
}

/// Reads bits, the most significant first.
pub(super) struct Bits<'a> {
    unread: &'a [u8],
    /// The next bits, at the top.
    window: u64,
    /// How many of the window's bits come from before `unread`.
    held: usize,
}

impl<'a> Bits<'a> {
    /// How many bytes past the last bit must be readable.
    pub const LOOK_AHEAD: usize = 16;

    pub fn new(bytes: &'a [u8]) -> Bits<'a> {
        Bits { unread: bytes, window: 0, held: 0 }
    }

    /// At least the next 56 bits. It tops the window up every time, which is cheaper than a branch
    /// that cannot be predicted.
    #[inline(always)]
    fn peek(&mut self) -> Result<u64, Damage> {
        let next = self.unread.first_chunk().ok_or(Damage("a block ends too early"))?;
        self.window |= u64::from_be_bytes(*next) >> self.held;
        self.unread = &self.unread[(63 - self.held % 64) / 8..];
        self.held |= 56;
        Ok(self.window)
    }

    #[inline(always)]
    fn consume(&mut self, count: usize) {
        self.window <<= count;
        self.held -= count;
    }
}
