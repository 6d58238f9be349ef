//! Results from one player's side.

use std::ops::AddAssign;

use serde::{Serialize, Serializer, ser::SerializeStruct};
use zobrist::Color;
use zobrist_pgn::GameResult;

use super::{RankingKeys, performance::rating_difference};
use crate::PlayerOutcome;

/// How some games ended for one player. It serializes with its games, share and performance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Score {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
    /// The games without a result.
    pub unfinished: u64,
    /// The year of the latest game.
    pub last_year: Option<u16>,
    /// Of the finished games against rated opponents: their number, the half points won, and the ratings.
    rated_games: u64,
    rated_halves: u64,
    rating_sum: u64,
}

impl Score {
    pub(crate) fn of_game(side: Color, result: GameResult, keys: RankingKeys) -> Score {
        let (outcome, opponent) = (PlayerOutcome::of(side, result), keys.ratings[(!side).index()]);
        let [wins, draws, losses] = [PlayerOutcome::Win, PlayerOutcome::Draw, PlayerOutcome::Loss]
            .map(|one| u64::from(outcome == Some(one)));
        let rated_games = u64::from(outcome.is_some() && opponent > 0);
        Score {
            wins,
            draws,
            losses,
            unfinished: u64::from(outcome.is_none()),
            last_year: keys.day.date().map(|date| date.year()),
            rated_games,
            rated_halves: rated_games * (2 * wins + draws),
            rating_sum: rated_games * u64::from(opponent),
        }
    }

    /// The number of games.
    pub fn games(self) -> u64 {
        self.finished() + self.unfinished
    }

    /// The number of games with a result.
    pub fn finished(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points in the finished games, from 0 to 1.
    pub fn share(self) -> Option<f64> {
        (self.finished() > 0)
            .then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.finished() as f64)
    }

    /// The performance rating in the finished games against rated opponents: their average, plus what FIDE's
    /// table gives for the score in those games.
    pub fn performance(self) -> Option<i32> {
        let games = (self.rated_games > 0).then_some(self.rated_games as f64)?;
        Some(
            (self.rating_sum as f64 / games
                + rating_difference(50.0 * self.rated_halves as f64 / games))
            .round() as i32,
        )
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.unfinished += other.unfinished;
        self.last_year = self.last_year.max(other.last_year);
        self.rated_games += other.rated_games;
        self.rated_halves += other.rated_halves;
        self.rating_sum += other.rating_sum;
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Score", 8)?;
        fields.serialize_field("games", &self.games())?;
        fields.serialize_field("wins", &self.wins)?;
        fields.serialize_field("draws", &self.draws)?;
        fields.serialize_field("losses", &self.losses)?;
        fields.serialize_field("unfinished", &self.unfinished)?;
        fields.serialize_field("score", &self.share())?;
        fields.serialize_field("performance", &self.performance())?;
        fields.serialize_field("last_year", &self.last_year)?;
        fields.end()
    }
}
