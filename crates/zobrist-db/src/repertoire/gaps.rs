//! The replies that a repertoire lacks.

use foldhash::HashMap;
use zobrist::{Move, Position};
use zobrist_pgn::{GameFilter, Line, MissingTags, ReadError};

use super::{
    Repertoire,
    flow::{self, Choices},
    names::Names,
    prose,
};
use crate::{
    Collection, Exploration, IndexError, MoveStats, Opening, Progress, Query, Results,
    position_set::PositionSet,
};

/// The opponents' moves that a repertoire has no answer to.
///
/// ```
/// use zobrist_db::{Collection, Progress, Repertoire};
///
/// let (mut file, mut games) = (Collection::new(), Collection::new());
/// file.add_bytes("white.pgn", "1. e4 e5 2. Nf3 *".as_bytes());
/// games.add_bytes("club.pgn", "1. e4 e5 *\n1. e4 c5 *\n1. e4 e5 *\n1. e4 e5 *".as_bytes());
/// let repertoire = Repertoire::read(file, zobrist::Color::White, Progress::ignore)?;
///
/// let found = repertoire.gaps(&games, &Default::default(), Progress::ignore)?;
/// let sicilian = &found.gaps()[0];
/// assert_eq!((sicilian.mv.to_string(), sicilian.chance), ("c7c5".into(), 0.25));
/// assert_eq!(found.coverage(), Some(0.75));
/// # Ok::<(), zobrist_db::IndexError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gaps<'a> {
    repertoire: &'a Repertoire,
    gaps: Vec<Gap>,
    games: u64,
    coverage: Option<f64>,
    missing_tags: MissingTags,
}

/// A move of the opponent, from a position where the repertoire has a move, to a position that it
/// lacks. [`Gaps`] has an example.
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
    /// the games. Where we have several moves, each is as likely as the others.
    pub chance: f64,
    /// The name of the opening after the move.
    pub opening: Option<Opening>,
}

/// What the games say of each position that they were asked about, under its number.
type Answers = Vec<Option<Exploration>>;

impl Repertoire {
    /// Finds the gaps that the games which pass a filter show. The filter's player must have the
    /// repertoire's colour, and its opponent the other.
    ///
    /// # Errors
    ///
    /// As for [`Collection::explore`].
    pub fn gaps<E: From<ReadError> + From<IndexError>>(
        &self,
        games: &Collection,
        filter: &GameFilter,
        watch: impl FnMut(Progress<'_>) -> Result<(), E>,
    ) -> Result<Gaps<'_>, E> {
        let numbers = 0..self.stations.len();
        let asked: Vec<_> =
            numbers.filter(|&at| !self.is_our_turn(at) || self.is_root(at)).collect();
        let positions: PositionSet = asked.iter().map(|&number| &self.positions[number]).collect();
        let model =
            Query::new(Position::START).filter(filter.clone().side(self.color)).top_games(0);
        let mut answers = vec![None; self.stations.len()];
        for (number, answer) in asked.into_iter().zip(games.survey(&positions, &model, watch)?) {
            answers[number] = Some(answer);
        }
        Ok(self.gaps_by(&answers))
    }

    /// Whether a legal move would be a [`Gap`], if a game played it.
    pub fn has_gap(&self, position: &Position, mv: Move) -> bool {
        self.positions.find(position).is_some_and(|from| {
            let has_replies = !self.is_our_turn(from) && !self.stations[from].ways_out.is_empty();
            has_replies && mv != Move::NULL && self.after(from, mv).is_none()
        })
    }

    fn gaps_by(&self, answers: &Answers) -> Gaps<'_> {
        let (roots, games, missing_tags) = self.roots(answers);
        let (choices, lacking): (Vec<_>, Vec<_>) =
            (0..answers.len()).map(|number| self.choices(number, answers)).unzip();
        let (chances, names) = (flow::chances(&choices, &roots), self.names_in(answers));

        let mut gaps = Vec::new();
        for &number in self.order.iter().filter(|&&at| !self.stations[at].ways_out.is_empty()) {
            gaps.extend(lacking[number].iter().map(|&(stats, share)| Gap {
                position: self.positions[number],
                mv: stats.mv,
                results: stats.results,
                chance: chances[number] * share,
                opening: stats.opening.clone().or_else(|| names.of(number)),
            }));
        }
        gaps.sort_by(|a, b| {
            b.chance.total_cmp(&a.chance).then(b.results.games().cmp(&a.results.games()))
        });
        let uncovered: f64 = gaps.iter().map(|gap| gap.chance).sum();
        let coverage = (games > 0).then_some((1.0 - uncovered).max(0.0));
        Gaps { repertoire: self, gaps, games, coverage, missing_tags }
    }

    fn is_root(&self, number: usize) -> bool {
        let station = &self.stations[number];
        station.route.is_none() && !station.ways_out.is_empty()
    }

    /// Where play begins, and how many games are there. That is the standard start, if the
    /// repertoire has it. Otherwise the chapters' starts are as likely as they are common.
    fn roots(&self, answers: &Answers) -> (Choices, u64, MissingTags) {
        let start = self.positions.find(&Position::START).filter(|&start| self.is_root(start));
        let is_first = |&at: &usize| start.map_or(self.is_root(at), |start| start == at);
        let answered = |number: usize| Some((number, answers[number].as_ref()?));
        let roots: Vec<_> = (0..answers.len()).filter(is_first).filter_map(answered).collect();

        let (mut games, mut missing_tags) = (0, MissingTags::default());
        for (_, answer) in &roots {
            games += answer.results().games();
            missing_tags += answer.missing_tags();
        }
        let share = |answer: &Exploration| answer.results().games() as f64 / games.max(1) as f64;
        (roots.iter().map(|&(root, answer)| (root, share(answer))).collect(), games, missing_tags)
    }

    /// Where play goes from a position within the repertoire, and by which moves it leaves. An
    /// opponent can stay within by a move that no chapter has.
    fn choices<'a>(
        &self,
        from: usize,
        answers: &'a Answers,
    ) -> (Choices, Vec<(&'a MoveStats, f64)>) {
        let Some(answer) = answers[from].as_ref().filter(|_| !self.is_our_turn(from)) else {
            let ways = &self.stations[from].ways_out;
            return (
                ways.iter().map(|way| (way.position, 1.0 / ways.len() as f64)).collect(),
                vec![],
            );
        };
        let replies = || answer.moves().iter().filter(|stats| stats.mv != Move::NULL);
        let games: u64 = replies().map(|stats| stats.results.games()).sum();
        let (mut within, mut leaving) = (Vec::new(), Vec::new());
        for stats in replies() {
            let share = stats.results.games() as f64 / games as f64;
            match self.after(from, stats.mv) {
                Some(to) => within.push((to, share)),
                None => leaving.push((stats, share)),
            }
        }
        (within, leaving)
    }

    fn after(&self, from: usize, mv: Move) -> Option<usize> {
        self.positions.find(&self.positions[from].play_unchecked(mv))
    }

    /// An answer names its own position, and those that its moves lead to.
    fn names_in(&self, answers: &Answers) -> Names<'_> {
        let mut own: Vec<_> =
            answers.iter().map(|answer| answer.as_ref()?.opening.clone()).collect();
        for (from, answer) in answers.iter().enumerate() {
            for stats in answer.iter().flat_map(Exploration::moves) {
                if let Some(to) = self.after(from, stats.mv).filter(|&to| own[to].is_none()) {
                    own[to].clone_from(&stats.opening);
                }
            }
        }
        Names::new(self, own)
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

    /// How many games pass the filter and reach the start of the repertoire.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The share of our games that would meet no gap: 1 less the chances of all gaps. There is none
    /// without games.
    pub fn coverage(&self) -> Option<f64> {
        self.coverage
    }

    /// The games that the filter dropped for lack of a tag. They explain an empty answer.
    pub fn missing_tags(&self) -> MissingTags {
        self.missing_tags
    }

    /// The chapters, with so many of the likeliest gaps as variations that wait for an answer.
    ///
    /// # Errors
    ///
    /// If a chapter that was not read from PGN has an illegal move.
    pub fn to_pgn(&self, limit: usize) -> Result<String, IndexError> {
        let mut variations = HashMap::<_, Vec<_>>::default();
        for (rank, gap) in (1..).zip(self.gaps.iter().take(limit)) {
            let number = self.repertoire.positions.find(&gap.position);
            variations.entry(number).or_default().push(gap.to_variation(rank));
        }
        self.repertoire.annotated(&mut |from, node, _| {
            node.variations.extend(variations.remove(&Some(from)).unwrap_or_default());
        })
    }
}

impl Gap {
    fn to_variation(&self, rank: usize) -> Line {
        let Results { white, draws, black, .. } = self.results;
        let [wins, losses] = self.position.turn().pick([black, white], [white, black]);
        let (percent, games) = (100.0 * self.chance, prose::games(self.results.games()));
        let mut line = Line::from_moves(&[self.mv]);
        let comments = &mut line.nodes[0].comments;
        comments.push(format!(
            "Gap {rank}: a chance of {percent:.2}%; {games}, +{wins} ={draws} -{losses} for us."
        ));
        comments.extend(self.opening.as_ref().map(Opening::to_string));
        line
    }
}
