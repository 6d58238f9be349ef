//! Whether the tags of two games that share a position show one game.
//!
//! Players do repeat short draws, and even long forced ones. So the shorter a game is, the more its
//! tags must agree. Losing a real game is far worse than keeping a copy.

use zobrist::Color;
use zobrist_pgn::{GameResult, PlayerName};

use super::sighting::Sighting;

/// From so many plies on, the moves are nearly proof.
pub(super) const LONG: usize = 40;
/// Under so many plies, they prove nothing.
pub(super) const SHORT: usize = 20;

/// A sighting with its names read.
pub(super) struct Candidate {
    pub game: Sighting,
    names: [PlayerName; 2],
}

impl Candidate {
    pub fn new(game: Sighting) -> Candidate {
        Candidate { game, names: Color::ALL.map(|color| PlayerName::new(game.name(color))) }
    }

    /// Whether this game is a copy of `kept`, and can go without any of its notes being lost.
    pub fn is_copy_of(&self, kept: &Candidate) -> bool {
        let (game, other) = (&self.game, &kept.game);
        let results_differ = game.has_result() && other.has_result() && game.result != other.result;
        if (game.notes != 0 && game.notes != other.notes)
            || results_differ
            || differ(game.year, other.year)
            || differ(game.time, other.time)
        {
            return false;
        }
        match usize::from(game.plies) {
            LONG.. => self.players_could_be_those_of(kept) && !is_another_round(game, other),
            _ => self.has_players_of(kept) && is_same_occasion(game, other),
        }
    }

    /// One surname may be misspelled or transcribed in another way, if the other agrees.
    fn players_could_be_those_of(&self, other: &Candidate) -> bool {
        let [white, black] = [0, 1].map(|side| (&self.names[side], &other.names[side]));
        let agree =
            |(a, b): (&PlayerName, &PlayerName)| a.shares_surname_with(b) && !a.is_unknown();
        let could_agree =
            |(a, b): (&PlayerName, &PlayerName)| a.is_unknown() || b.is_unknown() || agree((a, b));
        (could_agree(white) && could_agree(black))
            || (agree(white) && black.0.resembles(black.1))
            || (agree(black) && white.0.resembles(white.1))
    }

    fn has_players_of(&self, other: &Candidate) -> bool {
        let mut pairs = self.names.iter().zip(&other.names);
        pairs.all(|(a, b)| !a.is_unknown() && !b.is_unknown() && a.agrees_with(b))
    }
}

/// Sources often disagree on a round. But within one event, as one source names it, two rounds are
/// two games, which matters for matches in which a long draw comes twice.
fn is_another_round(a: &Sighting, b: &Sighting) -> bool {
    agree(a.event, b.event) && a.site == b.site && differ(a.round, b.round) && is_draw(a)
}

fn is_same_occasion(a: &Sighting, b: &Sighting) -> bool {
    if a.tags == b.tags {
        return true;
    }
    if !agree(a.year, b.year)
        || differ(a.month, b.month)
        || differ(a.day, b.day)
        || differ(a.round, b.round)
    {
        return false;
    }
    let is_same_meeting = agree(a.day, b.day) || agree(a.event, b.event) || agree(a.site, b.site);
    let is_same_round = agree(a.round, b.round) || agree(a.time, b.time);
    match usize::from(a.plies) {
        ..SHORT => is_same_meeting && is_same_round,
        // Nobody loses the same game twice to one opponent.
        _ => is_same_meeting || is_same_round || (a.has_result() && !is_draw(a)),
    }
}

fn is_draw(game: &Sighting) -> bool {
    game.result == GameResult::Draw as u8
}

/// Whether both are known and equal.
fn agree<T: Default + PartialEq>(a: T, b: T) -> bool {
    a == b && a != T::default()
}

/// Whether both are known and not equal.
fn differ<T: Default + PartialEq>(a: T, b: T) -> bool {
    a != b && a != T::default() && b != T::default()
}
