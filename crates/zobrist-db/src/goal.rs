//! What a search looks for in each game.

use zobrist::Position;
use zobrist_query::{Matcher, Pattern};

use crate::{
    Matching,
    either::{EitherGame, EitherPosition},
    format::{Decoded, line::Line},
    target::{Target, Visit},
    variant_target::VariantTarget,
};

/// Each thread needs its own.
pub(crate) enum Goal {
    Position(Target),
    Pattern(Matcher),
    Variant(VariantTarget),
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
    pub fn new(position: EitherPosition, matching: Matching) -> Goal {
        match position {
            _ if matching == Matching::Any => Goal::Start,
            EitherPosition::Chess(position) => match matching.pattern(&position) {
                Some(pattern) => Goal::Pattern(pattern.matcher()),
                None => Goal::Position(Target::new(position)),
            },
            EitherPosition::Variant(position) => {
                Goal::Variant(VariantTarget { position, matching })
            }
        }
    }

    pub fn find_in_game(&mut self, game: EitherGame<'_>) -> Option<Visit> {
        let ply = match (self, game) {
            (Goal::Position(target), EitherGame::Chess(game)) => return target.find_in_game(game),
            (Goal::Variant(target), EitherGame::Variant(game)) => return target.find_in_game(game),
            (Goal::Pattern(matcher), EitherGame::Chess(game)) => matcher.find(game)?,
            (Goal::Start, _) => 0,
            _ => return None,
        };
        Some(Visit { ply, next_move: game.move_at(ply) })
    }

    /// Only a position's moves are checked, so the other visits need [`Visit::with_next_move`].
    #[inline]
    pub fn find_in_line(&mut self, line: Line<'_>) -> Decoded<Option<Visit>> {
        let ply = match self {
            Goal::Position(target) => return target.find_in_line(line),
            Goal::Variant(target) => return target.find_in_line(line),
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
