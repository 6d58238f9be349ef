//! Which of their moves can change how many moves we have.
//!
//! Perft needs only the number of our replies to each move of theirs. Most moves leave that number
//! as it would be if they passed, so perft counts it once and does not play them. This module finds
//! the squares that a move must leave or enter to make a difference. A move can do so in four ways:
//!
//! 1. It captures a piece of ours.
//! 2. It blocks or unblocks a slider or a pawn of ours, or changes what a pawn can capture.
//! 3. It changes what they attack in our king's zone: its own square and those that it may go to.
//! 4. It makes or breaks a pin.
//!
//! Take our lone king on a1. Its zone is `K` and `z`, and a knight of theirs attacks the zone from
//! each `n`. A knight's move that touches none of these squares leaves us our three moves.
//!
//! ```text
//! 4  n n n . .
//! 3  n n n n .
//! 2  z z n n .
//! 1  K z n n .
//!    a b c d e
//! ```
//!
//! The sets may hold squares that make no difference, which costs only time. They must miss none.

use super::{
    count::Boards,
    fill::{
        Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, king_zone, knight_attacks, slide, step,
    },
};
use crate::{Rank, cpu::Lanes};

/// The squares that matter along the ranks and files, or along the diagonals.
struct Lines<L> {
    /// Any piece that comes or goes here opens or closes a line that matters.
    for_all: L,
    /// From here, a piece that slides along these lines would attack the zone or might pin.
    for_sliders: L,
}

impl<L: Lanes, const WHITE: bool> Boards<L, WHITE> {
    /// For each role of theirs, the squares that it cannot leave or enter without perhaps changing
    /// our number of moves. We must not be in check.
    #[inline(always)]
    pub fn influence(&self) -> [L; 6] {
        let (king, pawns) = (self.kings() & self.us, self.pawns & self.us);
        let zone = self.king_and_its_targets(king);
        let orthogonal = self.lines([NORTH, EAST], self.orthogonal, king, zone);
        let diagonal = self.lines([NORTH_EAST, NORTH_WEST], self.diagonal, king, zone);

        let pushes = pawns.shift(Self::UP);
        let double_pushes = (pushes & self.empty()).within(Self::rank(Rank::Third)).shift(Self::UP);
        let pawn_targets = pushes | double_pushes | Self::pawn_attacks(pawns);
        // A pawn of theirs that lands beside one of ours may be open to capture en passant.
        let en_passant = (step(pawns, EAST) | step(pawns, -EAST)).within(Self::rank(Rank::Fifth));

        let for_all = self.us | zone | pawn_targets | orthogonal.for_all | diagonal.for_all;
        // In the order of `Role::ALL`, each role adds the squares from which it attacks the zone.
        [
            for_all | Self::pawn_attacks(zone) | en_passant,
            for_all | knight_attacks(zone),
            for_all | diagonal.for_sliders,
            for_all | orthogonal.for_sliders,
            for_all | diagonal.for_sliders | orthogonal.for_sliders,
            for_all | king_zone(zone),
        ]
    }

    /// The king's zone, where an attack takes a move from us. While we may castle, it includes the
    /// open part of the back rank and the castling rooks, whose squares the king may cross in Chess960.
    #[inline(always)]
    fn king_and_its_targets(&self, king: L) -> L {
        let rooks = self.castling & self.us;
        let open = self.empty() | rooks;
        let castling_paths =
            (slide(king, open, EAST) | slide(king, open, -EAST)) & !rooks.is_zero();
        king | ((king_zone(king) | castling_paths) & !self.us) | (castling_paths & rooks)
    }

    /// Follows two lines both ways. `sliders` are both sides' pieces that move along them.
    #[inline(always)]
    fn lines(&self, [first, second]: [Direction; 2], sliders: L, king: L, zone: L) -> Lines<L> {
        let mut lines = Lines { for_all: king.splat(0), for_sliders: king.splat(0) };
        self.add_ray(first, sliders, king, zone, &mut lines);
        self.add_ray(-first, sliders, king, zone, &mut lines);
        self.add_ray(second, sliders, king, zone, &mut lines);
        self.add_ray(-second, sliders, king, zone, &mut lines);
        lines
    }

    /// Adds what matters in one direction, looking outward from our king and our sliders.
    #[inline(always)]
    fn add_ray(&self, outward: Direction, sliders: L, king: L, zone: L, lines: &mut Lines<L>) {
        let (empty, theirs) = (self.empty(), sliders & self.them);
        // A slider of theirs on these squares would attack the zone.
        let attacking = slide(zone, empty, outward);
        // On these it would face the king with only our pieces between, so it might pin one.
        let pinning = slide(king, !self.them, outward);
        lines.for_sliders = lines.for_sliders | attacking | pinning;

        let blocks_our_slider = slide(sliders & self.us, empty, outward);
        // Where a ray of theirs comes the other way, a piece stands in an attack or in a pin.
        let blocks_attack = attacking & slide(theirs, empty, -outward);
        let blocks_pin = pinning & slide(theirs, !self.them, -outward);
        lines.for_all = lines.for_all | blocks_our_slider | blocks_attack | blocks_pin;
    }
}
