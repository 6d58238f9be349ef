//! Matching a pattern against a game's notes and variations.

use std::{iter, mem, time::Duration};

use zobrist::{Color, Game};
use zobrist_pgn::{DeepEvaluation, GameResult, GameTree, Line, MainLineNotes, Node};
use zobrist_query::{Matcher, MoveFacts};

use super::{MainLine, Visit};

/// Where in a tree a pattern first holds.
pub(crate) struct TreeMatch {
    /// The way from the main line: for each turn, the node's place in its line and the variation's at the node.
    turns: Vec<(usize, usize)>,
    /// The moves from the game's start to the end of the line that matched.
    pub line: Game,
    pub ply: usize,
}

impl TreeMatch {
    /// Tries the main line, and then the variations in the order of PGN, if they are wanted.
    pub fn find(matcher: &mut Matcher, tree: &GameTree, variations: bool) -> Option<TreeMatch> {
        let mut walk = Walk {
            matcher,
            variations,
            turns: Vec::new(),
            line: Game::from(tree.start),
            facts: Vec::new(),
        };
        let ply = walk.search(&tree.main_line);
        walk.matcher.set_notes([]);
        Some(TreeMatch { turns: walk.turns, line: walk.line, ply: ply? })
    }

    pub fn visit(&self) -> Visit {
        MainLine::Standard(&self.line).visit_at(self.ply)
    }

    pub fn is_in_variation(&self) -> bool {
        !self.turns.is_empty()
    }

    pub fn add_comment(&self, tree: &mut GameTree, comment: &str) {
        let (mut line, mut plies) = (&mut tree.main_line, self.ply);
        for &(node, variation) in &self.turns {
            let Some(rest) = plies.checked_sub(node) else { break };
            (line, plies) = (&mut line.nodes[node].variations[variation], rest);
        }
        line.nodes[..plies]
            .last_mut()
            .map_or(&mut line.comments, |node| &mut node.comments)
            .push(comment.into());
    }

    /// Makes the line that matched the main one. Nobody has played it, so it has no result.
    pub fn promote(&self, tree: &mut GameTree) {
        let (nodes, mut first) = (&mut tree.main_line.nodes, 0);
        for &(node, variation) in &self.turns {
            first += node;
            let line = mem::take(&mut nodes[first].variations[variation]);
            nodes.splice(first.., line.nodes);
        }
        tree.result = GameResult::Unfinished;
    }
}

struct Walk<'a> {
    matcher: &'a mut Matcher,
    variations: bool,
    turns: Vec<(usize, usize)>,
    line: Game,
    facts: Vec<MoveFacts>,
}

impl Walk<'_> {
    /// With a match, the fields are left at its line. Without one, they are as they were.
    fn search(&mut self, line: &Line) -> Option<usize> {
        let first = self.facts.len();
        line.nodes.iter().for_each(|node| self.push(node));
        self.matcher.set_notes(self.facts.iter().copied());
        if let Some(ply) = self.matcher.find(&self.line) {
            return Some(ply);
        }
        self.go_back_to(first);
        let branches =
            line.nodes.iter().rposition(|node| self.variations && !node.variations.is_empty());
        for (place, node) in line.nodes[..branches.map_or(0, |last| last + 1)].iter().enumerate() {
            for (number, variation) in node.variations.iter().enumerate() {
                self.turns.push((place, number));
                if let Some(ply) = self.search(variation) {
                    return Some(ply);
                }
                self.turns.pop();
            }
            self.push(node);
        }
        self.go_back_to(first);
        None
    }

    fn push(&mut self, node: &Node) {
        self.facts.push(facts(
            node.deep_evaluation(self.line.position().turn()),
            node.clock(),
            &node.glyphs,
        ));
        self.line.push_unchecked(node.mv);
    }

    fn go_back_to(&mut self, plies: usize) {
        self.facts.drain(plies..).for_each(|_| _ = self.line.pop());
    }
}

/// The facts of each move of a main line.
pub(crate) fn main_line_facts(
    notes: &MainLineNotes,
    first_mover: Color,
) -> impl Iterator<Item = MoveFacts> {
    let movers = iter::successors(Some(first_mover), |&mover| Some(!mover));
    notes
        .iter()
        .zip(movers)
        .map(|(notes, mover)| facts(notes.deep_evaluation(mover), notes.clock(), notes.glyphs))
}

fn facts(evaluation: Option<DeepEvaluation>, clock: Option<Duration>, glyphs: &[u8]) -> MoveFacts {
    MoveFacts {
        eval: evaluation.map(|(evaluation, _)| evaluation.centipawns()),
        clock: clock.and_then(|time| time.as_secs().try_into().ok()),
        glyphs: glyphs.iter().fold(0, |bits, &glyph| bits | 1_u8.unbounded_shl(glyph.into())),
    }
}
