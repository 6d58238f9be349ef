//! The pieces and castling rights, seen from the side to move.

use core::hint::select_unpredictable;

use crate::{
    Bitboard, Color, Role, Square,
    attacks::{self, Mover},
    cpu::{AttackFinder, Attackers},
};

/// Seven bitboards. A queen is in both slider sets, and a king is in none of the role sets.
///
/// "Us" is the side to move. Naming the sides that way, not by colour, lets a move be played
/// without indexing, so a new board stays in registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board {
    pub us: Bitboard,
    pub them: Bitboard,
    pub pawns: Bitboard,
    pub knights: Bitboard,
    /// Bishops and queens.
    pub diagonal: Bitboard,
    /// Rooks and queens.
    pub orthogonal: Bitboard,
    /// The rooks that may still castle.
    pub castling: Bitboard,
}

/// For each role, whether it is in `pawns`, `knights`, `diagonal` and `orthogonal`.
const SETS_OF_ROLE: [[Bitboard; 4]; 6] = {
    let (yes, no) = (Bitboard::FULL, Bitboard::EMPTY);
    [
        [yes, no, no, no],
        [no, yes, no, no],
        [no, no, yes, no],
        [no, no, no, yes],
        [no, no, yes, yes],
        [no, no, no, no],
    ]
};

impl Board {
    /// Every square for a pawn, and none for another role.
    #[inline(always)]
    pub(super) fn if_pawn(role: Role) -> Bitboard {
        SETS_OF_ROLE[role.index()][0]
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.us | self.them
    }

    #[inline(always)]
    pub fn kings(&self) -> Bitboard {
        self.occupied() & !(self.pawns | self.knights | self.diagonal | self.orthogonal)
    }

    #[inline(always)]
    pub fn our_king(&self) -> Square {
        (self.kings() & self.us).first_or_a1()
    }

    #[inline(always)]
    pub fn by_role(&self, role: Role) -> Bitboard {
        match role {
            Role::Pawn => self.pawns,
            Role::Knight => self.knights,
            Role::Bishop => self.diagonal & !self.orthogonal,
            Role::Rook => self.orthogonal & !self.diagonal,
            Role::Queen => self.diagonal & self.orthogonal,
            Role::King => self.kings(),
        }
    }

    /// Our pieces of a role that is not known in advance, found without a branch.
    #[inline(always)]
    pub fn ours(&self, role: Role) -> Bitboard {
        let [pawn, knight, diagonal, orthogonal] = SETS_OF_ROLE[role.index()];
        let others = (self.pawns ^ pawn)
            | (self.knights ^ knight)
            | (self.diagonal ^ diagonal)
            | (self.orthogonal ^ orthogonal);
        self.us & !others
    }

    /// Adds pieces of ours on those of `squares` that are empty, and removes them from the others.
    #[inline(always)]
    pub(super) fn toggle_ours(&mut self, role: Role, squares: Bitboard) {
        self.us ^= squares;
        self.toggle_role(role, squares);
    }

    #[inline(always)]
    pub(super) fn toggle_role(&mut self, role: Role, squares: Bitboard) {
        let [pawn, knight, diagonal, orthogonal] = SETS_OF_ROLE[role.index()];
        self.pawns ^= squares & pawn;
        self.knights ^= squares & knight;
        self.diagonal ^= squares & diagonal;
        self.orthogonal ^= squares & orthogonal;
    }

    /// The role on a square, found without a branch. An empty square gives the king.
    #[inline(always)]
    pub fn role_on(&self, square: Square) -> Role {
        use Role::*;
        // The code's bits are 1 for a diagonal slider, 2 for an orthogonal one and 4 for a pawn or a
        // knight. A knight borrows the 1, and the codes 6 and 7 never occur.
        const BY_CODE: [Role; 8] = [King, Bishop, Rook, Queen, Pawn, Knight, King, King];
        let bit = |set: Bitboard| usize::from(set.contains(square));
        let code = bit(self.diagonal | self.knights)
            | bit(self.orthogonal) << 1
            | bit(self.pawns | self.knights) << 2;
        BY_CODE[code]
    }

    /// The bishops, rooks and queens of both sides that attack `square`.
    #[inline(always)]
    pub fn sliders_attacking(&self, square: Square, occupied: Bitboard) -> Bitboard {
        (attacks::bishop(square, occupied) & self.diagonal)
            | (attacks::rook(square, occupied) & self.orthogonal)
    }

    /// Their pawns and knights that attack `square`, when `turn` is our colour.
    #[inline(always)]
    pub fn enemy_leapers_attacking(&self, turn: Color, square: Square) -> Bitboard {
        ((attacks::pawn(turn, square) & self.pawns) | (attacks::knight(square) & self.knights))
            & self.them
    }

    /// Their pieces that attack `square`, when `turn` is our colour.
    #[inline(always)]
    pub fn enemies_attacking(&self, turn: Color, square: Square, occupied: Bitboard) -> Bitboard {
        let others =
            self.sliders_attacking(square, occupied) | (attacks::king(square) & self.kings());
        self.enemy_leapers_attacking(turn, square) | (others & self.them)
    }

    /// Every square that they attack, when `turn` is our colour.
    #[inline(always)]
    pub fn enemy_attacks(&self, turn: Color, occupied: Bitboard, finder: AttackFinder) -> Bitboard {
        let pieces = Attackers {
            color: !turn,
            pawns: self.pawns & self.them,
            knights: self.knights & self.them,
            diagonal: self.diagonal & self.them,
            orthogonal: self.orthogonal & self.them,
            king: self.kings() & self.them,
        };
        finder.attacks(pieces, occupied)
    }

    /// Whether our king is safe after a piece of ours goes from `from` to `to`, taking whatever
    /// stands on `taken`. Only en passant takes on another square than `to`.
    #[inline(always)]
    pub fn keeps_king_safe(
        &self,
        turn: Color,
        role: Role,
        from: Square,
        to: Square,
        taken: Square,
    ) -> bool {
        let king = select_unpredictable(role == Role::King, to, self.our_king());
        let survivors = !Bitboard::square(taken);
        let occupied = (self.occupied() & survivors & !Bitboard::square(from)) | to;
        let enemies = self.them & survivors;
        let near = self.enemy_leapers_attacking(turn, king) | (attacks::king(king) & self.kings());
        // Few sliders ever face the king, so this is less work than finding its four lines of sight.
        let lines = |role| Mover::new(role, turn, false).origins(king);
        let aiming = (lines(Role::Bishop) & self.diagonal) | (lines(Role::Rook) & self.orthogonal);
        let is_blocked = |slider| (attacks::between(king, slider) & occupied).any();
        (near & enemies).is_empty() && (aiming & enemies).into_iter().all(is_blocked)
    }

    /// Our pawns that can legally capture en passant on `target`.
    #[inline]
    pub fn en_passant_capturers(&self, turn: Color, target: Square) -> Bitboard {
        let victim = target.step(-turn.forward());
        let beside = attacks::pawn(!turn, target) & self.pawns & self.us;
        beside
            .into_iter()
            .filter(|&from| self.keeps_king_safe(turn, Role::Pawn, from, target, victim))
            .collect()
    }

    /// Whether our rook on b1 or b8 hides the king's target from a rook or queen in the corner.
    /// Only Chess960 has this way for castling to uncover a check.
    #[inline(always)]
    pub fn castling_uncovers_check(&self, rook: Square) -> bool {
        (Bitboard::square(rook).west() & Bitboard::CORNERS & self.orthogonal & self.them).any()
    }
}
