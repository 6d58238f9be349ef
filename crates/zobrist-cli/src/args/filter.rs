//! The flags that choose games.

use std::path::PathBuf;

use anyhow::Result;
use clap::error::ErrorKind;
use zobrist_db::{
    Collection, Color, Date, EcoRange, FilterError, FilterOptions, GameFilter, GameResult,
    PlayerOutcome, Speed, Spellings,
};

use super::names_met;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
#[command(group = clap::ArgGroup::new("names").multiple(true))]
pub struct FilterArgs {
    /// Games of this player; "Magnus Carlsen" also finds "Carlsen,M"
    #[arg(long, value_name = "NAME", group = "names")]
    player: Option<String>,

    /// The side that the player had
    #[arg(long, alias = "colour", requires = "player", ignore_case = true)]
    color: Option<Side>,

    /// Games against this opponent
    #[arg(long, value_name = "NAME", group = "names")]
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
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,

    /// The Site tag holds this text, in any case
    #[arg(long, value_name = "TEXT")]
    site: Option<String>,

    /// Any of these ECO codes, ranges or prefixes, as in B20-B29 or A,C2
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    eco: Vec<EcoRange>,

    /// A tag has exactly this value. Give it again for another tag, or for another value that will do
    #[arg(long, value_name = "NAME=VALUE")]
    tag: Vec<String>,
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
        let options = FilterOptions {
            player: self.player.clone(),
            // A repertoire has a colour even without a player.
            color: self.color().filter(|_| self.player.is_some()),
            opponent: self.opponent.clone(),
            exact_names: self.exact_names,
            spellings: spellings.transpose()?.map(Into::into),
            outcome: self.outcome.clone(),
            min_rating: self.min_rating,
            max_rating: self.max_rating,
            since: self.since,
            until: self.until,
            speed: self.speed.clone(),
            result: self.result.clone(),
            event: self.event.clone(),
            site: self.site.clone(),
            eco: self.eco.clone(),
            tag: self.tag.clone(),
        };
        let filter = options.to_filter().map_err(|FilterError { option, reason, .. }| {
            clap::Error::raw(ErrorKind::ValueValidation, format!("bad --{option}: {reason}\n"))
        })?;
        Ok(names_met::watched(games.resolve_names(filter)?, self.lists_names))
    }
}
