//! What a normal move needs to know of its two squares.
//!
//! `play` is inlined into callers that may lack BMI2, where a shift by a square takes three steps. A move's upper ten bits
//! are its kind and its origin, so they index a table as they stand.

use crate::{Bitboard, Color, Key, KeyTerm, Move, Role, Square};

/// A piece on a square.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Touch {
    pub square: Bitboard,
    /// Where it would land by advancing two squares, if it is a pawn of either side at home. It has the four middle ranks.
    pub double_push: u32,
    pub role: Role,
    /// By its colour.
    pub terms: [Key; 2],
}

impl Touch {
    #[inline(always)]
    const fn new(role: Role, square: Square) -> Touch {
        let bit = Bitboard::square(square).0;
        let double_push = if matches!(role, Role::Pawn) {
            (bit & 0xff << 8) << 16 | (bit & 0xff << 48) >> 16
        } else {
            0
        };
        let terms = [
            KeyTerm::Piece(role.of(Color::ALL[0]), square).key(),
            KeyTerm::Piece(role.of(Color::ALL[1]), square).key(),
        ];
        Touch { square: Bitboard(bit), double_push: (double_push >> 16) as u32, role, terms }
    }
}

/// The piece of a normal move on its origin, and on its target.
#[cfg(not(target_family = "wasm"))]
#[inline(always)]
pub(super) fn touches(mv: Move) -> [&'static Touch; 2] {
    use crate::moves::FROM_SHIFT;
    /// The normal kinds of move are 1 to 6.
    const ENTRIES: usize = 8 * 64;
    static TOUCHES: [Touch; ENTRIES] = {
        let blank = Touch {
            square: Bitboard::EMPTY,
            double_push: 0,
            role: Role::King,
            terms: [Key::from_bits(0); 2],
        };
        let (mut table, mut entry) = ([blank; ENTRIES], 0);
        while entry < 6 * 64 {
            let (role, square) = (Role::ALL[entry / 64], Square::ALL[entry % 64]);
            table[Move::normal(role, square, square).to_bits() as usize >> FROM_SHIFT] =
                Touch::new(role, square);
            entry += 1;
        }
        table
    };
    let origin = usize::from(mv.to_bits() >> FROM_SHIFT) % ENTRIES;
    [&TOUCHES[origin], &TOUCHES[origin & !63 | mv.to().index()]]
}

/// A page would have to download the table, whose random numbers do not compress.
#[cfg(target_family = "wasm")]
#[inline(always)]
pub(super) fn touches(mv: Move) -> [Touch; 2] {
    [mv.from(), mv.to()].map(|square| Touch::new(mv.role(), square))
}
