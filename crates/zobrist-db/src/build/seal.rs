//! Writing a draft as a segment.
//!
//! Each game is filed under its pawn structures. Where a structure is frequent, its games are
//! replayed and filed under their positions too. Where a position is frequent, it gets totals.

use std::{io, ops::ControlFlow};

use foldhash::HashSet;
use rayon::slice::ParallelSliceMut;
use zobrist::{Move, PawnKey};

use super::{Draft, summary::summarize};
use crate::{
    format::{
        container::ContainerWriter,
        line::Line,
        postings::{self, Posting, Shape, write_table},
    },
    parallel::map_in_order,
};

/// A ply of a game at which the pawn structure is a frequent one.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub posting: Posting,
    pub ply: u16,
    pub next_move: Option<Move>,
    /// How many bits the game's line takes up to here.
    pub bits: u32,
}

pub(super) const OWN_LINE: &str = "a line that was just encoded decodes";

impl Draft {
    /// Writes the arrays of a segment, on the current pool of threads.
    pub fn write(&mut self, out: &mut ContainerWriter<'_>) -> io::Result<()> {
        let games = self.games();
        out.array(16, self.lines.iter())?;
        out.array(16, self.headers.iter())?;
        out.array(4, self.dictionary.strings.iter())?;

        let originals = self.by_fingerprint.iter().map(|&game| game as usize);
        let mut fingerprints: Vec<_> =
            originals.map(|game| Posting::new(self.entries[game].fingerprint, game)).collect();
        fingerprints.par_sort_unstable();
        write_table(out, Shape::PRECISE, games, &fingerprints, |&posting| posting)?;
        drop(fingerprints);

        self.structures.par_sort_unstable();
        let structures = write_table(out, Shape::COMPACT, games, &self.structures, |&p| p)?;

        let mut sightings = self.sightings(&structures);
        sightings.par_sort_unstable_by_key(|sighting| sighting.posting);
        let positions = write_table(out, Shape::COMPACT, games, &sightings, |s| s.posting)?;
        out.array(1, map_in_order(positions.len(), |place| summarize(self, positions[place])))
    }

    pub(super) fn line(&self, game: usize) -> Line<'_> {
        Line::parse(self.lines.get(game)).expect(OWN_LINE)
    }

    fn sightings(&self, frequent: &[&[Posting]]) -> Vec<Sighting> {
        let hashes: HashSet<_> = frequent.iter().map(|run| run[0].hash()).collect();
        let mut counts = vec![0u16; self.games()];
        frequent.iter().copied().flatten().for_each(|posting| counts[posting.game()] += 1);

        let mut all = Vec::new();
        map_in_order(self.games(), |game| self.sightings_in(game, counts[game], &hashes))
            .for_each(|sightings| all.extend(sightings));
        all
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
                        next_move: step.next_move,
                        bits: step.bits as u32,
                    });
                }
                ControlFlow::Continue(())
            },
        );
        walked.expect(OWN_LINE);
        sightings
    }
}
