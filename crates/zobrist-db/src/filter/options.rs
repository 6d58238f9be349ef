//! The options by which a user chooses games. Each front end only fills them.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, sync::Arc};

use zobrist::Color;
use zobrist_pgn::{Date, EcoRange, GameResult, Speed};

use super::{Name, OpeningTest, Party};
use crate::{GameFilter, PlayerOutcome, Spellings};

/// The conditions that a user gives, before they are checked.
///
/// ```
/// use zobrist_db::FilterOptions;
///
/// let mut options = FilterOptions { min_rating: Some(2500), ..FilterOptions::default() };
/// options.set("speed", "blitz,rapid")?;
/// assert!(!options.to_filter()?.is_empty());
///
/// options.set("outcome", "win")?;
/// assert_eq!(options.to_filter().unwrap_err().option, "outcome");
/// # Ok::<(), zobrist_db::FilterError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "clap", command(group = clap::ArgGroup::new("names").multiple(true)))]
pub struct FilterOptions {
    /// Games of this player; "Magnus Carlsen" also finds "Carlsen,M". Give it again for another player
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", group = "names"))]
    pub player: Vec<String>,
    /// The side that the player had
    #[cfg_attr(feature = "clap", arg(long, alias = "colour", requires = "player"))]
    #[cfg_attr(feature = "clap", arg(value_name = "white|black", value_parser = parse_color))]
    pub color: Option<Color>,
    /// Games against this opponent; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", group = "names"))]
    pub opponent: Vec<String>,
    /// The player and the opponent are whole names, in any case
    #[cfg_attr(feature = "clap", arg(long, requires = "names"))]
    pub exact_names: bool,
    /// Further spellings of the player and the opponent
    #[cfg_attr(feature = "clap", arg(skip))]
    pub spellings: Option<Arc<Spellings>>,
    /// Any of win, draw, loss, for the player
    #[cfg_attr(feature = "clap", arg(long, value_name = "OUTCOMES", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(requires = "player"))]
    pub outcome: Vec<PlayerOutcome>,
    /// Both players are rated at least this
    #[cfg_attr(feature = "clap", arg(long, value_name = "RATING"))]
    pub min_rating: Option<u16>,
    /// Both players are rated at most this
    #[cfg_attr(feature = "clap", arg(long, value_name = "RATING"))]
    pub max_rating: Option<u16>,
    /// The player's opponent is rated at least this
    #[cfg_attr(feature = "clap", arg(long, value_name = "RATING", requires = "player"))]
    pub min_opponent_rating: Option<u16>,
    /// The player's opponent is rated at most this
    #[cfg_attr(feature = "clap", arg(long, value_name = "RATING", requires = "player"))]
    pub max_opponent_rating: Option<u16>,
    /// From this year, month or day on, as in 2024 or 2024-06-30
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    pub since: Option<Date>,
    /// Up to the end of this year, month or day
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    pub until: Option<Date>,
    /// Any of ultraBullet, bullet, blitz, rapid, classical, correspondence
    #[cfg_attr(feature = "clap", arg(long, value_name = "SPEEDS", value_delimiter = ','))]
    pub speed: Vec<Speed>,
    /// Any of 1-0, 0-1, 1/2-1/2, *
    #[cfg_attr(feature = "clap", arg(long, value_name = "RESULTS", value_delimiter = ','))]
    pub result: Vec<GameResult>,
    /// The Event tag holds this text, in any case
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub event: Option<String>,
    /// The Event tag lacks this text, in any case; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub without_event: Vec<String>,
    /// The Site tag holds this text, in any case
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub site: Option<String>,
    /// Any of these ECO codes, ranges or prefixes, as in B20-B29 or A,C2
    #[cfg_attr(feature = "clap", arg(long, value_name = "CODES", value_delimiter = ','))]
    pub eco: Vec<EcoRange>,
    /// The Opening tag, or else the name of the last named position, holds this text
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub opening: Option<String>,
    /// The main line has at least so many plies
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub min_plies: Option<usize>,
    /// The main line has at most so many plies
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_plies: Option<usize>,
    /// A tag has exactly this value. Give it again for another tag, or for another value that will do
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=VALUE"))]
    pub tag: Vec<String>,
}

/// An option is bad, or makes no sense without another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad {option}: {reason}")]
#[non_exhaustive]
pub struct FilterError {
    /// The name of its field in [`FilterOptions`].
    pub option: String,
    /// What is wrong with it.
    pub reason: String,
}

impl FilterOptions {
    /// The options that [`FilterOptions::set`] takes.
    pub const NAMES: [&str; 21] = [
        "player",
        "color",
        "opponent",
        "exact_names",
        "outcome",
        "min_rating",
        "max_rating",
        "min_opponent_rating",
        "max_opponent_rating",
        "since",
        "until",
        "speed",
        "result",
        "event",
        "without_event",
        "site",
        "eco",
        "opening",
        "min_plies",
        "max_plies",
        "tag",
    ];

    /// Sets an option from text. A list keeps the items that it has, and takes several with commas between
    /// them, unless they are names or texts.
    ///
    /// # Errors
    ///
    /// If there is no such option, or the text is no value of it.
    pub fn set(&mut self, option: &str, text: &str) -> Result<(), FilterError> {
        self.parse_into(option, text).map_err(|reason| error(option, reason))
    }

    fn parse_into(&mut self, option: &str, text: &str) -> Result<(), String> {
        match option {
            "player" => self.player.push(text.into()),
            "color" => self.color = Some(parse_color(text)?),
            "opponent" => self.opponent.push(text.into()),
            "exact_names" => self.exact_names = parse(&text.to_ascii_lowercase())?,
            "outcome" => self.outcome.extend(parse_list::<PlayerOutcome>(text)?),
            "min_rating" => self.min_rating = Some(parse_number(text)?),
            "max_rating" => self.max_rating = Some(parse_number(text)?),
            "min_opponent_rating" => self.min_opponent_rating = Some(parse_number(text)?),
            "max_opponent_rating" => self.max_opponent_rating = Some(parse_number(text)?),
            "min_plies" => self.min_plies = Some(parse_number(text)?),
            "max_plies" => self.max_plies = Some(parse_number(text)?),
            "without_event" => self.without_event.push(text.into()),
            "opening" => self.opening = Some(text.into()),
            "since" => self.since = Some(parse(text)?),
            "until" => self.until = Some(parse(text)?),
            "speed" => self.speed.extend(parse_list::<Speed>(text)?),
            "result" => self.result.extend(parse_list::<GameResult>(text)?),
            "event" => self.event = Some(text.into()),
            "site" => self.site = Some(text.into()),
            "eco" => self.eco.extend(parse_list::<EcoRange>(text)?),
            "tag" => self.tag.push(text.into()),
            _ => return Err("there is no such filter".into()),
        }
        Ok(())
    }

    /// The filter that the options stand for.
    ///
    /// # Errors
    ///
    /// If a name or a text is empty, and so would match every game, or an option lacks its player.
    pub fn to_filter(&self) -> Result<GameFilter, FilterError> {
        self.validate()?;
        let mut filter = GameFilter {
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            opponent_ratings: range(self.min_opponent_rating, self.max_opponent_rating, u16::MAX),
            plies: range(self.min_plies, self.max_plies, usize::MAX),
            opening: self.opening.as_deref().map(OpeningTest::new),
            since: self.since,
            until: self.until,
            speeds: self.speed.clone(),
            results: self.result.clone(),
            outcomes: self.outcome.clone(),
            color: self.color,
            ..GameFilter::new().eco(self.eco.clone())
        };
        let read_name = if self.exact_names { Name::whole } else { Name::any_spelling };
        for (role, names) in [(Party::Player, &self.player), (Party::Opponent, &self.opponent)] {
            if !names.is_empty() {
                filter = filter.named(role, names.iter().map(|name| read_name(name)).collect());
            }
        }
        for text in &self.without_event {
            filter = filter.without_event(text);
        }
        if let Some(spellings) = &self.spellings {
            filter = filter.spellings(spellings);
        }
        if let Some(text) = &self.event {
            filter = filter.event(text);
        }
        if let Some(text) = &self.site {
            filter = filter.site(text);
        }
        for tag in &self.tag {
            let parts = tag.split_once('=').filter(|(name, _)| !name.trim().is_empty());
            let (name, value) =
                parts.ok_or_else(|| error("tag", "expected NAME=VALUE, as in Annotator=Tal"))?;
            filter = filter.tag(name.trim(), value);
        }
        Ok(filter)
    }

    /// Why no game at all could pass: a range runs backwards, or a date is not in the calendar. That is no error to
    /// [`FilterOptions::to_filter`], since a program may well compute an empty range.
    pub fn contradiction(&self) -> Option<FilterError> {
        fn is_backwards<T: Ord>(min: Option<T>, max: Option<T>) -> bool {
            min.zip(max).is_some_and(|(min, max)| min > max)
        }
        const BELOW: &str = "it is less than the start of its range";
        const NO_DAY: &str = "that month has no such day";
        let dates = self.since.zip(self.until);
        let faults = [
            ("since", self.since.is_some_and(|date| !date.exists()), NO_DAY),
            ("until", self.until.is_some_and(|date| !date.exists()), NO_DAY),
            (
                "until",
                dates.is_some_and(|(since, until)| until.is_surely_before(since)),
                "it is before the start of its range",
            ),
            ("max_rating", is_backwards(self.min_rating, self.max_rating), BELOW),
            (
                "max_opponent_rating",
                is_backwards(self.min_opponent_rating, self.max_opponent_rating),
                BELOW,
            ),
            ("max_plies", is_backwards(self.min_plies, self.max_plies), BELOW),
        ];
        faults
            .into_iter()
            .find(|&(_, is_bad, _)| is_bad)
            .map(|(option, _, reason)| error(option, reason))
    }

    fn validate(&self) -> Result<(), FilterError> {
        const NO_WORD: &str = "a name needs a letter or a digit";
        const NO_TEXT: &str = "the text is empty";
        const NO_PLAYER: &str = "it is the rating of a player's opponent; name the player";
        let lacks_player = self.player.is_empty();
        let lacks_word = |name: &String| !name.contains(|c: char| c.is_alphanumeric() || c == '?');
        let is_blank = |text: &String| text.trim().is_empty();
        let faults = [
            ("player", self.player.iter().any(lacks_word), NO_WORD),
            ("opponent", self.opponent.iter().any(lacks_word), NO_WORD),
            ("event", self.event.iter().any(is_blank), NO_TEXT),
            ("without_event", self.without_event.iter().any(is_blank), NO_TEXT),
            ("site", self.site.iter().any(is_blank), NO_TEXT),
            ("opening", self.opening.iter().any(is_blank), NO_TEXT),
            ("color", lacks_player && self.color.is_some(), "it is the side of a player; name one"),
            (
                "outcome",
                lacks_player && !self.outcome.is_empty(),
                "it is the result of a player; name one",
            ),
            ("min_opponent_rating", lacks_player && self.min_opponent_rating.is_some(), NO_PLAYER),
            ("max_opponent_rating", lacks_player && self.max_opponent_rating.is_some(), NO_PLAYER),
        ];
        let first = faults.into_iter().find(|&(_, is_bad, _)| is_bad);
        first.map_or(Ok(()), |(option, _, reason)| Err(error(option, reason)))
    }
}

fn range<T: Default>(min: Option<T>, max: Option<T>, highest: T) -> Option<RangeInclusive<T>> {
    (min.is_some() || max.is_some()).then(|| min.unwrap_or_default()..=max.unwrap_or(highest))
}

fn error(option: &str, reason: impl Into<String>) -> FilterError {
    FilterError { option: option.into(), reason: reason.into() }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|cause| format!("{cause}, not {text:?}"))
}

fn parse_number<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    parse(text).map_err(|_| format!("expected a whole number in the usual range, not {text:?}"))
}

fn parse_list<T: FromStr<Err: Display>>(text: &str) -> Result<Vec<T>, String> {
    text.split(',').map(parse).collect()
}

fn parse_color(text: &str) -> Result<Color, String> {
    let is_named = |color: &Color| text.trim().eq_ignore_ascii_case(color.pick("white", "black"));
    Color::ALL
        .into_iter()
        .find(is_named)
        .ok_or_else(|| format!("expected white or black, not {text:?}"))
}
