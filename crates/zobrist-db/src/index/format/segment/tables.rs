//! Finding a segment's games by their keys and signatures. Removed games are found like any others.

use zobrist::{Color, Position, Role};
use zobrist_query::Pattern;
use zobrist_variants::VariantPosition;

use super::SegmentReader;
use crate::{
    Matching,
    index::format::totals::ClassTotals,
    index::format::{Decoded, PawnSquares, Visits, notes::ANY_POSITION},
    search::Totals,
};

impl SegmentReader<'_> {
    /// In rising order, every game that matches, and some others.
    pub fn candidates(
        &self,
        position: &VariantPosition,
        matching: Matching,
    ) -> Decoded<Vec<usize>> {
        match position.as_standard() {
            Some(position) => self.standard_candidates(position, matching),
            // A variant's games are filed under all their positions, and under nothing else.
            None if matching == Matching::Position => {
                self.sections.positions.candidates(&self.pages, position.key().to_bits())?.collect()
            }
            None => Ok((0..self.entry.games).collect()),
        }
    }

    fn standard_candidates(&self, position: &Position, matching: Matching) -> Decoded<Vec<usize>> {
        let (sections, pages) = (self.sections, &self.pages);
        let structure = position.pawn_key().to_bits();
        let mut games: Vec<_> = match matching {
            Matching::Position if sections.structures.frequent(pages, structure)?.is_some() => {
                sections
                    .positions
                    .candidates(pages, position.key().to_bits())?
                    .collect::<Decoded<_>>()?
            }
            Matching::Position | Matching::Pawns => {
                sections.structures.candidates(pages, structure)?.collect::<Decoded<_>>()?
            }
            Matching::Material => {
                return self.candidates_for(&Pattern::material_of(position).requirements());
            }
            Matching::Any => return Ok((0..self.entry.games).collect()),
        };
        for color in Color::ALL {
            let wanted = PawnSquares::new(color, position.pieces(color, Role::Pawn));
            let has_them = |bits| PawnSquares(bits).contains(wanted);
            self.retain_by_signature(&mut games, 1 + color.index(), has_them)?;
        }
        Ok(games)
    }

    /// Keeps the games that pass a test of one of the [`SIGNATURES`](crate::index::format::sections::SIGNATURES).
    pub(crate) fn retain_by_signature(
        &self,
        games: &mut Vec<usize>,
        part: usize,
        passes: impl Fn(u64) -> bool,
    ) -> Decoded<()> {
        let Some(column) = self.sections.signatures[part] else {
            return Ok(());
        };
        let mut verdicts = Vec::with_capacity(games.len());
        self.pages.numbers(column, games.iter().copied(), |bits| {
            verdicts.push(passes(bits));
            Ok(())
        })?;
        let mut verdicts = verdicts.into_iter();
        games.retain(|_| verdicts.next() == Some(true));
        Ok(())
    }

    /// In rising order, every game that has the position in a variation, and some others.
    pub fn candidates_in_variations(&self, position: &VariantPosition) -> Decoded<Vec<usize>> {
        let with = |key| self.sections.variations.candidates(&self.pages, key);
        let all = with(position.key().to_bits())?.chain(with(ANY_POSITION)?);
        let mut games = all.collect::<Decoded<Vec<_>>>()?;
        games.sort_unstable();
        games.dedup();
        Ok(games)
    }

    /// Every game that is filed under the fingerprint, and perhaps another.
    pub fn with_fingerprint(&self, key: u64) -> Decoded<impl Iterator<Item = Decoded<usize>>> {
        self.sections.fingerprints.candidates(&self.pages, key)
    }

    /// The precomputed totals, if the segment has them for this very position and they still hold.
    pub fn totals(&self, position: &VariantPosition) -> Decoded<Option<Totals<'_>>> {
        if !self.has_current_totals() {
            return Ok(None);
        }
        Ok(self.stored_totals(position)?.map(|(_, totals)| totals))
    }

    /// The same for each class of the games.
    pub fn class_totals(
        &self,
        position: &VariantPosition,
    ) -> Decoded<Option<Vec<ClassTotals<'_>>>> {
        let Some(array) = self.sections.class_totals.filter(|_| self.has_current_totals()) else {
            return Ok(None);
        };
        let Some((place, _)) = self.stored_totals(position)? else { return Ok(None) };
        Ok(Some(ClassTotals::decode_all(self.pages.item(array, place)?)?)
            .filter(|classes| !classes.is_empty()))
    }

    fn has_current_totals(&self) -> bool {
        self.sections.is_current() && self.entry.removed.count() == 0
    }

    /// How each game meets this very position, if the segment has that precomputed.
    pub fn visits(&self, position: &VariantPosition) -> Decoded<Option<Visits<'_>>> {
        let ready = self.sections.precomputed;
        let Some(((place, totals), (_, visits))) = self.stored_totals(position)?.zip(ready) else {
            return Ok(None);
        };
        let games = self.sections.positions.list(&self.pages, place)?;
        Visits::new(totals, games, self.pages.item(visits, place)?).map(Some)
    }

    /// Also gives the position's place among the frequent ones.
    fn stored_totals(&self, position: &VariantPosition) -> Decoded<Option<(usize, Totals<'_>)>> {
        let Some((totals, _)) = self.sections.precomputed else {
            return Ok(None);
        };
        let key = position.key().to_bits();
        let Some(place) = self.sections.positions.frequent(&self.pages, key)? else {
            return Ok(None);
        };
        let bytes = self.pages.item(totals, place)?;
        Ok(Totals::decode(bytes, position)?.map(|totals| (place, totals)))
    }
}
