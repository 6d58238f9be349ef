//! Numbering the lines by which games reach a position.

use foldhash::HashMap;

use super::{Decoded, Line, ReplayBuffer, short_line};

type ByBytes<T> = HashMap<Box<[u8]>, T>;

#[derive(Default)]
pub(crate) struct MoveOrders {
    /// The keys are encoded moves. Nearly every line has the usual start, and so needs one look-up.
    from_usual_start: ByBytes<u32>,
    /// The outer keys are start positions.
    from_other_starts: ByBytes<ByBytes<u32>>,
    /// The short line that each number stands for.
    pub lines: Vec<Vec<u8>>,
}

impl MoveOrders {
    /// The number of a line's first plies, if they have one.
    #[inline]
    pub fn get(&self, line: Line<'_>, plies: usize) -> Option<u32> {
        let numbers = match line.start {
            [] => Some(&self.from_usual_start),
            start => self.from_other_starts.get(start),
        };
        numbers?.get(line.up_to(plies).words).copied()
    }

    /// The number of a line's first plies, which is the next one if they are new.
    pub fn number(&mut self, line: Line<'_>, plies: usize) -> Decoded<u32> {
        if let Some(number) = self.get(line, plies) {
            return Ok(number);
        }
        let (words, number) = (line.up_to(plies).words, self.lines.len() as u32);
        self.lines
            .push(short_line::encode(ReplayBuffer::default().replay(line.up_to(plies))?, plies));
        let numbers = match line.start {
            [] => &mut self.from_usual_start,
            start => self.from_other_starts.entry(start.into()).or_default(),
        };
        numbers.insert(words.into(), number);
        Ok(number)
    }
}
