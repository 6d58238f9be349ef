//! Finding the positions that games have while their pawn structures are frequent ones.

use std::ops::ControlFlow;

use foldhash::HashSet;
use zobrist::{PawnKey, Rules};
use zobrist_variants::Variant;

use super::Draft;
use crate::{
    index::{
        format::{Posting, line::Step, postings},
        workers::map_range,
    },
    search::{MoveCode, StoredMove},
};

/// A ply of a game at which the pawn structure is a frequent one, or any ply of a variant's.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub posting: Posting,
    pub ply: u16,
    pub next_move: Option<MoveCode>,
}

impl Occurrence {
    #[inline(always)]
    fn new<P: Rules<Move: StoredMove>>(game: usize, step: &Step<'_, P>) -> Occurrence {
        Occurrence {
            posting: Posting::new(step.position.key().to_bits(), game),
            ply: step.ply as u16,
            next_move: step.next_move.map(StoredMove::code),
        }
    }
}

pub(crate) const OWN_LINE: &str = "a line that was just encoded decodes";

impl Draft {
    /// `frequent` holds the postings of each frequent structure.
    pub(crate) fn occurrences(&self, frequent: &[&[Posting]]) -> Vec<Occurrence> {
        let hashes: HashSet<_> = frequent.iter().map(|run| run[0].hash()).collect();
        let mut counts = vec![0u16; self.games()];
        frequent.iter().copied().flatten().for_each(|posting| counts[posting.game()] += 1);

        let mut all = Vec::new();
        let occurrences_in = |game| match self.variant {
            Variant::Standard => self.occurrences_in(game, counts[game], &hashes),
            _ => self.every_ply(game),
        };
        map_range(self.games(), occurrences_in).for_each(|occurrences| all.extend(occurrences));
        all
    }

    fn every_ply(&self, game: usize) -> Vec<Occurrence> {
        let line = self.line(game);
        let mut occurrences = Vec::with_capacity(line.plies() + 1);
        let walked = line.walk_any(|step| {
            occurrences.push(Occurrence::new(game, &step));
            ControlFlow::Continue(())
        });
        walked.expect(OWN_LINE);
        occurrences
    }

    /// Replays a game until it has left the last of its `count` frequent structures.
    fn occurrences_in(
        &self,
        game: usize,
        mut count: u16,
        frequent: &HashSet<u64>,
    ) -> Vec<Occurrence> {
        let mut occurrences = Vec::with_capacity(32);
        let (mut structure, mut next_structure, mut is_frequent) = (None, None, false);
        let walked = self.line(game).walk(
            #[inline(always)]
            |step| {
                let key: PawnKey = next_structure.unwrap_or_else(|| step.position.pawn_key());
                next_structure = step.next_move.map(|mv| key.after(step.position, mv));
                if structure.replace(key) != Some(key) {
                    if count == 0 {
                        return ControlFlow::Break(());
                    }
                    is_frequent = frequent.contains(&postings::hash(key.to_bits()));
                    count -= u16::from(is_frequent);
                }
                if is_frequent {
                    occurrences.push(Occurrence::new(game, &step));
                }
                ControlFlow::Continue(())
            },
        );
        walked.expect(OWN_LINE);
        occurrences
    }
}
