//! A game's start position and main line.
//!
//! A move is the 16 bits of [`zobrist::Move::to_bits`], lowest byte first. They name the piece and any special
//! rule, so a scan can apply them to a board without generating moves.
//!
//! ```text
//!  15    12 11         6 5          0      kind 1 to 6    a pawn, knight, bishop, rook, queen or king
//! +--------+------------+------------+          7, 8, 9   castling (to the rook), en passant, null
//! |  kind  |    from    |     to     |          10 to 13  promotion to a knight ... a queen
//! +--------+------------+------------+
//! ```

use std::{borrow::Cow, ops::ControlFlow};

use zobrist::{Game, PackedPosition, Position, cpu};
use zobrist_pgn::{AnyGame, AnyPosition};
use zobrist_variants::Variant;

use super::{
    Decoded, Fault,
    bits::BitReader,
    bytes::Cursor,
    ensure,
    move_code::{MoveCode, StoredMove},
    short_line,
};
use crate::either::{EitherPosition, Stored};

/// The longest line that is read back.
pub(crate) const MAX_PLIES: usize = u16::MAX as usize;
pub(crate) const MOVE_SIZE: usize = 2;

/// The start position, or nothing for that of standard chess.
pub(crate) fn encode_start(start: &Position) -> Vec<u8> {
    let is_usual = *start == Position::START && !start.is_chess960();
    if is_usual { Vec::new() } else { start.pack().to_bytes().into() }
}

pub(crate) fn encode(moves: &[impl StoredMove]) -> Vec<u8> {
    moves.iter().map(|mv| mv.code().to_bits().to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

#[inline(always)]
pub(crate) fn decode_move<M: StoredMove>(bytes: [u8; MOVE_SIZE]) -> Decoded<M> {
    MoveCode::from_bits(u16::from_le_bytes(bytes)).and_then(M::from_code).ok_or(Fault::Malformed)
}

/// An encoded line.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub variant: Option<Variant>,
    /// The encoded start position, which is empty for the usual one.
    pub start: &'a [u8],
    pub plies: usize,
    pub(super) moves: Moves<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Moves<'a> {
    Words(&'a [u8]),
    /// The bits of a [`short_line`].
    Short(&'a [u8]),
}

/// A position of a line.
pub(crate) struct Step<'a, P: AnyPosition = Position> {
    pub position: &'a P,
    pub ply: usize,
    pub next_move: Option<P::Move>,
}

impl<'a> Line<'a> {
    /// The line of the moves that [`encode`] gave.
    pub fn new(variant: Option<Variant>, start: &'a [u8], moves: &'a [u8]) -> Line<'a> {
        Line { variant, start, plies: moves.len() / MOVE_SIZE, moves: Moves::Words(moves) }
    }

    /// The start of a line of standard chess.
    #[inline]
    pub fn start(&self) -> Decoded<Position> {
        ensure(self.variant.is_none())?;
        if self.start.is_empty() {
            return Ok(Position::START);
        }
        let packed = PackedPosition::from_bytes(Cursor(self.start).array()?);
        packed.unpack().map_err(|_| Fault::Malformed)
    }

    pub fn start_as<P: Stored>(&self) -> Decoded<P> {
        let start = match self.variant {
            None => self.start()?.either(),
            Some(_) => self.variant_start()?.either(),
        };
        P::from_either(start).ok_or(Fault::Malformed)
    }

    /// Shows `visit` each position, the last included, until it has seen enough. Each move is checked
    /// before it is shown, since a forged file could hold any.
    #[inline]
    pub fn walk(&self, mut visit: impl FnMut(Step<'_>) -> ControlFlow<()>) -> Decoded<()> {
        let (Moves::Words(bytes) | Moves::Short(bytes)) = self.moves;
        let (mut position, mut bits) = (self.start()?, BitReader::new(bytes));
        cpu::tuned(
            #[inline(always)]
            || {
                for ply in 0..self.plies {
                    let mv = match self.moves {
                        Moves::Words(words) => decode_move(words.as_chunks().0[ply])?,
                        Moves::Short(_) => {
                            short_line::take_move(&mut bits, &position).ok_or(Fault::Malformed)?
                        }
                    };
                    let is_playable =
                        if mv.is_null() { !position.is_check() } else { position.is_legal(mv) };
                    ensure(is_playable && !bits.overran())?;
                    if visit(Step { position: &position, ply, next_move: Some(mv) }).is_break() {
                        return Ok(());
                    }
                    position = position.play_unchecked(mv);
                }
                _ = visit(Step { position: &position, ply: self.plies, next_move: None });
                Ok(())
            },
        )
    }

    /// What [`encode`] gives for the first moves.
    #[inline]
    pub fn words(&self, plies: usize) -> Decoded<Cow<'a, [u8]>> {
        let plies = plies.min(self.plies);
        if let Moves::Words(words) = self.moves {
            return Ok(Cow::Borrowed(&words[..plies * MOVE_SIZE]));
        }
        let mut moves = Vec::with_capacity(plies);
        Line { plies, ..*self }.walk(|step| {
            moves.extend(step.next_move);
            ControlFlow::Continue(())
        })?;
        Ok(Cow::Owned(encode(&moves)))
    }

    /// The position at a ply, and the move played from it. Both have been checked.
    pub fn at(&self, ply: usize) -> Decoded<(EitherPosition, Option<MoveCode>)> {
        fn stop_at<P: Stored>(
            ply: usize,
            found: &mut Option<(EitherPosition, Option<MoveCode>)>,
        ) -> impl FnMut(Step<'_, P>) -> ControlFlow<()> {
            move |step| {
                if step.ply < ply {
                    return ControlFlow::Continue(());
                }
                *found = Some((step.position.either(), step.next_move.map(StoredMove::code)));
                ControlFlow::Break(())
            }
        }
        let mut found = None;
        match self.variant {
            None => self.walk(stop_at(ply, &mut found))?,
            Some(_) => self.walk_variant(stop_at(ply, &mut found))?,
        }
        found.ok_or(Fault::Malformed)
    }

    /// Makes `game` the whole line.
    pub fn replay_into(&self, game: &mut Game) -> Decoded<()> {
        game.reset(self.start()?);
        let words = self.words(self.plies)?;
        cpu::tuned(
            #[inline(always)]
            || {
                for &word in words.as_chunks().0 {
                    game.push(decode_move(word)?).map_err(|_| Fault::Malformed)?;
                }
                Ok(())
            },
        )
    }

    pub fn to_game<P: Stored>(self) -> Decoded<P::Game> {
        let mut game = P::Game::from_position(self.start_as()?);
        P::replay(self, &mut game).map(|()| game)
    }
}
