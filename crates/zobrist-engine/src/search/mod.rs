//! One thread's search. [`root`] deepens it, [`node`] and [`moves`] are the alpha-beta recursion,
//! [`selectivity`] decides what to skip or extend, and [`quiescence`] resolves the leaves.

mod entry;
pub mod exchange;
mod history;
mod moves;
mod node;
mod picker;
mod quiescence;
mod root;
mod selectivity;
mod shared;
mod tablebase;

use zobrist::{Game, Move, PawnKey, TableSizeError};

use crate::{
    eval::Evaluator,
    score::{DRAW, MAX_PLY, Value, mated_at},
};
pub use entry::Entry;
use history::{Corrections, History, PieceTo};
use picker::Candidate;
use root::RootMove;
pub use shared::{Counts, Shared};
pub use tablebase::{Choice, Probing, TablebaseError, choices};

/// How many nodes pass between looks at the clock and at other threads.
const POLL_INTERVAL: u64 = 512;

/// The search was told to stop, or ran out of time or nodes.
struct Stopped;

type Searched<T = Value> = Result<T, Stopped>;

/// Only scores strictly between `alpha` and `beta` need to be exact.
#[derive(Clone, Copy)]
struct Window {
    alpha: Value,
    beta: Value,
}

impl Window {
    /// The window that only asks whether the score reaches `beta`.
    fn below(beta: Value) -> Window {
        Window { alpha: beta - 1, beta }
    }

    fn for_opponent(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What a thread keeps from one search to the next.
pub struct ThreadData {
    evaluator: Evaluator,
    history: History,
    corrections: Corrections,
}

impl ThreadData {
    pub fn new() -> Result<ThreadData, TableSizeError> {
        let evaluator = Evaluator::new()?;
        Ok(ThreadData { evaluator, history: History::new(), corrections: Corrections::new() })
    }

    pub fn clear(&mut self) {
        (self.history, self.corrections) = (History::new(), Corrections::new());
    }
}

/// What is known of one ply of the current line.
#[derive(Clone, Default)]
struct Frame {
    /// The move that led here.
    arrival: PieceTo,
    pawn_key: PawnKey,
    /// How far back a repetition may reach: no game passes through a null move.
    plies_since_null: usize,
    /// `None` in check.
    evaluation: Option<Value>,
    /// The quiet move that last caused a cutoff at this ply.
    killer: Option<Move>,
    /// The best line from here.
    line: Vec<Move>,
}

/// One thread's state during one search.
pub struct Searcher<'a> {
    shared: &'a Shared<'a>,
    thread: &'a mut ThreadData,
    /// The game before the root, followed by the current line.
    game: Game,
    ply: usize,
    frames: Vec<Frame>,
    candidates: Vec<Candidate>,
    /// The best lines come first, in order.
    root_moves: Vec<RootMove>,
    /// How many of `root_moves` this iteration has settled, when several lines are wanted.
    settled_lines: usize,
    root_depth: i32,
    /// In a search for mate, every line is followed at least this far.
    full_width_plies: i32,
    deepest_ply: usize,
    /// Null moves wait until this ply while one is being verified.
    first_null_ply: usize,
    /// Set when the time is spent while pondering, to answer as soon as that ends.
    is_overdue: bool,
    nodes: u64,
    /// Not yet added to the shared totals.
    unreported: Counts,
}

impl<'a> Searcher<'a> {
    pub fn new(shared: &'a Shared<'a>, thread: &'a mut ThreadData) -> Searcher<'a> {
        let game = shared.game.clone();
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        frames[0].pawn_key = game.position().pawn_key();
        frames[0].plies_since_null =
            game.moves().iter().rev().take_while(|mv| !mv.is_null()).count();
        thread.evaluator.new_search();
        Searcher {
            shared,
            thread,
            game,
            ply: 0,
            frames,
            candidates: Vec::new(),
            root_moves: shared.choices.iter().copied().map(RootMove::new).collect(),
            settled_lines: 0,
            root_depth: 0,
            full_width_plies: 0,
            deepest_ply: 0,
            first_null_ply: 0,
            is_overdue: false,
            nodes: 0,
            unreported: Counts::default(),
        }
    }

    /// Plays a legal or null move, and counts the node that it reaches.
    #[inline]
    fn play(&mut self, mv: Move) -> Searched<()> {
        self.count_node()?;
        let (position, parent) = (self.game.position(), &self.frames[self.ply]);
        let pawn_key = parent.pawn_key.after(position, mv);
        let (arrival, plies_since_null) = if mv.is_null() {
            (PieceTo::NONE, 0)
        } else {
            (PieceTo::new(position.turn(), mv), parent.plies_since_null + 1)
        };
        self.game.push_unchecked(mv);
        self.ply += 1;
        self.deepest_ply = self.deepest_ply.max(self.ply);

        let frame = &mut self.frames[self.ply];
        (frame.arrival, frame.pawn_key) = (arrival, pawn_key);
        frame.plies_since_null = plies_since_null;
        frame.line.clear();
        Ok(())
    }

    #[inline]
    fn take_back(&mut self) {
        self.game.pop();
        self.ply -= 1;
    }

    #[inline]
    fn prefetch(&self, mv: Move) {
        if let Some(table) = self.shared.table {
            table.prefetch(self.game.position().key_after(mv));
        }
    }

    #[inline]
    fn count_node(&mut self) -> Searched<()> {
        if self.nodes >= self.shared.limits.nodes {
            return Err(Stopped);
        }
        self.nodes += 1;
        self.unreported.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) { self.poll() } else { Ok(()) }
    }

    #[cold]
    fn poll(&mut self) -> Searched<()> {
        let total = self.report_counts();
        if self.shared.must_stop(total.nodes, self.is_overdue) { Err(Stopped) } else { Ok(()) }
    }

    /// Adds this thread's latest counts to everyone's, and returns the totals.
    fn report_counts(&mut self) -> Counts {
        self.shared.add_counts(std::mem::take(&mut self.unreported))
    }

    /// The moves one, two and four plies ago.
    #[inline]
    fn earlier_moves(&self) -> [PieceTo; 3] {
        [0, 1, 3].map(|back| self.frames[self.ply.saturating_sub(back)].arrival)
    }

    /// Makes `mv`, followed by the line just found after it, the best line from here.
    fn extend_line(&mut self, mv: Move) {
        if let [frame, child, ..] = &mut self.frames[self.ply..] {
            frame.line.clear();
            frame.line.push(mv);
            frame.line.extend_from_slice(&child.line);
        }
    }

    /// Narrows the window to what the rules allow, and gives the score if that leaves no doubt.
    #[inline]
    fn apply_rules(&self, window: &mut Window) -> Option<Value> {
        let position = self.game.position();
        if position.halfmove_clock() >= 100 {
            return Some(if position.is_checkmate() { mated_at(self.ply) } else { DRAW });
        }
        if self.is_repetition() || position.is_insufficient_material() || self.ply >= MAX_PLY {
            return Some(DRAW);
        }
        if window.alpha < DRAW && self.can_repeat() {
            window.alpha = DRAW;
        }
        // No line from here can beat a mate that was found nearer the root.
        window.alpha = window.alpha.max(mated_at(self.ply));
        window.beta = window.beta.min(-mated_at(self.ply + 1));
        (window.alpha >= window.beta).then_some(window.alpha)
    }

    /// A position that repeats inside the tree can be repeated again, so it is as good as drawn.
    /// One from the game itself must really be there for the third time.
    #[inline]
    fn is_repetition(&self) -> bool {
        let reach = self.frames[self.ply].plies_since_null;
        let mut distances = self.game.repetition_distances().take_while(|&back| back <= reach);
        distances.next().is_some_and(|back| back < self.ply || distances.next().is_some())
    }

    /// Whether a move would repeat a position inside the tree, which secures at least a draw.
    #[inline]
    fn can_repeat(&self) -> bool {
        let reach = self.frames[self.ply].plies_since_null.min(self.ply.saturating_sub(1));
        reach >= 3 && self.game.upcoming_repetitions().next().is_some_and(|(_, back)| back <= reach)
    }
}
