//! One round: carrying games into the lanes, playing some plies, and carrying the positions out.
//!
//! A vector holds one field of several games, and a [`Game`](crate::Game) several fields of one. So
//! everything passes through arrays that are written by lane and read by field, or the other way:
//!
//! ```text
//!            lane 0   lane 1   …
//! us         ·        ·            a vector loads or stores a row,
//! them       ·        ·            and a game reads or writes a column
//! pawns      ·        ·
//! ```

use super::{
    Job, PlainSan,
    plain_san::{ORIGIN_SHIFT, TARGET_SHIFT, TERMS, VICTIM_SHIFT},
    ply::ReplayedBoards,
};
use crate::{
    Bitboard, Color, Move,
    cpu::{Lanes, MAX_LANES, Vectors},
    position::Board,
};

/// More plies would spread the cost of starting a round, but waste more when a lane stops early.
const PLIES: usize = 8;

type Row = [u64; MAX_LANES];

#[repr(align(64))]
pub(super) struct Round {
    /// The fields of [`ReplayedBoards`], in their order.
    start: [Row; 9],
    /// For each ply, the two fields of a [`PlainSan`].
    moves: [[Row; 2]; PLIES],
    /// For each ply, six sets of pieces, the halfmove clock, and the move's completed bits.
    reached: [[Row; 8]; PLIES],
}

impl Round {
    pub const EMPTY: Round = Round {
        start: [[0; MAX_LANES]; 9],
        moves: [[[0; MAX_LANES]; 2]; PLIES],
        reached: [[[0; MAX_LANES]; 8]; PLIES],
    };

    /// Plays at least one move of each job, and leaves each ready for the next round.
    #[inline(always)]
    pub fn play<V: Vectors>(&mut self, vectors: V, jobs: &mut [Job<'_>]) {
        for (lane, job) in (0..V::LANES).zip(&mut *jobs) {
            self.load(lane, job);
            job.game.prefetch_room(PLIES);
        }
        let routine_plies = self.play_lanes(vectors);
        for (lane, job) in (0..V::LANES).zip(jobs) {
            let plies = (routine_plies[lane] as usize).min(PLIES);
            self.unload(lane, plies, job);
            if plies < PLIES {
                job.play_one();
                job.play_until_routine();
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, job: &Job<'_>) {
        let position = job.game.position();
        let Board { us, them, pawns, knights, diagonal, orthogonal, castling } = *position.board();
        let sets = [us, them, pawns, knights, diagonal, orthogonal, castling];
        self.start.iter_mut().zip(sets).for_each(|(row, set)| row[lane] = set.0);
        self.start[7][lane] = position.halfmove_clock().into();
        self.start[8][lane] = u64::from(position.turn() == Color::Black).wrapping_neg();

        let mut put = |ply: usize, san: PlainSan| {
            (self.moves[ply][0][lane], self.moves[ply][1][lane]) = (san.origins.0, san.bits);
        };
        match job.moves.first_chunk::<PLIES>() {
            Some(moves) => (0..PLIES).for_each(|ply| put(ply, moves[ply])),
            // A move that fits no position stops the lane at the end of its game.
            None => {
                (0..PLIES).for_each(|ply| put(ply, job.moves.get(ply).copied().unwrap_or_default()))
            }
        }
    }

    /// Returns how many plies each lane played before one that was not routine.
    #[inline(always)]
    fn play_lanes<V: Vectors>(&mut self, vectors: V) -> Row {
        let field = |index: usize| vectors.load(&self.start[index]);
        let mut boards = ReplayedBoards {
            us: field(0),
            them: field(1),
            pawns: field(2),
            knights: field(3),
            diagonal: field(4),
            orthogonal: field(5),
            castling: field(6),
            halfmove_clock: field(7),
            is_black: field(8),
        };
        let (mut is_going, mut plies) = (boards.us.splat(!0), boards.us.splat(0));
        for ([origins, bits], reached) in self.moves.iter().zip(&mut self.reached) {
            let ply = boards.play(vectors.load(origins), vectors.load(bits));
            boards = ply.next;
            is_going = is_going & ply.is_routine;
            // A mask of all ones is minus one.
            plies = plies - is_going;

            let ReplayedBoards {
                us,
                them,
                pawns,
                knights,
                diagonal,
                orthogonal,
                halfmove_clock,
                ..
            } = boards;
            let fields = [us, them, pawns, knights, diagonal, orthogonal, halfmove_clock, ply.bits];
            for (row, field) in reached.iter_mut().zip(fields) {
                V::store(field, row);
            }
        }
        plies.to_array()
    }

    /// Appends the first `plies` of a lane to its game.
    #[inline(always)]
    fn unload(&self, lane: usize, plies: usize, job: &mut Job<'_>) {
        let lane = lane % MAX_LANES;
        let mut carried_state = job.game.position().carried_state();
        job.game.extend_unchecked::<PLIES>(
            plies,
            #[inline(always)]
            |ply| {
                let [us, them, pawns, knights, diagonal, orthogonal, clock, bits] =
                    &self.reached[ply];
                let pieces = [
                    Bitboard(us[lane]),
                    Bitboard(them[lane]),
                    Bitboard(pawns[lane]),
                    Bitboard(knights[lane]),
                    Bitboard(diagonal[lane]),
                    Bitboard(orthogonal[lane]),
                ];
                let term = |shift| TERMS[(bits[lane] >> shift) as usize % TERMS.len()];
                let terms = term(ORIGIN_SHIFT) ^ term(TARGET_SHIFT) ^ term(VICTIM_SHIFT);
                (
                    Move::from_any_bits(bits[lane] as u16),
                    carried_state.next(pieces, terms, clock[lane]),
                )
            },
        );
        job.moves = &job.moves[plies..];
    }
}
