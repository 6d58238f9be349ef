//! Recognising a new game among the known ones, so that it is not its own predecessor.

use crate::reports::duplicates::keys::hash;
use std::hash::Hash;
use zobrist::Color;
use zobrist_pgn::{Date, GameResult, Round, Tags};
use zobrist_variants::VariantPosition;

use crate::{PlayerName, reports::differ, search::MainLine};

/// Different games rarely share their position after so many plies.
const LONG: usize = 40;
/// After so many, they nearly never do.
const VERY_LONG: usize = 60;

/// A game without its notes.
#[derive(Clone, Copy)]
pub(crate) struct PlayedGame<'a> {
    pub tags: &'a Tags,
    pub result: GameResult,
    pub line: MainLine<'a>,
}

impl PlayedGame<'_> {
    pub fn is_long(self) -> bool {
        self.line.plies() >= LONG
    }

    /// A hash of the players, the date and the round as they are spelled.
    pub fn occasion(self) -> u64 {
        hash(
            ["White", "Black", "Date", "Round", "UTCTime", "Site"]
                .map(|name| self.tags.get(name).filter(|value| !Tags::is_implied(name, value))),
        )
    }

    /// Is the same for games that differ in nothing but their notes.
    pub fn identity(self) -> impl Hash + Eq + use<> {
        let moves = Vec::from_iter((0..self.line.plies()).map(|ply| self.line.move_at(ply)));
        (self.tags.clone(), self.result, self.line.position(0).fen(), moves)
    }

    /// A copy of this game shares at least one of these positions with it.
    pub fn landmarks(self) -> impl Iterator<Item = VariantPosition> {
        let plies = self.line.plies();
        [LONG, VERY_LONG, plies]
            .into_iter()
            .filter(move |&ply| ply <= plies)
            .map(move |ply| self.line.position(ply))
    }

    /// Whether the two are one game. Sources cut games short, and slip in moves, names and dates. So
    /// the more moves two games share, the less their tags need to agree.
    pub fn is_same_game(self, other: PlayedGame<'_>) -> bool {
        let (ours, theirs) = (self.line, other.line);
        let meet_at = |ply: usize| {
            ply <= ours.plies().min(theirs.plies())
                && ours.position(ply).repeats(&theirs.position(ply))
        };
        let end_alike = ours.plies() == theirs.plies() && meet_at(ours.plies());
        let is_proved = meet_at(VERY_LONG) || (end_alike && self.is_long());
        let has_same_moves =
            meet_at(0) && (0..=ours.plies()).all(|ply| ours.move_at(ply) == theirs.move_at(ply));
        if !(is_proved || has_same_moves || meet_at(LONG))
            || self.is_another_occasion(other, is_proved)
        {
            return false;
        }
        let players = Color::ALL.map(|color| {
            [self, other].map(|game| PlayerName::new(game.tags.player(color).unwrap_or_default()))
        });
        let agree = |[a, b]: &[PlayerName; 2]| {
            !a.is_unknown() && (a.shares_surname_with(b) || a.resembles(b))
        };
        if is_proved {
            players.iter().any(agree)
                || players.iter().all(|pair| pair.iter().any(PlayerName::is_unknown))
        } else {
            let is_nameless = |pair: &[PlayerName; 2]| pair.iter().all(PlayerName::is_unknown);
            players.iter().all(|pair| agree(pair) || (has_same_moves && is_nameless(pair)))
        }
    }

    /// Whether a fact that both know differs. If the moves are proof, a small difference counts only
    /// within one event, where engines do repeat long games.
    fn is_another_occasion(self, other: PlayedGame<'_>, is_proved: bool) -> bool {
        let both = [self, other];
        let text = |name| both.map(|game| game.tags.get(name).filter(|&value| value != "?"));
        let date = both.map(|game| game.tags.date());
        let year = date.map(|date| date.map(Date::year));
        let round = text("Round").map(|round| round.and_then(Round::from_tag));
        let differs_a_little = differ(year)
            || differ(date.map(|date| date?.month()))
            || differ(date.map(|date| date?.day()))
            || differ(round.map(|round| round.map(Round::number)))
            || differ(round.map(|round| round.map(Round::game).filter(|&game| game > 0)))
            || differ(
                both.map(|game| Some(game.result).filter(|&end| end != GameResult::Unfinished)),
            );
        let is_same_event = matches!(text("Event"), [Some(a), Some(b)] if a == b);
        matches!(year, [Some(a), Some(b)] if a.abs_diff(b) > 1)
            || differ(text("UTCTime"))
            || (differs_a_little && (is_same_event || !is_proved))
    }
}
