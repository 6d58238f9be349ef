//! A start position and its moves, at about six bits a move. Format 1 holds its games so, and
//! format 2 its move orders.
//!
//! A move is its piece's place among the mover's pieces, then its target's place among that piece's
//! targets. Both go by the order of the squares, so the move generator has no say.

use zobrist::{Bitboard, Game, Move, PackedPosition, Position, Rank, Role, Square, attacks, cpu};
use zobrist_variants::Variant;

use super::{
    Decoded, Fault,
    bits::{BitReader, BitWriter},
    bytes::{Cursor, put_blob, put_varint},
    ensure,
    line::{self, Line, MAX_PLIES, MOVE_SIZE, Moves},
    variant_line,
};
use crate::either::EitherGame;

const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Encodes the first plies of a game.
pub(crate) fn encode(game: EitherGame<'_>, plies: usize) -> Vec<u8> {
    match game {
        EitherGame::Chess(game) => encode_chess(game, plies),
        EitherGame::Variant(game) => {
            let start = variant_line::encode_start(game.start());
            encode_variant(&start, &line::encode(&game.moves()[..plies]))
        }
    }
}

/// What [`encode`] gives for the first plies of a stored line.
pub(crate) fn shorten(line: Line<'_>, plies: usize) -> Decoded<Vec<u8>> {
    let words = line.words(plies)?;
    Ok(match line.variant {
        None => encode_chess(&Line::new(None, line.start, &words).to_game::<Position>()?, plies),
        Some(_) => encode_variant(line.start, &words),
    })
}

/// A variant's moves stay as they are, after a blob of its start.
fn encode_variant(start: &[u8], words: &[u8]) -> Vec<u8> {
    let mut bytes = head(words.len() / MOVE_SIZE, start);
    if !start.is_empty() {
        put_blob(&mut bytes, start);
    }
    bytes.extend(words);
    bytes
}

fn head(plies: usize, start: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(8 + plies);
    put_varint(&mut bytes, 2 * plies as u64 + u64::from(!start.is_empty()));
    bytes
}

fn encode_chess(game: &Game, plies: usize) -> Vec<u8> {
    let start = line::encode_start(game.start());
    let mut bytes = head(plies, &start);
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

#[inline]
pub(crate) fn parse(variant: Option<Variant>, bytes: &[u8]) -> Decoded<Line<'_>> {
    const PACKED_SIZE: usize = size_of::<PackedPosition>();
    let mut cursor = Cursor(bytes);
    let head: usize = cursor.varint()?;
    let (plies, has_start) = (head / 2, head % 2 == 1);
    let start = match variant {
        _ if !has_start => &[],
        None => cursor.0.split_off(..PACKED_SIZE).ok_or(Fault::Malformed)?,
        Some(_) => cursor.blob()?,
    };
    ensure(plies <= MAX_PLIES && (variant.is_none() || cursor.0.len() == plies * MOVE_SIZE))?;
    let moves = if variant.is_none() { Moves::Short(cursor.0) } else { Moves::Words(cursor.0) };
    Ok(Line { variant, start, plies, moves })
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
    let (from, to) = match mv.is_null() {
        true => (position.king(position.turn()), position.king(position.turn())),
        false => (mv.from(), mv.to()),
    };
    let (ours, targets) = (position.by_color(position.turn()), targets(position, mv.role(), from));
    bits.put(place(ours, from) | place(targets, to) << width(ours), width(ours) + width(targets));
    if let Some(role) = mv.promotion() {
        bits.put((role.index() - Role::Knight.index()) as u64, 2);
    }
}

#[inline(always)]
pub(super) fn take_move(bits: &mut BitReader<'_>, position: &Position) -> Option<Move> {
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
