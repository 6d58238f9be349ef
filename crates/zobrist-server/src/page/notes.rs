//! The comments and glyphs that someone has typed. They travel apart from the moves, which are in the address.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zobrist_db::{GameResult, GameTree, VariantMove, VariantPosition};
use zobrist_pgn::Line;

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Notes {
    /// Each is under the moves that lead to it, with commas between them. Under no moves are the game's first comments.
    moves: BTreeMap<String, Note>,
    result: Option<String>,
}

/// Its glyphs and comments take the place of those in the game.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Note {
    glyphs: Vec<u8>,
    comments: Vec<String>,
    /// The comments before a variation's first move. They are added to those in the game.
    preface: Vec<String>,
}

impl Notes {
    /// Those of a tree that follows some moves.
    pub fn of(before: &[VariantMove], tree: &GameTree<VariantPosition>) -> Notes {
        let result = (tree.result != GameResult::Unfinished).then(|| tree.result.as_str().into());
        let (mut notes, mut path) = (Notes { result, ..Notes::default() }, String::new());
        before.iter().for_each(|&mv| extend(&mut path, mv));
        if !tree.main_line.comments.is_empty() {
            notes
                .moves
                .entry(path.clone())
                .or_default()
                .comments
                .clone_from(&tree.main_line.comments);
        }
        notes.collect(&tree.main_line, &[], path);
        notes
    }

    fn collect(&mut self, line: &Line<VariantMove>, mut preface: &[String], mut path: String) {
        for node in &line.nodes {
            node.variations
                .iter()
                .for_each(|other| self.collect(other, &other.comments, path.clone()));
            extend(&mut path, node.mv);
            if !(node.glyphs.is_empty() && node.comments.is_empty() && preface.is_empty()) {
                let note = self.moves.entry(path.clone()).or_default();
                note.glyphs.extend(&node.glyphs);
                note.comments.extend_from_slice(&node.comments);
                note.preface.extend_from_slice(std::mem::take(&mut preface));
            }
        }
    }

    pub fn write_into(mut self, tree: &mut GameTree<VariantPosition>) {
        if let Some(result) = self.result.take().and_then(|result| result.parse().ok()) {
            tree.result = result;
        }
        if let Some(first) = self.moves.remove("") {
            tree.main_line.comments = first.comments;
        }
        self.write_line(&mut tree.main_line, String::new());
    }

    fn write_line(&mut self, line: &mut Line<VariantMove>, mut path: String) {
        for place in 0..line.nodes.len() {
            let parent = path.len();
            extend(&mut path, line.nodes[place].mv);
            if let Some(Note { glyphs, comments, preface }) = self.moves.remove(&path) {
                line.nodes[..place]
                    .last_mut()
                    .map_or(&mut line.comments, |node| &mut node.comments)
                    .extend(preface);
                (line.nodes[place].glyphs, line.nodes[place].comments) = (glyphs, comments);
            }
            line.nodes[place]
                .variations
                .iter_mut()
                .for_each(|other| self.write_line(other, path[..parent].into()));
        }
    }
}

fn extend(path: &mut String, mv: VariantMove) {
    path.extend([if path.is_empty() { "" } else { "," }, &mv.to_string()]);
}
