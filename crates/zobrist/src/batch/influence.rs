//! Where their pieces must come or go to change how many moves we have.
//!
//! Any other move of theirs leaves us as many as if they had passed, so perft need not play it.
//! The sets may be too large, which costs only time.

use super::{
    count::Boards,
    fill::{
        Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, king_zone, knight_attacks, slide, step,
    },
};
use crate::{Rank, cpu::Lanes};

/// The squares that matter along some lines.
struct Lines<L> {
    /// Whatever stands there.
    for_all: L,
    /// If it slides along those lines.
    for_sliders: L,
}

impl<L: Lanes, const WHITE: bool> Boards<L, WHITE> {
    /// For each role of theirs, the squares that it cannot leave or enter without perhaps changing
    /// our number of moves. We must not be in check.
    #[inline(always)]
    pub fn influence(&self) -> [L; 6] {
        let (king, pawns) = (self.kings() & self.us, self.pawns & self.us);
        let zone = self.king_and_its_targets(king);
        let straight = self.lines([NORTH, EAST], self.orthogonal, king, zone);
        let slanted = self.lines([NORTH_EAST, NORTH_WEST], self.diagonal, king, zone);

        let pushes = pawns.shift(Self::UP);
        let double_pushes = (pushes & self.empty()).within(Self::rank(Rank::Third)).shift(Self::UP);
        let pawn_targets = pushes | double_pushes | Self::pawn_attacks(pawns);
        let en_passant = (step(pawns, EAST) | step(pawns, -EAST)).within(Self::rank(Rank::Fifth));

        let for_all = self.us | zone | pawn_targets | straight.for_all | slanted.for_all;
        [
            for_all | Self::pawn_attacks(zone) | en_passant,
            for_all | knight_attacks(zone),
            for_all | slanted.for_sliders,
            for_all | straight.for_sliders,
            for_all | slanted.for_sliders | straight.for_sliders,
            for_all | king_zone(zone),
        ]
    }

    /// The squares on which an attack matters.
    #[inline(always)]
    fn king_and_its_targets(&self, king: L) -> L {
        let rooks = self.castling & self.us;
        let open = self.empty() | rooks;
        let castling_paths =
            (slide(king, open, EAST) | slide(king, open, -EAST)) & !rooks.is_zero();
        king | ((king_zone(king) | castling_paths) & !self.us) | (castling_paths & rooks)
    }

    #[inline(always)]
    fn lines(&self, [first, second]: [Direction; 2], sliders: L, king: L, zone: L) -> Lines<L> {
        let mut lines = Lines { for_all: king.splat(0), for_sliders: king.splat(0) };
        self.add_ray(first, sliders, king, zone, &mut lines);
        self.add_ray(-first, sliders, king, zone, &mut lines);
        self.add_ray(second, sliders, king, zone, &mut lines);
        self.add_ray(-second, sliders, king, zone, &mut lines);
        lines
    }

    #[inline(always)]
    fn add_ray(&self, outward: Direction, sliders: L, king: L, zone: L, lines: &mut Lines<L>) {
        let (empty, theirs) = (self.empty(), sliders & self.them);
        let (attacking, pinning) = (slide(zone, empty, outward), slide(king, !self.them, outward));
        lines.for_sliders = lines.for_sliders | attacking | pinning;
        // A piece there blocks a slider of ours, or an attack or a pin by one of theirs.
        lines.for_all = lines.for_all
            | slide(sliders & self.us, empty, outward)
            | (attacking & slide(theirs, empty, -outward))
            | (pinning & slide(theirs, !self.them, -outward));
    }
}
