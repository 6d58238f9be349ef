//! The replies that a repertoire lacks.

use std::collections::BTreeMap;

use zobrist::{Move, Position};
use zobrist_pgn::{Line, Node};

use super::{
    flow::{self, Choices},
    names::OpeningNames,
    standard,
};
use crate::{
    Collection, Error, Exploration, GameFilter, MissingTags, MoveStats, Opening, Query, Repertoire,
    Results, reports::prose, search::PositionSet,
};

/// The opponents' moves that a repertoire has no answer to.
///
/// ```
/// use zobrist_db::{Collection, Repertoire};
///
/// let (mut file, mut games) = (Collection::new(), Collection::new());
/// file.add_bytes("white.pgn", "1. e4 e5 2. Nf3 *".as_bytes());
/// games.add_bytes("club.pgn", "1. e4 e5 *\n1. e4 c5 *\n1. e4 e5 *\n1. e4 e5 *".as_bytes());
/// let repertoire = Repertoire::read(file, zobrist::Color::White)?;
///
/// let found = repertoire.gaps(&games, &Default::default())?;
/// let sicilian = &found.gaps()[0];
/// assert_eq!((sicilian.mv.to_string(), sicilian.chance), ("c7c5".into(), 0.25));
/// assert_eq!(found.coverage(), Some(0.75));
/// # Ok::<(), zobrist_db::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gaps<'a> {
    repertoire: &'a Repertoire,
    gaps: Vec<Gap>,
    games: u64,
    coverage: Option<f64>,
    untested: f64,
    missing_tags: MissingTags,
}

/// A move of the opponent, from a position where the repertoire has a move, to one where it has
/// none. So the last move of a line is a gap too, if it is the opponent's. [`Gaps`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// The position before the move. [`Repertoire::line_to`] gives the line that leads to it.
    pub position: Position,
    /// The move.
    pub mv: Move,
    /// The results of the games that play it, which count as in an [`Exploration`].
    pub results: Results,
    /// The probability of meeting it, if we follow the repertoire and opponents choose as they do in
    /// the games. Where we have several moves, those that the games have are equally likely.
    pub chance: f64,
    /// The name of the opening after the move.
    pub opening: Option<Opening>,
}

/// What the games say of each position that they were asked about, indexed by its number.
type Answers = Vec<Option<Exploration>>;

/// This stands in the comment on each gap, by which a later run knows that the gap is marked.
const GAP_COMMENT: &str = ": a chance of ";

impl Repertoire {
    /// Finds the gaps that the games which pass a filter show. The filter's player must have the
    /// repertoire's colour, and its opponent the other.
    pub fn gaps(&self, games: &Collection, filter: &GameFilter) -> Result<Gaps<'_>, Error> {
        let numbers = 0..self.links.len();
        let asked: Vec<_> =
            numbers.filter(|&at| !self.is_our_turn(at) || self.is_root(at)).collect();
        let positions: PositionSet =
            asked.iter().map(|&number| self.positions[number].into()).collect();
        let model =
            Query::new(Position::START).filter(filter.clone().side(self.color)).top_games(0);
        let mut answers = vec![None; self.links.len()];
        for (number, answer) in asked.into_iter().zip(games.survey(&positions, &model)?) {
            answers[number] = Some(answer);
        }
        Ok(self.gaps_by(&answers))
    }

    /// Whether a legal move would be a [`Gap`], if a game played it.
    pub fn has_gap(&self, position: &Position, mv: Move) -> bool {
        self.positions.find(position).is_some_and(|from| {
            self.expects_replies(from) && mv != Move::NULL && self.answered(from, mv).is_none()
        })
    }

    fn gaps_by(&self, answers: &Answers) -> Gaps<'_> {
        let (roots, entered, missing_tags) = self.roots(answers);
        let (choices, lacking): (Vec<_>, Vec<_>) =
            (0..answers.len()).map(|number| self.choices(number, answers)).unzip();
        let (chances, names) = (flow::chances(&choices, &roots), self.names_in(answers));

        let mut gaps = Vec::new();
        for &number in self.order.iter().filter(|&&at| self.expects_replies(at)) {
            gaps.extend(lacking[number].iter().map(|&(stats, share)| Gap {
                position: self.positions[number],
                mv: standard(stats.mv),
                results: stats.results,
                chance: chances[number] * share,
                opening: stats.opening.clone().or_else(|| names.of(number)),
            }));
        }
        gaps.sort_by(|a, b| {
            b.chance.total_cmp(&a.chance).then(b.results.games().cmp(&a.results.games()))
        });

        let prepared = || (0..answers.len()).filter(|&at| self.expects_replies(at));
        let has_replies = |at: usize| !choices[at].is_empty() || !lacking[at].is_empty();
        let untested =
            prepared().filter(|&at| !has_replies(at)).fold(0.0, |sum, at| sum + chances[at]);
        // Every game enters a repertoire for Black, but that alone says nothing of our moves.
        let is_met = prepared().any(|at| has_replies(at) && !self.is_root(at));
        let games = if is_met || !gaps.is_empty() || untested == 0.0 { entered } else { 0 };
        let uncovered: f64 = gaps.iter().map(|gap| gap.chance).sum();
        let coverage = (games > 0).then_some((1.0 - uncovered).max(0.0));
        let untested = if games > 0 { untested } else { 1.0 };
        Gaps { repertoire: self, gaps, games, coverage, untested, missing_tags }
    }

    /// Whether the opponent is to move, and the repertoire goes on.
    fn expects_replies(&self, number: usize) -> bool {
        !self.is_our_turn(number) && !self.links[number].moves_out.is_empty()
    }

    fn is_root(&self, number: usize) -> bool {
        let node = &self.links[number];
        node.route.is_none() && !node.moves_out.is_empty()
    }

    /// Where play begins, and how many games enter there. That is the standard start, if the
    /// repertoire has it. Otherwise the chapters' starts are as likely as they are common.
    fn roots(&self, answers: &Answers) -> (Choices, u64, MissingTags) {
        let start = self.positions.find(&Position::START).filter(|&start| self.is_root(start));
        let is_first = |&at: &usize| start.map_or(self.is_root(at), |start| start == at);
        let (mut roots, mut missing_tags) = (Vec::new(), MissingTags::default());
        for root in (0..answers.len()).filter(is_first) {
            // A game enters at the opponent's first turn, so it must have played one of our moves.
            let entries =
                if self.is_our_turn(root) { self.next_positions(root) } else { vec![root] };
            let mut games = 0;
            for answer in entries.into_iter().filter_map(|entry| answers[entry].as_ref()) {
                games += answer.results().games();
                missing_tags += answer.missing_tags();
            }
            roots.push((root, games));
        }
        let all: u64 = roots.iter().map(|&(_, games)| games).sum();
        let share = |(root, games)| (root, games as f64 / all.max(1) as f64);
        (roots.into_iter().map(share).collect(), all, missing_tags)
    }

    fn next_positions(&self, from: usize) -> Vec<usize> {
        self.links[from].moves_out.iter().map(|way| way.position).collect()
    }

    /// Our moves share the chance equally, but one that no game has would only hide the others' gaps.
    fn our_choices(&self, from: usize, answers: &Answers) -> Choices {
        let has_games =
            |&to: &usize| answers[to].as_ref().is_some_and(|at| at.results().games() > 0);
        let mut next = self.next_positions(from);
        if next.iter().any(has_games) {
            next.retain(has_games);
        }
        next.iter().map(|&to| (to, 1.0 / next.len() as f64)).collect()
    }

    /// Where play goes from a position within the repertoire, and by which moves it leaves. An
    /// opponent can stay within by a move that no chapter has.
    fn choices<'a>(
        &self,
        from: usize,
        answers: &'a Answers,
    ) -> (Choices, Vec<(&'a MoveStats, f64)>) {
        let Some(answer) = answers[from].as_ref().filter(|_| !self.is_our_turn(from)) else {
            return (self.our_choices(from, answers), Vec::new());
        };
        let replies = || answer.moves().iter().filter(|stats| !stats.mv.is_null());
        let games: u64 = replies().map(|stats| stats.results.games()).sum();
        let (mut within, mut leaving) = (Vec::new(), Vec::new());
        for stats in replies() {
            let share = stats.results.games() as f64 / games as f64;
            match self.answered(from, standard(stats.mv)) {
                Some(to) => within.push((to, share)),
                None => leaving.push((stats, share)),
            }
        }
        (within, leaving)
    }

    /// The position after a move of the opponent, if we have an answer there or the game is over.
    fn answered(&self, from: usize, mv: Move) -> Option<usize> {
        self.after(from, mv).filter(|&to| {
            !self.links[to].moves_out.is_empty() || !self.positions[to].has_legal_moves()
        })
    }

    fn after(&self, from: usize, mv: Move) -> Option<usize> {
        self.positions.find(&self.positions[from].play_unchecked(mv))
    }

    /// An answer names its own position, and those that its moves lead to.
    fn names_in(&self, answers: &Answers) -> OpeningNames<'_> {
        let mut own: Vec<_> =
            answers.iter().map(|answer| answer.as_ref()?.opening.clone()).collect();
        for (from, answer) in answers.iter().enumerate() {
            for stats in answer.iter().flat_map(Exploration::moves) {
                if let Some(to) =
                    self.after(from, standard(stats.mv)).filter(|&to| own[to].is_none())
                {
                    own[to].clone_from(&stats.opening);
                }
            }
        }
        OpeningNames::new(self, own)
    }
}

impl Gaps<'_> {
    /// The gaps, the likeliest first.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    /// Keeps only the gaps that so many games show. The coverage stays as it is.
    #[must_use]
    pub fn min_games(mut self, games: u64) -> Self {
        self.gaps.retain(|gap| gap.results.games() >= games);
        self
    }

    /// How many games pass the filter and enter the repertoire. If we move first, they must reach a
    /// position after one of our first moves. It is 0 if the games say nothing about the repertoire.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The share of our games that would meet no gap: 1 less the chances of all gaps. There is none
    /// without games.
    pub fn coverage(&self) -> Option<f64> {
        self.coverage
    }

    /// The share of our games that would reach a position from which the repertoire goes on, but no
    /// game does. It meets no known gap, so it is part of the coverage.
    pub fn untested(&self) -> f64 {
        self.untested
    }

    /// The games that the filter dropped for lack of a tag. They explain an empty answer.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// The whole file, with so many of the likeliest gaps as variations that wait for an answer. A gap
    /// that the file has as a move only gets its comment, and only once.
    ///
    /// # Errors
    ///
    /// If a chapter cannot be written.
    pub fn to_pgn(&self, limit: usize) -> Result<String, Error> {
        self.to_pgn_with(limit, &|_| None)
    }

    /// As [`Gaps::to_pgn`], with any further comment that `remark` has on a gap.
    pub fn to_pgn_with(
        &self,
        limit: usize,
        remark: &dyn Fn(&Gap) -> Option<String>,
    ) -> Result<String, Error> {
        let repertoire = self.repertoire;
        let mut unwritten = BTreeMap::<_, Vec<_>>::new();
        for (rank, gap) in (1..).zip(self.gaps.iter().take(limit)) {
            let number = repertoire.positions.find(&gap.position);
            unwritten
                .entry(number)
                .or_default()
                .push_mut(gap.to_node(rank))
                .comments
                .extend(remark(gap));
        }
        repertoire.annotated(&mut |from, node, _| {
            let Some(gaps) = unwritten.get_mut(&Some(from)) else { return };
            let prepared = repertoire.moves_at(from);
            let own = node.mv;
            for gap in gaps.extract_if(.., |gap| gap.mv == own || !prepared.contains(&gap.mv)) {
                if gap.mv != own {
                    let mut line = Line::default();
                    line.nodes.push(gap);
                    node.variations.push(line);
                } else if !node.comments.iter().any(|comment| comment.contains(GAP_COMMENT)) {
                    node.comments.extend(gap.comments);
                }
            }
        })
    }
}

impl Gap {
    fn to_node(&self, rank: usize) -> Node {
        let Results { white, draws, black, .. } = self.results;
        let [wins, losses] = self.position.turn().pick([black, white], [white, black]);
        let (percent, games) = (100.0 * self.chance, prose::games(self.results.games()));
        let mut node = Node::new(self.mv);
        node.comments.push(format!(
            "Gap {rank}{GAP_COMMENT}{percent:.2}%; {games}, +{wins} ={draws} -{losses} for us."
        ));
        node.comments.extend(self.opening.as_ref().map(Opening::to_string));
        node
    }
}
