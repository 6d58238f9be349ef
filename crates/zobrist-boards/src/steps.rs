//! How pieces step, and move generation for the boards that go one square at a time.

use std::{iter, ops::Neg};

use zobrist::{Color, Move, MoveList, Piece, Rank, Role, Square};

use crate::rules::push_pawn_move;

/// So many files to the right and ranks up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub files: i8,
    pub ranks: i8,
}

pub const fn step(files: i8, ranks: i8) -> Step {
    Step { files, ranks }
}

pub const ORTHOGONAL: &[Step] = EVERY_WAY.split_at(4).0;
pub const DIAGONAL: &[Step] = EVERY_WAY.split_at(4).1;
#[rustfmt::skip]
pub const EVERY_WAY: &[Step] = &[
    step(0, 1), step(1, 0), step(0, -1), step(-1, 0),
    step(1, 1), step(1, -1), step(-1, -1), step(-1, 1),
];
#[rustfmt::skip]
pub const KNIGHT_LEAPS: &[Step] = &[
    step(1, 2), step(2, 1), step(2, -1), step(1, -2),
    step(-1, -2), step(-2, -1), step(-2, 1), step(-1, 2),
];
const PAWN_CAPTURES: [&[Step]; 2] = [&[step(-1, 1), step(1, 1)], &[step(-1, -1), step(1, -1)]];

impl Step {
    /// What the step adds to an index, in an array with rows of `width` cells.
    pub const fn offset(self, width: usize) -> isize {
        self.ranks as isize * width as isize + self.files as isize
    }

    /// The square one step from `from`, if it is on the board.
    pub const fn from(self, from: Square) -> Option<Square> {
        from.offset(self.files, self.ranks)
    }

    /// The squares from `from` to the edge, nearest first and without `from` itself.
    pub fn ray(self, from: Square) -> impl Iterator<Item = Square> {
        iter::successors(self.from(from), move |&square| self.from(square))
    }
}

impl Neg for Step {
    type Output = Step;

    fn neg(self) -> Step {
        step(-self.files, -self.ranks)
    }
}

/// The steps along which a piece attacks.
pub const fn attack_steps(piece: Piece) -> &'static [Step] {
    match piece.role {
        Role::Pawn => PAWN_CAPTURES[piece.color.index()],
        Role::Knight => KNIGHT_LEAPS,
        Role::Bishop => DIAGONAL,
        Role::Rook => ORTHOGONAL,
        Role::Queen | Role::King => EVERY_WAY,
    }
}

/// Whether a piece repeats its step until something is in the way.
pub const fn slides(role: Role) -> bool {
    matches!(role, Role::Bishop | Role::Rook | Role::Queen)
}

/// A board that can be crossed step by step.
pub trait Walk {
    /// The board's own name for a square.
    type Place: Copy;

    fn square(place: Self::Place) -> Square;

    /// The place one step on, unless that is off the board.
    fn next(&self, place: Self::Place, step: Step) -> Option<Self::Place>;

    fn piece_on(&self, place: Self::Place) -> Option<Piece>;

    /// Adds the moves of the piece on `from`, apart from castling and en passant.
    #[inline]
    fn push_moves_of(&self, piece: Piece, from: Self::Place, moves: &mut MoveList) {
        if piece.role == Role::Pawn {
            return self.push_pawn_moves(piece.color, from, moves);
        }
        for &step in attack_steps(piece) {
            let mut reached = from;
            while let Some(to) = self.next(reached, step) {
                let blocker = self.piece_on(to);
                if blocker.is_none_or(|blocker| blocker.color != piece.color) {
                    moves.push(Move::normal(piece.role, Self::square(from), Self::square(to)));
                }
                if blocker.is_some() || !slides(piece.role) {
                    break;
                }
                reached = to;
            }
        }
    }

    #[inline]
    fn push_pawn_moves(&self, color: Color, from: Self::Place, moves: &mut MoveList) {
        let mut push = |to| push_pawn_move(Self::square(from), Self::square(to), moves);
        let forward = step(0, color.pick(1, -1));
        let advance = |from| self.next(from, forward).filter(|&to| self.piece_on(to).is_none());

        if let Some(one_ahead) = advance(from) {
            push(one_ahead);
            if Self::square(from).rank() == Rank::Second.relative_to(color)
                && let Some(two_ahead) = advance(one_ahead)
            {
                push(two_ahead);
            }
        }
        for &step in attack_steps(Role::Pawn.of(color)) {
            if let Some(to) = self.next(from, step)
                && self.piece_on(to).is_some_and(|victim| victim.color != color)
            {
                push(to);
            }
        }
    }
}
