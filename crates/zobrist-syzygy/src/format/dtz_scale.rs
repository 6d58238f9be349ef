//! What the values in one part of a `.rtbz` file mean.

use zobrist::Color;

use super::{Damage, reader::Reader};
use crate::{Dtz, Wdl};

const BLACK_TO_MOVE: u8 = 1;
/// Values are places in a list of distances. There is a list for each result.
const LISTED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
/// The lists have 16 bits an entry and not 8, which only the longest endgames need.
const WIDE: u8 = 16;

pub(super) struct DtzScale {
    flags: u8,
    /// For wins, losses, cursed wins and blessed losses.
    lists: [Box<[u8]>; 4],
}

impl DtzScale {
    pub fn new(flags: u8) -> DtzScale {
        DtzScale { flags, lists: Default::default() }
    }

    pub fn read_lists(&mut self, reader: &mut Reader<'_>) -> Result<(), Damage> {
        if !self.has(LISTED) {
            return Ok(());
        }
        let wide = self.has(WIDE);
        if wide {
            reader.align(2);
        }
        for list in &mut self.lists {
            let bytes = if wide { 2 * usize::from(reader.u16()?) } else { reader.u8()?.into() };
            *list = reader.bytes(bytes)?.into();
        }
        Ok(())
    }

    /// The side to move that the part holds.
    pub fn turn(&self) -> Color {
        if self.has(BLACK_TO_MOVE) { Color::Black } else { Color::White }
    }

    /// The distance that a value stands for in a position with the result `wdl`.
    pub fn distance(&self, value: u16, wdl: Wdl) -> Result<Dtz, Damage> {
        let (list, in_plies) = match wdl {
            Wdl::Win => (0, self.has(WINS_IN_PLIES)),
            Wdl::Loss => (1, self.has(LOSSES_IN_PLIES)),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss => (3, false),
            Wdl::Draw => return Ok(Dtz::zeroing(wdl)),
        };
        let plies_each = if in_plies { 1 } else { 2 };
        self.look_up(&self.lists[list], value)
            .map(|steps| Dtz::zeroing(wdl).delayed(plies_each * u32::from(steps), !in_plies))
            .filter(|dtz| dtz.wdl() == wdl)
            .ok_or(Damage("a distance does not suit the result in the .rtbw file"))
    }

    fn look_up(&self, list: &[u8], value: u16) -> Option<u16> {
        let place = usize::from(value);
        match (self.has(LISTED), self.has(WIDE)) {
            (false, _) => Some(value),
            (true, false) => list.get(place).map(|&entry| entry.into()),
            (true, true) => list.as_chunks().0.get(place).map(|&entry| u16::from_le_bytes(entry)),
        }
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}
