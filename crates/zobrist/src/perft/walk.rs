//! One thread's walk through a perft tree.

use core::hint::black_box;

use super::{PerftCount, PerftMode, frontier::Frontier};
use crate::{Color, Position};

pub(super) fn walk(position: &Position, depth: u32, mode: PerftMode) -> PerftCount {
    let nodes = match (mode, depth) {
        (PerftMode::Make, ..) => return make(position, depth),
        (_, 0) => 1,
        (_, 1) => position.legal_move_count() as u64,
        _ => {
            let mut frontier = Frontier::new();
            count(position, depth, &mut frontier);
            frontier.take()
        }
    };
    PerftCount { nodes, key_sum: 0 }
}

/// The frontier takes White's positions. A mirror image has as many lines, and the other side to move.
pub(super) fn count(position: &Position, depth: u32, frontier: &mut Frontier) {
    if (position.turn() == Color::White) == depth.is_multiple_of(2) {
        descend(position, depth, frontier)
    } else {
        descend(&position.mirror(), depth, frontier)
    }
}

fn descend(position: &Position, depth: u32, frontier: &mut Frontier) {
    if depth == 2 {
        return frontier.add(*position);
    }
    for &mv in &position.legal_moves() {
        match depth {
            3 => frontier.add(position.play_unchecked(mv)),
            _ => descend(&position.play_unchecked(mv), depth - 1, frontier),
        }
    }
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
