//! Choosing games by their tags.

mod missing;

use std::ops::RangeInclusive;

use missing::Fact;
pub use missing::MissingTags;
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
        let asked = Fact::ALL.map(|fact| if self.asks_for(fact) { fact.tag_names() } else { &[] });
        asked.into_iter().flatten().copied()
    }

    /// Whether a game with these tags and this result passes.
    pub fn matches(&self, tags: &Tags, result: GameResult) -> bool {
        self.matches_counting(tags, result, &mut MissingTags::default())
    }

    /// As [`GameFilter::matches`], and counts the game in `missing` if it fails only for lack of a tag.
    pub fn matches_counting(
        &self,
        tags: &Tags,
        result: GameResult,
        missing: &mut MissingTags,
    ) -> bool {
        if !self.results.is_empty() && !self.results.contains(&result) {
            return false;
        }
        let mut own = MissingTags::default();
        for fact in Fact::ALL.into_iter().filter(|&fact| self.asks_for(fact)) {
            match self.test(fact, tags) {
                Some(true) => {}
                Some(false) => return false,
                None => own.count(fact),
            }
        }
        *missing += own;
        own.is_empty()
    }

    fn asks_for(&self, fact: Fact) -> bool {
        match fact {
            Fact::Players => self.player.is_some(),
            Fact::Ratings => {
                self.min_rating.or(self.max_rating).is_some() || !self.average_ratings.is_empty()
            }
            Fact::Date => self.since.or(self.until).is_some(),
            Fact::Speed => !self.speeds.is_empty(),
        }
    }

    /// Whether the game meets the conditions on one fact, or `None` if its tags do not say.
    fn test(&self, fact: Fact, tags: &Tags) -> Option<bool> {
        match fact {
            Fact::Players => self.test_players(tags),
            Fact::Ratings => {
                let (white, black) = (tags.rating(Color::White)?, tags.rating(Color::Black)?);
                let is_in_band = |band: &RangeInclusive<u16>| band.contains(&white.midpoint(black));
                let bands = &self.average_ratings;
                Some(
                    self.min_rating.is_none_or(|min| white.min(black) >= min)
                        && self.max_rating.is_none_or(|max| white.max(black) <= max)
                        && (bands.is_empty() || bands.iter().any(is_in_band)),
                )
            }
            Fact::Date => tags.date().map(|date| {
                self.since.is_none_or(|since| !date.is_surely_before(since))
                    && self.until.is_none_or(|until| !until.is_surely_before(date))
            }),
            Fact::Speed => tags.speed().map(|speed| self.speeds.contains(&speed)),
        }
    }

    fn test_players(&self, tags: &Tags) -> Option<bool> {
        let Some((wanted, side)) = &self.player else { return Some(true) };
        let sides = Color::ALL.into_iter().filter(|&color| side.is_none_or(|side| side == color));
        let mut names = sides.filter_map(|color| tags.player(color)).peekable();
        names.peek()?;
        Some(names.any(|name| match wanted {
            Name::Words(all) => {
                all.iter().all(|wanted| words(name).any(|word| spells(word, wanted)))
            }
            Name::Whole(wanted) => spells(name, wanted),
        }))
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
