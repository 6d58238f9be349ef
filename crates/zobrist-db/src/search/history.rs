//! The results at a position, month by month.

use std::collections::BTreeMap;

use zobrist_pgn::{Date, GameResult};

use crate::Results;

/// How the games of one month ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MonthStats {
    /// The year.
    pub year: u16,
    /// The month, from 1 to 12.
    pub month: u8,
    /// The results of its games.
    pub results: Results,
}

/// Results under the number of months since January of the year 0.
#[derive(Default)]
pub(crate) struct History(BTreeMap<u32, Results>);

impl History {
    /// Passes over a game whose month is unknown.
    pub fn count(&mut self, date: Date, result: GameResult) {
        if let Some(month) = date.month() {
            let number = 12 * u32::from(date.year()) + u32::from(month - 1);
            self.0.entry(number).or_default().count(result);
        }
    }

    pub fn merge(&mut self, other: History) {
        for (number, results) in other.0 {
            *self.0.entry(number).or_default() += results;
        }
    }

    /// Every month from the first with a game to the last.
    pub fn months(&self) -> Vec<MonthStats> {
        let ends = self.0.first_key_value().zip(self.0.last_key_value());
        let numbers = ends.into_iter().flat_map(|((&first, _), (&last, _))| first..=last);
        let stats = |number| MonthStats {
            year: (number / 12) as u16,
            month: (number % 12) as u8 + 1,
            results: self.0.get(&number).copied().unwrap_or_default(),
        };
        numbers.map(stats).collect()
    }
}
