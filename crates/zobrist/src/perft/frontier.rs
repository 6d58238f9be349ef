//! The last two plies of a counting perft, where nearly all of its time goes.

use crate::{
    Color, Move, Position, Selection,
    batch::Columns,
    cpu::{Kernel, Lanes, MAX_LANES, Vectors},
    moves::MAX_MOVES,
    position::generate_for,
};

/// Boards are counted once this many wait: enough to fill most vectors, few enough for the L1 cache.
const BATCH: usize = 128;
/// Room for a batch, the children of one more position, and the padding of the last vector.
const CAPACITY: usize = BATCH + MAX_MOVES + MAX_LANES;

/// Collects the positions one ply from the end, all with one side to move, and counts their moves
/// a vector at a time.
pub(super) struct Frontier {
    boards: Columns<CAPACITY>,
    waiting: usize,
    turn: Color,
    nodes: u64,
}

impl Frontier {
    pub fn new() -> Frontier {
        Frontier { boards: Columns::EMPTY, waiting: 0, turn: Color::White, nodes: 0 }
    }

    /// Adds the lines of two plies from `position`. Until the next `take`, every position must have
    /// the same side to move.
    #[inline]
    pub fn add(&mut self, position: &Position) {
        self.turn = !position.turn();
        match position.turn() {
            Color::White => Expand::<true> { frontier: self, position }.run(),
            Color::Black => Expand::<false> { frontier: self, position }.run(),
        }
        if self.waiting >= BATCH {
            self.count_waiting();
        }
    }

    /// The number of lines added since the last call.
    pub fn take(&mut self) -> u64 {
        self.count_waiting();
        core::mem::take(&mut self.nodes)
    }

    fn count_waiting(&mut self) {
        self.nodes += match self.turn {
            Color::White => Count::<true>(self).run(),
            Color::Black => Count::<false>(self).run(),
        };
        self.waiting = 0;
    }
}

struct Expand<'a, const WHITE: bool> {
    frontier: &'a mut Frontier,
    position: &'a Position,
}

impl<const WHITE: bool> Kernel for Expand<'_, WHITE> {
    type Output = ();

    #[inline(always)]
    fn scalar(self) {
        for &mv in &self.position.legal_moves() {
            self.frontier.nodes += self.position.play_unchecked(mv).legal_move_count() as u64;
        }
    }

    #[inline(always)]
    fn vector<V: Vectors>(self, _: V) {
        let Expand { frontier, position } = self;
        let (board, mut waiting) = (*position.board(), frontier.waiting);
        generate_for::<WHITE>(
            position,
            Selection::All,
            #[inline(always)]
            |moves| {
                for mv in moves {
                    frontier.boards.set(waiting, board.after(mv, Color::from_white(WHITE)));
                    waiting += 1;
                    if board.invites_en_passant(mv) {
                        frontier.nodes += en_passant_replies(position, mv);
                    }
                }
            },
        );
        frontier.waiting = waiting;
    }
}

#[cold]
fn en_passant_replies(position: &Position, double_push: Move) -> u64 {
    position.play_unchecked(double_push).en_passant_count().into()
}

struct Count<'a, const WHITE: bool>(&'a mut Frontier);

impl<const WHITE: bool> Kernel for Count<'_, WHITE> {
    type Output = u64;

    /// Without vectors, `Expand` counts at once and nothing waits.
    #[inline(always)]
    fn scalar(self) -> u64 {
        0
    }

    #[inline(always)]
    fn vector<V: Vectors>(self, vectors: V) -> u64 {
        let Frontier { boards, waiting, .. } = self.0;
        (*waiting..waiting.next_multiple_of(V::LANES)).for_each(|padding| boards.blank(padding));
        let mut total = vectors.load(&[0; MAX_LANES]);
        for first in (0..*waiting).step_by(V::LANES) {
            total = total + boards.count_moves::<V, WHITE>(vectors, first);
        }
        total.to_array().iter().sum()
    }
}
