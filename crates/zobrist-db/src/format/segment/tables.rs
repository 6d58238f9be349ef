//! Finding a segment's games by their keys and signatures. Removed games are found like any others.

use zobrist::{Color, Position, Role};
use zobrist_query::Pattern;

use super::SegmentReader;
use crate::{
    Matching,
    either::EitherPosition,
    format::{
        Decoded, notes::ANY_POSITION, signature::PawnSquares, totals::Totals, visits::Visits,
    },
};

impl SegmentReader<'_> {
    /// In rising order, every game that matches, and some others.
    pub fn candidates(&self, position: &EitherPosition, matching: Matching) -> Decoded<Vec<usize>> {
        match position {
            EitherPosition::Chess(position) => self.chess_candidates(position, matching),
            // A variant's games are filed under all their positions, and under nothing else.
            EitherPosition::Variant(_) if matching == Matching::Position => {
                self.layout.positions.candidates(&self.pages, position.key())?.collect()
            }
            EitherPosition::Variant(_) => Ok((0..self.entry.games).collect()),
        }
    }

    fn chess_candidates(&self, position: &Position, matching: Matching) -> Decoded<Vec<usize>> {
        let (layout, pages) = (self.layout, &self.pages);
        let structure = position.pawn_key().to_bits();
        let mut games: Vec<_> = match matching {
            Matching::Position if layout.structures.frequent(pages, structure)?.is_some() => layout
                .positions
                .candidates(pages, position.key().to_bits())?
                .collect::<Decoded<_>>()?,
            Matching::Position | Matching::Pawns => {
                layout.structures.candidates(pages, structure)?.collect::<Decoded<_>>()?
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

    /// Keeps the games that pass a test of one of the [`SIGNATURES`](crate::format::sections::SIGNATURES).
    pub(super) fn retain_by_signature(
        &self,
        games: &mut Vec<usize>,
        part: usize,
        passes: impl Fn(u64) -> bool,
    ) -> Decoded<()> {
        let Some(column) = self.layout.sections().and_then(|all| all.signatures[part]) else {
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
    pub fn candidates_in_variations(&self, position: &EitherPosition) -> Decoded<Vec<usize>> {
        let Some(sections) = self.layout.sections() else { return Ok(Vec::new()) };
        let with = |key| sections.variations.candidates(&self.pages, key);
        let all = with(position.key())?.chain(with(ANY_POSITION)?);
        let mut games = all.collect::<Decoded<Vec<_>>>()?;
        games.sort_unstable();
        games.dedup();
        Ok(games)
    }

    /// Every game that is filed under the fingerprint, and perhaps another. Format 1 gives none.
    pub fn with_fingerprint(&self, key: u64) -> Decoded<impl Iterator<Item = Decoded<usize>>> {
        let games = self.layout.sections().map(|all| all.fingerprints.candidates(&self.pages, key));
        Ok(games.transpose()?.into_iter().flatten())
    }

    /// The ready totals, if the segment has them for this very position and they still hold.
    pub fn totals(&self, position: &EitherPosition) -> Decoded<Option<Totals<'_>>> {
        if !self.layout.is_current() || self.entry.removed.count() > 0 {
            return Ok(None);
        }
        Ok(self.stored_totals(position)?.map(|(_, totals)| totals))
    }

    /// How each game meets this very position, if the segment has that ready.
    pub fn visits(&self, position: &EitherPosition) -> Decoded<Option<Visits<'_>>> {
        let ready = self.layout.sections().and_then(|sections| sections.ready);
        let Some(((place, totals), (_, visits))) = self.stored_totals(position)?.zip(ready) else {
            return Ok(None);
        };
        let games = self.layout.positions.list(&self.pages, place)?;
        Visits::new(self.entry.variant, totals, games, self.pages.item(visits, place)?).map(Some)
    }

    /// Also gives the position's place among the frequent ones.
    fn stored_totals(&self, position: &EitherPosition) -> Decoded<Option<(usize, Totals<'_>)>> {
        let Some((totals, _)) = self.layout.sections().and_then(|sections| sections.ready) else {
            return Ok(None);
        };
        let key = position.key();
        let Some(place) = self.layout.positions.frequent(&self.pages, key)? else {
            return Ok(None);
        };
        let bytes = self.pages.item(totals, place)?;
        Ok(Totals::decode(bytes, position)?.map(|totals| (place, totals)))
    }
}
