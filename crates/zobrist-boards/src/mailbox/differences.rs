//! Finding attackers through a table of square differences.
//!
//! In rows of 16 cells, the difference of two indices fixes both the files and the ranks between the
//! squares. In rows of 8 it does not: +1 leads from g1 to h1, but also from h1 to a2.

use arrayvec::ArrayVec;
use zobrist::{Color, Role};

use super::{AttackTest, Cell, Grid};
use crate::steps::{attack_steps, slides};

const WIDTH: usize = 16;
/// The difference from a1 to h8.
const LARGEST: usize = 0x77;

/// What is true of any two squares with one difference.
#[derive(Clone, Copy)]
struct Relation {
    /// The kinds of piece that attack across it on an empty board.
    attackers: u16,
    /// What each step of theirs adds to the index.
    offset: i8,
}

/// Indexed by `LARGEST + target - origin`.
static RELATIONS: [Relation; 2 * LARGEST + 1] = {
    let mut table = [Relation { attackers: 0, offset: 0 }; 2 * LARGEST + 1];
    let mut kind = 0;
    while kind < 12 {
        let piece = Role::ALL[kind / 2].of(Color::ALL[kind % 2]);
        let (steps, range) = (attack_steps(piece), if slides(piece.role) { 7 } else { 1 });
        let mut leg = 0;
        while leg < steps.len() * range {
            let (offset, distance) = (steps[leg / range].offset(WIDTH), 1 + leg % range);
            let relation = &mut table[LARGEST.wrapping_add_signed(offset * distance as isize)];
            relation.attackers |= Cell::of(piece).bit();
            relation.offset = offset as i8;
            leg += 1;
        }
        kind += 1;
    }
    table
};

/// The table answers for one attacker at a time, so it needs the indices of each side's pieces.
#[derive(Clone, Debug, Default)]
pub struct DifferenceTable {
    indices: [ArrayVec<u8, 16>; 2],
}

impl DifferenceTable {
    #[inline]
    fn find(&self, color: Color, index: usize) -> Option<usize> {
        self.indices[color.index()].iter().position(|&known| usize::from(known) == index)
    }
}

impl AttackTest for DifferenceTable {
    const TABLE_BYTES: usize = size_of_val(&RELATIONS);

    #[inline]
    fn piece_put(&mut self, color: Color, index: usize) {
        self.indices[color.index()].push(index as u8);
    }

    #[inline]
    fn piece_removed(&mut self, color: Color, index: usize) {
        if let Some(place) = self.find(color, index) {
            self.indices[color.index()].swap_remove(place);
        }
    }

    #[inline]
    fn piece_shifted(&mut self, color: Color, from: usize, to: usize) {
        if let Some(place) = self.find(color, from) {
            self.indices[color.index()][place] = to as u8;
        }
    }

    #[inline]
    fn is_attacked<G: Grid>(&self, cells: &[Cell], target: usize, by: Color) -> bool {
        const { assert!(G::WIDTH == WIDTH) };
        self.indices[by.index()].iter().any(|&origin| attacks(cells, origin.into(), target))
    }

    fn layout(&self) -> String {
        let line = |color: Color| {
            let indices = self.indices[color.index()].iter().map(|index| format!(" {index:02x}"));
            format!("{color}'s pieces:{}\n", indices.collect::<String>())
        };
        format!("\n{}{}", line(Color::White), line(Color::Black))
    }
}

/// One look-up dismisses most pieces. For the rest, only the cells in between are left to check.
#[inline]
fn attacks(cells: &[Cell], origin: usize, target: usize) -> bool {
    let Relation { attackers, offset } = RELATIONS[LARGEST + target - origin];
    if attackers & cells[origin].bit() == 0 {
        return false;
    }
    let mut index = origin.wrapping_add_signed(offset.into());
    while index != target && cells[index] == Cell::EMPTY {
        index = index.wrapping_add_signed(offset.into());
    }
    index == target
}
