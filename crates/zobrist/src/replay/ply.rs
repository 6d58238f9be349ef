//! One ply in every lane.
//!
//! ```text
//! 3 . . . . . . . .   `Rd1`: the text allows a rook anywhere on the first rank or the d-file, and we
//! 2 . . . . . . . .   have two there. From d1, only the one on f1 is in sight, so that is the origin.
//! 1 R . B * . R K .   The move is played, and then our king looks along its own lines for a check.
//!   a b c d e f g h
//! ```
//!
//! Nothing here branches. A condition is a mask of all ones or all zeros in each lane, and a lane in
//! which a test fails goes on with a meaningless board that nobody reads.

use super::{plain_san::*, sight::Sight};
use crate::{
    Role,
    batch::fill::{EAST, king_zone, knight_attacks, step},
    cpu::Lanes,
};

/// A position in each lane, as [`Board`](crate::position::Board) holds one.
#[derive(Clone, Copy)]
pub(super) struct ReplayedBoards<L> {
    pub us: L,
    pub them: L,
    pub pawns: L,
    pub knights: L,
    pub diagonal: L,
    pub orthogonal: L,
    pub castling: L,
    pub halfmove_clock: L,
    /// A mask of the lanes in which Black is to move.
    pub is_black: L,
}

pub(super) struct Ply<L> {
    pub next: ReplayedBoards<L>,
    /// The `bits` of the [`PlainSan`], completed.
    pub bits: L,
    /// A mask of the lanes in which the move was routine and legal.
    pub is_routine: L,
}

/// Masks of the lanes in which the moving piece is in each set.
struct Sets<L> {
    pawn: L,
    knight: L,
    diagonal: L,
    orthogonal: L,
}

impl<L: Lanes> ReplayedBoards<L> {
    /// Plays the [`PlainSan`] with these two fields.
    #[inline(always)]
    pub fn play(&self, origins: L, bits: L) -> Ply<L> {
        let has = |flag| !bits.within(flag).is_zero();
        let piece = Sets {
            pawn: has(IN_PAWNS),
            knight: has(IN_KNIGHTS),
            diagonal: has(IN_DIAGONAL),
            orthogonal: has(IN_ORTHOGONAL),
        };
        let target_square = bits.within(63);
        let target = bits.splat(1).shift_each::<true>(target_square);
        let origin = self.origins(origins, &piece, target_square, target);
        let next = self.after(&piece, origin, target);

        let is_king = !(piece.pawn | piece.knight | piece.diagonal | piece.orthogonal);
        let pawn_misses = piece.pawn & (self.them ^ has(CHANGES_FILE));
        let faults = origin.is_zero()
            | (origin & (origin - bits.splat(1)))
            | (target & (self.us | pawn_misses))
            | bits.within(CASTLES_OR_PROMOTES)
            | (self.castling & (origin | target | (self.us & is_king)))
            | (piece.pawn & self.en_passant_capturers(origin, target))
            | next.checks_on_mover();
        Ply { next, bits: self.completed(bits, origin, target), is_routine: faults.is_zero() }
    }

    /// Our pieces among `allowed` that have the right role and a free path.
    #[inline(always)]
    fn origins(&self, allowed: L, piece: &Sets<L>, target_square: L, target: L) -> L {
        let other_roles = (self.pawns ^ piece.pawn)
            | (self.knights ^ piece.knight)
            | (self.diagonal ^ piece.diagonal)
            | (self.orthogonal ^ piece.orthogonal);
        let behind_target = (target - target.splat(1)) ^ self.is_black;
        let candidates = allowed & self.us & !other_roles & (behind_target | !piece.pawn);
        let sight = Sight::new(target_square, target, self.us | self.them);
        sight.pieces(candidates, candidates) | (candidates & piece.knight)
    }

    #[inline(always)]
    fn after(&self, piece: &Sets<L>, origin: L, target: L) -> ReplayedBoards<L> {
        let moved = |set: L, is_in_set: L| (set & !target) ^ ((origin | target) & is_in_set);
        let keeps_clock = (self.them & target).is_zero() & !piece.pawn;
        ReplayedBoards {
            us: self.them & !target,
            them: self.us ^ origin ^ target,
            pawns: moved(self.pawns, piece.pawn),
            knights: moved(self.knights, piece.knight),
            diagonal: moved(self.diagonal, piece.diagonal),
            orthogonal: moved(self.orthogonal, piece.orthogonal),
            castling: self.castling,
            halfmove_clock: (self.halfmove_clock + target.splat(1)) & keeps_clock,
            is_black: !self.is_black,
        }
    }

    /// Their pawns beside the target, if the move spans two ranks.
    #[inline(always)]
    fn en_passant_capturers(&self, origin: L, target: L) -> L {
        beside(target & (origin.shift(16) | origin.shift(-16))) & self.pawns & self.them
    }

    /// Our pieces that attack their king, which is that of the side that has just moved.
    #[inline(always)]
    pub fn checks_on_mover(&self) -> L {
        let kings = !(self.pawns | self.knights | self.diagonal | self.orthogonal);
        let king = self.them & kings;
        let pawn_squares =
            (beside(king).shift(8) & self.is_black) | (beside(king).shift(-8) & !self.is_black);
        let near = (pawn_squares & self.pawns)
            | (knight_attacks(king) & self.knights)
            | (king_zone(king) & kings);
        let sight = Sight::new(square_of(king), king, self.us | self.them);
        (near & self.us) | sight.pieces(self.orthogonal & self.us, self.diagonal & self.us)
    }

    /// Adds the origin, the two sides and the victim's role to the bits of a [`PlainSan`].
    #[inline(always)]
    fn completed(&self, bits: L, origin: L, target: L) -> L {
        let row_if_taken = |set: L, role: Role| {
            (!(set & target).is_zero()).within((ROWS[role.index()] * ROW_LENGTH) << VICTIM_SHIFT)
        };
        let victim = row_if_taken(self.pawns, Role::Pawn)
            + row_if_taken(self.knights, Role::Knight)
            + row_if_taken(self.diagonal, Role::Bishop)
            + row_if_taken(self.orthogonal, Role::Rook);
        let sides = self.is_black.within(BLACK_ROWS << ORIGIN_SHIFT | BLACK_ROWS << TARGET_SHIFT)
            | (!self.is_black).within(BLACK_ROWS << VICTIM_SHIFT);
        let from = square_of(origin);
        bits | from.shift(MOVE_ORIGIN_SHIFT) | from.shift(ORIGIN_SHIFT) | sides | victim
    }
}

#[inline(always)]
fn beside<L: Lanes>(squares: L) -> L {
    step(squares, EAST) | step(squares, -EAST)
}

/// The index of the one square in a set.
#[inline(always)]
fn square_of<L: Lanes>(bit: L) -> L {
    (bit - bit.splat(1)).partial_count().finish_count()
}
