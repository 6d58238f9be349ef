//! Finding the segment of a game.
//!
//! An edit marks a game as removed, and stores its new version under the same id in a segment of edits.
//! So each id is live in one segment at most, and only the segments of edits are out of order.

use std::{iter, ops::Range};

use roaring::RoaringTreemap;
use zobrist_variants::Variant;

use super::Segment;
use crate::{Error, Index};

impl Index {
    /// Where the segments of a variant stand among all: the ordered ones, and then those of edits.
    pub(crate) fn places_by_kind(&self, variant: Variant) -> [Range<usize>; 2] {
        let kind = |Segment { entry, .. }: &Segment| (entry.variant, entry.has_edits);
        let start = self.segments.partition_point(|segment| kind(segment) < (variant, false));
        let [middle, end] = [false, true].map(|has_edits| {
            self.segments.partition_point(|segment| kind(segment) <= (variant, has_edits))
        });
        [start..middle, middle..end]
    }

    pub(crate) fn places_of(&self, variant: Variant) -> Range<usize> {
        let [ordered, edits] = self.places_by_kind(variant);
        ordered.start..edits.end
    }

    pub(crate) fn segments_of(&self, variant: Variant) -> &[Segment] {
        &self.segments[self.places_of(variant)]
    }

    /// The places of the segments of a variant that can hold an id, the likeliest first.
    pub(crate) fn places_for(
        &self,
        variant: Variant,
        id: u64,
    ) -> impl Iterator<Item = usize> + use<> {
        let [ordered, edits] = self.places_by_kind(variant);
        let begun =
            self.segments[ordered.clone()].partition_point(|segment| segment.entry.first_id <= id);
        ordered.take(begun).next_back().into_iter().chain(edits)
    }

    /// The place of a game's segment, and its number there, whatever its variant.
    pub(crate) fn find_id(&self, id: u64) -> Result<Option<(usize, usize)>, Error> {
        for place in Variant::ALL.iter().flat_map(|&variant| self.places_for(variant, id)) {
            if let Some(game) = self.segments[place].read(|reader| reader.game_with_id(id))? {
                return Ok(Some((place, game)));
            }
        }
        Ok(None)
    }

    /// The numbers that some games have in each segment. Every id must have a game.
    pub(crate) fn locate(&self, ids: &RoaringTreemap) -> Result<Vec<Vec<usize>>, Error> {
        let (mut missing, mut located) = (ids.clone(), Vec::new());
        for segment in &self.segments {
            let mut games = Vec::new();
            segment.read(|mut reader| {
                let last_id = reader.id(segment.entry.games.saturating_sub(1))?;
                let mut ids = ids.iter();
                ids.advance_to(segment.entry.first_id);
                for id in ids.take_while(|&id| id <= last_id) {
                    reader.pages.trim();
                    games.extend(reader.game_with_id(id)?.filter(|_| missing.remove(id)));
                }
                Ok(())
            })?;
            located.push(games);
        }
        missing.min().map_or(Ok(located), |id| Err(Error::NoSuchGame { id }))
    }
}

/// Puts edited games, which come in any order, in their places among games with rising ids.
pub(crate) fn interleave<T>(
    ordered: impl Iterator<Item = Result<T, Error>>,
    mut edited: Vec<T>,
    id: fn(&T) -> u64,
) -> impl Iterator<Item = Result<T, Error>> {
    edited.sort_by_key(id);
    let (mut ordered, mut edited) = (ordered.peekable(), edited.into_iter().peekable());
    iter::from_fn(move || {
        let comes_first = |game: &T| {
            ordered.peek().is_none_or(|next| next.as_ref().is_ok_and(|next| id(game) < id(next)))
        };
        edited.next_if(comes_first).map(Ok).or_else(|| ordered.next())
    })
}
