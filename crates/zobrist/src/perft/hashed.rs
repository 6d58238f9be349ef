//! Counting with a table of subtrees.

use super::{frontier::Frontier, walk::count};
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

/// Stops at `u64::MAX`, which a table brings within reach in an endgame.
pub(super) fn count_hashed(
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
        let mut children = moves.iter().map(|&mv| position.play_unchecked(mv));
        let total = children.try_fold(0u64, |total, child| {
            let total = total.saturating_add(count_hashed(&child, depth - 1, frontier, table));
            (total < u64::MAX).then_some(total)
        });
        total.unwrap_or(u64::MAX)
    };
    if let Some(subtree) = Subtree::new(nodes, depth) {
        table.store(key, subtree);
    }
    nodes
}
