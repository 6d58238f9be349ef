//! One perft for every board, so that a comparison measures the boards alone.

use std::hint::black_box;

use zobrist::{
    Move, Payload, Perft, PerftCount, PerftMode, Position, TableSizeError, TranspositionTable,
};

use crate::{Board, Representation};

/// Counts the lines of exactly `depth` plies by making and unmaking moves, on one thread.
///
/// ```
/// use zobrist::{PerftMode, Position};
/// use zobrist_boards::{Board, Mailbox10x12, perft};
///
/// let mut board = Mailbox10x12::from_position(&Position::START);
/// assert_eq!(perft(&mut board, 3, PerftMode::Count).nodes, 8902);
/// ```
pub fn perft<B: Board>(board: &mut B, depth: u32, mode: PerftMode) -> PerftCount {
    match (depth, mode) {
        (0, PerftMode::Make) => PerftCount { nodes: 1, key_sum: black_box(board).key().to_bits() },
        (0, _) => nodes(1),
        (1, PerftMode::Count) => nodes(board.legal_moves().len() as u64),
        _ => sum_over_moves(board, |child| perft(child, depth - 1, mode)),
    }
}

fn nodes(nodes: u64) -> PerftCount {
    PerftCount { nodes, key_sum: 0 }
}

#[inline]
fn sum_over_moves<B: Board>(board: &mut B, count: impl Fn(&mut B) -> PerftCount) -> PerftCount {
    board.legal_moves().iter().map(|&mv| after(board, mv, &count)).sum()
}

#[inline]
fn after<B: Board>(board: &mut B, mv: Move, count: impl Fn(&mut B) -> PerftCount) -> PerftCount {
    let undo = board.make_unchecked(mv);
    let counted = count(board);
    board.unmake(undo);
    counted
}

/// [`perft`] on a board chosen at run time, with the settings of [`zobrist::Perft`].
///
/// ```
/// use zobrist::Position;
/// use zobrist_boards::{BoardPerft, Representation};
///
/// for &representation in Representation::ALL {
///     let perft = BoardPerft::new(representation).threads(2).table(1)?;
///     assert_eq!(perft.run(&Position::START, 4).nodes, 197_281);
/// }
/// # Ok::<(), zobrist::TableSizeError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct BoardPerft {
    representation: Representation,
    mode: PerftMode,
    threads: usize,
    table: Option<TranspositionTable<Nodes>>,
}

impl BoardPerft {
    /// Counts on one thread, without a table.
    pub fn new(representation: Representation) -> BoardPerft {
        BoardPerft { representation, mode: PerftMode::Count, threads: 1, table: None }
    }

    /// Sets what is done with the last ply.
    pub fn mode(self, mode: PerftMode) -> BoardPerft {
        BoardPerft { mode, ..self }
    }

    /// Shares the first moves between this many threads.
    pub fn threads(self, threads: usize) -> BoardPerft {
        BoardPerft { threads, ..self }
    }

    /// Remembers subtrees, under the board's own keys, in a table of this many MiB. 0 means none.
    ///
    /// # Errors
    ///
    /// If the memory cannot be allocated.
    pub fn table(self, mebibytes: usize) -> Result<BoardPerft, TableSizeError> {
        let table = if mebibytes == 0 { None } else { Some(TranspositionTable::new(mebibytes)?) };
        Ok(BoardPerft { table, ..self })
    }

    /// Counts the lines of exactly `depth` plies from `position`.
    pub fn run(&self, position: &Position, depth: u32) -> PerftCount {
        (self.representation.run)(self, position, depth)
    }

    /// Counts the lines that begin with each legal move. At depth 0 there are none.
    pub fn divide(&self, position: &Position, depth: u32) -> Vec<(Move, PerftCount)> {
        (self.representation.divide)(self, position, depth)
    }

    pub(crate) fn run_on<B: Board>(&self, position: &Position, depth: u32) -> PerftCount {
        if depth == 0 {
            return self.walk(&mut B::from_position(position), 0);
        }
        self.divide_on::<B>(position, depth).into_iter().map(|(_, count)| count).sum()
    }

    pub(crate) fn divide_on<B: Board>(
        &self,
        position: &Position,
        depth: u32,
    ) -> Vec<(Move, PerftCount)> {
        let Some(below) = depth.checked_sub(1) else { return Vec::new() };
        let moves = B::from_position(position).legal_moves();
        let count = |n: usize| {
            after(&mut B::from_position(position), moves[n], |child| self.walk(child, below))
        };
        moves.iter().copied().zip(Perft::share(moves.len(), self.threads, depth, &count)).collect()
    }

    fn walk<B: Board>(&self, board: &mut B, depth: u32) -> PerftCount {
        let (Some(table), PerftMode::Count, 2..) = (&self.table, self.mode, depth) else {
            return perft(board, depth, self.mode);
        };
        // Each depth of a position gets an entry of its own.
        let key = board.key().to_bits() ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if let Some(Nodes(known)) = table.probe(key) {
            return nodes(known);
        }
        let count = sum_over_moves(board, |child| self.walk(child, depth - 1));
        if count.nodes < Nodes::LIMIT {
            table.store(key, Nodes(count.nodes));
        }
        count
    }
}

/// The size of a subtree.
#[derive(Clone, Copy)]
struct Nodes(u64);

impl Nodes {
    const LIMIT: u64 = 1 << 58;
}

impl Payload for Nodes {
    fn to_bits(self) -> u64 {
        self.0
    }

    fn from_bits(bits: u64) -> Nodes {
        Nodes(bits)
    }

    /// A larger subtree is more worth keeping.
    fn depth(self) -> u8 {
        (u64::BITS - self.0.leading_zeros()) as u8
    }
}
