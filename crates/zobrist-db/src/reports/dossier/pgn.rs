//! A report's lines as a tree of moves for each colour.

use zobrist::Color;
use zobrist_pgn::{GameTree, Line, Node};
use zobrist_variants::VariantMove;

use super::{Report, ReportLine};
use crate::{Error, reports::prose};

impl Report {
    /// One game for each colour that has lines, with a comment at the end of each line. The tag `Orientation`
    /// gives the colour, so that a [`Repertoire`](crate::Repertoire) reads the right one.
    ///
    /// # Errors
    ///
    /// If a game cannot be written.
    pub fn to_pgn(&self) -> Result<String, Error> {
        let mut pgn = String::new();
        for color in Color::ALL {
            let lists =
                [("", &self.openings), ("New. ", &self.new_lines), ("Weak. ", &self.weak_lines)];
            let lines = lists
                .into_iter()
                .flat_map(|(label, lines)| lines.iter().map(move |line| (label, line)));
            let lines = Vec::from_iter(lines.filter(|(_, line)| line.color == color));
            let Some((_, first)) = lines.first() else { continue };
            let (mut tree, name) = (GameTree::from_moves(*first.line.start(), &[]), &self.names[0]);
            tree.tags.set("Event", &format!("{name} with {color}"));
            tree.tags.set(color.pick("White", "Black"), name);
            tree.tags.set("Orientation", color.pick("white", "black"));
            for (label, line) in lines {
                tree.add_line(line.line.moves());
                if let Some(node) = last_node(&mut tree.main_line, line.line.moves()) {
                    node.comments.push(format!("{label}{}", comment(line, !label.is_empty())));
                }
            }
            pgn += &tree.to_pgn().map_err(Error::bad_game)?;
        }
        Ok(pgn)
    }
}

fn last_node<'a>(
    line: &'a mut Line<VariantMove>,
    moves: &[VariantMove],
) -> Option<&'a mut Node<VariantMove>> {
    let shared = line.nodes.iter().zip(moves).take_while(|(node, mv)| node.mv == **mv).count();
    if shared == moves.len() {
        return line.nodes.get_mut(shared.checked_sub(1)?);
    }
    let starts_alike = |other: &&mut Line<VariantMove>| {
        other.nodes.first().is_some_and(|node| node.mv == moves[shared])
    };
    last_node(
        line.nodes.get_mut(shared)?.variations.iter_mut().find(starts_alike)?,
        &moves[shared..],
    )
}

fn comment(line: &ReportLine, shows_expected: bool) -> String {
    let parts = [
        Some(prose::games(line.score.games())),
        line.score.share().map(|share| format!("score {}", prose::percent(share))),
        line.expected
            .filter(|_| shows_expected)
            .map(|share| format!("expected {}", prose::percent(share))),
        line.score.performance().map(|rating| format!("performance {rating}")),
        line.score.last_year.map(|year| format!("last in {year}")),
        line.opening.as_ref().map(ToString::to_string),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ") + "."
}
