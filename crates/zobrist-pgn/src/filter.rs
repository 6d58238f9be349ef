//! Choosing games by their tags.

use std::ops::RangeInclusive;

use zobrist::Color;

use crate::{Date, GameResult, Speed, Tags};

/// Conditions that a game must all meet. A game that lacks a tag fails a condition on it.
///
/// ```
/// use zobrist::Color;
/// use zobrist_pgn::{GameFilter, GameResult, Tags};
///
/// let filter = GameFilter::new().player("tal", Some(Color::White)).since("1960".parse()?);
/// let tags = Tags::from_iter([("White", "Tal, Mikhail"), ("Date", "1960.03.15")]);
/// assert!(filter.matches(&tags, GameResult::WhiteWins));
/// # Ok::<(), zobrist_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct GameFilter {
    /// A name, and the side that the player must have had.
    player: Option<(Name, Option<Color>)>,
    average_ratings: Vec<RangeInclusive<u16>>,
    min_rating: Option<u16>,
    max_rating: Option<u16>,
    since: Option<Date>,
    until: Option<Date>,
    speeds: Vec<Speed>,
    results: Vec<GameResult>,
}

/// In lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Name {
    Words(Vec<String>),
    Whole(String),
}

impl GameFilter {
    /// A filter that every game passes.
    pub fn new() -> GameFilter {
        GameFilter::default()
    }

    /// Games of a player, with one colour or either. Each word of `name` must be a word of the
    /// player's, in any order and case: `mikhail tal` finds `Tal, Mikhail`, and `tal` not `Talbot`.
    pub fn player(self, name: &str, color: Option<Color>) -> GameFilter {
        let words = words(name).map(|word| lower_case(word).collect()).collect();
        GameFilter { player: Some((Name::Words(words), color)), ..self }
    }

    /// Games of the player whose whole name this is, in any case. It replaces [`GameFilter::player`].
    pub fn exact_player(self, name: &str, color: Option<Color>) -> GameFilter {
        GameFilter { player: Some((Name::Whole(lower_case(name).collect()), color)), ..self }
    }

    /// Games in which the average of the two ratings, rounded down, lies in one of these bands. An
    /// empty list is no condition.
    pub fn average_ratings(
        self,
        bands: impl IntoIterator<Item = RangeInclusive<u16>>,
    ) -> GameFilter {
        GameFilter { average_ratings: bands.into_iter().collect(), ..self }
    }

    /// Games in which both players are rated at least this.
    pub fn min_rating(self, rating: u16) -> GameFilter {
        GameFilter { min_rating: Some(rating), ..self }
    }

    /// Games in which both players are rated at most this.
    pub fn max_rating(self, rating: u16) -> GameFilter {
        GameFilter { max_rating: Some(rating), ..self }
    }

    /// Games from this year, month or day on. A game passes if its unknown month or day might.
    pub fn since(self, date: Date) -> GameFilter {
        GameFilter { since: Some(date), ..self }
    }

    /// Games up to the end of this year, month or day. A game passes if its unknown month or day might.
    pub fn until(self, date: Date) -> GameFilter {
        GameFilter { until: Some(date), ..self }
    }

    /// Games at one of these speeds. An empty list is no condition.
    pub fn speeds(self, speeds: impl IntoIterator<Item = Speed>) -> GameFilter {
        GameFilter { speeds: speeds.into_iter().collect(), ..self }
    }

    /// Games with one of these results. An empty list is no condition.
    pub fn results(self, results: impl IntoIterator<Item = GameResult>) -> GameFilter {
        GameFilter { results: results.into_iter().collect(), ..self }
    }

    /// Whether there are no conditions.
    pub fn is_empty(&self) -> bool {
        *self == GameFilter::new()
    }

    /// The names of the tags that [`GameFilter::matches`] looks at, for a store that can fetch some
    /// tags for less than all.
    pub fn tag_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let by_rating = self.min_rating.or(self.max_rating).is_some();
        let conditions: [(bool, &[&str]); 4] = [
            (self.player.is_some(), &["White", "Black"]),
            (by_rating || !self.average_ratings.is_empty(), &["WhiteElo", "BlackElo"]),
            (self.since.or(self.until).is_some(), &["Date", "UTCDate"]),
            (!self.speeds.is_empty(), &["TimeControl"]),
        ];
        conditions.into_iter().filter(|&(is_set, _)| is_set).flat_map(|(_, names)| names).copied()
    }

    /// Whether a game with these tags and this result passes.
    pub fn matches(&self, tags: &Tags, result: GameResult) -> bool {
        let both_rated = |passes: &dyn Fn(u16) -> bool| {
            Color::ALL.into_iter().all(|color| tags.rating(color).is_some_and(passes))
        };
        (self.results.is_empty() || self.results.contains(&result))
            && self.min_rating.is_none_or(|min| both_rated(&|rating| rating >= min))
            && self.max_rating.is_none_or(|max| both_rated(&|rating| rating <= max))
            && self
                .since
                .is_none_or(|since| tags.date().is_some_and(|d| !d.is_surely_before(since)))
            && self
                .until
                .is_none_or(|until| tags.date().is_some_and(|d| !until.is_surely_before(d)))
            && (self.speeds.is_empty() || tags.speed().is_some_and(|s| self.speeds.contains(&s)))
            && (self.average_ratings.is_empty() || self.is_in_a_band(tags))
            && self.matches_player(tags)
    }

    fn is_in_a_band(&self, tags: &Tags) -> bool {
        let [Some(white), Some(black)] = Color::ALL.map(|color| tags.rating(color)) else {
            return false;
        };
        self.average_ratings.iter().any(|band| band.contains(&white.midpoint(black)))
    }

    fn matches_player(&self, tags: &Tags) -> bool {
        let Some((wanted, side)) = &self.player else { return true };
        let sides = Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color));
        let mut names = sides.filter_map(|color| tags.player(color));
        names.any(|name| match wanted {
            Name::Words(all) => {
                all.iter().all(|wanted| words(name).any(|word| spells(word, wanted)))
            }
            Name::Whole(wanted) => spells(name, wanted),
        })
    }
}

fn lower_case(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

fn spells(text: &str, in_lower_case: &str) -> bool {
    match text.is_ascii() {
        true => text.eq_ignore_ascii_case(in_lower_case),
        false => lower_case(text).eq(in_lower_case.chars()),
    }
}

/// Hyphens and underscores stay inside a word, so that one online handle never matches another.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || c == ',' || c == '.').filter(|word| !word.is_empty())
}
