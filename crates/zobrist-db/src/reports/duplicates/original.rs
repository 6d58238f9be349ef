//! A game that is kept, with the copies that give way to it.

use zobrist::Color;
use zobrist_pgn::{Date, Tags};

use super::{
    candidate::{Candidate, is_known},
    evidence::{contradiction, is_copy},
};
use crate::PlayerName;

/// These describe a copy's own moves, so they say nothing about a game with other moves.
const TAGS_OF_MOVES: [&str; 4] = ["PlyCount", "CurrentPosition", "Termination", "GameDuration"];
/// No game comes in more spellings, and each new copy is compared with all of them.
const MAX_SPELLINGS: usize = 32;

pub(crate) struct Original {
    pub game: Candidate,
    /// One copy for each set of tags. A vague game must not join two that contradict each other.
    copies: Vec<Candidate>,
    /// The tags that only its copies had.
    pub additions: Tags,
}

impl Original {
    pub fn new(game: Candidate) -> Original {
        Original { game, copies: Vec::new(), additions: Tags::new() }
    }

    /// Whether a game is a copy of this one, and loses nothing by giving way to it.
    pub fn can_absorb(&self, game: &Candidate) -> bool {
        is_copy(game, &self.game)
            && (self.copies.len() < MAX_SPELLINGS || self.has_spelling_of(game))
            && !self.copies.iter().any(|copy| contradiction(game, copy).is_some())
            // A game with a bad variation is kept as its text, which cannot take tags.
            && (self.new_tags(game).is_empty() || self.game.notes().is_some())
    }

    pub fn absorb(&mut self, copy: Candidate) {
        for (name, value) in self.new_tags(&copy) {
            self.additions.set(name, value);
        }
        if !self.has_spelling_of(&copy) {
            self.copies.push(copy);
        }
    }

    fn has_spelling_of(&self, game: &Candidate) -> bool {
        self.copies.iter().any(|copy| copy.tags == game.tags)
    }

    /// The tags of a copy that say something new.
    fn new_tags<'a>(&self, copy: &'a Candidate) -> Vec<(&'a str, &'a str)> {
        let own: Tags = self.game.tags.iter().chain(self.additions.iter()).collect();
        let (theirs, has_same_moves) = (&copy.tags, copy.has_moves_of(&self.game));
        let is_new = |&(name, value): &(&str, &str)| {
            let is = |other: &str| name.eq_ignore_ascii_case(other);
            let side =
                |white, black| Color::ALL.into_iter().find(|color| is(color.pick(white, black)));
            if Tags::is_implied(name, value)
                || (!has_same_moves && TAGS_OF_MOVES.into_iter().any(is))
            {
                return false;
            }
            if let ("Date", Some(date), Some(known)) = (name, theirs.date(), own.date()) {
                return narrows(date, known)
                    || (date == known && !own.get(name).is_some_and(is_known));
            }
            let Some(known) = own.get(name) else { return true };
            if let Some(color) = side("WhiteElo", "BlackElo") {
                own.rating(color).is_none() && theirs.rating(color).is_some()
            } else if side("White", "Black").is_some() {
                PlayerName::new(known).is_unknown() && !PlayerName::new(value).is_unknown()
            } else {
                !is_known(known) && is_known(value)
            }
        };
        theirs.iter().filter(is_new).collect()
    }
}

/// Whether `date` says all that `vague` does, and more.
fn narrows(date: Date, vague: Date) -> bool {
    date != vague
        && date.year() == vague.year()
        && vague.day().is_none()
        && vague.month().is_none_or(|month| date.month() == Some(month))
}
