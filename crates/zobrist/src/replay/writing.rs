//! Writing a game's moves in SAN, one ply in each lane.
//!
//! A text grows in a lane from its end, since each part in front is there or not:
//!
//! ```text
//! f7      the target
//! f7+     a mark, if the next position is a check
//! xf7+    if the target was occupied
//! Nxf7+   the piece's letter, or the file of a pawn that captures
//! ```
//!
//! The ordinary code writes the rest: a move that another piece might make too, castling, en passant, a promotion, and
//! the last move, which may be mate.

use alloc::vec::Vec;

use super::{ply::ReplayedBoards, sight::Sight};
use crate::{
    Color, Move, Position,
    batch::fill::knight_attacks,
    cpu::{Kernel, Lanes, MAX_LANES, Vectors},
    moves::{FROM_SHIFT, KIND_SHIFT},
    position::Board,
};

/// These stand above the bits of a move.
const CAPTURES: u64 = 1 << 16;
const IS_BLACKS: u64 = 1 << 17;

/// So many plies are carried into the lanes at once.
const PLIES: usize = 32;

pub(crate) fn write_sans(positions: &[Position], moves: &[Move], sans: &mut Vec<[u8; 8]>) {
    Writing { positions, moves, sans }.run();
}

struct Writing<'a> {
    positions: &'a [Position],
    moves: &'a [Move],
    sans: &'a mut Vec<[u8; 8]>,
}

impl Kernel for Writing<'_> {
    type Output = ();

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) {
        let Writing { positions, moves, sans } = self;
        let (mut rows, mut texts) = ([[0; PLIES]; 7], [0; PLIES]);
        for (first, chunk) in (0..).step_by(PLIES).zip(moves.chunks(PLIES)) {
            let steps = positions[first..].array_windows().zip(chunk);
            for (ply, ([before, next], mv)) in (0..PLIES).zip(steps) {
                let Board { us, them, pawns, knights, diagonal, orthogonal, .. } = *next.board();
                let bits = u64::from(mv.to_bits())
                    | (CAPTURES * u64::from(before.board().them.contains(mv.to())))
                    | (IS_BLACKS * u64::from(before.turn() == Color::Black));
                let fields = [them.0, us.0, pawns.0, knights.0, diagonal.0, orthogonal.0, bits];
                for (row, field) in rows.iter_mut().zip(fields) {
                    row[ply] = field;
                }
            }
            for ply in (0..chunk.len()).step_by(V::LANES) {
                let mut fields = [vectors.load(&[0; MAX_LANES]); 7];
                for (field, row) in fields.iter_mut().zip(&rows) {
                    *field = vectors.load(&row[ply..]);
                }
                V::store(routine_san(fields), &mut texts[ply..]);
            }
            let written = sans.len();
            sans.extend(texts[..chunk.len()].iter().map(|text| text.to_le_bytes()));
            let is_left = |place: usize| texts[place] == 0 || first + place + 1 == moves.len();
            let mut left =
                (0..chunk.len()).fold(0, |left, place| left | u32::from(is_left(place)) << place);
            while left != 0 {
                let place = left.trailing_zeros() as usize;
                let (before, next) = (&positions[first + place], &positions[first + place + 1]);
                sans[written + place] = before.padded_san(chunk[place], next);
                left &= left - 1;
            }
        }
    }
}

/// The text of each move, or 0 where it is not routine. The sets are those after it, with the mover as `us`.
#[inline(always)]
fn routine_san<L: Lanes>([us, them, pawns, knights, diagonal, orthogonal, bits]: [L; 7]) -> L {
    // A byte for each kind of move, up to the king's. Later kinds find none.
    const LETTERS: u64 = u64::from_le_bytes(*b"\0PNBRQK\0");
    let (to, from) = (bits.within(63), bits.shift(-(FROM_SHIFT as i32)).within(63));
    let (target, origin) =
        (bits.splat(1).shift_each::<true>(to), bits.splat(1).shift_each::<true>(from));
    let kind = bits.shift(-(KIND_SHIFT as i32)).within(15);
    let letter = bits.splat(LETTERS).shift_each::<false>(kind.shift(3)).within(0xff);
    let (is_pawn, captures) = (!(pawns & target).is_zero(), !bits.within(CAPTURES).is_zero());

    let (slides_straight, slides_aslant) =
        (!(orthogonal & target).is_zero(), !(diagonal & target).is_zero());
    let sliders = us & !((orthogonal ^ slides_straight) | (diagonal ^ slides_aslant));
    let sight = Sight::new(to, target, us | them | origin);
    let twins = sight.pieces(sliders & slides_straight, sliders & slides_aslant)
        | (knight_attacks(knights & target) & knights & us);

    let (castling, halfmove_clock, is_black) = (bits, bits, !bits.within(IS_BLACKS).is_zero());
    let after = ReplayedBoards {
        us,
        them,
        pawns,
        knights,
        diagonal,
        orthogonal,
        castling,
        halfmove_clock,
        is_black,
    };
    let mark = (!after.checks_on_mover().is_zero()).within(u64::from(b'+') << 16);

    let square = to.within(7) | to.within(56).shift(5);
    let text = (square + bits.splat(u16::from_le_bytes(*b"a1").into())) | mark;
    let text = text.shift_each::<true>(captures.within(8)) | captures.within(b'x'.into());
    let first =
        (letter & !is_pawn) | ((from.within(7) + bits.splat(b'a'.into())) & is_pawn & captures);
    let text = text.shift_each::<true>((!first.is_zero()).within(8)) | first;
    text & twins.is_zero() & !letter.is_zero()
}
