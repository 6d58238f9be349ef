//! A game as the parser gave it, kept in Rust until Python asks for its nodes.

use std::{iter, mem};

use pyo3::{
    prelude::*,
    types::{IntoPyDict, PyDict},
};
use zobrist_pgn::{GameError, Line, RawGame, Tags};
use zobrist_variants::{VariantMove, VariantPosition};

use crate::{errors::Raise, moves::PyMove};

/// A move with its notes. Nodes count from 1, each after its parent, and 0 is the game.
#[derive(Clone, IntoPyObject)]
struct FlatNode(usize, PyMove, Vec<String>, Vec<u16>, Vec<String>);

/// A game that has been read, from which zobrist.pgn builds its nodes.
#[pyclass(module = "zobrist._native", frozen)]
pub struct ParsedGame {
    tags: Tags,
    /// The result, from the tag or else from the end of the moves.
    #[pyo3(get)]
    result: &'static str,
    /// The comments before the first move.
    #[pyo3(get)]
    comments: Vec<String>,
    nodes: Vec<FlatNode>,
    /// The main line comes first among the nodes.
    plies: usize,
    faults: Vec<GameError>,
}

impl ParsedGame {
    pub fn new(game: &RawGame<'_>, with_moves: bool) -> ParsedGame {
        let mut parsed = ParsedGame {
            tags: game.tags().clone(),
            result: game.result().as_str(),
            comments: Vec::new(),
            nodes: Vec::new(),
            plies: 0,
            faults: Vec::new(),
        };
        if with_moves {
            parsed.play(game);
        }
        parsed
    }

    fn play(&mut self, game: &RawGame<'_>) {
        let (tree, faults) = game.salvage(game.tags().variant().start());
        self.faults = faults;
        let Some(mut tree) = tree else { return };
        let start = tree.start;
        self.comments = mem::take(&mut tree.main_line.comments);
        self.plies = tree.main_line.nodes.len();
        // Only the way of writing castling depends on the position, and that holds for a whole game.
        self.add_line(0, tree.main_line, &start);
    }

    /// The recursion is bounded by the parser's limit on nested variations.
    fn add_line(&mut self, mut parent: usize, line: Line<VariantMove>, start: &VariantPosition) {
        let (mut starting_comments, mut branches) = (line.comments, Vec::new());
        for node in line.nodes {
            let glyphs = node.glyphs.into_iter().map(u16::from).collect();
            let before = mem::take(&mut starting_comments);
            self.nodes.push(FlatNode(
                parent,
                start.uci(node.mv).into(),
                node.comments,
                glyphs,
                before,
            ));
            branches.extend(iter::repeat(parent).zip(node.variations));
            parent = self.nodes.len();
        }
        for (parent, variation) in branches {
            self.add_line(parent, variation, start);
        }
    }
}

#[pymethods]
impl ParsedGame {
    /// The tags, in the order of the text.
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.tags.iter().into_py_dict(py)
    }

    /// An exception for each fault.
    fn errors(&self) -> Vec<PyErr> {
        self.faults.iter().cloned().map(Raise::raise).collect()
    }

    /// The moves of the main line.
    fn main_moves(&self) -> Vec<PyMove> {
        self.nodes[..self.plies].iter().map(|node| node.1).collect()
    }

    /// Each node's parent, move, comments, glyphs and starting comments.
    fn nodes(&self) -> Vec<FlatNode> {
        self.nodes.clone()
    }
}

/// The usual name of the variant that a Variant tag gives, if any, and whether it gives Chess960.
/// None means a game that cannot be read.
#[pyfunction]
pub fn variant_rules(tag: &str) -> Option<(Option<&'static str>, bool)> {
    let tags = Tags::from_iter([("Variant", tag)]);
    Some((tags.variant().nonstandard().map(|variant| variant.name()), tags.is_chess960()?))
}
