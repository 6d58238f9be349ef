//! A start position and its moves, at about six bits a move. Format 1 holds its games so, and
//! format 2 its move orders.
//!
//! A move is its piece's place among the mover's pieces, then its target's place among that piece's
//! targets. Both go by the order of the squares, so the move generator has no say.

use zobrist::{Bitboard, Game, Move, PackedPosition, Position, Rank, Role, Square, attacks, cpu};
use zobrist_variants::{Variant, VariantPosition};

use super::{
    BitReader, BitWriter, Cursor, Decoded, Fault, Line, ReplayBuffer,
    bytes::{put_blob, put_varint},
    fault::ensure,
    line::{self, MAX_PLIES, MOVE_SIZE},
    start,
};
use crate::search::MainLine;

const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Encodes the first plies of a game. A variant's moves stay as they are, after a blob of its start.
pub(crate) fn encode(game: MainLine<'_>, plies: usize) -> Vec<u8> {
    let start = start::encode(&game.position(0));
    let mut bytes = Vec::with_capacity(8 + plies);
    put_varint(&mut bytes, 2 * plies as u64 + u64::from(!start.is_empty()));
    match game {
        MainLine::Standard(game) => {
            bytes.extend(start);
            let mut bits = BitWriter::after(bytes);
            cpu::tuned(
                #[inline(always)]
                || {
                    for (position, &mv) in game.positions().iter().zip(&game.moves()[..plies]) {
                        put_move(&mut bits, position, mv);
                    }
                },
            );
            bits.finish()
        }
        MainLine::Any(game) => {
            if !start.is_empty() {
                put_blob(&mut bytes, &start);
            }
            bytes.extend(line::encode(&game.moves()[..plies]));
            bytes
        }
    }
}

/// The number of plies, which needs no replay.
pub(crate) fn plies(bytes: &[u8]) -> Decoded<usize> {
    let plies = Cursor(bytes).varint::<usize>()? / 2;
    ensure(plies <= MAX_PLIES).map(|()| plies)
}

/// Checks every move.
pub(crate) fn decode(variant: Variant, bytes: &[u8]) -> Decoded<Game<VariantPosition>> {
    if variant == Variant::Standard {
        return Ok(decode_standard(bytes)?.convert());
    }
    let mut cursor = Cursor(bytes);
    let start = if cursor.varint::<usize>()? % 2 == 1 { cursor.blob()? } else { &[] };
    ensure(cursor.0.len() == plies(bytes)? * MOVE_SIZE)?;
    Ok(ReplayBuffer::default().replay(Line::new(variant, start, cursor.0))?.to_game())
}

pub(crate) fn decode_standard(bytes: &[u8]) -> Decoded<Game> {
    let mut cursor = Cursor(bytes);
    let start_size = cursor.varint::<usize>()? % 2 * size_of::<PackedPosition>();
    let (start, moves) = cursor.0.split_at_checked(start_size).ok_or(Fault::Malformed)?;
    let (mut game, mut bits) =
        (Game::from_position(start::decode_standard(start)?), BitReader::new(moves));
    for _ in 0..plies(bytes)? {
        let mv = take_move(&mut bits, game.position()).ok_or(Fault::Malformed)?;
        ensure(!bits.overran() && game.push(mv).is_ok())?;
    }
    Ok(game)
}

/// Where a piece might go, if checks and blocked pawns did not matter. A king goes to its rook to
/// castle, and to its own square for a null move.
#[inline(always)]
fn targets(position: &Position, role: Role, from: Square) -> Bitboard {
    let (turn, ours) = (position.turn(), position.by_color(position.turn()));
    match role {
        Role::Pawn => {
            let step = Bitboard::square(from).forward(turn);
            let leap = (step & Bitboard::rank(Rank::Third.relative_to(turn))).forward(turn);
            let en_passant = position.en_passant().map_or(Bitboard::EMPTY, Bitboard::square);
            step | leap | (attacks::pawn(turn, from) & (position.by_color(!turn) | en_passant))
        }
        Role::King => (attacks::king(from) & !ours) | (position.castling_rooks() & ours) | from,
        _ => attacks::piece(role.of(turn), from, position.occupied()) & !ours,
    }
}

#[inline(always)]
fn put_move(bits: &mut BitWriter, position: &Position, mv: Move) {
    let (from, to) = if mv.is_null() {
        (position.king(position.turn()), position.king(position.turn()))
    } else {
        (mv.from(), mv.to())
    };
    let (ours, targets) = (position.by_color(position.turn()), targets(position, mv.role(), from));
    bits.put(place(ours, from) | place(targets, to) << width(ours), width(ours) + width(targets));
    if let Some(role) = mv.promotion() {
        bits.put((role.index() - Role::Knight.index()) as u64, 2);
    }
}

#[inline(always)]
fn take_move(bits: &mut BitReader<'_>, position: &Position) -> Option<Move> {
    let ours = position.by_color(position.turn());
    let from = take_square(bits, ours)?;
    let role = position.role_at(from)?;
    let to = take_square(bits, targets(position, role, from))?;
    Some(match role {
        Role::Pawn if matches!(to.rank(), Rank::First | Rank::Eighth) => {
            Move::promoting(from, to, PROMOTIONS[bits.take(2) as usize])?
        }
        Role::Pawn if position.en_passant() == Some(to) => Move::en_passant(from, to),
        Role::King if to == from => Move::NULL,
        Role::King if ours.contains(to) => Move::castling(from, to),
        _ => Move::normal(role, from, to),
    })
}

/// How many bits it takes to choose one of the squares.
#[inline(always)]
fn width(squares: Bitboard) -> u32 {
    u32::BITS - squares.count().saturating_sub(1).leading_zeros()
}

#[inline(always)]
fn place(squares: Bitboard, square: Square) -> u64 {
    (squares.0 & (Bitboard::square(square).0 - 1)).count_ones().into()
}

#[inline(always)]
fn take_square(bits: &mut BitReader<'_>, squares: Bitboard) -> Option<Square> {
    squares.into_iter().nth(bits.take(width(squares)) as usize)
}
