//! A game's tree, on its way to JavaScript and back. `js/src/tree.js` has the same order of fields.

use std::iter;

use bridge::{Answer, Argument, Failure, List, Shown, export, list};
use zobrist_pgn::{Evaluation, GameTree, Line, Node, PgnWriter, Strip};
use zobrist_variants::{VariantMove, VariantPosition};

use crate::read::joined;

pub fn give_tree(tree: &GameTree<VariantPosition>) {
    (joined(&tree.tags), tree.result.as_str(), tree.start, Played(tree.start, &tree.main_line))
        .give();
}

/// A line, and the position before it.
struct Played<'a>(VariantPosition, &'a Line<VariantMove>);

impl Answer for Played<'_> {
    fn give(self) {
        let Played(mut position, line) = self;
        list(|| {
            List(&line.comments).give();
            list(|| line.nodes.iter().for_each(|node| position = give_node(position, node)));
        });
    }
}

/// Returns the position after it.
fn give_node(before: VariantPosition, node: &Node<VariantMove>) -> VariantPosition {
    let after = before.try_play(node.mv).expect("the reader has played it");
    let (centipawns, mate) = match node.evaluation() {
        Some(Evaluation::Centipawns(centipawns)) => (Some(centipawns), None),
        Some(Evaluation::Mate(moves)) => (None, Some(moves)),
        None => (None, None),
    };
    let san = before.san(node.mv);
    let played = (&*san, Shown(before.uci(node.mv)), Shown(after), Shown(after.key()));
    let commands = (node.clock().map(|clock| clock.as_millis() as f64 / 1000.0), centipawns, mate);
    let variations = List(node.variations.iter().map(|variation| Played(before, variation)));
    (played, List(node.glyphs.iter().copied()), List(&node.comments), commands, variations).give();
    after
}

export! {
    /// The tree's other parts follow as further arguments.
    fn write_pgn(strip: String, notation: String, max_plies: u32, start: VariantPosition) -> Result<String, Failure> {
        let bad = |name, text: &str, cause| Failure::new("RangeError", format_args!("bad {name} {}: {cause}", Failure::quote(text)));
        let parts = if strip.is_empty() { Strip::default() } else { strip.parse().map_err(|cause| bad("strip", &strip, cause))? };
        let notation = notation.parse().map_err(|cause| bad("notation", &notation, cause))?;
        let writer = PgnWriter::new().strip(parts).notation(notation).max_plies(max_plies as usize);
        Ok(writer.tree(&take_tree(start)?).expect("the moves have been played"))
    }
}

fn take_tree(start: VariantPosition) -> Result<GameTree<VariantPosition>, Failure> {
    let mut tree = GameTree::from_moves(start, &[]);
    tree.tags = take_many(|| (String::take(), String::take())).collect();
    let result = String::take();
    let bad = |cause| {
        Failure::new("RangeError", format_args!("bad result {}: {cause}", Failure::quote(&result)))
    };
    tree.result = result.parse().map_err(bad)?;
    tree.main_line = take_line(start)?;
    Ok(tree)
}

fn take_line(mut position: VariantPosition) -> Result<Line<VariantMove>, Failure> {
    let mut line = Line::from_moves(&[]);
    line.comments = take_many(String::take).collect();
    line.nodes = take_many(|| take_node(&mut position)).collect::<Result<_, _>>()?;
    Ok(line)
}

fn take_node(position: &mut VariantPosition) -> Result<Node<VariantMove>, Failure> {
    let (before, text) = (*position, String::take());
    let mv = before.parse_move(text.as_bytes());
    let mut node = Node::new(
        mv.map_err(|cause| Failure::of_move(cause, &text, &before.to_string(), Vec::new()))?,
    );
    *position = before.try_play(node.mv).expect("a move that is read can be played");
    node.glyphs = take_many(|| u32::take() as u8).collect();
    node.comments = take_many(String::take).collect();
    node.variations = take_many(|| take_line(before)).collect::<Result<_, _>>()?;
    Ok(node)
}

/// A count, and then that many items.
fn take_many<T>(take_one: impl FnMut() -> T) -> impl Iterator<Item = T> {
    let count = u32::take() as usize;
    iter::repeat_with(take_one).take(count)
}
