//! Choosing the top games and the most recent ones. Precomputed totals depend on these orders.

use std::cmp::Reverse;

use zobrist::Color;
use zobrist_pgn::{Date, Tags};

/// What a game is ranked by.
#[derive(Clone, Copy)]
pub(crate) struct RankingKeys {
    /// White's and Black's, or 0.
    pub ratings: [u16; 2],
    pub day: Day,
    /// The six digits of `UTCTime` as a number, or 0.
    pub time: u32,
}

/// A date as one number, which ranks as [`Date`] does. An unknown part, or no date at all, is 0.
///
/// ```text
///  31      16 15     8 7      0
/// +----------+--------+--------+
/// |   year   | month  |  day   |
/// +----------+--------+--------+
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Day(u32);

impl Day {
    #[inline]
    pub fn new(date: Option<Date>) -> Day {
        let part = |part: Option<u8>| u32::from(part.unwrap_or(0));
        Day(date.map_or(0, |date| {
            u32::from(date.year()) << 16 | part(date.month()) << 8 | part(date.day())
        }))
    }

    #[inline]
    pub fn date(self) -> Option<Date> {
        let part = |shift: u32| Some((self.0 >> shift) as u8).filter(|&number| number > 0);
        Date::new((self.0 >> 16) as u16, part(8), part(0))
    }
}

impl RankingKeys {
    pub fn new(tags: &Tags) -> RankingKeys {
        RankingKeys {
            ratings: Color::ALL.map(|color| tags.rating(color).unwrap_or(0)),
            day: Day::new(tags.date()),
            time: tags.get("UTCTime").and_then(parse_time).unwrap_or(0),
        }
    }
}

pub(crate) fn parse_time(text: &str) -> Option<u32> {
    let &[h1, h2, b':', m1, m2, b':', s1, s2] = text.as_bytes() else { return None };
    let mut digits = [h1, h2, m1, m2, s1, s2].into_iter().map(|byte| char::from(byte).to_digit(10));
    digits.try_fold(0, |time, digit| Some(10 * time + digit?))
}

#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// By the sum of the ratings, then the latest, then the first stored.
    Top,
    /// The latest, then the last stored.
    Recent,
}

/// The best games so far, best first.
pub(crate) struct TopGames<T> {
    order: Order,
    capacity: usize,
    entries: Vec<(RankingKeys, u64, T)>,
}

impl<T> TopGames<T> {
    pub fn new(order: Order, capacity: usize) -> TopGames<T> {
        TopGames { order, capacity, entries: Vec::new() }
    }

    /// Calls `game` only if it earns a place.
    #[inline]
    pub fn offer(&mut self, keys: RankingKeys, id: u64, game: impl FnOnce() -> T) {
        let rank = self.rank(keys, id);
        let is_better = |&(keys, id, _): &(RankingKeys, u64, T)| self.rank(keys, id) < rank;
        if self.entries.len() < self.capacity || !self.entries.last().is_none_or(is_better) {
            self.entries.insert(self.entries.partition_point(is_better), (keys, id, game()));
            self.entries.truncate(self.capacity);
        }
    }

    pub fn into_games(self) -> impl Iterator<Item = T> {
        self.entries.into_iter().map(|(_, _, game)| game)
    }

    #[inline]
    fn rank(&self, keys: RankingKeys, id: u64) -> impl Ord + use<T> {
        let RankingKeys { ratings: [white, black], day, time } = keys;
        Reverse(match self.order {
            Order::Top => (u32::from(white) + u32::from(black), day, 0, !id),
            Order::Recent => (0, day, time, id),
        })
    }
}
