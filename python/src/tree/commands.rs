//! The values of commands such as `[%clk 0:03:00]`.

use pyo3::prelude::*;
use zobrist_pgn::{Evaluation, Node};

fn node_with(command: &str, value: &str) -> Node<()> {
    let mut node = Node::new(());
    node.comments.push(format!("[%{command} {value}]"));
    node
}

/// The seconds in a time such as "0:02:58.5", or None if it is unreadable.
#[pyfunction]
pub fn clock_seconds(value: &str) -> Option<f64> {
    node_with("clk", value).clock().map(crate::values::seconds)
}

/// Whether the value of an eval command is a mate, and its moves or centipawns for White.
#[pyfunction]
pub fn evaluation(value: &str) -> Option<(bool, i32)> {
    Some(match node_with("eval", value).evaluation()? {
        Evaluation::Centipawns(centipawns) => (false, centipawns),
        Evaluation::Mate(moves) => (true, moves),
    })
}
