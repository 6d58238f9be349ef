//! Joining tests by logic and in time.

use zobrist::Bitboard;

use super::{BLOCK, Plies, first_plies, leaf::Leaf, state::State};
use crate::syntax::{Group, MovePattern, PieceSet, Test};

/// A test that looks back in time carries what it needs from one block to the next.
pub(super) enum Node {
    Leaf(Leaf),
    Not(Box<Node>),
    And(Vec<Node>),
    Or(Vec<Node>),
    /// `run` is for how many plies the test had held when the last block ended.
    For {
        test: Box<Node>,
        plies: usize,
        run: usize,
    },
    Next {
        tests: Box<[Node; 2]>,
        held_last: bool,
    },
    Then {
        tests: Box<[Node; 2]>,
        has_held: bool,
    },
}

impl Node {
    pub fn compile(test: &Test, state: &mut State) -> Node {
        let mut compile = |test| Node::compile(test, state);
        match test {
            Test::Sum(terms, range) => Node::Leaf(Leaf::sum(terms, range, state)),
            Test::Turn(color) => Node::Leaf(Leaf::Turn(*color)),
            Test::Check => Node::Leaf(Leaf::Check { ahead: 0 }),
            Test::Checkmate => Node::Leaf(Leaf::Checkmate { ahead: 0 }),
            Test::Stalemate => Node::Leaf(Leaf::Stalemate),
            Test::Move(pattern) => Node::of_move(pattern, state),
            Test::Captures(group) => Node::Leaf(Leaf::Captures(state.tracked(group))),
            Test::Not(test) => Node::Not(Box::new(compile(test))),
            Test::And(tests) => Node::And(cheapest_first(tests.iter().map(compile))),
            Test::Or(tests) => Node::Or(cheapest_first(tests.iter().map(compile))),
            Test::For(test, plies) => {
                Node::For { test: Box::new(compile(test)), plies: *plies as usize, run: 0 }
            }
            Test::Next(tests) => {
                Node::Next { tests: Box::new(tests.each_ref().map(compile)), held_last: false }
            }
            Test::Then(tests) => {
                Node::Then { tests: Box::new(tests.each_ref().map(compile)), has_held: false }
            }
        }
    }

    fn of_move(pattern: &MovePattern, state: &mut State) -> Node {
        let anything = Group::new(PieceSet::ALL, Bitboard::FULL);
        if pattern.glyph.is_some() {
            state.notes.get_or_insert_default();
        }
        let leaves = [
            Some(Leaf::of_shape(pattern.shape)),
            pattern.glyph.map(Leaf::Glyph),
            pattern.must_mate.then_some(Leaf::Checkmate { ahead: 1 }),
            pattern.must_capture.then(|| Leaf::Captures(state.tracked(&anything))),
            pattern.must_check.then_some(Leaf::Check { ahead: 1 }),
        ];
        Node::And(leaves.into_iter().flatten().map(Node::Leaf).collect())
    }

    fn cost(&self) -> u8 {
        let highest_cost = |nodes: &[Node]| nodes.iter().map(Node::cost).max().unwrap_or(0);
        match self {
            Node::Leaf(leaf) => leaf.cost(),
            Node::Not(test) | Node::For { test, .. } => test.cost(),
            Node::And(nodes) | Node::Or(nodes) => highest_cost(nodes),
            Node::Next { tests, .. } | Node::Then { tests, .. } => highest_cost(&tests[..]),
        }
    }

    /// Those of the wanted plies at which the test holds. It must be called for every block, even
    /// if no ply is wanted, so that what is carried stays right.
    pub fn holds(&mut self, wanted: Plies, state: &mut State) -> Plies {
        let (all, is_first) = (state.line.plies(), state.line.block == 0);
        match self {
            _ if wanted == 0 && state.line.is_last_block() => 0,
            Node::Leaf(_) if wanted == 0 => 0,
            Node::Leaf(leaf) => leaf.holds(wanted, state),
            Node::Not(test) => wanted & !test.holds(wanted, state),
            Node::And(tests) => tests.iter_mut().fold(wanted, |left, test| test.holds(left, state)),
            Node::Or(tests) => {
                tests.iter_mut().fold(0, |found, test| found | test.holds(wanted & !found, state))
            }
            Node::For { test, plies, run } => {
                let (holding, before) = (test.holds(all, state), if is_first { 0 } else { *run });
                *run = holding.leading_ones() as usize + if holding == !0 { before } else { 0 };
                wanted & lasting(holding, *plies, before)
            }
            Node::Next { tests, held_last } => {
                let holding = tests[0].holds(all & (wanted >> 1 | 1 << (BLOCK - 1)), state);
                let after = holding << 1 | Plies::from(*held_last && !is_first);
                *held_last = holding >> (BLOCK - 1) != 0;
                tests[1].holds(wanted & after, state)
            }
            Node::Then { tests, has_held } => {
                let mut after = all;
                if is_first || !*has_held {
                    let holding = tests[0].holds(all, state);
                    after = !first_plies(holding.trailing_zeros() as usize + 1);
                    *has_held = holding != 0;
                }
                tests[1].holds(wanted & after, state)
            }
        }
    }
}

fn cheapest_first(nodes: impl Iterator<Item = Node>) -> Vec<Node> {
    let mut nodes: Vec<_> = nodes.collect();
    nodes.sort_by_cached_key(Node::cost);
    nodes
}

/// The plies that end `length` in a row of `holding`, given a run of `before` up to the block.
fn lasting(mut holding: Plies, length: usize, before: usize) -> Plies {
    let mut plies = 0;
    while holding != 0 {
        let start = holding.trailing_zeros() as usize;
        let end = start + (holding >> start).trailing_ones() as usize;
        let missing = (length - 1).saturating_sub(if start == 0 { before } else { 0 });
        plies |= first_plies(end) & !first_plies(start.saturating_add(missing));
        holding &= !first_plies(end);
    }
    plies
}
