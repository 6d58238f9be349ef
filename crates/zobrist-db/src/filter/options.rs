//! The options by which a user chooses games. Each front end only fills them.

use std::{fmt::Display, str::FromStr, sync::Arc};

use zobrist::Color;
use zobrist_pgn::{Date, EcoRange, GameResult, Speed};

use super::{Name, Party};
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
    /// Games of this player; "Magnus Carlsen" also finds "Carlsen,M"
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", group = "names"))]
    pub player: Option<String>,
    /// The side that the player had
    #[cfg_attr(feature = "clap", arg(long, alias = "colour", requires = "player"))]
    #[cfg_attr(feature = "clap", arg(value_name = "white|black", value_parser = parse_color))]
    pub color: Option<Color>,
    /// Games against this opponent
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", group = "names"))]
    pub opponent: Option<String>,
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
    /// The Site tag holds this text, in any case
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT"))]
    pub site: Option<String>,
    /// Any of these ECO codes, ranges or prefixes, as in B20-B29 or A,C2
    #[cfg_attr(feature = "clap", arg(long, value_name = "CODES", value_delimiter = ','))]
    pub eco: Vec<EcoRange>,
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
    pub const NAMES: [&str; 15] = [
        "player",
        "color",
        "opponent",
        "exact_names",
        "outcome",
        "min_rating",
        "max_rating",
        "since",
        "until",
        "speed",
        "result",
        "event",
        "site",
        "eco",
        "tag",
    ];

    /// Sets an option from text. A list takes items with commas between them, after those that it has.
    ///
    /// # Errors
    ///
    /// If there is no such option, or the text is no value of it.
    pub fn set(&mut self, option: &str, text: &str) -> Result<(), FilterError> {
        self.parse_into(option, text).map_err(|reason| error(option, reason))
    }

    fn parse_into(&mut self, option: &str, text: &str) -> Result<(), String> {
        match option {
            "player" => self.player = Some(text.into()),
            "color" => self.color = Some(parse_color(text)?),
            "opponent" => self.opponent = Some(text.into()),
            "exact_names" => self.exact_names = parse(&text.to_ascii_lowercase())?,
            "outcome" => self.outcome.extend(parse_list::<PlayerOutcome>(text)?),
            "min_rating" => self.min_rating = Some(parse_rating(text)?),
            "max_rating" => self.max_rating = Some(parse_rating(text)?),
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
            since: self.since,
            until: self.until,
            speeds: self.speed.clone(),
            results: self.result.clone(),
            outcomes: self.outcome.clone(),
            color: self.color,
            ..GameFilter::new().eco(self.eco.clone())
        };
        let read_name = if self.exact_names { Name::whole } else { Name::any_spelling };
        for (role, name) in [(Party::Player, &self.player), (Party::Opponent, &self.opponent)] {
            if let Some(name) = name {
                filter = filter.named(role, read_name(name));
            }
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

    fn validate(&self) -> Result<(), FilterError> {
        const NO_WORD: &str = "a name needs a letter or a digit";
        let lacks_player = self.player.is_none();
        let lacks_word = |name: &str| !name.contains(|c: char| c.is_alphanumeric() || c == '?');
        let is_blank = |text: &str| text.trim().is_empty();
        let faults = [
            ("player", self.player.as_deref().is_some_and(lacks_word), NO_WORD),
            ("opponent", self.opponent.as_deref().is_some_and(lacks_word), NO_WORD),
            ("event", self.event.as_deref().is_some_and(is_blank), "the text is empty"),
            ("site", self.site.as_deref().is_some_and(is_blank), "the text is empty"),
            ("color", lacks_player && self.color.is_some(), "it is the side of a player; name one"),
            (
                "outcome",
                lacks_player && !self.outcome.is_empty(),
                "it is the result of a player; name one",
            ),
        ];
        let first = faults.into_iter().find(|&(_, is_bad, _)| is_bad);
        first.map_or(Ok(()), |(option, _, reason)| Err(error(option, reason)))
    }
}

fn error(option: &str, reason: impl Into<String>) -> FilterError {
    FilterError { option: option.into(), reason: reason.into() }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|cause| format!("{cause}, not {text:?}"))
}

fn parse_rating(text: &str) -> Result<u16, String> {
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
