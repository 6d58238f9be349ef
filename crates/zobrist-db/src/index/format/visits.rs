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
}

impl<'a> Visits<'a> {
    pub(crate) fn new(totals: Totals<'a>, games: SetReader<'a>, bits: &'a [u8]) -> Decoded<Self> {
        let plies = totals.orders.iter().map(|(line, _)| short_line::plies(line));
        Ok(Visits {
            plies: plies.collect::<Decoded<_>>()?,
            totals,
            games,
            bits: BitReader::new(bits),
        })
    }

    /// Appends the next games to `hits`, until that holds `count` or there are no more.
    pub fn fill(&mut self, hits: &mut Vec<Hit>, count: usize) -> Decoded<()> {
        while hits.len() < count
            && let Some(game) = self.games.next()
        {
            let game = game?.try_into().map_err(|_| Fault::Malformed)?;
            let Some(branch) = self.totals.moves.get(self.bits.take_gamma()) else { continue };
            let order = if self.plies.len() > 1 { self.bits.take_gamma() } else { 0 };
            let ply = *self.plies.get(order).ok_or(Fault::Malformed)?;
            let visit = Visit { ply, next_move: branch.first.visit.next_move };
            hits.push(Hit { visit, order: order as u32, ..Hit::at_start(game) });
        }
        ensure(!self.bits.overran())
    }
}
