//! The pieces, seen from the side to move.

use zobrist::{Bitboard, Color, Role, Square, attacks};

/// Unlike the board of standard chess, it may hold any number of kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub us: Bitboard,
    pub them: Bitboard,
    pub by_role: [Bitboard; 6],
}

impl Board {
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.us | self.them
    }

    #[inline(always)]
    pub fn all(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    #[inline(always)]
    pub fn ours(&self, role: Role) -> Bitboard {
        self.all(role) & self.us
    }

    #[inline(always)]
    pub fn theirs(&self, role: Role) -> Bitboard {
        self.all(role) & self.them
    }

    /// Bishops and queens.
    #[inline(always)]
    pub fn diagonal(&self) -> Bitboard {
        self.all(Role::Bishop) | self.all(Role::Queen)
    }

    /// Rooks and queens.
    #[inline(always)]
    pub fn orthogonal(&self) -> Bitboard {
        self.all(Role::Rook) | self.all(Role::Queen)
    }

    /// The role on an occupied square, found without a branch.
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> Role {
        use Role::*;
        const BY_INDEX: [Role; 8] = [Pawn, Knight, Bishop, Rook, Queen, King, King, King];
        // Each set is of the roles whose index has that bit.
        let bit = |set: Bitboard| usize::from(set.contains(square));
        BY_INDEX[bit(self.all(Knight) | self.all(Rook) | self.all(King))
            | bit(self.all(Bishop) | self.all(Rook)) << 1
            | bit(self.all(Queen) | self.all(King)) << 2]
    }

    /// The sliders of both sides that would attack `square` on an empty board.
    #[inline(always)]
    pub fn sliders_facing(&self, square: Square) -> Bitboard {
        (attacks::bishop(square, Bitboard::EMPTY) & self.diagonal())
            | (attacks::rook(square, Bitboard::EMPTY) & self.orthogonal())
    }

    /// Their pawns and knights that attack `square`, when `turn` is our colour.
    #[inline(always)]
    pub fn enemy_leapers(&self, turn: Color, square: Square) -> Bitboard {
        let pawns = attacks::pawn(turn, square) & self.all(Role::Pawn);
        (pawns | (attacks::knight(square) & self.all(Role::Knight))) & self.them
    }

    /// Their pieces that attack `square`, if only those on `occupied` are left.
    #[inline(always)]
    pub fn enemies_attacking(&self, turn: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let others = (attacks::bishop(square, occupied) & self.diagonal())
            | (attacks::rook(square, occupied) & self.orthogonal())
            | (attacks::king(square) & self.all(Role::King));
        (self.enemy_leapers(turn, square) | (others & self.them)) & occupied
    }

    /// Every square that they attack, when `turn` is our colour. They have at most one king.
    #[inline(always)]
    pub fn enemy_attacks(&self, turn: Color, occupied: Bitboard) -> Bitboard {
        let mut attacked = attacks::pawns(!turn, self.theirs(Role::Pawn))
            | knight_attacks(self.theirs(Role::Knight))
            | self.theirs(Role::King).first().map_or(Bitboard::EMPTY, attacks::king);
        for slider in self.diagonal() & self.them {
            attacked |= attacks::bishop(slider, occupied);
        }
        for slider in self.orthogonal() & self.them {
            attacked |= attacks::rook(slider, occupied);
        }
        attacked
    }

    /// The board as the other side sees it.
    #[inline(always)]
    pub fn swapped(&self) -> Board {
        Board { us: self.them, them: self.us, ..*self }
    }
}

/// The squares that any of `knights` attacks. Shifts avoid the loop, whose end is hard to predict.
#[inline(always)]
fn knight_attacks(knights: Bitboard) -> Bitboard {
    let one_file = (knights.west() | knights.east()).0;
    let two_files = (knights.west().west() | knights.east().east()).0;
    Bitboard(one_file << 16 | one_file >> 16 | two_files << 8 | two_files >> 8)
}
