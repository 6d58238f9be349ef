//! The values of tags that games are chosen by: results, dates and speeds.

use std::{fmt, str::FromStr};

use thiserror::Error;
use zobrist::Color;

use crate::lexer::{Token, longest_symbol};

/// The text is not a result, a date or a speed.
///
/// ```
/// assert!("last week".parse::<zobrist_pgn::Date>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("expected {0}")]
pub struct ParseValueError(&'static str);

/// How a game ended. It displays as PGN writes it, and parses from the usual variations of that.
///
/// ```
/// use zobrist_pgn::GameResult;
///
/// assert_eq!("½–½".parse(), Ok(GameResult::Draw));
/// assert_eq!(GameResult::Draw.to_string(), "1/2-1/2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GameResult {
    /// `1-0`
    WhiteWins,
    /// `1/2-1/2`
    Draw,
    /// `0-1`
    BlackWins,
    /// `*`: still going on, abandoned or unknown.
    #[default]
    Unfinished,
}

impl GameResult {
    /// The side that won, if one did.
    pub const fn winner(self) -> Option<Color> {
        match self {
            GameResult::WhiteWins => Some(Color::White),
            GameResult::BlackWins => Some(Color::Black),
            GameResult::Draw | GameResult::Unfinished => None,
        }
    }

    /// The result as PGN writes it.
    pub const fn as_str(self) -> &'static str {
        ["1-0", "1/2-1/2", "0-1", "*"][self as usize]
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for GameResult {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<GameResult, ParseValueError> {
        let text = text.trim().as_bytes();
        match longest_symbol(text) {
            Some((Token::Result(result), length)) if length == text.len() => Ok(result),
            _ => Err(ParseValueError("1-0, 0-1, 1/2-1/2 or *")),
        }
    }
}

/// A year, perhaps with its month and day. It parses from `1972`, `1972-07` or `1972.07.??`, and
/// displays as PGN writes it. An unknown month or day sorts first.
///
/// ```
/// let date: zobrist_pgn::Date = "1972-07".parse()?;
/// assert_eq!((date.year(), date.month(), date.day()), (1972, Some(7), None));
/// assert_eq!(date.to_string(), "1972.07.??");
/// # Ok::<(), zobrist_pgn::ParseValueError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    day: Option<u8>,
}

impl Date {
    /// The year.
    pub fn year(self) -> u16 {
        self.year
    }

    /// The month, from 1.
    pub fn month(self) -> Option<u8> {
        self.month
    }

    /// The day of the month, from 1.
    pub fn day(self) -> Option<u8> {
        self.day
    }

    /// Whether this date is before `other`, whatever their unknown parts are.
    pub(crate) fn is_surely_before(self, other: Date) -> bool {
        Date { month: self.month.or(Some(12)), day: self.day.or(Some(31)), ..self } < other
    }
}

impl FromStr for Date {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Date, ParseValueError> {
        const ERROR: ParseValueError =
            ParseValueError("a date such as 2024, 2024-06 or 2024-06-30");
        let mut parts = text.trim().split(['.', '-', '/']);
        let year = parts.next().filter(|year| year.len() == 4).and_then(|year| year.parse().ok());
        let mut part = |highest: u8| match parts.next() {
            None | Some("??" | "?" | "00") => Ok(None),
            Some(text) => {
                text.parse().ok().filter(|n| (1..=highest).contains(n)).map(Some).ok_or(ERROR)
            }
        };
        let (month, day) = (part(12)?, part(31)?);
        let year = year.filter(|&year| year > 0 && parts.next().is_none()).ok_or(ERROR)?;
        Ok(Date { year, month, day: month.and(day) })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().try_for_each(|part| match part {
            Some(number) => write!(f, ".{number:02}"),
            None => f.write_str(".??"),
        })
    }
}

/// How fast a game was, by Lichess's rule: the starting time plus 40 increments. It displays as
/// Lichess names it, and parses from that in any case.
///
/// ```
/// use zobrist_pgn::Speed;
///
/// assert_eq!(Speed::from_time_control("180+2"), Some(Speed::Blitz));
/// assert_eq!("ultrabullet".parse(), Ok(Speed::UltraBullet));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Speed {
    /// Under 30 seconds.
    UltraBullet,
    /// Under 3 minutes.
    Bullet,
    /// Under 8 minutes.
    Blitz,
    /// Under 25 minutes.
    Rapid,
    /// Under 6 hours.
    Classical,
    /// Longer, or without a clock.
    Correspondence,
}

impl Speed {
    /// Every speed, fastest first.
    pub const ALL: [Speed; 6] = {
        use Speed::*;
        [UltraBullet, Bullet, Blitz, Rapid, Classical, Correspondence]
    };

    /// The speed of a `TimeControl` value, judged by its first period.
    pub fn from_time_control(value: &str) -> Option<Speed> {
        const LIMITS: [f64; 5] = [30.0, 180.0, 480.0, 1500.0, 21_600.0];
        let period = value.split(':').next()?.trim();
        if period == "-" {
            return Some(Speed::Correspondence);
        }
        let number = |text: &str| text.parse::<f64>().ok().filter(|n| n.is_finite() && *n >= 0.0);
        let (period, increment) = period.split_once('+').unwrap_or((period, "0"));
        let base = match period.split_once('/') {
            Some((moves, seconds)) => number(seconds)? * (40.0 / number(moves)?).max(1.0),
            None => number(period.trim_start_matches('*'))?,
        };
        let seconds = base + 40.0 * number(increment)?;
        Some(Speed::ALL[LIMITS.iter().filter(|&&limit| seconds >= limit).count()])
    }

    fn name(self) -> &'static str {
        ["ultraBullet", "bullet", "blitz", "rapid", "classical", "correspondence"][self as usize]
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Speed {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Speed, ParseValueError> {
        let speed = Speed::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(text));
        speed.ok_or(ParseValueError(
            "ultraBullet, bullet, blitz, rapid, classical or correspondence",
        ))
    }
}
