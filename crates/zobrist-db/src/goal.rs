//! What a search looks for in each game.

use zobrist::{Game, Position};
use zobrist_query::{Matcher, Pattern};

use crate::{
    Matching,
    format::{Decoded, line::Line},
    target::{Target, Visit},
};

/// Each thread needs its own.
pub(crate) enum Goal {
    Position(Target),
    Pattern(Matcher),
    Start,
}

impl Matching {
    /// The pattern that says the same about a position, for the two looser matches.
    pub(crate) fn pattern(self, position: &Position) -> Option<Pattern> {
        match self {
            Matching::Pawns => Some(Pattern::pawns_of(position)),
            Matching::Material => Some(Pattern::material_of(position)),
            Matching::Position | Matching::Any => None,
        }
    }
}

impl Goal {
    pub fn new(position: Position, matching: Matching) -> Goal {
        match matching.pattern(&position) {
            Some(pattern) => Goal::Pattern(pattern.matcher()),
            None if matching == Matching::Any => Goal::Start,
            None => Goal::Position(Target::new(position)),
        }
    }

    pub fn find_in_game(&mut self, game: &Game) -> Option<Visit> {
        let ply = match self {
            Goal::Position(target) => return target.find_in_game(game),
            Goal::Pattern(matcher) => matcher.find(game)?,
            Goal::Start => 0,
        };
        Some(Visit { ply, next_move: game.moves().get(ply).copied() })
    }

    /// Only a position's moves are checked, so the other visits need [`Visit::with_next_move`].
    #[inline]
    pub fn find_in_line(&mut self, line: Line<'_>) -> Decoded<Option<Visit>> {
        let ply = match self {
            Goal::Position(target) => return target.find_in_line(line),
            Goal::Pattern(matcher) => {
                let words = line.words(line.plies)?;
                let moves = words.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
                matcher.find_in_moves(&line.start()?, moves)
            }
            Goal::Start => Some(0),
        };
        Ok(ply.map(|ply| Visit { ply, next_move: None }))
    }
}
