//! A quick guess at whether an index holds copies of its games.

use std::ops::Range;

use zobrist_variants::Variant;

use crate::{Error, Index, Matching, Query, StoredGame, index::format::ReplayBuffer};

impl Index {
    /// The share of the long games of standard chess among some ids whose final position another game reaches too,
    /// judged by up to 100 of them. It tells whether [`Collection::duplicates`](crate::Collection::duplicates)
    /// is worth its time.
    ///
    /// # Errors
    ///
    /// If the part of the index that this reads is damaged.
    pub fn share_of_likely_copies(&self, ids: Range<u64>) -> Result<f64, Error> {
        const SAMPLE: u64 = 100;
        const FEWEST_PLIES: usize = 40;
        let (mut buffer, mut sampled, mut copies) = (ReplayBuffer::default(), 0, 0);
        let step = ids.end.saturating_sub(ids.start).div_ceil(SAMPLE).max(1);
        for id in ids.step_by(step as usize) {
            let stored = self.stored_game(id)?;
            let is_judged = |game: &StoredGame| {
                game.variant() == Variant::Standard && game.plies() >= FEWEST_PLIES
            };
            let Some(stored) = stored.filter(is_judged) else { continue };
            let last =
                stored.with_path(buffer.replay(stored.data.line()))?.position(stored.plies());
            // Many games share the pawns of a position that has hardly any, which makes it slow to find.
            if last.by_role(zobrist::Role::Pawn).count() > 2 {
                let query = Query::new(last);
                copies += u32::from(
                    self.matches(&query, Matching::Position, None, drop)
                        .nth(1)
                        .transpose()?
                        .is_some(),
                );
                sampled += 1;
            }
        }
        Ok(f64::from(copies) / f64::from(sampled.max(1)))
    }
}
