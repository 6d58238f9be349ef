//! Perft: counting every line of a given length, to test and time the move generators.

use alloc::vec::Vec;

use zobrist::{Bitboard, Perft, PerftCount, PerftMode, cpu};

use crate::{
    VariantMove, VariantMoveList, VariantPosition, VariantState,
    move_list::MoveSet,
    rules::{VariantRules, with_rules},
};

/// A perft with settings. It recurses once a ply, so the depth must suit the thread's stack.
///
/// ```
/// use zobrist_variants::{Variant, VariantPerft};
///
/// assert_eq!(VariantPerft::new().run(&Variant::Antichess.start(), 3).nodes, 8067);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct VariantPerft {
    mode: PerftMode,
    threads: usize,
}

impl VariantPerft {
    /// Counts on one thread.
    pub fn new() -> VariantPerft {
        VariantPerft::default()
    }

    /// Sets what is done with the last ply.
    pub fn mode(self, mode: PerftMode) -> VariantPerft {
        VariantPerft { mode, ..self }
    }

    /// Shares the work between this many threads. Without the `std` feature there is only one.
    pub fn threads(self, threads: usize) -> VariantPerft {
        VariantPerft { threads, ..self }
    }

    /// Counts the lines of exactly `depth` plies from `position`.
    pub fn run(&self, position: &VariantPosition, depth: u32) -> PerftCount {
        match depth {
            0 => self.walk(position, 0),
            _ => self.divide(position, depth).into_iter().map(|(_, count)| count).sum(),
        }
    }

    /// Counts the lines that begin with each legal move. At depth 0 there are none.
    pub fn divide(&self, position: &VariantPosition, depth: u32) -> Vec<(VariantMove, PerftCount)> {
        let Some(below) = depth.checked_sub(1) else { return Vec::new() };
        let moves = position.legal_moves();
        let count = |n: usize| self.walk(&position.play_unchecked(moves[n]), below);
        moves.iter().copied().zip(Perft::share(moves.len(), self.threads, depth, &count)).collect()
    }

    fn walk(&self, position: &VariantPosition, depth: u32) -> PerftCount {
        let position = match position {
            VariantPosition::Standard(position) => {
                return Perft::new().mode(self.mode).run(position, depth);
            }
            VariantPosition::Other(state) => state,
        };
        match self.mode {
            PerftMode::Make => make(position, depth),
            _ => {
                let nodes = with_rules!(position.variant, R => count::<R>(position, depth));
                PerftCount { nodes, key_sum: 0 }
            }
        }
    }
}

fn make(position: &VariantState, depth: u32) -> PerftCount {
    if depth == 0 {
        return PerftCount { nodes: 1, key_sum: position.key.to_bits() };
    }
    position.legal_moves().iter().map(|&mv| make(&position.play_unchecked(mv), depth - 1)).sum()
}

fn count<R: VariantRules>(position: &VariantState, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut moves = VariantMoveList::new();
    position.append_moves_by::<R>(Bitboard::FULL, &mut moves);
    match depth {
        1 => moves.len() as u64,
        2 => count_replies::<R>(position, &moves),
        _ => moves.iter().map(|&mv| count::<R>(&position.play_unchecked(mv), depth - 1)).sum(),
    }
}

/// Nearly all the work is here, so the moves are played and answered within one choice of tier.
#[inline(never)]
fn count_replies<R: VariantRules>(position: &VariantState, moves: &[VariantMove]) -> u64 {
    cpu::tuned(
        #[inline(always)]
        || {
            let mut replies = 0;
            let count = &mut {
                #[inline(always)]
                |moves: MoveSet| replies += u64::from(moves.targets.count())
            };
            for &mv in moves {
                R::generate(&position.play_by::<R>(mv), Bitboard::FULL, count);
            }
            replies
        },
    )
}
