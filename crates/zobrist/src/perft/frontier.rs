//! The last two plies of a counting perft, where nearly all of its time goes.
//!
//! The positions two plies from the end are the parents. They are taken a vector at a time:
//!
//! 1. Survey. For each parent, count the replies that passing would allow, and find the squares that
//!    a move must touch to change that number.
//! 2. Sift. A move that touches none is idle: it gets that number, and is never played. The others
//!    go into one list for all the parents, each beside the lane of its parent.
//! 3. Count. Each lane takes a move of the list, picks its parent's board, plays the move and counts
//!    the replies. So a child exists only in registers, and no loop runs once a move.
//!
//! With four lanes, where the parents have 3, 0, 2 and 1 moves that are not idle:
//!
//! ```text
//! moves     Nxe5  Bb5+  e4    Qh5  | Rxa7  Kd2   padding
//! parents   0     0     0     2    | 2     3
//! ```
//!
//! Castling and en passant change more than two squares, so they are played one at a time.

use core::array;

use crate::{
    Bitboard, Color, Move, MoveSet, Position, Role, Selection, Square,
    batch::{Boards, Columns},
    cpu::{Kernel, Lanes, MAX_LANES, SET_SLOTS, Vectors},
    moves::{MAX_MOVES, MoveBuffer},
    position::{Board, generate_specialised},
};

/// The sides, as the generic code names them.
const WHITE: bool = true;
const BLACK: bool = false;

/// Parents are expanded once this many wait.
const PARENTS: usize = 2 * MAX_LANES;
/// Room for the moves of one vector of parents, and for what is written past the last of them.
const SLOTS: usize = MAX_LANES * MAX_MOVES + SET_SLOTS;
/// A parent can castle two ways, and capture en passant with two pawns.
const PLAYED: usize = 4 * PARENTS;

/// Counts the lines of two plies from positions that all have one side to move.
pub(super) struct Frontier {
    parents: Parents,
    children: Children,
    nodes: u64,
}

struct Parents {
    positions: [Position; PARENTS],
    /// Each position after a null move.
    passed: Columns<PARENTS>,
    len: usize,
}

/// The children whose replies must be counted.
struct Children {
    moves: MoveBuffer<SLOTS>,
    /// For each of those moves, the lane of its parent.
    parents: [u8; SLOTS],
    /// The boards after castling and en passant.
    played: Columns<PLAYED>,
    played_len: usize,
}

/// What is known of each parent's replies before any move is played.
// The alignment spreads to the kernel's whole frame, so no spilled vector straddles a cache line.
#[repr(align(64))]
struct Replies {
    after_passing: [u64; MAX_LANES],
    /// By role: the squares that a move must touch to change that number.
    influence: [[u64; MAX_LANES]; 6],
}

impl Frontier {
    pub fn new() -> Frontier {
        let positions = [Position::START; PARENTS];
        Frontier {
            parents: Parents { positions, passed: Columns::EMPTY, len: 0 },
            children: Children {
                moves: MoveBuffer::new(),
                parents: [0; SLOTS],
                played: Columns::EMPTY,
                played_len: 0,
            },
            nodes: 0,
        }
    }

    /// Adds the lines of two plies from `position`. White must be to move, so that the kernels
    /// are compiled for one colour only.
    #[inline(always)]
    pub fn add(&mut self, position: Position) {
        debug_assert_eq!(position.turn(), Color::White);
        let Parents { positions, passed, len } = &mut self.parents;
        positions[*len] = position;
        passed.set(*len, position.board().after(Move::NULL, position.turn()));
        *len += 1;
        if *len == PARENTS {
            self.expand();
        }
    }

    /// The number of lines added since the last call.
    pub fn take(&mut self) -> u64 {
        self.expand();
        core::mem::take(&mut self.nodes)
    }

    fn expand(&mut self) {
        let Frontier { parents, children, nodes } = self;
        *nodes += Expand { parents, children }.run();
        if children.played_len > 0 {
            *nodes += CountPlayed(children).run();
        }
        parents.len = 0;
    }
}

impl Replies {
    #[inline(always)]
    fn survey<V: Vectors>(passed: &Boards<V::Lanes, BLACK>) -> Replies {
        let mut influence = [[0; MAX_LANES]; 6];
        for (column, squares) in influence.iter_mut().zip(passed.influence()) {
            *column = squares.to_array();
        }
        Replies { after_passing: passed.count_moves().to_array(), influence }
    }
}

/// Surveys, sifts and counts each vector of parents in turn.
struct Expand<'a> {
    parents: &'a Parents,
    children: &'a mut Children,
}

impl Kernel for Expand<'_> {
    type Output = u64;
    const LISTS_MOVES: bool = true;

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) -> u64 {
        let Expand { parents, children } = self;
        let mut nodes = 0;
        for first in (0..parents.len).step_by(V::LANES) {
            let passed = parents.passed.load::<V, BLACK>(vectors, first);
            let replies = Replies::survey::<V>(&passed);
            let positions = &parents.positions[first..parents.len];
            for (lane, parent) in positions.iter().take(V::LANES).enumerate() {
                nodes += children.sift(vectors, parent, &replies, lane);
            }
            nodes += children.count(vectors, &passed);
        }
        nodes
    }
}

impl Children {
    /// Notes the moves that may change the number of replies, and returns the lines that counting
    /// their boards will miss: the idle moves' and the replies en passant.
    #[inline(always)]
    fn sift<V: Vectors>(
        &mut self,
        vectors: V,
        parent: &Position,
        replies: &Replies,
        lane: usize,
    ) -> u64 {
        let Children { moves, parents, played, played_len } = self;
        let (us, board, start) = (Color::White, parent.board(), moves.len());
        let (mut idle_moves, mut en_passant) = (0, 0);
        moves.append_sets(
            vectors,
            #[inline(always)]
            |list| {
                generate_specialised::<WHITE>(
                    parent,
                    Selection::All,
                    vectors.attack_finder(),
                    #[inline(always)]
                    |set: MoveSet| {
                        if set.changes_a_third_square() {
                            for mv in set {
                                played.set(*played_len, board.after(mv, us));
                                *played_len += 1;
                            }
                            return;
                        }
                        for target in set.double_push_targets() & board.beside_their_pawns() {
                            en_passant += replies_en_passant(board, us, target);
                        }
                        let influence = Bitboard(replies.influence[set.role().index()][lane]);
                        let idle = set.normal_targets_avoiding(influence);
                        idle_moves += u64::from(idle.count());
                        list.append(set.restricted_to(!idle));
                    },
                );
            },
        );
        // Whole runs are one store each, and the next parent overwrites what is too much.
        const RUN: usize = 32;
        for run in (start..moves.len()).step_by(RUN) {
            parents[run..][..RUN].fill(lane as u8);
        }
        idle_moves * replies.after_passing[lane] + en_passant
    }

    /// Counts the replies to all the moves, and forgets them.
    #[inline(always)]
    fn count<V: Vectors>(&mut self, vectors: V, passed: &Boards<V::Lanes, BLACK>) -> u64 {
        let len = self.moves.len();
        (1..V::LANES).for_each(|_| self.moves.push(Move::NULL));
        let mut total = vectors.load(&[0; MAX_LANES]);
        // Each lane's place in the list tells whether it holds a move or padding.
        let mut places = vectors.load(&array::from_fn::<_, MAX_LANES, _>(|lane| lane as u64));
        for first in (0..len).step_by(V::LANES) {
            let moves = widen(vectors, &self.moves[first..], |mv| mv.to_bits().into());
            let parents = widen(vectors, &self.parents[first..], u64::from);
            let counts = passed.pick(parents).after_their(moves).count_moves();
            total = total + (counts & places.splat(len as u64).exceeds(places));
            places = places + places.splat(V::LANES as u64);
        }
        self.moves.truncate(0);
        total.to_array().iter().sum()
    }
}

/// The first `items`, one in each lane.
#[inline(always)]
fn widen<V: Vectors, T: Copy>(vectors: V, items: &[T], value: impl Fn(T) -> u64) -> V::Lanes {
    let mut lanes = [0; MAX_LANES];
    for (lane, &item) in lanes.iter_mut().zip(&items[..V::LANES]) {
        *lane = value(item);
    }
    vectors.load(&lanes)
}

/// The captures en passant that a double push by `mover` to `target` allows.
#[cold]
fn replies_en_passant(board: &Board, mover: Color, target: Square) -> u64 {
    let passed = target.step(-mover.forward());
    let push = Move::normal(Role::Pawn, passed.step(-mover.forward()), target);
    board.after(push, mover).en_passant_capturers(!mover, passed).count().into()
}

/// Counts the replies to castling and en passant, and forgets those boards.
struct CountPlayed<'a>(&'a mut Children);

impl Kernel for CountPlayed<'_> {
    type Output = u64;

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) -> u64 {
        let (len, boards) = (core::mem::take(&mut self.0.played_len), &mut self.0.played);
        (len..len.next_multiple_of(V::LANES)).for_each(|padding| boards.blank(padding));
        let mut total = vectors.load(&[0; MAX_LANES]);
        for first in (0..len).step_by(V::LANES) {
            total = total + boards.load::<V, BLACK>(vectors, first).count_moves();
        }
        total.to_array().iter().sum()
    }
}
