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

use std::ops::ControlFlow;

use zobrist::{Game, Move, PlainSan, Position, Rules, cpu, replay_games};
use zobrist_variants::{Variant, VariantPosition};

use super::{Decoded, Fault, fault::ensure, start};
use crate::search::{MainLine, MoveCode, StoredMove};

/// The longest line that is read back.
pub(crate) const MAX_PLIES: usize = u16::MAX as usize;
pub(crate) const MOVE_SIZE: usize = 2;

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
    pub variant: Variant,
    /// The encoded start position, which is empty for the usual one.
    pub start: &'a [u8],
    /// The moves as [`encode`] gives them.
    pub words: &'a [u8],
}

/// A position of a line.
pub(crate) struct Step<'a, P: Rules = Position> {
    pub position: &'a P,
    pub ply: usize,
    pub next_move: Option<P::Move>,
}

impl<'a> Line<'a> {
    pub fn new(variant: Variant, start: &'a [u8], words: &'a [u8]) -> Line<'a> {
        Line { variant, start, words }
    }

    #[inline]
    pub fn plies(&self) -> usize {
        self.words.len() / MOVE_SIZE
    }

    /// The line without what follows so many plies.
    #[inline]
    pub fn up_to(self, plies: usize) -> Line<'a> {
        Line { words: &self.words[..plies.min(self.plies()) * MOVE_SIZE], ..self }
    }

    pub fn start_position(&self) -> Decoded<VariantPosition> {
        start::decode(self.variant, self.start)
    }

    #[inline]
    pub fn standard_start(&self) -> Decoded<Position> {
        ensure(self.variant == Variant::Standard)?;
        start::decode_standard(self.start)
    }

    /// Shows `visit` each position of a line of standard chess, the last included, until it has seen
    /// enough. Each move is checked before it is shown, since a forged file could hold any.
    #[inline]
    pub fn walk(&self, mut visit: impl FnMut(Step<'_>) -> ControlFlow<()>) -> Decoded<()> {
        let mut position = self.standard_start()?;
        cpu::tuned(
            #[inline(always)]
            || {
                for (ply, &word) in self.words.as_chunks().0.iter().enumerate() {
                    let mv: Move = decode_move(word)?;
                    ensure(if mv.is_null() {
                        !position.is_check()
                    } else {
                        position.is_legal(mv)
                    })?;
                    if visit(Step { position: &position, ply, next_move: Some(mv) }).is_break() {
                        return Ok(());
                    }
                    position = position.play_unchecked(mv);
                }
                _ = visit(Step { position: &position, ply: self.plies(), next_move: None });
                Ok(())
            },
        )
    }

    /// Does the same more slowly, for any rules.
    pub fn walk_any(
        &self,
        mut visit: impl FnMut(Step<'_, VariantPosition>) -> ControlFlow<()>,
    ) -> Decoded<()> {
        let mut position = self.start_position()?;
        for (ply, &word) in self.words.as_chunks().0.iter().enumerate() {
            let code = MoveCode::from_bits(u16::from_le_bytes(word));
            let mv = code.and_then(|code| code.to_move(self.variant)).ok_or(Fault::Malformed)?;
            let next = position.try_play(mv).map_err(|_| Fault::Malformed)?;
            if visit(Step { position: &position, ply, next_move: Some(mv) }).is_break() {
                return Ok(());
            }
            position = next;
        }
        _ = visit(Step { position: &position, ply: self.plies(), next_move: None });
        Ok(())
    }

    /// The position at a ply, and the move played from it. Both have been checked.
    pub fn at(&self, ply: usize) -> Decoded<(VariantPosition, Option<MoveCode>)> {
        let mut buffer = ReplayBuffer::default();
        let line = buffer.replay(self.up_to(ply + 1))?;
        ensure(ply <= line.plies())?;
        Ok((line.position(ply), line.visit_at(ply).next_move))
    }

    fn replay_into<P: Rules<Move: StoredMove>>(&self, start: P, game: &mut Game<P>) -> Decoded<()> {
        game.reset(start);
        cpu::tuned(
            #[inline(always)]
            || {
                for &word in self.words.as_chunks().0 {
                    game.push(decode_move(word)?).map_err(|_| Fault::Malformed)?;
                }
                Ok(())
            },
        )
    }
}

/// The memory to replay lines in. One can serve a whole loop, which then allocates nothing.
#[derive(Default)]
pub(crate) struct ReplayBuffer {
    standard: Game,
    other: Option<Game<VariantPosition>>,
}

impl ReplayBuffer {
    /// Checks every move.
    pub fn replay(&mut self, line: Line<'_>) -> Decoded<MainLine<'_>> {
        match line.start_position()? {
            VariantPosition::Standard(start) => {
                line.replay_into(start, &mut self.standard)?;
                Ok(MainLine::Standard(&self.standard))
            }
            start => {
                let game = self.other.get_or_insert_with(|| Game::from(start));
                line.replay_into(start, game)?;
                Ok(MainLine::Any(game))
            }
        }
    }
}

/// The memory to replay many lines in, side by side.
#[derive(Default)]
pub(crate) struct BatchReplay {
    slots: Vec<(Game, Vec<PlainSan>)>,
    alone: ReplayBuffer,
}

impl BatchReplay {
    /// So many lines keep the lanes of [`replay_games`] busy.
    pub const LINES: usize = 32;

    /// Plays what it can of each line, and leaves every fault to [`BatchReplay::finish`].
    pub fn start<'a>(&mut self, lines: impl ExactSizeIterator<Item = Line<'a>>) {
        let count = lines.len();
        self.slots.resize_with(count.max(self.slots.len()), Default::default);
        for ((game, moves), line) in self.slots.iter_mut().zip(lines) {
            moves.clear();
            game.reset(Position::START);
            if let Ok(start) = line.standard_start() {
                game.reset(start);
                let words = line.words.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
                moves.extend(
                    words.map(|word| Move::from_bits(word).map(PlainSan::from).unwrap_or_default()),
                );
            }
        }
        replay_games(self.slots[..count].iter_mut().map(|(game, moves)| (game, &moves[..])));
    }

    /// As [`ReplayBuffer::replay`], for the line that had this place.
    pub fn finish(&mut self, place: usize, line: Line<'_>) -> Decoded<MainLine<'_>> {
        let (game, words) = (&self.slots[place].0, line.words.as_chunks().0);
        let same = game
            .moves()
            .iter()
            .zip(words)
            .filter(|&(mv, word)| mv.to_bits().to_le_bytes() == *word);
        if line.variant == Variant::Standard && !words.is_empty() && same.count() == words.len() {
            Ok(MainLine::Standard(game))
        } else {
            self.alone.replay(line)
        }
    }
}
