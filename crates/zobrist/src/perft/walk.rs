//! One thread's walk through a perft tree.

use core::hint::black_box;

use super::{PerftCount, PerftMode, frontier::Frontier};
use crate::{Key, Payload, Position, TranspositionTable};

/// The number of lines of some depth from a position.
#[derive(Clone, Copy)]
pub(super) struct Subtree {
    nodes: u64,
    depth: u8,
}

impl Subtree {
    const NODE_BITS: u32 = 52;
    const DEPTH_BITS: u32 = 6;

    fn new(nodes: u64, depth: u32) -> Option<Subtree> {
        let fits = nodes >> Subtree::NODE_BITS == 0 && depth >> Subtree::DEPTH_BITS == 0;
        fits.then_some(Subtree { nodes, depth: depth as u8 })
    }

    /// Gives each depth of a position an entry of its own.
    fn key(position: Key, depth: u32) -> u64 {
        position.to_bits() ^ u64::from(depth).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Payload for Subtree {
    fn to_bits(self) -> u64 {
        u64::from(self.depth) << Subtree::NODE_BITS | self.nodes
    }

    fn from_bits(bits: u64) -> Subtree {
        let nodes = bits & ((1 << Subtree::NODE_BITS) - 1);
        Subtree { nodes, depth: (bits >> Subtree::NODE_BITS) as u8 }
    }

    fn depth(self) -> u8 {
        self.depth
    }
}

pub(super) fn walk(
    position: &Position,
    depth: u32,
    mode: PerftMode,
    table: Option<&TranspositionTable<Subtree>>,
) -> PerftCount {
    let nodes = match (mode, depth, table) {
        (PerftMode::Make, ..) => return make(position, depth),
        (_, 0, _) => 1,
        (_, 1, _) => position.legal_move_count() as u64,
        (_, _, Some(table)) => count_hashed(position, depth, &mut Frontier::new(), table),
        (_, _, None) => {
            let mut frontier = Frontier::new();
            count(position, depth, &mut frontier);
            frontier.take()
        }
    };
    PerftCount { nodes, key_sum: 0 }
}

fn count(position: &Position, depth: u32, frontier: &mut Frontier) {
    if depth == 2 {
        return frontier.add(*position);
    }
    for &mv in &position.legal_moves() {
        match depth {
            3 => frontier.add(position.play_unchecked(mv)),
            _ => count(&position.play_unchecked(mv), depth - 1, frontier),
        }
    }
}

fn count_hashed(
    position: &Position,
    depth: u32,
    frontier: &mut Frontier,
    table: &TranspositionTable<Subtree>,
) -> u64 {
    let key = Subtree::key(position.key(), depth);
    if let Some(known) = table.probe(key) {
        return known.nodes;
    }
    let nodes = if depth <= 3 {
        count(position, depth, frontier);
        frontier.take()
    } else {
        let moves = position.legal_moves();
        // Asking for every child's bucket first lets the cache misses overlap.
        for &mv in &moves {
            table.prefetch(Subtree::key(position.key_after(mv), depth - 1));
        }
        let children = moves.iter().map(|&mv| position.play_unchecked(mv));
        children.map(|child| count_hashed(&child, depth - 1, frontier, table)).sum()
    };
    if let Some(subtree) = Subtree::new(nodes, depth) {
        table.store(key, subtree);
    }
    nodes
}

/// Uses only the public API, because it stands for what a user's search can get.
fn make(position: &Position, depth: u32) -> PerftCount {
    match depth {
        0 => PerftCount { nodes: 1, key_sum: position.key().to_bits() },
        1 => make_leaves(position),
        _ => {
            let moves = position.legal_moves();
            moves.iter().map(|&mv| make(&position.play_unchecked(mv), depth - 1)).sum()
        }
    }
}

fn make_leaves(position: &Position) -> PerftCount {
    let mut count = PerftCount::default();
    position.for_each_child(
        #[inline(always)]
        |_, child| {
            count.nodes += 1;
            count.key_sum = count.key_sum.wrapping_add(black_box(child).key().to_bits());
        },
    );
    count
}
