//! Moves of standard chess in about a byte each, which unpack without a board.
//!
//! Each side has 16 *slots*, which start as the squares of its pieces in the usual position. A byte names a slot and
//! a step from there, and the slot then holds the new square. A captured piece's slot is simply never named again.
//!
//! ```text
//! Nf3    slot 7 holds g1. The byte says: slot 7, a knight, 15 squares on. So the move is g1-f3, and slot 7 holds f3.
//! ```
//!
//! Any other move takes three bytes: an escape that names a slot, and the move's 16 bits. The slot then holds its
//! target. That is how a promoted piece gets a slot, and each piece of a game from another start.

use zobrist::Role;

use super::{
    Decoded, Fault,
    line::{MAX_PLIES, MOVE_SIZE},
};

const SLOTS: usize = 16;
/// The role of each slot, and its square for White.
#[rustfmt::skip]
const PIECES: [(Role, u8); SLOTS] = {
    use Role::*;
    [
        (King, 4), (Queen, 3), (Rook, 0), (Rook, 7), (Bishop, 2), (Bishop, 5), (Knight, 1), (Knight, 6),
        (Pawn, 8), (Pawn, 9), (Pawn, 10), (Pawn, 11), (Pawn, 12), (Pawn, 13), (Pawn, 14), (Pawn, 15),
    ]
};
const KING: usize = 0;
const FIRST_ROOK: usize = 2;

/// This byte and the next castle with the first and the second rook.
const CASTLING: u8 = 238;
/// This byte escapes for slot 0, and those after it for the others.
const ESCAPE: u8 = 240;
const CASTLING_KIND: u16 = 7;
const FIRST_PROMOTION_KIND: u16 = 10;

/// What a byte below [`CASTLING`] stands for.
#[derive(Clone, Copy)]
struct Step {
    /// The kind of move, in its place among the 16 bits.
    kind: u16,
    slot: u8,
    /// It is added to the square, modulo 64.
    distance: u8,
}

/// Each byte's step, and for each slot and distance its byte or else [`ESCAPE`]. Bytes count through the slots,
/// and within each through its distances from 1 to 63.
static CODES: ([Step; 256], [[u8; 64]; SLOTS]) = {
    let (mut steps, mut bytes) =
        ([Step { kind: 0, slot: 0, distance: 0 }; 256], [[ESCAPE; 64]; SLOTS]);
    let (mut place, mut byte) = (0, 0);
    while place < SLOTS * 64 {
        let (slot, distance) = (place / 64, place as u8 % 64);
        if can_step(PIECES[slot].0, distance) || can_step(PIECES[slot].0, 64 - distance) {
            steps[byte] = Step { kind: kind(PIECES[slot].0) << 12, slot: slot as u8, distance };
            bytes[slot][distance as usize] = byte as u8;
            byte += 1;
        }
        place += 1;
    }
    assert!(byte <= CASTLING as usize);
    (steps, bytes)
};

/// Whether a piece can ever go so many squares up the board.
const fn can_step(role: Role, distance: u8) -> bool {
    let is_straight = distance < 8 || distance.is_multiple_of(8);
    let is_diagonal = (distance.is_multiple_of(7) && distance <= 49) || distance.is_multiple_of(9);
    matches!(distance, 1..64)
        && match role {
            Role::Pawn => matches!(distance, 7..=9 | 16),
            Role::Knight => matches!(distance, 6 | 10 | 15 | 17),
            Role::Bishop => is_diagonal,
            Role::Rook => is_straight,
            Role::Queen => is_straight || is_diagonal,
            Role::King => matches!(distance, 1 | 7..=9),
        }
}

const fn kind(role: Role) -> u16 {
    role.index() as u16 + 1
}

/// The slots of the side that moves first, and of the other.
const START: [[u8; SLOTS]; 2] = {
    let (mut sides, mut slot) = ([[0; SLOTS]; 2], 0);
    while slot < SLOTS {
        (sides[0][slot], sides[1][slot]) = (PIECES[slot].1, PIECES[slot].1 ^ 56);
        slot += 1;
    }
    sides
};

fn word(kind: u16, from: u8, to: u8) -> u16 {
    kind | u16::from(from) << 6 | u16::from(to)
}

/// Moves the king and a rook to the c and d files, or to the g and f files, and gives the move.
fn castle(slots: &mut [u8; SLOTS], rook: usize) -> u16 {
    let (from, to) = (slots[KING], slots[FIRST_ROOK + rook]);
    [slots[KING], slots[FIRST_ROOK + rook]] = [[2, 3], [6, 5]][rook].map(|file| from & 56 | file);
    word(CASTLING_KIND << 12, from, to)
}

/// Appends the bytes for some moves of 16 bits.
pub(crate) fn pack(words: &[u8], out: &mut Vec<u8>) {
    let mut sides = START;
    for (ply, &bytes) in words.as_chunks::<MOVE_SIZE>().0.iter().enumerate() {
        let (slots, bits) = (&mut sides[ply % 2], u16::from_le_bytes(bytes));
        let (own_kind, from, to) = (bits >> 12, (bits >> 6) as u8 % 64, bits as u8 % 64);
        let has_kind = |slot: usize, wanted| kind(PIECES[slot].0) == wanted;
        let holders = (0..SLOTS).fold(0_u16, |all, slot| {
            all | u16::from((slots[slot] == from) & has_kind(slot, own_kind)) << slot
        });
        let slot = holders.trailing_zeros() as usize;
        if let Some(byte @ ..CASTLING) =
            CODES.1.get(slot).map(|bytes| bytes[usize::from(to.wrapping_sub(from) % 64)])
        {
            slots[slot] = to;
            out.push(byte);
        } else if let Some(rook) = (0..2).find(|rook| {
            (own_kind, from, to) == (CASTLING_KIND, slots[KING], slots[FIRST_ROOK + rook])
        }) {
            castle(slots, rook);
            out.push(CASTLING + rook as u8);
        } else {
            // Any slot gives the right move. One of the right role makes the piece's later moves short.
            let role = own_kind
                .checked_sub(FIRST_PROMOTION_KIND)
                .map_or(own_kind, |role| role + kind(Role::Knight));
            let of_role = (0..SLOTS).filter(|&slot| has_kind(slot, role));
            let slot = of_role
                .cycle()
                .nth(usize::from(from % 8))
                .or_else(|| slots.iter().rposition(|&square| square == from))
                .unwrap_or(KING);
            slots[slot] = to;
            out.extend([ESCAPE + slot as u8, bytes[0], bytes[1]]);
        }
    }
}

/// Gives the 16 bits of each move, in `buffer`. Whether they are moves is left to the caller.
#[inline]
pub(crate) fn unpack<'a>(packed: &[u8], buffer: &'a mut Vec<u8>) -> Decoded<&'a [u8]> {
    if buffer.len() < packed.len() * MOVE_SIZE {
        buffer.resize(packed.len() * MOVE_SIZE, 0);
    }
    let (mut bytes, mut sides, mut plies) = (packed.iter().copied(), START, 0);
    let [mut slots, mut others] = sides.each_mut();
    for out in buffer.as_chunks_mut::<MOVE_SIZE>().0 {
        let bits = match bytes.next() {
            Some(byte @ ..CASTLING) => {
                let Step { kind, slot, distance } = CODES.0[usize::from(byte)];
                let square = &mut slots[usize::from(slot) % SLOTS];
                let from = std::mem::replace(square, square.wrapping_add(distance) % 64);
                word(kind, from, *square)
            }
            Some(byte @ CASTLING..ESCAPE) => castle(slots, usize::from(byte - CASTLING)),
            Some(byte) => {
                let (low, high) = bytes.next().zip(bytes.next()).ok_or(Fault::Malformed)?;
                slots[usize::from(byte - ESCAPE)] = low % 64;
                u16::from_le_bytes([low, high])
            }
            None => break,
        };
        (*out, plies) = (bits.to_le_bytes(), plies + 1);
        (slots, others) = (others, slots);
    }
    if plies <= MAX_PLIES { Ok(&buffer[..plies * MOVE_SIZE]) } else { Err(Fault::Malformed) }
}

#[cfg(test)]
mod tests {
    use zobrist::Position;
    use zobrist_pgn::parse_line;

    use super::*;
    use crate::index::format::line;

    fn packed(words: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        pack(words, &mut packed);
        assert_eq!(unpack(&packed, &mut Vec::new()), Ok(words));
        packed
    }

    #[test]
    fn any_bits_come_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let words = (0..random.usize(..60)).flat_map(|_| random.u16(..).to_le_bytes());
            assert!(packed(&Vec::from_iter(words)).len() < 3 * 60);
        }
    }

    #[test]
    fn only_a_promotion_and_en_passant_take_more_than_a_byte() {
        let moves =
            "e4 Nf6 e5 d5 exd6 Bf5 dxe7 Qd7 exf8=Q+ Rxf8 Nf3 Nc6 Bb5 O-O-O O-O Rde8 Re1 Kb8";
        let game = parse_line(Position::START, moves).unwrap();
        let bytes = packed(&line::encode(game.moves()));
        assert_eq!(bytes.len(), game.moves().len() + 2 * 2);
        assert_eq!(unpack(&bytes[..5], &mut Vec::new()), Err(Fault::Malformed));
    }
}
