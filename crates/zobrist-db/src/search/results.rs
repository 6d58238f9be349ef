//! Counts of results, and sums of ratings.

use std::ops::AddAssign;

use serde::Serialize;
use zobrist::Color;
use zobrist_pgn::GameResult;

/// How many games ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Results {
    /// White's wins.
    pub white: u64,
    /// Draws.
    pub draws: u64,
    /// Black's wins.
    pub black: u64,
    /// Games without a result.
    pub unfinished: u64,
}

impl Results {
    /// The number of games.
    pub fn games(self) -> u64 {
        self.finished() + self.unfinished
    }

    /// The number of games with a result.
    pub fn finished(self) -> u64 {
        self.white + self.draws + self.black
    }

    pub(crate) fn without(self, other: Results) -> Results {
        Results {
            white: self.white - other.white,
            draws: self.draws - other.draws,
            black: self.black - other.black,
            unfinished: self.unfinished - other.unfinished,
        }
    }

    /// Results cannot be predicted, so this adds without a branch.
    #[inline]
    pub(crate) fn count(&mut self, result: GameResult) {
        self.white += u64::from(result == GameResult::WhiteWins);
        self.draws += u64::from(result == GameResult::Draw);
        self.black += u64::from(result == GameResult::BlackWins);
        self.unfinished += u64::from(result == GameResult::Unfinished);
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        self.white += other.white;
        self.draws += other.draws;
        self.black += other.black;
        self.unfinished += other.unfinished;
    }
}

/// The ratings in some games. Players without one are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ratings {
    /// In how many games White is rated, and Black.
    pub(crate) games: [u64; 2],
    pub(crate) sums: [u64; 2],
}

impl Ratings {
    /// The average over both sides, rounded.
    pub fn average(self) -> Option<u16> {
        rounded_mean(self.sums[0].saturating_add(self.sums[1]), self.games[0] + self.games[1])
    }

    /// The average of one side, rounded.
    pub fn average_of(self, color: Color) -> Option<u16> {
        rounded_mean(self.sums[color.index()], self.games[color.index()])
    }

    pub(crate) fn without(self, other: Ratings) -> Ratings {
        Ratings {
            games: [0, 1].map(|side| self.games[side] - other.games[side]),
            sums: [0, 1].map(|side| self.sums[side] - other.sums[side]),
        }
    }

    /// Takes in White's rating and Black's, where 0 is none.
    #[inline]
    pub(crate) fn count(&mut self, ratings: [u16; 2]) {
        *self += Ratings { games: ratings.map(|r| u64::from(r > 0)), sums: ratings.map(u64::from) };
    }
}

fn rounded_mean(sum: u64, count: u64) -> Option<u16> {
    sum.saturating_add(count / 2).checked_div(count)?.try_into().ok()
}

impl AddAssign for Ratings {
    fn add_assign(&mut self, other: Ratings) {
        for side in 0..2 {
            self.games[side] += other.games[side];
            self.sums[side] = self.sums[side].saturating_add(other.sums[side]);
        }
    }
}
