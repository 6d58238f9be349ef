//! One colour's games, merged by position.

use std::{cmp::Reverse, collections::BinaryHeap};

use foldhash::HashMap;
use zobrist::{Color, Game, Key};
use zobrist_variants::{VariantMove, VariantPosition};

use crate::{
    GameFilter, MissingTags, Opening, ReplayedGame, Score,
    openings::Votes,
    search::{PositionSet, RankingKeys},
};

const OPENING_PLIES: usize = 30;
/// Within so many plies, a move is worth knowing of even if it was played only once.
pub(super) const FIRST_PLIES: usize = 8;

/// What a report keeps of a game.
pub(super) struct PlayerGame {
    pub name: String,
    pub color: Color,
    pub rating: Option<u16>,
    pub score: Score,
    /// The share of the point that the two ratings predict.
    expected: Option<f64>,
    opening_tags: [String; 2],
    /// The first moves, each with the key that it leads to. A game from a set-up position has none.
    moves: Vec<(VariantMove, Key)>,
}

impl PlayerGame {
    pub fn new(game: ReplayedGame<'_>, filter: &GameFilter) -> Option<PlayerGame> {
        let (tags, start) = (game.tags, game.position(0));
        let color = filter.side_in(tags, game.result, game.line, &mut MissingTags::default())?;
        let lead = tags
            .rating(color)
            .zip(tags.rating(!color))
            .map(|(own, other)| f64::from(own) - f64::from(other));
        let plies = if start.repeats(&start.variant().start()) {
            game.plies().min(OPENING_PLIES)
        } else {
            0
        };
        Some(PlayerGame {
            name: tags.player(color).unwrap_or("?").into(),
            color,
            rating: tags.rating(color),
            score: Score::of_game(color, game.result, RankingKeys::new(tags)),
            expected: lead.map(|lead| 1.0 / (1.0 + 10_f64.powf(-lead / 400.0))),
            opening_tags: ["ECO", "Opening"].map(|name| tags.get(name).unwrap_or_default().into()),
            moves: (0..plies)
                .filter_map(|ply| Some((game.move_at(ply)?, game.line.key(ply + 1))))
                .collect(),
        })
    }
}

/// The positions that two games share or that come early, and those on the way to them. The start is number 0.
pub(super) struct OpeningTree<'a> {
    pub color: Color,
    pub games: Vec<&'a PlayerGame>,
    pub positions: PositionSet,
    pub nodes: Vec<TreeNode>,
    /// The player's share of the points with this colour.
    average: f64,
}

#[derive(Default)]
pub(super) struct TreeNode {
    /// The rising places of the games that reach it.
    pub games: Vec<usize>,
    /// The last step of the commonest way here: the position before, and the move.
    pub parent: Option<(usize, VariantMove)>,
    /// The positions whose commonest way goes through this one, the commonest first.
    pub children: Vec<usize>,
}

impl<'a> OpeningTree<'a> {
    pub fn new(start: VariantPosition, color: Color, all: &'a [PlayerGame]) -> OpeningTree<'a> {
        let games =
            Vec::from_iter(all.iter().filter(|game| game.color == color && !game.moves.is_empty()));
        // Most positions come only once, and their keys are far smaller than they are.
        let mut is_shared = HashMap::default();
        for &(_, key) in games.iter().flat_map(|game| &game.moves) {
            is_shared.entry(key).and_modify(|is_shared| *is_shared = true).or_insert(false);
        }
        let (mut positions, mut nodes) =
            (PositionSet::from_iter([start]), vec![TreeNode::default()]);
        let mut steps = Vec::from([Vec::<Step>::new()]);
        for (place, game) in games.iter().enumerate() {
            let last_shared = game.moves.iter().rposition(|(_, key)| is_shared[key]);
            let mut from = 0;
            nodes[0].games.push(place);
            for &(mv, _) in
                game.moves.iter().take(last_shared.map_or(0, |last| last + 1).max(FIRST_PLIES))
            {
                let to = positions.insert(&positions[from].play_unchecked(mv));
                nodes.resize_with(positions.len(), TreeNode::default);
                steps.resize_with(positions.len(), Vec::new);
                if nodes[to].games.last() != Some(&place) {
                    nodes[to].games.push(place);
                    match steps[from].iter_mut().find(|step| step.to == to) {
                        Some(step) => step.games += 1,
                        None => steps[from].push(Step { to, mv, games: 1 }),
                    }
                }
                from = to;
            }
        }
        link(&mut nodes, &steps);
        let mut tree = OpeningTree { color, games, positions, nodes, average: 0.0 };
        tree.average = tree.score(0).share().unwrap_or(0.5);
        tree
    }

    pub fn games_at(&self, node: usize) -> impl Iterator<Item = &PlayerGame> {
        self.nodes[node].games.iter().map(|&place| self.games[place])
    }

    pub fn score(&self, node: usize) -> Score {
        let mut score = Score::default();
        self.games_at(node).for_each(|game| score += game.score);
        score
    }

    /// What was to be expected of each finished game.
    pub fn expectations(&self, node: usize) -> impl Iterator<Item = f64> {
        self.games_at(node)
            .filter(|game| game.score.finished() > 0)
            .map(|game| game.expected.unwrap_or(self.average))
    }

    pub fn line_to(&self, mut node: usize) -> Game<VariantPosition> {
        let (mut moves, mut line) = (Vec::new(), Game::from(self.positions[0]));
        while let Some((parent, mv)) = self.nodes[node].parent {
            moves.push(mv);
            node = parent;
        }
        moves.into_iter().rev().for_each(|mv| line.push_unchecked(mv));
        line
    }

    pub fn tagged_opening(&self, node: usize) -> Option<Opening> {
        let mut votes = Votes::default();
        for PlayerGame { opening_tags: [eco, name], .. } in self.games_at(node) {
            votes.add(eco, name, 1);
        }
        votes.winner()
    }
}

/// A move by which some games first come to a position.
struct Step {
    to: usize,
    mv: VariantMove,
    games: usize,
}

/// Grows a tree from the start, always by the commonest step to a position that it lacks.
fn link(nodes: &mut [TreeNode], steps: &[Vec<Step>]) {
    let steps_from = |from: usize| {
        steps[from]
            .iter()
            .enumerate()
            .map(move |(place, step)| (step.games, Reverse((from, place))))
    };
    let mut frontier = BinaryHeap::from_iter(steps_from(0));
    while let Some((_, Reverse((from, place)))) = frontier.pop() {
        let Step { to, mv, .. } = steps[from][place];
        if nodes[to].parent.is_none() {
            nodes[to].parent = Some((from, mv));
            nodes[from].children.push(to);
            frontier.extend(steps_from(to));
        }
    }
}
