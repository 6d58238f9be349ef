//! The flags that choose games.

use zobrist::Color;
use zobrist_pgn::{Date, GameFilter, GameResult, Speed};

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub struct FilterArgs {
    /// Games of this player; the words of the name may come in any order and case
    #[arg(long, value_name = "NAME", value_parser = name)]
    player: Option<String>,

    /// The side that the player had
    #[arg(long, alias = "colour", requires = "player", ignore_case = true)]
    color: Option<Side>,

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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

/// A name without a word would match every game.
fn name(text: &str) -> Result<String, &'static str> {
    let has_word = text.chars().any(|c| c.is_alphanumeric() || c == '?');
    has_word.then(|| text.into()).ok_or("a name needs a letter or a digit")
}

impl FilterArgs {
    pub fn to_filter(&self) -> GameFilter {
        let color = self.color.map(|side| Color::ALL[side as usize]);
        let filter = GameFilter::new().speeds(self.speed.clone()).results(self.result.clone());
        let filter = self.player.iter().fold(filter, |filter, name| filter.player(name, color));
        let filter = self.min_rating.into_iter().fold(filter, GameFilter::min_rating);
        let filter = self.max_rating.into_iter().fold(filter, GameFilter::max_rating);
        let filter = self.since.into_iter().fold(filter, GameFilter::since);
        self.until.into_iter().fold(filter, GameFilter::until)
    }
}
