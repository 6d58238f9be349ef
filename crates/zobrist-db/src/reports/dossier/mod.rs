//! A report on a player: results, habits, news and weak spots.
//!
//! | File | Job |
//! | --- | --- |
//! | `tree` | One colour's games, merged by position |
//! | `lines` | Choosing the main, the new and the weak lines of such a tree |
//! | `html`, `pgn` | Writing the report |

mod html;
mod lines;
mod pgn;
mod tree;

use std::collections::BTreeMap;

use serde::Serialize;
use zobrist::{Color, Game};
use zobrist_variants::VariantPosition;

use crate::{
    Collection, Error, GameFilter, MissingTags, Opening, Score,
    filter::people::grouping::main_spelling,
};
use tree::{OpeningTree, PlayerGame};

/// A player's games, summed up for someone who is to play them. [`Collection::report`] has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The player's spellings in these games, the fullest of the common ones first.
    pub names: Vec<String>,
    /// All the games.
    pub score: Score,
    /// The games with White.
    pub white: Score,
    /// The games with Black.
    pub black: Score,
    /// Each year that has a game, the earliest first.
    pub years: Vec<YearScore>,
    /// The main lines with White and then with Black. Each follows the line that it branches from.
    pub openings: Vec<ReportLine>,
    /// The first of the player's last two years, if there are earlier games to compare those with.
    pub new_since: Option<u16>,
    /// The moves that the player took up in those years, in positions from earlier games. The commonest is first.
    pub new_lines: Vec<ReportLine>,
    /// The lines whose score is furthest below what was to be expected, the worst first.
    pub weak_lines: Vec<ReportLine>,
    /// The games that the filter dropped for lack of a tag.
    pub missing_tags: MissingTags,
}

/// One year of a [`Report`].
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct YearScore {
    /// The year.
    pub year: u16,
    /// Its games.
    #[serde(flatten)]
    pub score: Score,
    /// The player's highest rating in them.
    pub rating: Option<u16>,
}

/// A position of a [`Report`], with every game that reaches it by any move order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReportLine {
    /// The player's colour.
    pub color: Color,
    /// The commonest way to the position.
    pub line: Game<VariantPosition>,
    /// Among the main lines, how many lines it branches from. Otherwise it is 0.
    pub depth: usize,
    /// How many of its plies are those of the line that it branches from.
    pub shared_plies: usize,
    /// The name of its last named position, or else what its games' tags agree on.
    pub opening: Option<Opening>,
    /// Its games.
    pub score: Score,
    /// The share of the points that the ratings predict. A game that lacks one counts with the player's
    /// average for the colour.
    pub expected: Option<f64>,
}

impl ReportLine {
    /// Its moves after the shared ones, with their numbers.
    pub fn own_moves(&self) -> String {
        let mut rest = Game::from(self.line.positions()[self.shared_plies]);
        self.line.moves()[self.shared_plies..].iter().for_each(|&mv| rest.push_unchecked(mv));
        rest.to_movetext()
    }
}

impl Report {
    /// The games with one colour.
    pub fn with(&self, color: Color) -> Score {
        color.pick(self.white, self.black)
    }
}

impl Collection {
    /// Sums up the games that pass a filter, from the side of its player. Without one, that is White. The
    /// first 15 moves of each game are held in memory.
    ///
    /// ```
    /// use zobrist_db::{Collection, GameFilter};
    ///
    /// let pgn = "[White \"Tal\"] 1. e4 c5 2. Nf3 1-0\n[White \"Tal\"] 1. Nf3 c5 2. e4 1/2-1/2";
    /// let report = Collection::from_pgn("tal.pgn", pgn).report(&GameFilter::new().player("Tal", None))?;
    /// assert_eq!(report.white.share(), Some(0.75));
    /// assert_eq!(report.openings[0].score.games(), 2);
    /// # Ok::<(), zobrist_db::Error>(())
    /// ```
    pub fn report(&self, filter: &GameFilter) -> Result<Report, Error> {
        let (filter, mut games) = (&*self.resolved(filter)?, Vec::new());
        let read = self.map_games(
            filter,
            |game| Ok(PlayerGame::new(game, filter)),
            |_, game| {
                games.extend(game);
                Ok(())
            },
        )?;

        let (mut names, mut years, mut scores) =
            (BTreeMap::new(), BTreeMap::new(), [Score::default(); 2]);
        for game in &games {
            *names.entry(&*game.name).or_insert(0_u64) += 1;
            scores[game.color.index()] += game.score;
            if let Some(year) = game.score.last_year {
                let of_year =
                    years.entry(year).or_insert(YearScore { year, ..YearScore::default() });
                of_year.score += game.score;
                of_year.rating = of_year.rating.max(game.rating);
            }
        }
        let mut names = Vec::from_iter(names);
        names.sort_by_key(|&(_, games)| !games);
        let main = main_spelling(&names);
        if let Some(first) = names.get_mut(..=main) {
            first.rotate_right(1);
        }
        let ([white, black], mut score) = (scores, scores[0]);
        score += black;
        let new_since = score
            .last_year
            .map(|last| last.saturating_sub(1))
            .filter(|&since| years.range(..since).next().is_some());

        let trees = Color::ALL.map(|color| OpeningTree::new(self.variant.start(), color, &games));
        Ok(Report {
            names: names.into_iter().map(|(name, _)| name.into()).collect(),
            score,
            white,
            black,
            years: years.into_values().collect(),
            openings: lines::main_lines(&trees, self)?,
            new_since,
            new_lines: new_since
                .map_or(Ok(Vec::new()), |since| lines::new_lines(&trees, since, self))?,
            weak_lines: lines::weak_lines(&trees, self)?,
            missing_tags: read.missing_tags,
        })
    }
}
