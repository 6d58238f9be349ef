//! The flags that choose games.

use std::path::PathBuf;

use anyhow::Result;
use zobrist::Color;
use zobrist_db::Collection;
use zobrist_pgn::{Date, EcoRange, GameFilter, GameResult, PlayerOutcome, Speed, Spellings};

use super::names_met;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
#[command(group = clap::ArgGroup::new("names").multiple(true))]
pub struct FilterArgs {
    /// Games of this player; "Magnus Carlsen" also finds "Carlsen,M"
    #[arg(long, value_name = "NAME", value_parser = name, group = "names")]
    player: Option<String>,

    /// The side that the player had
    #[arg(long, alias = "colour", requires = "player", ignore_case = true)]
    color: Option<Side>,

    /// Games against this opponent
    #[arg(long, value_name = "NAME", value_parser = name, group = "names")]
    opponent: Option<String>,

    /// The player and the opponent are whole names, in any case
    #[arg(long, requires = "names")]
    exact_names: bool,

    /// Let names also match the aliases in this list, which is in Scid's format
    #[arg(long, value_name = "FILE.ssp", requires = "names")]
    spellings: Option<PathBuf>,

    /// Whether the command's own output lists the names that match.
    #[arg(skip)]
    lists_names: bool,

    /// Any of win, draw, loss, for the player
    #[arg(long, value_name = "OUTCOMES", value_delimiter = ',', requires = "player")]
    outcome: Vec<PlayerOutcome>,

    /// Both players are rated at least this
    #[arg(long, value_name = "RATING")]
    min_rating: Option<u16>,

    /// Both players are rated at most this
    #[arg(long, value_name = "RATING")]
    max_rating: Option<u16>,

    /// From this year, month or day on, as in 2024 or 2024-06-30
    #[arg(long, value_name = "DATE")]
    since: Option<Date>,

    /// Up to the end of this year, month or day
    #[arg(long, value_name = "DATE")]
    until: Option<Date>,

    /// Any of ultraBullet, bullet, blitz, rapid, classical, correspondence
    #[arg(long, value_name = "SPEEDS", value_delimiter = ',')]
    speed: Vec<Speed>,

    /// Any of 1-0, 0-1, 1/2-1/2, *
    #[arg(long, value_name = "RESULTS", value_delimiter = ',')]
    result: Vec<GameResult>,

    /// The Event tag holds this text, in any case
    #[arg(long, value_name = "TEXT", value_parser = text)]
    event: Option<String>,

    /// The Site tag holds this text, in any case
    #[arg(long, value_name = "TEXT", value_parser = text)]
    site: Option<String>,

    /// Any of these ECO codes, ranges or prefixes, as in B20-B29 or A,C2
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    eco: Vec<EcoRange>,

    /// A tag has exactly this value. Give it again for another tag, or for another value that will do
    #[arg(long, value_name = "NAME=VALUE", value_parser = tag)]
    tag: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::ALL[side as usize]
    }
}

/// A name without a word would match every game.
pub fn name(text: &str) -> Result<String, &'static str> {
    let has_word = text.chars().any(|c| c.is_alphanumeric() || c == '?');
    has_word.then(|| text.into()).ok_or("a name needs a letter or a digit")
}

/// No text, as from a shell variable that is not set, would match every game.
fn text(text: &str) -> Result<String, &'static str> {
    (!text.trim().is_empty()).then(|| text.into()).ok_or("the text is empty")
}

fn tag(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = parts.ok_or("expected a name and a value, as in Annotator=Tal")?;
    Ok((name.trim().into(), value.into()))
}

impl FilterArgs {
    /// For a command that lists the spellings of a name, which it takes in place of `--player`.
    pub fn list_names(&mut self, name: Option<String>) {
        (self.player, self.lists_names) = (name.or(self.player.take()), true);
    }

    pub fn color(&self) -> Option<Color> {
        self.color.map(Color::from)
    }

    pub fn to_filter(&self, games: &Collection) -> Result<GameFilter> {
        let spellings = self.spellings.as_deref().map(|list| Spellings::read(super::input(list)));
        let filter = spellings.transpose()?.iter().fold(self.conditions(), GameFilter::spellings);
        Ok(names_met::watched(games.resolve_names(filter)?, self.lists_names))
    }

    fn conditions(&self) -> GameFilter {
        let color = self.color();
        let filter = GameFilter::new().speeds(self.speed.clone()).results(self.result.clone());
        let filter = filter.outcomes(self.outcome.clone()).eco(self.eco.clone());
        let filter = self.player.iter().fold(filter, |filter, name| match self.exact_names {
            true => filter.exact_player(name, color),
            false => filter.player(name, color),
        });
        let filter = self.opponent.iter().fold(filter, |filter, name| match self.exact_names {
            true => filter.exact_opponent(name),
            false => filter.opponent(name),
        });
        let filter = self.event.as_deref().into_iter().fold(filter, GameFilter::event);
        let filter = self.site.as_deref().into_iter().fold(filter, GameFilter::site);
        let filter = self.tag.iter().fold(filter, |filter, (name, value)| filter.tag(name, value));
        let filter = self.min_rating.into_iter().fold(filter, GameFilter::min_rating);
        let filter = self.max_rating.into_iter().fold(filter, GameFilter::max_rating);
        let filter = self.since.into_iter().fold(filter, GameFilter::since);
        self.until.into_iter().fold(filter, GameFilter::until)
    }
}
