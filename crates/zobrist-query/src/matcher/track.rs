//! Following the squares of some sets of pieces through a game, without the rest of the board.
//!
//! A move names its piece, so a set needs nothing else to follow it: both of the move's squares
//! leave the set, and the target joins it if the piece that lands there belongs to it.

use std::{array, hint};

use zobrist::{CastlingSide, Color, Position, Role, cpu};

use super::{
    BLOCK,
    line::{Line, Word},
};
use crate::syntax::PieceSet;

pub(super) struct Track<const SETS: usize> {
    pub sets: [PieceSet; SETS],
    /// For each kind of move and each mover, all ones for the sets that the landing piece is in.
    landing: [[[u64; SETS]; 2]; Word::KINDS],
    start: [u64; SETS],
    /// The squares at each ply of a block, and after its last move.
    rows: [[u64; SETS]; BLOCK + 1],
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
                    rows[0] = after(squares, pair[0], first, landing);
                    squares = after(rows[0], pair[1], second, landing);
                    rows[1] = squares;
                }
                if let [word] = *odd {
                    rows[moves.len() - 1] = after(squares, word, first, landing);
                }
            },
        );
        self.blocks_done += 1;
    }
}

#[inline(always)]
fn after<const SETS: usize>(
    squares: [u64; SETS],
    word: Word,
    mover: Color,
    landing: &[[[u64; SETS]; 2]; Word::KINDS],
) -> [u64; SETS] {
    let (from, to) = (1 << word.from(), 1 << word.to());
    let change = |squares: [u64; SETS], emptied: u64, kind: usize, target: u64| {
        let joins = &landing[kind][mover.index()];
        array::from_fn(|set| squares[set] & !emptied | target & joins[set])
    };
    if !matches!(word.kind(), Word::CASTLING | Word::EN_PASSANT | Word::NULL) {
        return change(squares, from | to, word.kind(), to);
    }
    hint::cold_path();
    match word.kind() {
        Word::CASTLING => {
            let side = if to > from { CastlingSide::Kingside } else { CastlingSide::Queenside };
            let squares =
                change(squares, from | to, Word::CASTLING, 1 << side.king_target(mover).index());
            change(squares, 0, Word::plain(Role::Rook), 1 << side.rook_target(mover).index())
        }
        Word::EN_PASSANT => change(squares, from | word.victim(), Word::EN_PASSANT, to),
        _ => squares,
    }
}
