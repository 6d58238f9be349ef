//! How often moves are bad, and the ways in which they are grouped.

use std::{fmt, ops::AddAssign, time::Duration};

use serde::{Serialize, ser::SerializeStruct};
use zobrist::{Position, Role};

use crate::judgement::Scores;

/// The seconds left at which each group of [`Mistakes::by_clock`](crate::Mistakes::by_clock) starts.
pub const CLOCK_BANDS: [u64; 6] = [0, 10, 30, 60, 180, 600];

pub(super) fn clock_band(clock: Duration) -> usize {
    CLOCK_BANDS.partition_point(|&start| start <= clock.as_secs()) - 1
}

/// The part of a game that a position is in. The pieces that count are all but pawns and kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Up to move 12, with more than ten pieces.
    Opening,
    /// Between the two.
    Middlegame,
    /// With six pieces or fewer.
    Endgame,
}

impl Phase {
    /// In the order of a game.
    pub const ALL: [Phase; 3] = [Phase::Opening, Phase::Middlegame, Phase::Endgame];

    /// That of a position.
    pub fn of(position: &Position) -> Phase {
        match (position.occupied() & !position.by_role(Role::Pawn) & !position.by_role(Role::King))
            .count()
        {
            ..=6 => Phase::Endgame,
            11.. if position.fullmove_number() <= 12 => Phase::Opening,
            _ => Phase::Middlegame,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Opening", "Middlegame", "Endgame"][*self as usize])
    }
}

/// The totals of some moves that have been judged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rates {
    /// How many there are, good or bad.
    pub moves: u64,
    /// The inaccuracies, the mistakes and the blunders.
    pub errors: [u64; 3],
    accuracy_sum: f64,
    centipawn_loss_sum: u64,
}

impl Rates {
    pub(super) fn of(scores: Scores) -> Rates {
        let mut errors = [0; 3];
        if let Some(verdict) = scores.verdict() {
            errors[verdict.judgement as usize] = 1;
        }
        Rates {
            moves: 1,
            errors,
            accuracy_sum: scores.accuracy(),
            centipawn_loss_sum: scores.centipawn_loss().into(),
        }
    }

    /// The mean of the moves' accuracies, from 0 to 100. Lichess's figure for a game weighs the bad moves more.
    pub fn accuracy(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.accuracy_sum / self.moves as f64)
    }

    /// The centipawns that a move loses on average.
    pub fn centipawn_loss(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.centipawn_loss_sum as f64 / self.moves as f64)
    }
}

impl AddAssign for Rates {
    fn add_assign(&mut self, other: Rates) {
        self.moves += other.moves;
        self.errors = [0, 1, 2].map(|kind| self.errors[kind] + other.errors[kind]);
        self.accuracy_sum += other.accuracy_sum;
        self.centipawn_loss_sum += other.centipawn_loss_sum;
    }
}

impl Serialize for Rates {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Rates", 6)?;
        fields.serialize_field("moves", &self.moves)?;
        for (name, count) in ["inaccuracies", "mistakes", "blunders"].into_iter().zip(self.errors) {
            fields.serialize_field(name, &count)?;
        }
        fields.serialize_field("accuracy", &self.accuracy())?;
        fields.serialize_field("centipawn_loss", &self.centipawn_loss())?;
        fields.end()
    }
}
