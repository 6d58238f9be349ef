//! How each game of a frequent position meets it, so that no query need replay the game.
//!
//! For each game in the position's list, in that order, the bits hold two gamma codes:
//!
//! ```text
//! +---------------------------------+-------------------------------------------------+
//! | its place in the totals' moves  | its place in their move orders, if they have two |
//! +---------------------------------+-------------------------------------------------+
//! ```
//!
//! Both lists have the most played first, so a game takes about four bits. A game that only shares
//! the position's hash has the place after the last move, and no order.

use super::{BitReader, BitWriter, Decoded, Fault, SetReader, fault::ensure, short_line};
use crate::search::{Hit, Totals, Visit};

/// Encodes each game's places among the moves and the orders, or `None` for another position's game.
pub(crate) fn encode(
    totals: &Totals<'_>,
    games: impl Iterator<Item = Option<[u32; 2]>>,
) -> Vec<u8> {
    let mut bits = BitWriter::after(Vec::new());
    for places in games {
        bits.put_gamma(places.map_or(totals.moves.len() as u32, |[mv, _]| mv));
        if let Some([_, order]) = places.filter(|_| totals.orders.len() > 1) {
            bits.put_gamma(order);
        }
    }
    bits.finish()
}

/// The games of a frequent position.
pub(crate) struct Visits<'a> {
    pub totals: Totals<'a>,
    /// The length of each move order.
    plies: Vec<usize>,
    games: SetReader<'a>,
    bits: BitReader<'a>,
    /// The current games, and the places of each among the moves and the move orders.
    batch: Vec<u32>,
    places: Vec<[u32; 2]>,
}

impl<'a> Visits<'a> {
    pub(crate) fn new(totals: Totals<'a>, games: SetReader<'a>, bits: &'a [u8]) -> Decoded<Self> {
        let plies = totals.orders.iter().map(|(line, _)| short_line::plies(line));
        Ok(Visits {
            plies: plies.collect::<Decoded<_>>()?,
            totals,
            games,
            bits: BitReader::new(bits),
            batch: Vec::new(),
            places: Vec::new(),
        })
    }

    /// Goes on to the next games, which are at most `count`, and returns them. There are none at the end.
    pub fn next_batch(&mut self, count: usize) -> Decoded<&[u32]> {
        self.games.read_into(&mut self.batch, count)?;
        let (moves, has_orders) = (self.totals.moves.len() as u32, self.plies.len() > 1);
        self.places.resize(self.batch.len(), [0; 2]);
        self.bits.read_each(&mut self.places, |bits| {
            let mv = bits.take_gamma();
            [mv, if has_orders && mv < moves { bits.take_gamma() } else { 0 }]
        });
        ensure(!self.bits.overran()).map(|()| &self.batch[..])
    }

    /// The game at a place of the batch, unless it only shares the position's hash.
    #[inline]
    pub fn hit(&self, place: usize) -> Decoded<Option<Hit>> {
        let [mv, order] = self.places[place];
        let Some(branch) = self.totals.moves.get(mv as usize) else { return Ok(None) };
        let ply = *self.plies.get(order as usize).ok_or(Fault::Malformed)?;
        let visit = Visit { ply, next_move: branch.first.visit.next_move };
        Ok(Some(Hit { visit, order, ..Hit::at_start(self.batch[place] as usize) }))
    }
}
