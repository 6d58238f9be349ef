//! A pass over many games of a segment: ruling them out by their signatures, and reading the moves
//! of the others.

use zobrist::Color;
use zobrist_query::Requirement;

use super::SegmentReader;
use crate::index::format::{
    Decoded, Field, Line, Material, MaterialTest, PawnSquares, sections::MOVES_STRIDE,
};

/// The moves of games that lie this close are read at once, since they mostly share a page.
const NEAR: usize = 16;

impl SegmentReader<'_> {
    /// In rising order, every game that meets one of the requirements, and some others.
    pub fn candidates_for(&self, requirements: &[Requirement]) -> Decoded<Vec<usize>> {
        let all = 0..self.entry.games;
        let columns = self.sections.signatures[0];
        let mut games = match columns.zip(MaterialTest::new(requirements)) {
            Some((column, test)) => {
                let (mut games, mut game) = (Vec::new(), 0);
                self.pages.numbers(column, all, |bits| {
                    if test.passes(Material(bits)) {
                        games.push(game);
                    }
                    game += 1;
                    Ok(())
                })?;
                games
            }
            None => all.collect(),
        };
        for color in Color::ALL {
            let squares = |each: &Requirement| PawnSquares::new(color, each.pawn_squares(color));
            let wanted: Vec<_> = requirements.iter().map(squares).collect();
            if wanted.iter().all(|squares| squares.0 != 0) {
                let has_them = |bits| wanted.iter().any(|&each| PawnSquares(bits).contains(each));
                self.retain_by_signature(&mut games, 1 + color.index(), has_them)?;
            }
        }
        Ok(games)
    }

    /// Shows `visit` the lines of some games, which must rise. Their pages are not kept.
    #[inline]
    pub fn scan_lines(
        &self,
        games: &[usize],
        buffer: &mut Vec<u8>,
        mut visit: impl FnMut(usize, Line<'_>) -> Decoded<()>,
    ) -> Decoded<()> {
        let sections = self.sections;
        // Where each game's moves start in the section, and where the last one's end.
        let (mut offsets, mut words) = (Vec::new(), Vec::new());
        for games in games.chunk_by(|earlier, later| later - earlier <= NEAR) {
            let (first, last) = (games[0] - games[0] % MOVES_STRIDE, games[games.len() - 1]);
            let mut items = self.pages.number(sections.moves_before, first / MOVES_STRIDE)?;
            offsets.clear();
            let mut mark = |more| {
                items += more;
                offsets.push(self.moves_offset(items)?);
                Ok(())
            };
            mark(0)?;
            self.pages.numbers(sections.move_counts, first..last + 1, mark)?;

            let offset = offsets[games[0] - first];
            let bytes = self.pages.read_through(offset..offsets[last + 1 - first], buffer)?;
            let mut places = games.iter();
            self.codes(Field::Start, games.iter().copied(), |code| {
                let game = *places.next().expect("each game has one code");
                let moves = offsets[game - first] - offset..offsets[game + 1 - first] - offset;
                let start = self.value(Field::Start, code)?;
                visit(
                    game,
                    Line::new(self.entry.variant, start, self.words(&bytes[moves], &mut words)?),
                )
            })?;
        }
        Ok(())
    }
}
