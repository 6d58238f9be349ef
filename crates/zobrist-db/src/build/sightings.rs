//! Finding the positions that games have while their pawn structures are frequent ones.

use std::ops::ControlFlow;

use foldhash::HashSet;
use zobrist::{Move, PawnKey};

use super::Draft;
use crate::{
    format::{
        move_code::{MoveCode, StoredMove},
        postings::{self, Posting},
    },
    parallel::map_in_order,
};

/// A ply of a game at which the pawn structure is a frequent one, or any ply of a variant's.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub posting: Posting,
    pub ply: u16,
    pub next_move: Option<MoveCode>,
}

pub(super) const OWN_LINE: &str = "a line that was just encoded decodes";

impl Draft {
    /// `frequent` holds the postings of each frequent structure.
    pub(super) fn sightings(&self, frequent: &[&[Posting]]) -> Vec<Sighting> {
        let hashes: HashSet<_> = frequent.iter().map(|run| run[0].hash()).collect();
        let mut counts = vec![0u16; self.games()];
        frequent.iter().copied().flatten().for_each(|posting| counts[posting.game()] += 1);

        let mut all = Vec::new();
        let sightings_in = |game| match self.variant {
            None => self.sightings_in(game, counts[game], &hashes),
            Some(_) => self.every_ply(game),
        };
        map_in_order(self.games(), sightings_in).for_each(|sightings| all.extend(sightings));
        all
    }

    fn every_ply(&self, game: usize) -> Vec<Sighting> {
        let line = self.line(game);
        let mut sightings = Vec::with_capacity(line.plies + 1);
        let walked = line.walk_variant(|step| {
            sightings.push(Sighting {
                posting: Posting::new(step.position.key().to_bits(), game),
                ply: step.ply as u16,
                next_move: step.next_move.map(StoredMove::code),
            });
            ControlFlow::Continue(())
        });
        walked.expect(OWN_LINE);
        sightings
    }

    /// Replays a game until it has left the last of its `count` frequent structures.
    fn sightings_in(&self, game: usize, mut count: u16, frequent: &HashSet<u64>) -> Vec<Sighting> {
        let mut sightings = Vec::with_capacity(32);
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
                    sightings.push(Sighting {
                        posting: Posting::new(step.position.key().to_bits(), game),
                        ply: step.ply as u16,
                        next_move: step.next_move.map(Move::code),
                    });
                }
                ControlFlow::Continue(())
            },
        );
        walked.expect(OWN_LINE);
        sightings
    }
}
