//! The ready answer for a frequent position, from the games of one segment.

use super::{
    Decoded,
    bytes::{Cursor, put_blob, put_list, put_varint},
    move_code::MoveCode,
    variant_line,
};
use crate::{Ratings, Results, either::EitherPosition, target::Visit};

/// Stands for the way in which this release reads ratings, dates and times. Totals that were made
/// another way are not used. Raise it whenever `Facts::new` gives something else for any tags.
pub(crate) const READING: usize = 1;

/// Nothing here is cut short but the two lists of games, so the totals of segments add up exactly.
pub(crate) struct Totals<'a> {
    /// The most played first.
    pub moves: Vec<MoveTotals>,
    pub top_games: Vec<Example>,
    pub recent_games: Vec<Example>,
    /// Each short line that first reaches the position, with its games, the most played first.
    pub orders: Vec<(&'a [u8], u64)>,
}

/// The games that go on with one move, or that end at the position.
pub(crate) struct MoveTotals {
    pub first: Example,
    pub results: Results,
    pub ratings: Ratings,
    pub openings: Vec<(OpeningTags, u64)>,
}

/// The codes of the `ECO` and `Opening` tags.
pub(crate) type OpeningTags = [u32; 2];

/// A game of the segment that reaches the position.
#[derive(Clone, Copy)]
pub(crate) struct Example {
    pub game: usize,
    pub visit: Visit,
}

/// What the totals of a position start with, which tells it from another with the same hash.
fn canonical(position: &EitherPosition) -> Vec<u8> {
    match position {
        EitherPosition::Chess(position) => position.canonical().pack().to_bytes().into(),
        EitherPosition::Variant(position) => variant_line::canonical(position),
    }
}

impl<'a> Totals<'a> {
    pub fn encode(&self, position: &EitherPosition) -> Vec<u8> {
        let mut out = canonical(position);
        put_list(&mut out, &self.moves, |out, totals| totals.put(out));
        put_list(&mut out, &self.top_games, |out, example| example.put(out));
        put_list(&mut out, &self.recent_games, |out, example| example.put(out));
        put_list(&mut out, &self.orders, |out, &(line, games)| {
            put_blob(out, line);
            put_varint(out, games);
        });
        out
    }

    /// Gives `None` unless the bytes are the totals of this very position.
    pub fn decode(bytes: &'a [u8], position: &EitherPosition) -> Decoded<Option<Totals<'a>>> {
        let Some(rest) = bytes.strip_prefix(&canonical(position)[..]) else { return Ok(None) };
        let mut cursor = Cursor(rest);
        Ok(Some(Totals {
            moves: cursor.list(MoveTotals::take)?,
            top_games: cursor.list(Example::take)?,
            recent_games: cursor.list(Example::take)?,
            orders: cursor.list(|cursor| Ok((cursor.blob()?, take_count(cursor)?)))?,
        }))
    }

    pub fn games(&self) -> u64 {
        self.moves.iter().map(|totals| totals.results.games()).sum()
    }
}

impl MoveTotals {
    fn put(&self, out: &mut Vec<u8>) {
        let (Results { white, draws, black, unfinished }, ratings) = (self.results, self.ratings);
        self.first.put(out);
        for number in
            [white, draws, black, unfinished].iter().chain(&ratings.games).chain(&ratings.sums)
        {
            put_varint(out, *number);
        }
        put_list(out, &self.openings, |out, &([eco, name], games)| {
            [eco.into(), name.into(), games].into_iter().for_each(|number| put_varint(out, number));
        });
    }

    fn take(cursor: &mut Cursor<'_>) -> Decoded<MoveTotals> {
        let first = Example::take(cursor)?;
        let mut count = || take_count(cursor);
        let results =
            Results { white: count()?, draws: count()?, black: count()?, unfinished: count()? };
        let ratings =
            Ratings { games: [count()?, count()?], sums: [cursor.varint()?, cursor.varint()?] };
        let openings = cursor
            .list(|cursor| Ok(([cursor.varint()?, cursor.varint()?], take_count(cursor)?)))?;
        Ok(MoveTotals { first, results, ratings, openings })
    }
}

impl Example {
    fn put(&self, out: &mut Vec<u8>) {
        put_varint(out, self.game as u64);
        put_varint(out, self.visit.ply as u64);
        out.extend(self.visit.next_move.map_or(0, MoveCode::to_bits).to_le_bytes());
    }

    fn take(cursor: &mut Cursor<'_>) -> Decoded<Example> {
        let (game, ply) = (cursor.varint()?, cursor.varint()?);
        let next_move = MoveCode::from_bits(u16::from_le_bytes(cursor.array()?));
        Ok(Example { game, visit: Visit { ply, next_move } })
    }
}

/// A number of games of one segment.
fn take_count(cursor: &mut Cursor<'_>) -> Decoded<u64> {
    cursor.varint::<u32>().map(u64::from)
}
