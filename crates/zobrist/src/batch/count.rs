//! Counts the legal moves of several positions at once, one in each lane of a vector.
//!
//! En passant is left to the scalar generator. Work that no lane needs is skipped: lanes usually
//! hold sibling positions, so those branches predict well.

use super::fill::{
    Direction, EAST, NORTH, NORTH_EAST, NORTH_WEST, fill, king_zone, knight_attacks, slide, step,
};
use crate::{Bitboard, Color, Rank, Square, cpu::Lanes};

/// A `Board` in each lane, all with the same side to move.
#[derive(Clone, Copy)]
pub(crate) struct Boards<L, const WHITE: bool> {
    pub us: L,
    pub them: L,
    pub pawns: L,
    pub knights: L,
    pub diagonal: L,
    pub orthogonal: L,
    pub castling: L,
}

/// What their pieces do to our king.
struct Threats<L> {
    /// With our king off the board, since it cannot hide behind itself.
    attacked: L,
    /// The checking pieces, and the squares between them and the king.
    check_lines: L,
}

/// Our pieces that may move along each line through them: those not pinned along another.
struct Mobility<L> {
    unpinned: L,
    file: L,
    rank: L,
    rising: L,
    falling: L,
}

impl<L: Lanes, const WHITE: bool> Boards<L, WHITE> {
    const US: Color = Color::from_white(WHITE);
    pub(super) const UP: Direction = if WHITE { NORTH } else { -NORTH };

    /// The number of legal moves in each lane, apart from en passant.
    #[inline(always)]
    pub fn count_moves(&self) -> L {
        let (empty, kings) = (self.empty(), self.kings());
        let king = kings & self.us;

        let mut threats = self.leaper_threats(king, kings & self.them);
        let mobility = self.slider_threats(king, empty, &mut threats);

        let checkers = threats.check_lines & self.them;
        let at_most_one = without_lowest(checkers).is_zero();
        let allowed = (threats.check_lines | checkers.is_zero()) & at_most_one & !self.us;

        let mut king_moves = (king_zone(king) & !(self.us | threats.attacked)).partial_count();
        if (self.castling & self.us).any() {
            king_moves = king_moves + self.castling_moves(king, empty, threats.attacked);
        }
        (king_moves
            + self.pawn_moves(&mobility, empty, allowed)
            + self.knight_moves(&mobility, allowed)
            + self.slider_moves(&mobility, empty, allowed))
        .finish_count()
    }

    #[inline(always)]
    fn leaper_threats(&self, king: L, their_king: L) -> Threats<L> {
        let (pawns, knights) = (self.pawns & self.them, self.knights & self.them);
        let by_pawns = step(pawns, -Self::UP + EAST) | step(pawns, -Self::UP - EAST);
        let by_leapers = by_pawns | knight_attacks(knights);
        let mut check_lines = king.splat(0);
        if (by_leapers & king).any() {
            check_lines = (Self::pawn_attacks(king) & pawns) | (knight_attacks(king) & knights);
        }
        Threats { attacked: by_leapers | king_zone(their_king), check_lines }
    }

    #[inline(always)]
    fn slider_threats(&self, king: L, empty: L, threats: &mut Threats<L>) -> Mobility<L> {
        let (rooks, bishops) = (self.orthogonal & self.them, self.diagonal & self.them);
        let [mut file, mut rank, mut rising, mut falling] = [king.splat(0); 4];
        if rooks.any() {
            file = self.pins_along(NORTH, rooks, king, empty, threats);
            rank = self.pins_along(EAST, rooks, king, empty, threats);
        }
        if bishops.any() {
            rising = self.pins_along(NORTH_EAST, bishops, king, empty, threats);
            falling = self.pins_along(NORTH_WEST, bishops, king, empty, threats);
        }
        let unpinned = self.us & !(file | rank | rising | falling);
        Mobility {
            unpinned,
            file: unpinned | file,
            rank: unpinned | rank,
            rising: unpinned | rising,
            falling: unpinned | falling,
        }
    }

    /// Adds the threats of `sliders` both ways along a line, and returns the pieces they pin.
    #[inline(always)]
    fn pins_along(
        &self,
        line: Direction,
        sliders: L,
        king: L,
        empty: L,
        threats: &mut Threats<L>,
    ) -> L {
        let empty = empty | king;
        let (onward, backward) = (slide(sliders, empty, line), slide(sliders, empty, -line));
        threats.attacked = threats.attacked | onward | backward;

        // Where a slider's ray meets the king's ray coming the other way, on a piece of ours, that
        // piece is pinned. If it meets the king itself, the king's ray is the line of the check.
        let (king_onward, king_backward) = (slide(king, empty, line), slide(king, empty, -line));
        if ((onward | backward) & king).any() {
            threats.check_lines = threats.check_lines
                | (fill(sliders, empty, line) & king_backward)
                | (fill(sliders, empty, -line) & king_onward);
        }
        ((onward & king_backward) | (backward & king_onward)) & self.us
    }

    #[inline(always)]
    fn pawn_moves(&self, mobility: &Mobility<L>, empty: L, allowed: L) -> L {
        let pushed = (self.pawns & mobility.file).shift(Self::UP) & empty;
        let double = pushed.within(Self::rank(Rank::Third)).shift(Self::UP) & empty;
        let pushes = (pushed | double) & allowed;

        let (victims, sign) = (self.them & allowed, Self::UP.signum());
        let rising = step(self.pawns & mobility.rising, sign * NORTH_EAST) & victims;
        let falling = step(self.pawns & mobility.falling, sign * NORTH_WEST) & victims;

        // Pushes land on empty squares and captures do not, so one count serves for both.
        let moves = (pushes | rising).partial_count() + falling.partial_count();
        let last_rank = Self::rank(Rank::Eighth);
        if !(pushes | rising | falling).within(last_rank).any() {
            return moves;
        }
        let promotions = (pushes | rising).within(last_rank).partial_count()
            + falling.within(last_rank).partial_count();
        moves + promotions + promotions + promotions
    }

    #[inline(always)]
    fn knight_moves(&self, mobility: &Mobility<L>, allowed: L) -> L {
        let (mut knights, mut moves) = (self.knights & mobility.unpinned, allowed.splat(0));
        // Two knights can attack one square, so they are counted in turn. Those on squares of
        // different colours cannot, and so share a turn.
        while knights.any() {
            let others = without_lowest(knights.within(Bitboard::LIGHT_SQUARES.0))
                | without_lowest(knights.within(Bitboard::DARK_SQUARES.0));
            moves = moves + (knight_attacks(knights ^ others) & allowed).partial_count();
            knights = others;
        }
        moves
    }

    #[inline(always)]
    fn slider_moves(&self, mobility: &Mobility<L>, empty: L, allowed: L) -> L {
        let mut moves = allowed.splat(0);
        if (self.orthogonal & self.us).any() {
            moves = moves
                + moves_along(NORTH, self.orthogonal & mobility.file, empty, allowed)
                + moves_along(EAST, self.orthogonal & mobility.rank, empty, allowed);
        }
        if (self.diagonal & self.us).any() {
            moves = moves
                + moves_along(NORTH_EAST, self.diagonal & mobility.rising, empty, allowed)
                + moves_along(NORTH_WEST, self.diagonal & mobility.falling, empty, allowed);
        }
        moves
    }

    /// On one rank, `b - a` is the span from square `a` up to just before `b`. That gives each
    /// lane its own paths, so Chess960 needs no special case.
    #[inline(always)]
    fn castling_moves(&self, king: L, empty: L, attacked: L) -> L {
        use Square::{A1, B1, C1, D1, F1, H1};
        let square = |square: Square| Bitboard::square(square.relative_to(Self::US)).0;
        let rooks = self.castling & self.us;
        let west_of_king = king - king.splat(1);
        let (short_rook, long_rook) = (rooks & !west_of_king, rooks & west_of_king);
        let others = !(empty | king);

        let short_path = king.splat(square(H1)) - king;
        let short_crossed = short_path | king.splat(square(F1));
        let short_hindered = (short_crossed & others & !short_rook) | (short_path & attacked);

        let from_c = Self::rank(Rank::First) & !(square(A1) | square(B1));
        let long_path = west_of_king.within(from_c) | king | king.splat(square(C1));
        let long_crossed =
            long_path | king.splat(square(D1)) | long_rook.within(square(A1)).shift(1);
        let uncovered = long_rook.within(square(B1)).shift(-1) & self.orthogonal & self.them;
        let long_hindered =
            (long_crossed & others & !long_rook) | (long_path & attacked) | uncovered;

        ((short_rook & short_hindered.is_zero()) | (long_rook & long_hindered.is_zero()))
            .partial_count()
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> L {
        !(self.us | self.them)
    }

    /// The kings, and the empty squares too.
    #[inline(always)]
    pub(super) fn kings(&self) -> L {
        !(self.pawns | self.knights | self.diagonal | self.orthogonal)
    }

    /// What pawns of ours would attack from `squares`.
    #[inline(always)]
    pub(super) fn pawn_attacks(squares: L) -> L {
        step(squares, Self::UP + EAST) | step(squares, Self::UP - EAST)
    }

    #[inline(always)]
    pub(super) fn rank(rank: Rank) -> u64 {
        Bitboard::rank(rank.relative_to(Self::US)).0
    }
}

#[inline(always)]
fn moves_along<L: Lanes>(line: Direction, sliders: L, empty: L, allowed: L) -> L {
    (slide(sliders, empty, line) & allowed).partial_count()
        + (slide(sliders, empty, -line) & allowed).partial_count()
}

#[inline(always)]
fn without_lowest<L: Lanes>(squares: L) -> L {
    squares & (squares - squares.splat(1))
}
