//! Matching the games of an index, whose moves are still encoded.

use crate::{
    index::format::{Decoded, GameData, Line, NoteKind},
    search::{GameMatcher, TreeMatch, Visit},
};

impl GameMatcher {
    /// Only a position's moves are checked, so the other visits need [`Visit::with_next_move`].
    #[inline]
    pub fn find_in_line(&mut self, line: Line<'_>) -> Decoded<Option<Visit>> {
        let mut found = None;
        match self {
            GameMatcher::Position(matcher) => line.walk(
                #[inline(always)]
                |step| matcher.step(&mut found, step.position, step.ply, step.next_move),
            )?,
            GameMatcher::Variant(matcher) => {
                line.walk_any(|step| {
                    matcher.step(&mut found, step.position, step.ply, step.next_move)
                })?;
            }
            GameMatcher::Pattern(matcher) => {
                let moves = line.words.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word));
                let ply = matcher.find_in_moves(&line.standard_start()?, moves);
                found = ply.map(|ply| Visit { ply, next_move: None });
            }
            GameMatcher::Start => found = Some(Visit::START),
        }
        Ok(found)
    }

    /// Whether more than its main line decides if a game with such notes matches.
    pub fn needs_notes(&self, kind: NoteKind, variations: bool) -> bool {
        let GameMatcher::Pattern(matcher) = self else { return false };
        (variations && kind.has_variations()) || (matcher.reads_notes() && kind != NoteKind::None)
    }

    pub fn find_in_data(&mut self, game: &GameData, variations: bool) -> Decoded<Option<Visit>> {
        let needs_notes = self.needs_notes(game.notes.kind, variations);
        match self {
            GameMatcher::Pattern(matcher) if needs_notes => {
                let tree = game.checked_tree_from(game.line().standard_start()?)?;
                Ok(TreeMatch::find(matcher, &tree, variations).map(|found| found.visit()))
            }
            _ => self.find_in_line(game.line()),
        }
    }
}

impl Visit {
    pub fn with_next_move(mut self, line: Line<'_>) -> Decoded<Visit> {
        if self.next_move.is_none() && self.ply < line.plies() {
            self.next_move = line.at(self.ply)?.1;
        }
        Ok(self)
    }
}
