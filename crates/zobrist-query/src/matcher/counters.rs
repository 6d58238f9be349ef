//! The numbers that depend on a game's history. Each must see every block, in order.

use zobrist::Role;

use super::{
    BLOCK, Plies,
    line::{Line, Word},
    test_each,
};

/// The fifty-move clock.
pub(super) struct Halfmoves {
    pub values: [i64; BLOCK],
    next: u32,
}

impl Halfmoves {
    pub fn new() -> Halfmoves {
        Halfmoves { values: [0; BLOCK], next: 0 }
    }

    pub fn enter(&mut self, line: &Line, occupied: &[u64; BLOCK]) {
        let mut clock = if line.block == 0 { line.start().halfmove_clock() } else { self.next };
        let positions = line.plies().count_ones() as usize;
        for (ply, word) in line.words()[..positions].iter().enumerate() {
            self.values[ply] = clock.into();
            // The kinds above the null move are promotions.
            let is_pawn = (word.kind() == Word::plain(Role::Pawn)) | (word.kind() > Word::NULL);
            let is_zeroing = is_pawn | (word.victim() & occupied[ply] != 0);
            clock = clock.saturating_add(1) * u32::from(!is_zeroing);
        }
        self.next = clock;
    }
}

/// How often each position has occurred. The occupied squares show which few plies can repeat an
/// earlier one, and only those are put to the full rule.
pub(super) struct Repetitions {
    /// The occupied squares at each ply so far, inverted at the odd ones.
    occupancies: Vec<u64>,
    /// A bit for the hash of each occupancy, which saves most searches through them.
    seen: [u64; 64],
    /// The plies of this block whose bit was set already.
    suspects: Plies,
}

impl Repetitions {
    pub fn new() -> Repetitions {
        Repetitions { occupancies: Vec::new(), seen: [0; 64], suspects: 0 }
    }

    pub fn enter(&mut self, line: &Line, occupied: &[u64; BLOCK]) {
        if line.block == 0 {
            self.occupancies.clear();
            self.seen.fill(0);
        }
        let occupancy = |ply: usize| occupied[ply] ^ (ply as u64 % 2).wrapping_neg();
        self.occupancies.extend((0..BLOCK).map(occupancy));
        self.suspects = test_each(line.plies(), |ply| {
            let hash = occupancy(ply).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 52;
            let (word, bit) = (&mut self.seen[hash as usize / 64], 1 << (hash % 64));
            std::mem::replace(word, *word | bit) & bit != 0
        });
    }

    /// The values are right only at the wanted plies, and one below `least` may be given as 1.
    pub fn values(&self, wanted: Plies, least: i64, line: &mut Line) -> [i64; BLOCK] {
        let mut values = [1; BLOCK];
        test_each(wanted & self.suspects, |ply| {
            let (earlier, rest) = self.occupancies.split_at(line.block * BLOCK + ply);
            let most = 1 + earlier.iter().filter(|&&occupancy| occupancy == rest[0]).count() as i64;
            if most >= least.max(2) {
                values[ply] = line.game_at(ply).map_or(1, |game| game.repetitions() as i64);
            }
            true
        });
        values
    }
}
