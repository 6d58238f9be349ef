//! The orders in which games can be listed.

use std::str::FromStr;

use zobrist::Color;
use zobrist_pgn::{Date, ParseValueError, Round, Tags, TimeOfDay};

/// What games are sorted by. It parses from `date`, `rating` or `length`, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortBy {
    /// The latest first. Within a day it goes by `UTCTime`, and then by `Round`.
    Date,
    /// The highest sum of ratings first.
    Rating,
    /// The longest first.
    Length,
}

impl SortBy {
    /// The key of a game with these tags and so many plies in its main line.
    pub(crate) fn key(self, tags: &Tags, plies: usize) -> SortKey {
        match self {
            SortBy::Date => SortKey::by_date(
                tags.date(),
                tags.get("UTCTime").and_then(TimeOfDay::from_tag),
                tags.get("Round").and_then(Round::from_tag),
            ),
            SortBy::Rating => {
                SortKey::by_rating(tags.rating(Color::White), tags.rating(Color::Black))
            }
            SortBy::Length => SortKey::by_length(plies),
        }
    }
}

impl FromStr for SortBy {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<SortBy, ParseValueError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "date" => Ok(SortBy::Date),
            "rating" => Ok(SortBy::Rating),
            "length" => Ok(SortBy::Length),
            _ => Err(ParseValueError("date, rating or length")),
        }
    }
}

/// A game's place in a sort: the least key comes first, and games whose value is unknown last.
/// [`SortBy::key`] makes it from tags, and a column store from its typed values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SortKey {
    /// How many of the values that the sort is named for are unknown.
    unknown: u32,
    /// The values, the most significant first, with their bits inverted so that the highest comes first.
    values: [u32; 3],
}

impl SortKey {
    /// The key for [`SortBy::Date`]. An unknown month, day, time or round counts as the earliest.
    pub fn by_date(date: Option<Date>, time: Option<TimeOfDay>, round: Option<Round>) -> SortKey {
        let Some(date) = date else { return SortKey::new(1, [0; 3]) };
        let [month, day] = [date.month(), date.day()].map(|part| u32::from(part.unwrap_or(0)));
        let round = round.map_or(0, |r| u32::from(r.number()) << 16 | u32::from(r.game()));
        let time = time.map_or(0, |time| time.seconds() + 1);
        SortKey::new(0, [u32::from(date.year()) << 16 | month << 8 | day, time, round])
    }

    /// The key for [`SortBy::Rating`]. Games with one rating follow those with two.
    pub fn by_rating(white: Option<u16>, black: Option<u16>) -> SortKey {
        let sum = u32::from(white.unwrap_or(0)) + u32::from(black.unwrap_or(0));
        SortKey::new(u32::from(white.is_none()) + u32::from(black.is_none()), [sum, 0, 0])
    }

    /// The key for [`SortBy::Length`].
    pub fn by_length(plies: usize) -> SortKey {
        SortKey::new(0, [plies.try_into().unwrap_or(u32::MAX), 0, 0])
    }

    /// The key for the opposite direction, in which unknown values still come last.
    #[must_use]
    pub fn reversed(self) -> SortKey {
        SortKey::new(self.unknown, self.values)
    }

    /// A number that orders as the key does. Its value may change from one release to the next.
    pub fn to_bits(self) -> u128 {
        self.values
            .into_iter()
            .fold(self.unknown.into(), |bits, value| bits << 32 | u128::from(value))
    }

    fn new(unknown: u32, values: [u32; 3]) -> SortKey {
        SortKey { unknown, values: values.map(|value| !value) }
    }
}
