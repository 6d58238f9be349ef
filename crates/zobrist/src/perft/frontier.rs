//! The last two plies of a counting perft, where nearly all of its time goes.
//!
//! Many moves cannot change the number of replies. Those all get the number that passing would
//! give, and only the others are played. Both counts work on a vector of positions at a time.

use crate::{
    Bitboard, Color, Move, Position, Selection,
    batch::Columns,
    cpu::{self, AttackFinder, Kernel, Lanes, MAX_LANES, Vectors},
    moves::MAX_MOVES,
    position::generate_for,
};

/// Parents are expanded once this many wait.
const PARENTS: usize = 2 * MAX_LANES;
/// Children are counted once this many wait: enough to fill most vectors, few enough for the L1 cache.
const CHILDREN: usize = 128;
/// Room for those, the children of one more parent, and the padding of the last vector.
const CAPACITY: usize = CHILDREN + MAX_MOVES + MAX_LANES;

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

struct Children {
    boards: Columns<CAPACITY>,
    len: usize,
}

/// What is known of each parent's replies before any move is played.
struct Replies {
    after_passing: [u64; PARENTS],
    /// By role: the squares that a move must touch to change that number.
    influence: [[u64; PARENTS]; 6],
}

impl Frontier {
    pub fn new() -> Frontier {
        let positions = [Position::START; PARENTS];
        Frontier {
            parents: Parents { positions, passed: Columns::EMPTY, len: 0 },
            children: Children { boards: Columns::EMPTY, len: 0 },
            nodes: 0,
        }
    }

    /// Adds the lines of two plies from `position`. Until the next `take`, every position must have
    /// the same side to move.
    #[inline(always)]
    pub fn add(&mut self, position: Position) {
        let Parents { positions, passed, len } = &mut self.parents;
        positions[*len] = position;
        passed.set(*len, position.board().after(Move::NULL, position.turn()));
        *len += 1;
        if *len == PARENTS {
            self.expand(CHILDREN);
        }
    }

    /// The number of lines added since the last call.
    pub fn take(&mut self) -> u64 {
        self.expand(0);
        core::mem::take(&mut self.nodes)
    }

    /// Expands every parent, and leaves at most `backlog` children uncounted.
    fn expand(&mut self, backlog: usize) {
        match self.parents.positions[0].turn() {
            Color::White => self.expand_for::<true, false>(backlog),
            Color::Black => self.expand_for::<false, true>(backlog),
        }
    }

    fn expand_for<const WHITE: bool, const WHITE_REPLIES: bool>(&mut self, backlog: usize) {
        let Frontier { parents, children, nodes } = self;
        let replies = Survey::<WHITE_REPLIES>(parents).run();
        for (index, parent) in parents.positions[..parents.len].iter().enumerate() {
            *nodes += cpu::tuned_with(
                #[inline(always)]
                |finder| children.add_those_of::<WHITE>(parent, &replies, index, finder),
            );
            if children.len >= CHILDREN {
                *nodes += Count::<WHITE_REPLIES>(children).run();
            }
        }
        if children.len > backlog {
            *nodes += Count::<WHITE_REPLIES>(children).run();
        }
        parents.len = 0;
    }
}

impl Children {
    /// Plays the moves that may change the number of replies, and returns the lines that counting
    /// those boards will miss: the other moves' and the replies en passant.
    #[inline(always)]
    fn add_those_of<const WHITE: bool>(
        &mut self,
        parent: &Position,
        replies: &Replies,
        index: usize,
        finder: AttackFinder,
    ) -> u64 {
        let (board, mut len) = (*parent.board(), self.len);
        let (mut idle_moves, mut en_passant) = (0, 0);
        generate_for::<WHITE>(
            parent,
            Selection::All,
            finder,
            #[inline(always)]
            |moves| {
                let influence = Bitboard(replies.influence[moves.role().index()][index]);
                let idle = moves.normal_targets_avoiding(influence);
                idle_moves += u64::from(idle.count());
                for mv in moves.restricted_to(!idle) {
                    self.boards.set(len, board.after(mv, Color::from_white(WHITE)));
                    len += 1;
                    if board.invites_en_passant(mv) {
                        en_passant += en_passant_replies(parent, mv);
                    }
                }
            },
        );
        self.len = len;
        idle_moves * replies.after_passing[index] + en_passant
    }
}

#[cold]
fn en_passant_replies(position: &Position, double_push: Move) -> u64 {
    position.play_unchecked(double_push).en_passant_count().into()
}

struct Survey<'a, const WHITE: bool>(&'a Parents);

impl<const WHITE: bool> Kernel for Survey<'_, WHITE> {
    type Output = Replies;

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) -> Replies {
        let mut replies = Replies { after_passing: [0; PARENTS], influence: [[0; PARENTS]; 6] };
        for first in (0..self.0.len).step_by(V::LANES) {
            let boards = self.0.passed.load::<V, WHITE>(vectors, first);
            V::store(boards.count_moves(), &mut replies.after_passing[first..]);
            for (squares, column) in boards.influence().into_iter().zip(&mut replies.influence) {
                V::store(squares, &mut column[first..]);
            }
        }
        replies
    }
}

/// Counts the moves of all the children, and forgets them.
struct Count<'a, const WHITE: bool>(&'a mut Children);

impl<const WHITE: bool> Kernel for Count<'_, WHITE> {
    type Output = u64;

    #[inline(always)]
    fn on<V: Vectors>(self, vectors: V) -> u64 {
        let (len, boards) = (core::mem::take(&mut self.0.len), &mut self.0.boards);
        (len..len.next_multiple_of(V::LANES)).for_each(|padding| boards.blank(padding));
        let mut total = vectors.load(&[0; MAX_LANES]);
        for first in (0..len).step_by(V::LANES) {
            total = total + boards.load::<V, WHITE>(vectors, first).count_moves();
        }
        total.to_array().iter().sum()
    }
}
