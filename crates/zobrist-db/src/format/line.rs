//! A start position and its moves, at about six bits a move.
//!
//! A move is its piece's place among the mover's pieces, then its target's place among that piece's
//! targets. Both go by the order of the squares, so the move generator has no say.

use std::ops::ControlFlow;

use zobrist::{Bitboard, Game, Move, PackedPosition, Position, Rank, Role, Square, attacks, cpu};

use super::{
    Decoded, Fault,
    bits::{BitReader, BitWriter},
    bytes::{Cursor, put_varint},
    ensure,
};

/// The longest line that is read back.
pub(crate) const MAX_PLIES: usize = u16::MAX as usize;

const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Encodes the first plies of a game.
pub(crate) fn encode(game: &Game, plies: usize) -> Vec<u8> {
    let start = game.start();
    let is_usual = *start == Position::START && !start.is_chess960();
    let mut bytes = Vec::with_capacity(8 + plies);
    put_head(&mut bytes, (!is_usual).then(|| start.pack()), plies);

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

fn put_head(out: &mut Vec<u8>, start: Option<PackedPosition>, plies: usize) {
    put_varint(out, 2 * plies as u64 + u64::from(start.is_some()));
    if let Some(start) = start {
        out.extend(start.to_bytes());
    }
}

/// An encoded line.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    start: Option<PackedPosition>,
    pub plies: usize,
    moves: &'a [u8],
}

/// A position of a line.
pub(crate) struct Step<'a> {
    pub position: &'a Position,
    pub ply: usize,
    /// How many bits the moves up to here take.
    pub bits: usize,
    pub next_move: Option<Move>,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn parse(bytes: &'a [u8]) -> Decoded<Line<'a>> {
        let mut cursor = Cursor(bytes);
        let head: usize = cursor.varint()?;
        let start = (head % 2 == 1).then(|| cursor.array()).transpose()?;
        ensure(head / 2 <= MAX_PLIES)?;
        Ok(Line { start: start.map(PackedPosition::from_bytes), plies: head / 2, moves: cursor.0 })
    }

    fn start(&self) -> Decoded<Position> {
        self.start.map_or(Ok(Position::START), |start| start.unpack().map_err(|_| Fault::Malformed))
    }

    /// Shows `visit` each position, the last included, until it has seen enough.
    #[inline]
    pub fn walk(&self, mut visit: impl FnMut(Step<'_>) -> ControlFlow<()>) -> Decoded<()> {
        let (mut position, mut reader) = (self.start()?, BitReader::new(self.moves));
        cpu::tuned(
            #[inline(always)]
            || {
                for ply in 0.. {
                    let bits = reader.offset;
                    let next_move = match ply < self.plies {
                        true => Some(take_move(&mut reader, &position).ok_or(Fault::Malformed)?),
                        false => None,
                    };
                    match (visit(Step { position: &position, ply, bits, next_move }), next_move) {
                        (ControlFlow::Continue(()), Some(mv)) => {
                            position = position.play_unchecked(mv)
                        }
                        _ => break,
                    }
                }
                ensure(!reader.overran())
            },
        )
    }

    /// The whole line, with each move checked.
    pub fn to_game(self) -> Decoded<Game> {
        let (mut game, mut reader) =
            (Game::from_position(self.start()?), BitReader::new(self.moves));
        for _ in 0..self.plies {
            let mv = take_move(&mut reader, game.position()).ok_or(Fault::Malformed)?;
            game.push(mv).map_err(|_| Fault::Malformed)?;
        }
        ensure(!reader.overran())?;
        Ok(game)
    }

    /// Sets `out` to what [`encode`] gives for the line up to a step, without replaying it.
    pub fn copy_prefix(&self, plies: usize, bits: usize, out: &mut Vec<u8>) {
        out.clear();
        put_head(out, self.start, plies);
        out.extend_from_slice(&self.moves[..bits / 8]);
        if !bits.is_multiple_of(8) {
            out.push(self.moves[bits / 8] & ((1 << (bits % 8)) - 1));
        }
    }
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
