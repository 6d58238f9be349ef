//! How each tier finds the attacks of one slider, and those of a whole side.

#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512, directions, lines, pext::Pext};
use crate::{Bitboard, Color, Square, attacks};

/// One side's pieces.
#[derive(Clone, Copy)]
pub(crate) struct Attackers {
    pub color: Color,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    pub diagonal: Bitboard,
    pub orthogonal: Bitboard,
    pub king: Bitboard,
}

/// A tier's way to find attacks. It is a constant within each entry point, so it costs no branch.
#[derive(Clone, Copy)]
pub(crate) enum AttackFinder {
    Tables,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl AttackFinder {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn pext(self) -> Option<Pext> {
        match self {
            AttackFinder::Tables => None,
            AttackFinder::Avx2(avx2) => avx2.pext(),
            AttackFinder::Avx512(avx512) => Some(avx512.into()),
        }
    }

    /// The same as [`attacks::bishop`].
    #[inline(always)]
    pub fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        #[cfg(target_arch = "x86_64")]
        if let Some(pext) = self.pext() {
            return lines::bishop(pext, square, occupied);
        }
        attacks::bishop(square, occupied)
    }

    /// The same as [`attacks::rook`].
    #[inline(always)]
    pub fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        #[cfg(target_arch = "x86_64")]
        if let Some(pext) = self.pext() {
            return lines::rook(pext, square, occupied);
        }
        attacks::rook(square, occupied)
    }

    /// Every square that one of the pieces attacks.
    #[inline(always)]
    pub fn attacks(self, pieces: Attackers, occupied: Bitboard) -> Bitboard {
        match self {
            AttackFinder::Tables => by_piece(pieces, occupied),
            #[cfg(target_arch = "x86_64")]
            AttackFinder::Avx2(avx2) => directions::four_at_once(avx2, pieces, occupied),
            #[cfg(target_arch = "x86_64")]
            AttackFinder::Avx512(avx512) => directions::eight_at_once(avx512, pieces, occupied),
        }
    }
}

#[inline(always)]
fn by_piece(pieces: Attackers, occupied: Bitboard) -> Bitboard {
    let mut attacked =
        attacks::pawns(pieces.color, pieces.pawns) | attacks::king(pieces.king.first_or_a1());
    for square in pieces.knights {
        attacked |= attacks::knight(square);
    }
    for square in pieces.diagonal {
        attacked |= attacks::bishop(square, occupied);
    }
    for square in pieces.orthogonal {
        attacked |= attacks::rook(square, occupied);
    }
    attacked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Kernel, Vectors};

    struct CompareWithTables;

    impl Kernel for CompareWithTables {
        type Output = ();
        const LISTS_MOVES: bool = true;

        #[inline(always)]
        fn on<V: Vectors>(self, vectors: V) {
            let (finder, mut rng) = (vectors.attack_finder(), fastrand::Rng::with_seed(1));
            for square in Square::ALL.into_iter().cycle().take(64 * 200) {
                let color = Color::ALL[rng.usize(..2)];
                let mut sparse =
                    |halvings| Bitboard((0..halvings).fold(!0, |set, _| set & rng.u64(..)));
                let [pawns, knights, diagonal, orthogonal] = [5; 4].map(&mut sparse);
                let king = Bitboard::square(square);
                let occupied = sparse(2) | pawns | knights | diagonal | orthogonal | king;
                let pieces = Attackers { color, pawns, knights, diagonal, orthogonal, king };

                assert_eq!(finder.bishop(square, occupied), attacks::bishop(square, occupied));
                assert_eq!(finder.rook(square, occupied), attacks::rook(square, occupied));
                assert_eq!(finder.attacks(pieces, occupied), by_piece(pieces, occupied));
            }
        }
    }

    #[test]
    fn the_tier_finds_the_same_attacks_as_the_tables() {
        CompareWithTables.run();
    }
}
