//! Recognising the wanted position of a variant as a game goes by. Pieces can come back here, so no
//! game is given up early.

use std::ops::ControlFlow;

use zobrist::{Color, Role};
use zobrist_variants::{VariantGame, VariantPosition};

use crate::{
    Matching,
    format::{
        Decoded,
        line::{Line, Step},
        move_code::StoredMove,
    },
    target::Visit,
};

pub(crate) struct VariantTarget {
    pub position: VariantPosition,
    pub matching: Matching,
}

impl VariantTarget {
    pub fn find_in_game(&self, game: &VariantGame) -> Option<Visit> {
        let mut found = None;
        _ = game.positions().iter().enumerate().try_for_each(|(ply, position)| {
            self.see(&mut found, Step { position, ply, next_move: game.moves().get(ply).copied() })
        });
        found
    }

    pub fn find_in_line(&self, line: Line<'_>) -> Decoded<Option<Visit>> {
        let mut found = None;
        line.walk_variant(|step| self.see(&mut found, step))?;
        Ok(found)
    }

    /// Only the position itself is looked for again after it has been found.
    #[inline]
    fn see(&self, found: &mut Option<Visit>, step: Step<'_, VariantPosition>) -> ControlFlow<()> {
        if self.matches(step.position) {
            Visit::note(found, step.ply, step.next_move.map(StoredMove::code));
            if self.matching != Matching::Position {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn matches(&self, position: &VariantPosition) -> bool {
        let both = |role| {
            Color::ALL.map(|color| [position, &self.position].map(|each| each.pieces(color, role)))
        };
        match self.matching {
            Matching::Position => position.repeats(&self.position),
            Matching::Pawns => both(Role::Pawn).iter().all(|[one, other]| one == other),
            Matching::Material => Role::ALL
                .into_iter()
                .flat_map(both)
                .all(|[one, other]| one.count() == other.count()),
            Matching::Any => true,
        }
    }
}
