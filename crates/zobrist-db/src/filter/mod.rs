//! Choosing and sorting games by their tags.

pub(crate) mod class;
pub(crate) mod missing;
pub(crate) mod name;
pub(crate) mod names;
pub(crate) mod names_met;
pub(crate) mod opening;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod people;
pub(crate) mod row;
pub(crate) mod sort;
pub(crate) mod text;

pub(crate) use class::GameClass;
pub(crate) use missing::TagKind;
pub(crate) use name::{Meaning, Name};
pub(crate) use names_met::NameLog;
pub(crate) use opening::OpeningTest;
pub(crate) use row::{GameRow, TagRow};
pub(crate) use sort::SortKey;
pub(crate) use text::{Party, TextTest};

use std::ops::RangeInclusive;

use foldhash::HashSet;
use missing::MissingTags;
use names::spellings::Spellings;
use names_met::NamesMet;
use outcome::PlayerOutcome;
use text::lower_case;
use zobrist::Color;
use zobrist_pgn::{Date, EcoRange, GameResult, Speed, Tags};

/// Conditions that a game must all meet. A game that lacks a tag fails a condition on it.
///
/// ```
/// use zobrist::Color;
/// use zobrist_db::{GameFilter, GameResult, Tags};
///
/// let filter = GameFilter::new().player("tal", Some(Color::White)).since("1960".parse()?);
/// let tags = Tags::from_iter([("White", "Tal, Mikhail"), ("Date", "1960.03.15")]);
/// assert!(filter.matches(&tags, GameResult::WhiteWins));
/// # Ok::<(), zobrist_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct GameFilter {
    text_tests: Vec<TextTest>,
    /// The side that the player must have had.
    color: Option<Color>,
    outcomes: Vec<PlayerOutcome>,
    average_ratings: Vec<RangeInclusive<u16>>,
    min_rating: Option<u16>,
    max_rating: Option<u16>,
    opponent_ratings: Option<RangeInclusive<u16>>,
    pub(crate) plies: Option<RangeInclusive<usize>>,
    pub(crate) opening: Option<OpeningTest>,
    since: Option<Date>,
    until: Option<Date>,
    needs_sure_date: bool,
    speeds: Vec<Speed>,
    results: Vec<GameResult>,
}

impl GameFilter {
    /// A filter that every game passes.
    pub fn new() -> GameFilter {
        GameFilter::default()
    }

    /// Games of a player, with one colour or either. A game's name matches if it
    /// [agrees](crate::PlayerName) with `name`, or has each of its words, in any order and case, with
    /// one of them in the surname. So `mikhail tal` finds `Tal,M`, and `tal` neither `Talbot` nor
    /// `Shaked, Tal`. A [`Collection`](crate::Collection) also
    /// [tells the people apart](crate::Collection::resolve_names) whom a full name fits.
    pub fn player(self, name: &str, color: Option<Color>) -> GameFilter {
        GameFilter { color, ..self }.named(Party::Player, vec![Name::any_spelling(name)])
    }

    /// As [`GameFilter::player`], for any of several names. An empty list leaves no game.
    pub fn players<'a>(
        self,
        names: impl IntoIterator<Item = &'a str>,
        color: Option<Color>,
    ) -> GameFilter {
        GameFilter { color, ..self }
            .named(Party::Player, names.into_iter().map(Name::any_spelling).collect())
    }

    /// Games of the player whose whole name this is, in any case. It replaces [`GameFilter::player`].
    pub fn exact_player(self, name: &str, color: Option<Color>) -> GameFilter {
        GameFilter { color, ..self }.named(Party::Player, vec![Name::whole(name)])
    }

    /// Games against this opponent, whose name is matched as [`GameFilter::player`] does it.
    pub fn opponent(self, name: &str) -> GameFilter {
        self.named(Party::Opponent, vec![Name::any_spelling(name)])
    }

    /// Games against the opponent whose whole name this is, in any case. It replaces
    /// [`GameFilter::opponent`].
    pub fn exact_opponent(self, name: &str) -> GameFilter {
        self.named(Party::Opponent, vec![Name::whole(name)])
    }

    /// Lets the names given so far also match the other spellings that a list has for them.
    pub fn spellings(mut self, spellings: &Spellings) -> GameFilter {
        self.change_names(&mut |name| name.add_spellings(spellings));
        self
    }

    /// The names of the player and of the opponent.
    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        [Party::Player, Party::Opponent]
            .into_iter()
            .flat_map(|party| self.names_of(party))
            .flatten()
    }

    pub(crate) fn names_of(&self, party: Party) -> Option<&[Name]> {
        self.text_tests.iter().find_map(|test| match test {
            TextTest::Name(had, _, names) if *had == party => Some(&names[..]),
            _ => None,
        })
    }

    /// Whether it needs nothing more from a collection.
    pub(crate) fn is_resolved(&self) -> bool {
        self.opening.as_ref().is_none_or(OpeningTest::is_resolved)
            && !self.names().any(|name| matches!(name.meaning, Meaning::Open))
    }

    /// Makes this filter and its copies note what their names match, for [`GameFilter::names_met`]. It is for
    /// games that are in no collection, and whose people therefore cannot be told apart.
    pub fn noting_names(mut self) -> GameFilter {
        self.change_names(&mut |name| {
            if matches!(name.meaning, Meaning::Open) {
                name.note_spellings();
            }
        });
        self
    }

    /// What has become of each name, once the filter has been
    /// [resolved](crate::Collection::resolve_names) and used.
    pub fn names_met(&self) -> Vec<NamesMet> {
        let mut all = Vec::from_iter(self.names().filter_map(Name::met));
        let taken = HashSet::from_iter(
            all.iter().flat_map(|met| &met.matched).map(|spelling| spelling.name.clone()),
        );
        for met in &mut all {
            met.left_out.retain(|(spelling, _)| !taken.contains(&spelling.name));
        }
        all
    }

    /// Makes a name of this filter mean exactly these spellings, as someone may choose them from
    /// [`GameFilter::names_met`]. No rule or alias adds to them.
    pub fn only_spellings(mut self, name: &str, spellings: &[&str]) -> GameFilter {
        self.change_names(&mut |old| {
            if old.typed == name {
                *old = Name::chosen(name, spellings);
            }
        });
        self
    }

    /// Games that ended in one of these ways for the player. An empty list is no condition.
    pub fn outcomes(self, outcomes: impl IntoIterator<Item = PlayerOutcome>) -> GameFilter {
        GameFilter { outcomes: outcomes.into_iter().collect(), ..self }
    }

    /// Games whose `Event` holds this text, in any case.
    pub fn event(mut self, text: &str) -> GameFilter {
        self.text_tests.retain(|test| !matches!(test, TextTest::Event(_)));
        self.with(TextTest::Event(lower_case(text).collect()))
    }

    /// Games whose `Event`, if they have one, lacks this text, in any case. Each call adds a condition.
    pub fn without_event(self, text: &str) -> GameFilter {
        self.with(TextTest::WithoutEvent(lower_case(text).collect()))
    }

    /// Games whose tag `Opening` holds this text, in any case. Without the tag, it goes by the last position
    /// that the collection has a name for.
    pub fn opening(self, text: &str) -> GameFilter {
        GameFilter { opening: Some(OpeningTest::new(text)), ..self }
    }

    /// Games whose main line has so many plies.
    pub fn plies(self, plies: RangeInclusive<usize>) -> GameFilter {
        GameFilter { plies: Some(plies), ..self }
    }

    /// Games in which the player's opponent has a rating in this range.
    pub fn opponent_ratings(self, ratings: RangeInclusive<u16>) -> GameFilter {
        GameFilter { opponent_ratings: Some(ratings), ..self }
    }

    /// Games whose `Site` holds this text, in any case.
    pub fn site(self, text: &str) -> GameFilter {
        self.without(TagKind::Site).with(TextTest::Site(lower_case(text).collect()))
    }

    /// Games whose `ECO` code lies in one of these ranges. An empty list is no condition.
    pub fn eco(self, ranges: impl IntoIterator<Item = EcoRange>) -> GameFilter {
        let (filter, ranges) = (self.without(TagKind::Eco), Vec::from_iter(ranges));
        if ranges.is_empty() { filter } else { filter.with(TextTest::Eco(ranges)) }
    }

    /// Games in which a tag has exactly this value. Each call adds a condition, but values for one
    /// and the same tag are alternatives.
    pub fn tag(mut self, name: &str, value: &str) -> GameFilter {
        for condition in &mut self.text_tests {
            if let TextTest::Tag { name: other, values } = condition
                && other.eq_ignore_ascii_case(name)
            {
                values.push(value.into());
                return self;
            }
        }
        self.with(TextTest::Tag { name: name.into(), values: vec![value.into()] })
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

    /// Has a game fail `since` and `until` if its unknown month or day might lie outside them.
    pub(crate) fn sure_dates(self) -> GameFilter {
        GameFilter { needs_sure_date: self.asks_for(TagKind::Date), ..self }
    }

    /// Games at one of these speeds. An empty list is no condition.
    pub fn speeds(self, speeds: impl IntoIterator<Item = Speed>) -> GameFilter {
        GameFilter { speeds: speeds.into_iter().collect(), ..self }
    }

    /// Games with one of these results. An empty list is no condition.
    pub fn results(self, results: impl IntoIterator<Item = GameResult>) -> GameFilter {
        GameFilter { results: results.into_iter().collect(), ..self }
    }

    /// Whether a name is that of the filter's player, or it has none.
    pub(crate) fn accepts_player(&self, name: &str) -> bool {
        self.names_of(Party::Player)
            .is_none_or(|names| names.iter().any(|player| player.matches(name)))
    }

    /// Whether it names a player, from whose side the games can be seen.
    pub fn has_player(&self) -> bool {
        self.names_of(Party::Player).is_some()
    }

    /// Whether there are no conditions.
    pub fn is_empty(&self) -> bool {
        *self == GameFilter::new()
    }

    /// Has the player play this colour, and the opponent the other. A filter that names neither
    /// stays as it is.
    pub(crate) fn side(self, color: Color) -> GameFilter {
        let color = self.asks_for(TagKind::Players).then_some(color).or(self.color);
        GameFilter { color, ..self }
    }

    /// The conditions on the text of tags, for a store that implements [`GameRow`].
    pub(crate) fn text_tests(&self) -> &[TextTest] {
        &self.text_tests
    }

    /// Whether a game with these tags and this result passes. The conditions on its moves need
    /// [`GameFilter::matches_game`], and here take it to have none.
    pub fn matches(&self, tags: &Tags, result: GameResult) -> bool {
        self.lacking_tags(tags, result).is_none()
    }

    /// If a game fails, a bit for each kind of tag whose lack is all that stands in its way.
    pub(crate) fn lacking_tags(&self, tags: &Tags, result: GameResult) -> Option<u32> {
        let (row, mut missing) = (
            TagRow { tags, result, tests: &self.text_tests, plies: 0, positions: &[] },
            MissingTags::default(),
        );
        self.side_in_row(&row, &mut missing).is_none().then(|| missing.kinds())
    }

    pub(crate) fn needs_ratings(&self) -> bool {
        self.asks_for(TagKind::Ratings) || self.opponent_ratings.is_some()
    }

    #[inline]
    pub(crate) fn asks_for(&self, kind: TagKind) -> bool {
        match kind {
            TagKind::Ratings => {
                self.min_rating.or(self.max_rating).is_some() || !self.average_ratings.is_empty()
            }
            TagKind::Date => self.since.is_some() || self.until.is_some(),
            TagKind::Speed => !self.speeds.is_empty(),
            _ => self.text_tests.iter().any(|test| test.kind() == kind),
        }
    }

    fn named(mut self, role: Party, names: Vec<Name>) -> GameFilter {
        self.text_tests.retain(|test| !matches!(*test, TextTest::Name(had, ..) if had == role));
        let [white, black] = Color::ALL.map(|color| TextTest::Name(role, color, names.clone()));
        self.with(white).with(black)
    }

    /// Changes each name once, and gives the result to the tests of both colours.
    pub(crate) fn change_names(&mut self, change: &mut dyn FnMut(&mut Name)) {
        let mut changed = Vec::new();
        for condition in &mut self.text_tests {
            match condition {
                TextTest::Name(_, Color::White, names) => {
                    names.iter_mut().for_each(&mut *change);
                    changed.clone_from(names);
                }
                TextTest::Name(_, _, names) => names.clone_from(&changed),
                _ => {}
            }
        }
    }

    fn without(mut self, kind: TagKind) -> GameFilter {
        self.text_tests.retain(|test| test.kind() != kind);
        self
    }

    /// The tests are kept in the order of their kinds, whichever was given first.
    fn with(mut self, condition: TextTest) -> GameFilter {
        self.text_tests.push(condition);
        self.text_tests.sort_by_key(|test| test.kind() as u8);
        self
    }
}
