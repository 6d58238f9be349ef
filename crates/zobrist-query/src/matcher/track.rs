//! Following the squares of some sets of pieces through a game, without the rest of the board.
//!
//! A move names its piece, so a set needs nothing else to follow it: both of the move's squares
//! leave the set, and the target joins it if the piece that lands there belongs to it.

use std::hint;

use zobrist::{CastlingSide, Color, Position, Role, cpu};

use super::{
    BLOCK,
    line::{Line, Word},
};
use crate::syntax::PieceSet;

/// The rows come first and aligned, so that no vector of them crosses a cache line.
#[repr(C, align(64))]
pub(super) struct Track<const SETS: usize> {
    /// The squares at each ply of a block, and after its last move.
    rows: [[u64; SETS]; BLOCK + 1],
    /// For each kind of move and each mover, all ones for the sets that the landing piece is in.
    landing: [[[u64; SETS]; 2]; Word::KINDS],
    start: [u64; SETS],
    pub sets: [PieceSet; SETS],
    blocks_done: usize,
}

impl<const SETS: usize> Track<SETS> {
    pub fn new(sets: [PieceSet; SETS], start: &Position) -> Track<SETS> {
        let mut landing = [[[0; SETS]; 2]; Word::KINDS];
        for (kind, mv) in Word::samples() {
            let role = mv.promotion().unwrap_or(mv.role());
            let mask = |set: PieceSet, color| if set.contains(role.of(color)) { !0 } else { 0 };
            landing[kind] = Color::ALL.map(|color| sets.map(|set| mask(set, color)));
        }
        let rows = [[0; SETS]; BLOCK + 1];
        let mut track = Track { sets, landing, start: [0; SETS], rows, blocks_done: 0 };
        track.set_start(start);
        track
    }

    pub fn set_start(&mut self, start: &Position) {
        let squares = |set: PieceSet| set.iter().map(|p| start.pieces(p.color, p.role).0).sum();
        self.start = self.sets.map(squares);
    }

    #[inline(always)]
    pub fn rewind(&mut self) {
        self.blocks_done = 0;
    }

    /// The squares at each ply of the line's block. Rows past the end of the game mean nothing.
    #[inline(always)]
    pub fn rows(&mut self, line: &Line) -> &[[u64; SETS]; BLOCK + 1] {
        while self.blocks_done <= line.block {
            self.play_block(line);
        }
        &self.rows
    }

    #[inline(never)]
    fn play_block(&mut self, line: &Line) {
        self.rows[0] = if self.blocks_done == 0 { self.start } else { self.rows[BLOCK] };
        let (moves, first) = (line.moves_of(self.blocks_done), line.turn(0));
        let (Track { landing, rows: [before, rows @ ..], .. }, second) = (&mut *self, !first);
        cpu::tuned(
            #[inline(always)]
            || {
                // Two plies at a time, so that the mover is known without counting.
                let (mut squares, (pairs, odd)) = (*before, moves.as_chunks::<2>());
                for (pair, rows) in pairs.iter().zip(rows.as_chunks_mut::<2>().0) {
                    play(&mut squares, pair[0], first, landing);
                    rows[0] = squares;
                    play(&mut squares, pair[1], second, landing);
                    rows[1] = squares;
                }
                if let [word] = *odd {
                    play(&mut squares, word, first, landing);
                    rows[moves.len() - 1] = squares;
                }
            },
        );
        self.blocks_done += 1;
    }
}

#[inline(always)]
fn play<const SETS: usize>(
    squares: &mut [u64; SETS],
    word: Word,
    mover: Color,
    landing: &[[[u64; SETS]; 2]; Word::KINDS],
) {
    let (from, mut to) = (1 << word.from(), 1 << word.to());
    let mut emptied = from | to;
    if matches!(word.kind(), Word::CASTLING | Word::EN_PASSANT | Word::NULL) {
        hint::cold_path();
        (emptied, to) = match word.kind() {
            Word::CASTLING => {
                let side = if to > from { CastlingSide::Kingside } else { CastlingSide::Queenside };
                let rooks = &landing[Word::plain(Role::Rook)][mover.index()];
                change(squares, emptied, 1 << side.rook_target(mover).index(), rooks);
                (0, 1 << side.king_target(mover).index())
            }
            Word::EN_PASSANT => (from | word.victim(), to),
            _ => (0, 0),
        };
    }
    change(squares, emptied, to, &landing[word.kind()][mover.index()]);
}

#[inline(always)]
fn change<const SETS: usize>(
    squares: &mut [u64; SETS],
    emptied: u64,
    target: u64,
    joins: &[u64; SETS],
) {
    for set in 0..SETS {
        squares[set] = squares[set] & !emptied | target & joins[set];
    }
}
