//! Plays one move in each lane of a vector.
//!
//! A move's 16 bits are all that a lane needs. For Nxe5 from f3:
//!
//! ```text
//! kind 2, from 21, to 36
//! every set                 loses f3 and e5, so the victim need not be looked up
//! the mover's side          gains e5
//! the sets of kind 2        gain e5: here only the knights, but a queen is in two
//! ```
//!
//! A promotion's kind names the new piece, so it is no special case.

use super::Boards;
use crate::{
    Role,
    cpu::Lanes,
    moves::{FROM_SHIFT, KIND_SHIFT, Kind},
};

impl<L: Lanes, const WHITE: bool> Boards<L, WHITE> {
    /// In each lane, the board of the lane that `lanes` names.
    #[inline(always)]
    pub fn pick(&self, lanes: L) -> Self {
        Boards {
            us: self.us.pick(lanes),
            them: self.them.pick(lanes),
            pawns: self.pawns.pick(lanes),
            knights: self.knights.pick(lanes),
            diagonal: self.diagonal.pick(lanes),
            orthogonal: self.orthogonal.pick(lanes),
            castling: self.castling.pick(lanes),
        }
    }

    /// The boards after a move of theirs, other than castling or en passant. Rights to castle are
    /// left as they were, since a count looks only at those of rooks that are still ours.
    #[inline(always)]
    pub fn after_their(&self, moves: L) -> Self {
        let one = moves.splat(1);
        let to = one.shift_each::<true>(moves.within(63));
        let from = one.shift_each::<true>(moves.shift(-(FROM_SHIFT as i32)).within(63));
        let kind = one.shift_each::<true>(moves.shift(-(KIND_SHIFT as i32)));
        let kept = !(from | to);
        Boards {
            us: self.us & kept,
            them: (self.them & kept) | to,
            pawns: (self.pawns & kept) | landing(to, kind, &[Role::Pawn]),
            knights: (self.knights & kept) | landing(to, kind, &[Role::Knight]),
            diagonal: (self.diagonal & kept) | landing(to, kind, &[Role::Bishop, Role::Queen]),
            orthogonal: (self.orthogonal & kept) | landing(to, kind, &[Role::Rook, Role::Queen]),
            castling: self.castling,
        }
    }
}

/// `to`, in the lanes where the piece that lands has one of `roles`. `kind` has the bit of its number.
#[inline(always)]
fn landing<L: Lanes>(to: L, kind: L, roles: &[Role]) -> L {
    let mut kinds = 0;
    for &role in roles {
        kinds |= Kind::normal(role).bit() | Kind::promotion(role).bit();
    }
    to & !kind.within(kinds).is_zero()
}
