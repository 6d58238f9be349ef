//! Stage 4: from a word to what it says about a move.
//!
//! A word is read as one number: its bytes, and the blank after them. A few thousand such numbers
//! cover nearly all play, so each is parsed once and then looked up.
//!
//! ```text
//! text    Nxf7+ 23   eight bytes from the word's start
//! blanks  .....1..
//! number  Nxf7+_     the bytes up to the first blank
//! ```

use zobrist::PlainSan;

/// No plain move is longer, with the blank after it.
pub(super) const WORD_BYTES: usize = 8;
const SLOTS: usize = 1 << 15;
const MOST_WORDS: usize = SLOTS / 4;

/// A hash table whose slots only point into a list. The list is in the order of first appearance,
/// so the common words lie side by side, and take little of the processor's cache.
pub(super) struct Spellings {
    /// A slot with 0 is free. The list's first entry is the number 0, which no word is.
    slots: Box<[u16; SLOTS]>,
    list: Box<[(u64, PlainSan); MOST_WORDS]>,
    length: usize,
}

impl Spellings {
    pub fn new() -> Spellings {
        let list = vec![(0, PlainSan::default()); MOST_WORDS].try_into().expect("the right length");
        Spellings { slots: Box::new([0; SLOTS]), list, length: 1 }
    }

    /// Reads the word at each of `starts` into `moves`, up to the first that is not plain SAN with a
    /// blank after it. Returns how many it read.
    pub fn read(&mut self, text: &[u8], starts: &[u32], moves: &mut [PlainSan]) -> usize {
        let mut count = 0;
        loop {
            count += self.read_known(text, &starts[count..], &mut moves[count..]);
            let word = starts.get(count).map(|&start| word_at(text, start));
            let Some(place) = word.and_then(|word| self.find_or_add(word)) else { return count };
            moves[count] = self.list[place].1;
            count += 1;
        }
    }

    /// No look-up here waits for the one before, so the processor overlaps their cache misses.
    #[inline(never)]
    fn read_known(&self, text: &[u8], starts: &[u32], moves: &mut [PlainSan]) -> usize {
        let (slots, list) = (&*self.slots, &*self.list);
        for (count, (&start, mv)) in starts.iter().zip(moves).enumerate() {
            let word = word_at(text, start);
            let (found, san) = &list[usize::from(slots[home_slot(word)]) % MOST_WORDS];
            if *found != word {
                return count;
            }
            *mv = *san;
        }
        starts.len()
    }

    /// The place in the list of a word that is not in its home slot.
    #[cold]
    fn find_or_add(&mut self, word: u64) -> Option<usize> {
        const MOST_PROBES: usize = 16;
        if self.length == MOST_WORDS {
            *self = Spellings::new();
        }
        for slot in (home_slot(word)..).take(MOST_PROBES).map(|slot| slot % SLOTS) {
            match usize::from(self.slots[slot]) {
                0 => {
                    self.list[self.length] = (word, parse(word)?);
                    self.slots[slot] = self.length as u16;
                    self.length += 1;
                    return Some(self.length - 1);
                }
                place if self.list[place].0 == word => return Some(place),
                _ => {}
            }
        }
        // The parser reads what a crowded table has no room for.
        None
    }
}

#[inline(always)]
fn word_at(text: &[u8], start: u32) -> u64 {
    let bytes = &text[start as usize..start as usize + WORD_BYTES];
    let window = u64::from_le_bytes(bytes.try_into().expect("the right length"));
    let blanks = blanks(window);
    window & (blanks ^ blanks.wrapping_sub(1))
}

#[inline(always)]
fn home_slot(word: u64) -> usize {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (word.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOTS.ilog2())) as usize
}

/// The length of the word that `text` starts with, which [`Spellings::read`] has read.
pub(super) fn word_length(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte > b' ').count()
}

fn parse(word: u64) -> Option<PlainSan> {
    let bytes = word.to_le_bytes();
    let (mut san, after) = bytes.split_at(word_length(&bytes));
    while let [rest @ .., b'!' | b'?'] = san {
        san = rest;
    }
    // Other control characters are no blanks to the parser.
    PlainSan::parse(san).filter(|_| matches!(after, [b' ' | b'\n' | b'\r', ..]))
}

/// The top bit of the first space or control character, and perhaps of later bytes. Only such a
/// byte borrows when `!` is subtracted from it, and so gains a top bit that it did not have.
#[inline(always)]
fn blanks(window: u64) -> u64 {
    let in_every_byte = |byte| u64::from_le_bytes([byte; WORD_BYTES]);
    window.wrapping_sub(in_every_byte(b'!')) & !window & in_every_byte(0x80)
}
