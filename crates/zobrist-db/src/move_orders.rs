//! Numbering the lines by which games reach a position.

use foldhash::HashMap;

use crate::format::{Decoded, line::Line, short_line};

type ByBytes<T> = HashMap<Box<[u8]>, T>;

#[derive(Default)]
pub(crate) struct MoveOrders {
    /// Under the start position, and then under the encoded moves.
    numbers: ByBytes<ByBytes<u32>>,
    /// Each as a short line.
    pub lines: Vec<Vec<u8>>,
}

impl MoveOrders {
    /// The number of a line's first plies, if they have one.
    #[inline]
    pub fn get(&self, line: Line<'_>, plies: usize) -> Decoded<Option<u32>> {
        let words = line.words(plies)?;
        Ok(self.numbers.get(line.start).and_then(|numbers| numbers.get(&*words)).copied())
    }

    /// The number of a line's first plies, which is the next one if they are new.
    pub fn number(&mut self, line: Line<'_>, plies: usize) -> Decoded<u32> {
        if let Some(number) = self.get(line, plies)? {
            return Ok(number);
        }
        let (words, number) = (line.words(plies)?, self.lines.len() as u32);
        self.lines.push(short_line::shorten(line, plies)?);
        self.numbers.entry(line.start.into()).or_default().insert(words.into(), number);
        Ok(number)
    }
}
