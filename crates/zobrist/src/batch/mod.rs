//! Counting the legal moves of many positions with vector instructions.

mod count;
pub(crate) mod fill;
mod influence;
mod play;

pub(crate) use count::Boards;

use crate::{
    Bitboard, Color, Position,
    cpu::{Kernel, Lanes, MAX_LANES, Vectors},
    position::Board,
};

/// Boards stored one array a bitboard, so that a vector loads the same bitboard of several. The
/// alignment keeps each load within one cache line.
#[repr(align(64))]
pub(crate) struct Columns<const N: usize>([[u64; N]; 7]);

impl<const N: usize> Columns<N> {
    pub const EMPTY: Self = Columns([[0; N]; 7]);

    #[inline(always)]
    pub fn set(&mut self, index: usize, board: Board) {
        let Board { us, them, pawns, knights, diagonal, orthogonal, castling } = board;
        for (column, set) in
            self.0.iter_mut().zip([us, them, pawns, knights, diagonal, orthogonal, castling])
        {
            column[index] = set.0;
        }
    }

    /// Makes the board at `index` one without legal moves.
    #[inline(always)]
    pub fn blank(&mut self, index: usize) {
        self.0[0][index] = 0;
    }

    /// One vector of boards, from `first` on.
    #[inline(always)]
    pub fn load<V: Vectors, const WHITE: bool>(
        &self,
        vectors: V,
        first: usize,
    ) -> Boards<V::Lanes, WHITE> {
        let [us, them, pawns, knights, diagonal, orthogonal, castling] = &self.0;
        Boards {
            us: vectors.load(&us[first..]),
            them: vectors.load(&them[first..]),
            pawns: vectors.load(&pawns[first..]),
            knights: vectors.load(&knights[first..]),
            diagonal: vectors.load(&diagonal[first..]),
            orthogonal: vectors.load(&orthogonal[first..]),
            castling: vectors.load(&castling[first..]),
        }
    }
}

/// Writes each position's number of legal moves to `counts`, working on as many positions at once
/// as a vector of the CPU holds.
///
/// # Panics
///
/// If the slices differ in length.
///
/// ```
/// use zobrist::{Position, count_legal_moves};
///
/// let start = Position::START;
/// let children: Vec<_> = start.legal_moves().iter().map(|&mv| start.play(mv)).collect();
/// let mut counts = vec![0; children.len()];
/// count_legal_moves(&children, &mut counts);
/// assert_eq!(counts.iter().sum::<u16>(), 400);
/// ```
pub fn count_legal_moves(positions: &[Position], counts: &mut [u16]) {
    assert_eq!(positions.len(), counts.len(), "each position needs one count");
    CountEach { positions, counts }.run();
}

struct CountEach<'a> {
    positions: &'a [Position],
    counts: &'a mut [u16],
}

impl Kernel for CountEach<'_> {
    type Output = ();

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) {
        // Several vectors a round, so that loads do not wait for the stores just before them.
        const ROUND: usize = 8 * MAX_LANES;
        let mut columns = Columns::<ROUND>::EMPTY;
        for (positions, counts) in self.positions.chunks(ROUND).zip(self.counts.chunks_mut(ROUND)) {
            for (index, position) in positions.iter().enumerate() {
                columns.set(index, as_white(position.board(), position.turn()));
            }
            for (vector, counts) in counts.chunks_mut(V::LANES).enumerate() {
                let lanes =
                    columns.load::<V, true>(vectors, vector * V::LANES).count_moves().to_array();
                counts.iter_mut().zip(lanes).for_each(|(count, lane)| *count = lane as u16);
            }
            for (position, count) in positions.iter().zip(counts) {
                *count += position.en_passant_count() as u16;
            }
        }
    }
}

/// Mirrors Black's boards, so that positions of both colours can share a vector.
#[inline(always)]
fn as_white(board: &Board, turn: Color) -> Board {
    let mirror = |set: Bitboard| set.relative_to(turn);
    Board {
        us: mirror(board.us),
        them: mirror(board.them),
        pawns: mirror(board.pawns),
        knights: mirror(board.knights),
        diagonal: mirror(board.diagonal),
        orthogonal: mirror(board.orthogonal),
        castling: mirror(board.castling),
    }
}

impl Position {
    /// The legal moves that the vector count leaves out.
    #[inline]
    pub(crate) fn en_passant_count(&self) -> u32 {
        let capturers = |target| self.board().en_passant_capturers(self.turn(), target).count();
        self.en_passant().map_or(0, capturers)
    }
}
