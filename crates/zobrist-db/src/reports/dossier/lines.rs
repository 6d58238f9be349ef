//! Choosing the lines that a report shows.

use super::{
    ReportLine,
    tree::{FIRST_PLIES, OpeningTree},
};
use crate::{Collection, Error};

/// A main line has at least one in so many of its colour's games.
const MAIN_LINE_SHARE: usize = 25;
/// A line goes on by a move that keeps so much of its games.
const FORCED_SHARE: f64 = 0.8;
const MOST_LISTED: usize = 8;
const FEWEST_FOR_WEAKNESS: u64 = 5;
/// A weak line is so many standard deviations below its expectation, which chance seldom is.
const LEAST_DEVIATIONS: f64 = 1.5;
/// A shortfall is spread over so many more games, so that a large sample outranks a small one.
const PRIOR_GAMES: f64 = 10.0;

impl OpeningTree<'_> {
    fn describe(&self, node: usize, names: &Collection) -> Result<ReportLine, Error> {
        let (line, score) = (self.line_to(node), self.score(node));
        Ok(ReportLine {
            color: self.color,
            opening: names.last_name(line.positions())?.or_else(|| self.tagged_opening(node)),
            line,
            depth: 0,
            shared_plies: 0,
            score,
            expected: (score.finished() > 0)
                .then(|| self.expectations(node).sum::<f64>() / score.finished() as f64),
        })
    }

    fn count(&self, node: usize) -> usize {
        self.nodes[node].games.len()
    }

    /// Whether so many games reach a position, or one further on.
    fn leads_to(&self, node: usize, games: usize) -> bool {
        self.count(node) >= games
            || self.nodes[node].children.iter().any(|&child| self.leads_to(child, games))
    }

    /// Adds the main lines that branch from `trunk`, which ends at `node`.
    fn add_branches(
        &self,
        node: usize,
        trunk: (usize, usize),
        names: &Collection,
        lines: &mut Vec<ReportLine>,
    ) -> Result<(), Error> {
        let fewest = (self.games.len() / MAIN_LINE_SHARE).max(2).min(self.games.len());
        let branches = |node: usize| {
            Vec::from_iter(
                self.nodes[node]
                    .children
                    .iter()
                    .copied()
                    .filter(|&child| self.leads_to(child, fewest)),
            )
        };
        let mut first_moves = branches(node);
        first_moves.sort_by_key(|&child| !self.count(child));
        for first in first_moves {
            let mut end = first;
            // Near the end of a line, a row for each of its last moves would say nothing new.
            let is_forced = |next: usize| {
                self.count(next) as f64 >= FORCED_SHARE * self.count(first) as f64
                    || self.count(first) < 2 * fewest
            };
            while let [next] = branches(end)[..]
                && is_forced(next)
            {
                end = next;
            }
            let line =
                ReportLine { depth: trunk.0, shared_plies: trunk.1, ..self.describe(end, names)? };
            let trunk = (line.depth + 1, line.line.moves().len());
            lines.push(line);
            self.add_branches(end, trunk, names, lines)?;
        }
        Ok(())
    }

    /// A game without a date counts as old.
    fn is_new(&self, node: usize, since: u16) -> bool {
        self.games_at(node).all(|game| game.score.last_year >= Some(since))
    }

    /// How far a position's score falls short, if chance is unlikely to explain it.
    fn weakness(&self, node: usize) -> Option<f64> {
        let score =
            Some(self.score(node)).filter(|score| score.finished() >= FEWEST_FOR_WEAKNESS)?;
        let shortfall =
            self.expectations(node).sum::<f64>() - score.share()? * score.finished() as f64;
        let variance: f64 =
            self.expectations(node).map(|expected| expected * (1.0 - expected)).sum();
        // A draw lies nearer to any expectation than a win or a loss does.
        let variance = (variance
            - self.score(0).draws as f64 / self.games.len() as f64 * score.finished() as f64 / 4.0)
            .max(variance / 2.0);
        (shortfall > LEAST_DEVIATIONS * variance.sqrt())
            .then(|| shortfall / (score.finished() as f64 + PRIOR_GAMES))
    }

    /// Whether most games of the rarer position reach the other too.
    fn overlap(&self, one: usize, other: usize) -> bool {
        let shared = self.nodes[one]
            .games
            .iter()
            .filter(|game| self.nodes[other].games.binary_search(game).is_ok());
        2 * shared.count() > self.count(one).min(self.count(other))
    }
}

pub(super) fn main_lines(
    trees: &[OpeningTree<'_>],
    names: &Collection,
) -> Result<Vec<ReportLine>, Error> {
    let mut lines = Vec::new();
    trees.iter().try_for_each(|tree| tree.add_branches(0, (0, 0), names, &mut lines))?;
    Ok(lines)
}

pub(super) fn new_lines(
    trees: &[OpeningTree<'_>],
    since: u16,
    names: &Collection,
) -> Result<Vec<ReportLine>, Error> {
    let rank = |tree: &OpeningTree<'_>, node: usize| {
        let (parent, _) = tree.nodes[node].parent?;
        let is_own_choice =
            tree.positions[parent].turn() == tree.color && !tree.is_new(parent, since);
        let is_notable = || tree.count(node) > 1 || tree.line_to(node).moves().len() <= FIRST_PLIES;
        (tree.is_new(node, since) && is_own_choice && is_notable()).then(|| tree.count(node) as f64)
    };
    best_lines(trees, &rank, names)
}

pub(super) fn weak_lines(
    trees: &[OpeningTree<'_>],
    names: &Collection,
) -> Result<Vec<ReportLine>, Error> {
    best_lines(trees, &|tree, node| tree.weakness(node), names)
}

/// The positions with the highest rank, the earliest among equals. Of two with mostly the same games, only one is given.
fn best_lines(
    trees: &[OpeningTree<'_>],
    rank: &dyn Fn(&OpeningTree<'_>, usize) -> Option<f64>,
    names: &Collection,
) -> Result<Vec<ReportLine>, Error> {
    let nodes = trees.iter().flat_map(|tree| (1..tree.nodes.len()).map(move |node| (tree, node)));
    let mut ranked = Vec::from_iter(nodes.filter_map(|(tree, node)| {
        Some((rank(tree, node)?, tree.line_to(node).moves().len(), tree, node))
    }));
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut chosen = Vec::<(&OpeningTree<'_>, usize)>::new();
    for (.., tree, node) in ranked {
        let is_told = |&(other_tree, other): &(&OpeningTree<'_>, usize)| {
            other_tree.color == tree.color && tree.overlap(node, other)
        };
        if chosen.len() < MOST_LISTED && !chosen.iter().any(is_told) {
            chosen.push((tree, node));
        }
    }
    chosen.into_iter().map(|(tree, node)| tree.describe(node, names)).collect()
}
