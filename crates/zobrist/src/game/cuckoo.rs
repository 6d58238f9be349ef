//! Finds the reversible move, if any, that changes a key by a given amount.
//!
//! This is Marcel van Kervinck's method. All 3,668 such moves fit a cuckoo table of 8,192 slots,
//! so a look-up is two reads.

use core::mem;

use crate::{Color, Key, KeyTerm, Move, Role, Square};

const SLOTS: usize = 8192;

struct CuckooTable {
    differences: [u64; SLOTS],
    /// From the lower square to the higher. The way back changes a key by the same amount.
    moves: [Option<Move>; SLOTS],
}

static TABLE: CuckooTable = CuckooTable::new();

/// The move that changes a key by `difference`, in one of its two directions.
#[inline]
pub(super) fn find(difference: Key) -> Option<Move> {
    let difference = difference.to_bits();
    let slot = slots(difference).into_iter().find(|&slot| TABLE.differences[slot] == difference)?;
    TABLE.moves[slot]
}

#[inline]
const fn slots(difference: u64) -> [usize; 2] {
    [difference as usize % SLOTS, (difference >> 16) as usize % SLOTS]
}

impl CuckooTable {
    const fn new() -> CuckooTable {
        let mut table = CuckooTable { differences: [0; SLOTS], moves: [None; SLOTS] };
        let mut pair = 0;
        while pair < 64 * 64 {
            if pair / 64 < pair % 64 {
                table.insert_moves_between(Square::ALL[pair / 64], Square::ALL[pair % 64]);
            }
            pair += 1;
        }
        table
    }

    const fn insert_moves_between(&mut self, a: Square, b: Square) {
        let files = a.file().index().abs_diff(b.file().index());
        let ranks = a.rank().index().abs_diff(b.rank().index());
        if files * ranks == 2 {
            self.insert_both_colors(Role::Knight, a, b);
        } else if files == ranks || files * ranks == 0 {
            self.insert_both_colors(if files == ranks { Role::Bishop } else { Role::Rook }, a, b);
            self.insert_both_colors(Role::Queen, a, b);
            if a.distance(b) == 1 {
                self.insert_both_colors(Role::King, a, b);
            }
        }
    }

    const fn insert_both_colors(&mut self, role: Role, a: Square, b: Square) {
        self.insert(Color::White, Move::normal(role, a, b));
        self.insert(Color::Black, Move::normal(role, a, b));
    }

    /// Puts a move in its first slot, and sends each move that it evicts to its other one.
    const fn insert(&mut self, color: Color, mv: Move) {
        let piece = mv.role().of(color);
        let mut difference = KeyTerm::Piece(piece, mv.from()).key().to_bits()
            ^ KeyTerm::Piece(piece, mv.to()).key().to_bits()
            ^ KeyTerm::WhiteToMove.key().to_bits();
        let mut homeless = Some(mv);
        let mut slot = slots(difference)[0];
        while homeless.is_some() {
            mem::swap(&mut self.differences[slot], &mut difference);
            mem::swap(&mut self.moves[slot], &mut homeless);
            let [first, second] = slots(difference);
            slot = if slot == first { second } else { first };
        }
    }
}

#[test]
fn every_reversible_move_has_a_slot() {
    assert_eq!(TABLE.moves.iter().flatten().count(), 3668);
}
