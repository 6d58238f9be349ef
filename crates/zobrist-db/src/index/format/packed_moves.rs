//! Moves of standard chess in about a byte each, which unpack without a board.
//!
//! Each side has 16 *slots*, which start as the squares of its pieces in the usual position. A byte names a slot and
//! a distance from there, and the slot then holds the new square. A captured piece's slot is simply never named again.
//! The side that moves second sees the board with its ranks flipped.
//!
//! ```text
//! Nf3    Slot 7 holds g1. The byte says: slot 7, a knight, 15 squares on. So the move is g1-f3, and slot 7 holds f3.
//! ```
//!
//! Any other move takes three bytes: an escape that names a slot, and the move's 16 bits. The slot then holds its
//! target. That is how a promoted piece gets a slot, and each piece of a game from another start.

use zobrist::{Role, cpu};

use super::{
    Decoded, Fault,
    line::{MAX_PLIES, MOVE_SIZE},
};

const SLOTS: usize = 16;
/// The role and the first square of each slot.
#[rustfmt::skip]
const PIECES: [(Role, u16); SLOTS] = {
    use Role::*;
    [
        (King, 4), (Queen, 3), (Rook, 0), (Rook, 7), (Bishop, 2), (Bishop, 5), (Knight, 1), (Knight, 6),
        (Pawn, 8), (Pawn, 9), (Pawn, 10), (Pawn, 11), (Pawn, 12), (Pawn, 13), (Pawn, 14), (Pawn, 15),
    ]
};
const KING: usize = 0;
/// Castling to each side: the rook's slot, how far it is from the king, and how far the king and the rook go.
const CASTLINGS: [(usize, i16, i16, i16); 2] = [(2, -4, -2, 3), (3, 3, 2, -2)];

/// This byte and the next castle.
const CASTLING: u8 = 238;
/// This byte escapes for slot 0, and those after it for the others.
const ESCAPE: u8 = 240;
const CASTLING_KIND: u16 = 7;
const FIRST_PROMOTION_KIND: u16 = 10;
/// Flips the ranks of a move, for each side.
const FLIPS: [u16; 2] = [0, 56 << 6 | 56];

/// Each holds its square twice, as a move from there to there does. Adding a kind and a distance makes that a move.
type Slots = [u16; SLOTS];
const TWICE: u16 = 1 << 6 | 1;

const START: Slots = {
    let (mut slots, mut slot) = ([0; SLOTS], 0);
    while slot < SLOTS {
        (slots[slot], slot) = (PIECES[slot].1 * TWICE, slot + 1);
    }
    slots
};

/// What the bytes below [`ESCAPE`] stand for. They count through the slots, and within each through its rising distances.
#[repr(C, align(32))]
struct Codes {
    /// What a byte adds to the slots. One addition of vectors is faster than a store to a slot that varies.
    changes: [Slots; 256],
    /// What it adds to its slot to make the move.
    moves: [u16; 256],
    slots: [u8; 256],
    /// For each slot, and each distance plus 64, its byte or else [`ESCAPE`].
    bytes: [[u8; 128]; SLOTS],
}

static CODES: Codes = {
    let mut codes = Codes {
        changes: [[0; SLOTS]; 256],
        moves: [0; 256],
        slots: [0; 256],
        bytes: [[ESCAPE; 128]; SLOTS],
    };
    let (mut place, mut byte) = (0, 0);
    while place < SLOTS * 128 {
        let (slot, distance) = (place / 128, (place % 128) as i16 - 64);
        if can_step(PIECES[slot].0, distance) {
            codes.changes[byte][slot] = (distance * TWICE as i16) as u16;
            codes.moves[byte] = (kind(PIECES[slot].0) << 12).wrapping_add_signed(distance);
            (codes.slots[byte], codes.bytes[slot][place % 128]) = (slot as u8, byte as u8);
            byte += 1;
        }
        place += 1;
    }
    assert!(byte <= CASTLING as usize);
    byte = CASTLING as usize;
    while byte < ESCAPE as usize {
        let (rook, distance, king_goes, rook_goes) = CASTLINGS[byte - CASTLING as usize];
        codes.changes[byte][KING] = (king_goes * TWICE as i16) as u16;
        codes.changes[byte][rook] = (rook_goes * TWICE as i16) as u16;
        codes.moves[byte] = (CASTLING_KIND << 12).wrapping_add_signed(distance);
        byte += 1;
    }
    codes
};

/// Whether a piece can ever go so many squares up the board.
const fn can_step(role: Role, distance: i16) -> bool {
    let size = distance.unsigned_abs();
    let is_straight = size < 8 || size.is_multiple_of(8);
    let is_diagonal = (size.is_multiple_of(7) && size <= 49) || size.is_multiple_of(9);
    matches!(size, 1..64)
        && match role {
            Role::Pawn => matches!(distance, 7..=9 | 16),
            Role::Knight => matches!(size, 6 | 10 | 15 | 17),
            Role::Bishop => is_diagonal,
            Role::Rook => is_straight,
            Role::Queen => is_straight || is_diagonal,
            Role::King => matches!(size, 1 | 7..=9),
        }
}

const fn kind(role: Role) -> u16 {
    role.index() as u16 + 1
}

/// The move that a byte below [`ESCAPE`] stands for, and the slots after it.
#[inline(always)]
fn step(byte: u8, slots: &Slots) -> (u16, Slots) {
    let byte = usize::from(byte);
    let bits = slots[usize::from(CODES.slots[byte]) % SLOTS].wrapping_add(CODES.moves[byte]);
    (bits, std::array::from_fn(|slot| slots[slot].wrapping_add(CODES.changes[byte][slot])))
}

/// Appends the bytes for some moves of 16 bits.
pub(crate) fn pack(words: &[u8], out: &mut Vec<u8>) {
    let (kinds, mut sides) = (PIECES.map(|(role, _)| kind(role)), [START; 2]);
    for (ply, &bytes) in words.as_chunks::<MOVE_SIZE>().0.iter().enumerate() {
        let (slots, bits) = (&mut sides[ply % 2], u16::from_le_bytes(bytes) ^ FLIPS[ply % 2]);
        let (own_kind, from, to) = (bits >> 12, (bits >> 6) % 64, bits % 64);
        let holds = std::array::from_fn(|slot| {
            u8::from((slots[slot] == from * TWICE) & (kinds[slot] == own_kind))
        });
        let bytes = CODES.bytes.get(u128::from_le_bytes(holds).trailing_zeros() as usize / 8);
        let byte = bytes
            .map_or(CASTLING + u8::from(to > from), |bytes| bytes[usize::from(64 + to - from)]);
        match step(byte, slots) {
            (unpacked, after) if byte < ESCAPE && unpacked == bits => {
                out.push(byte);
                *slots = after;
            }
            _ => {
                // Any slot gives the right move. One of the right role makes the piece's later moves short.
                let role = own_kind
                    .checked_sub(FIRST_PROMOTION_KIND)
                    .map_or(own_kind, |role| role + kind(Role::Knight));
                let of_role = (0..SLOTS)
                    .filter(|&slot| kinds[slot] == role)
                    .cycle()
                    .nth(usize::from(from % 8));
                let slot = of_role
                    .or_else(|| slots.iter().rposition(|&square| square == from * TWICE))
                    .unwrap_or(KING);
                out.push(ESCAPE + slot as u8);
                out.extend(bits.to_le_bytes());
                slots[slot] = to * TWICE;
            }
        }
    }
}

/// Gives the 16 bits of each move, in `buffer`. Whether they are moves is left to the caller.
pub(crate) fn unpack<'a>(packed: &[u8], buffer: &'a mut Vec<u8>) -> Decoded<&'a [u8]> {
    if buffer.len() < packed.len() * MOVE_SIZE {
        buffer.resize(packed.len() * MOVE_SIZE, 0);
    }
    let plies = cpu::tuned(
        #[inline(always)]
        || unpack_into(packed, buffer.as_chunks_mut().0),
    );
    Ok(&buffer[..plies.filter(|&plies| plies <= MAX_PLIES).ok_or(Fault::Malformed)? * MOVE_SIZE])
}

#[inline(always)]
fn unpack_into(mut packed: &[u8], words: &mut [[u8; MOVE_SIZE]]) -> Option<usize> {
    let (mut plies, mut sides) = (0, [START; 2]);
    loop {
        // This takes a move of each side at a time, for as long as neither escapes.
        let ([mut first, mut second], before) = (sides, plies);
        for (&[one, other], out) in
            packed.as_chunks().0.iter().zip(words[before..].as_chunks_mut().0)
        {
            if one >= ESCAPE || other >= ESCAPE {
                break;
            }
            let (one, other) = (step(one, &first), step(other, &second));
            *out = [one.0.to_le_bytes(), (other.0 ^ FLIPS[1]).to_le_bytes()];
            (first, second, plies) = (one.1, other.1, plies + 2);
        }
        (sides, packed) = ([first, second], &packed[plies - before..]);
        for (slots, flip) in sides.iter_mut().zip(FLIPS) {
            let Some(&byte) = packed.split_off_first() else { return Some(plies) };
            let bits;
            if byte < ESCAPE {
                (bits, *slots) = step(byte, slots);
            } else {
                bits = u16::from_le_bytes(packed.split_off(..MOVE_SIZE)?.try_into().ok()?);
                slots[usize::from(byte) % SLOTS] = bits % 64 * TWICE;
            }
            (words[plies], plies) = ((bits ^ flip).to_le_bytes(), plies + 1);
        }
    }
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

    /// The bytes follow from the description of the format, and must never change.
    #[test]
    fn the_bytes_are_those_of_the_format() {
        let game = parse_line(Position::START, "e4 a6 Ke2").unwrap();
        assert_eq!(packed(&line::encode(game.moves())), [190 + 4 * 4 + 3, 190 + 1, 6]);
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
