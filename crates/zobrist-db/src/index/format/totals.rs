//! The precomputed answer for a frequent position, from the games of one segment.

use zobrist_variants::VariantPosition;

use super::{
    Cursor, Decoded,
    bytes::{put_blob, put_list, put_varint},
    start::canonical,
};
use crate::filter::GameClass;
use crate::{
    Ratings, Results,
    search::{Example, MoveCode, MoveTotals, Totals, Visit},
};

/// Stands for the way in which this release reads ratings, dates and times. Totals that were made
/// another way are not used. Raise it whenever `RankingKeys::new` or `GameClass::of` gives something else for any tags.
pub(crate) const READING: usize = 1;
/// How many top and recent games totals have. It is as many as the Lichess explorer gives.
pub(crate) const LISTED_GAMES: usize = 15;

impl<'a> Totals<'a> {
    pub fn encode(&self, position: &VariantPosition) -> Vec<u8> {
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
    pub fn decode(bytes: &'a [u8], position: &VariantPosition) -> Decoded<Option<Totals<'a>>> {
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

/// The totals of one class of the games at a position.
pub(crate) struct ClassTotals<'a> {
    pub class: GameClass,
    pub games: u64,
    /// As [`Totals::encode`] gives them, so that a class that is not wanted need not be decoded.
    pub totals: &'a [u8],
}

impl<'a> ClassTotals<'a> {
    pub fn put(&self, out: &mut Vec<u8>) {
        out.extend([self.class.speed, self.class.lower, self.class.band]);
        put_varint(out, self.games);
        put_blob(out, self.totals);
    }

    pub fn decode_all(bytes: &'a [u8]) -> Decoded<Vec<ClassTotals<'a>>> {
        let (mut cursor, mut all) = (Cursor(bytes), Vec::new());
        while !cursor.is_empty() {
            let [speed, lower, band] = cursor.array()?;
            all.push(ClassTotals {
                class: GameClass { speed, lower, band },
                games: take_count(&mut cursor)?,
                totals: cursor.blob()?,
            });
        }
        Ok(all)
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
