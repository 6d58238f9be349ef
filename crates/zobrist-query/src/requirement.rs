//! What a pattern asks of a game as a whole.

use std::ops::RangeInclusive;

use zobrist::{Bitboard, Color, Piece, Role};

use crate::syntax::{Group, Quantity, Term, Test};

/// More alternatives than this would cost more to test than they save.
const MAX_ALTERNATIVES: usize = 16;

/// Facts that each hold at some time in a game that matches. A store that keeps a summary of each
/// game can rule games out by them, without reading the moves.
///
/// ```
/// use zobrist::{Bitboard, Color, Role, Square};
///
/// let pattern: zobrist_query::Pattern = "P@e5 then not Qq and N >= 3".parse()?;
/// let [required] = pattern.requirements()[..] else { panic!() };
/// assert_eq!(required.pawn_squares(Color::White), Bitboard::square(Square::E5));
/// assert_eq!(required.falls_to(Role::Queen.of(Color::Black)), Some(0));
/// assert_eq!(required.rises_to(Role::Knight.of(Color::White)), 3);
/// # Ok::<(), zobrist_query::PatternError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Requirement {
    falls_to: [[Option<u8>; 6]; 2],
    rises_to: [[u8; 6]; 2],
    pawn_squares: [Bitboard; 2],
}

impl Requirement {
    const NOTHING: Requirement = Requirement {
        falls_to: [[None; 6]; 2],
        rises_to: [[0; 6]; 2],
        pawn_squares: [Bitboard::EMPTY; 2],
    };

    /// At some time the board has no more than so many such pieces.
    pub fn falls_to(&self, piece: Piece) -> Option<u32> {
        self.falls_to[piece.color.index()][piece.role.index()].map(u32::from)
    }

    /// At some time the board has at least so many such pieces.
    pub fn rises_to(&self, piece: Piece) -> u32 {
        self.rises_to[piece.color.index()][piece.role.index()].into()
    }

    /// On each of these squares a pawn of this colour stands at some time.
    pub fn pawn_squares(&self, color: Color) -> Bitboard {
        self.pawn_squares[color.index()]
    }

    pub(crate) fn of(test: &Test) -> Vec<Requirement> {
        alternatives(test, true)
    }

    /// What it takes for the size of a group to lie in a range.
    fn of_count(group: &Group, range: RangeInclusive<i64>) -> Requirement {
        let mut required = Requirement::NOTHING;
        let [least, most] = [range.start(), range.end()].map(|&count| count.clamp(0, 64) as u8);
        if group.squares == Bitboard::FULL && group.properties.is_empty() && most < 64 {
            for Piece { color, role } in group.pieces.iter() {
                required.falls_to[color.index()][role.index()] = Some(most);
            }
        }
        if let [Piece { color, role }] = group.pieces.iter().collect::<Vec<_>>()[..] {
            required.rises_to[color.index()][role.index()] = least;
            if role == Role::Pawn && u32::from(least) >= group.squares.count() {
                required.pawn_squares[color.index()] = group.squares;
            }
        }
        required
    }

    fn and(mut self, other: &Requirement) -> Requirement {
        for color in 0..2 {
            self.pawn_squares[color] |= other.pawn_squares[color];
            for role in 0..6 {
                let falls = [self.falls_to[color][role], other.falls_to[color][role]];
                self.falls_to[color][role] = falls.into_iter().flatten().min();
                self.rises_to[color][role] =
                    self.rises_to[color][role].max(other.rises_to[color][role]);
            }
        }
        self
    }
}

/// A game in which the test has this value at some ply meets one of these.
fn alternatives(test: &Test, value: bool) -> Vec<Requirement> {
    let nothing = || vec![Requirement::NOTHING];
    match (test, value) {
        (Test::Sum(terms, range), _) => {
            let [Term { is_subtracted: false, quantity: Quantity::Count(group) }] = &terms[..]
            else {
                return nothing();
            };
            let range = match (*range.start(), *range.end()) {
                _ if value => range.clone(),
                (least, i64::MAX) => 0..=least.saturating_sub(1),
                (..=0, most) => most + 1..=i64::MAX,
                _ => return nothing(),
            };
            vec![Requirement::of_count(group, range)]
        }
        (Test::Not(test), _) => alternatives(test, !value),
        (Test::And(tests), true) | (Test::Or(tests), false) => all(tests, value),
        (Test::Or(tests), true) | (Test::And(tests), false) => {
            let each: Vec<_> = tests.iter().flat_map(|test| alternatives(test, value)).collect();
            let is_useful = each.len() <= MAX_ALTERNATIVES && !each.contains(&Requirement::NOTHING);
            if is_useful { each } else { nothing() }
        }
        (Test::For(test, _), true) => alternatives(test, true),
        (Test::Next(tests) | Test::Then(tests), true) => all(&tests[..], true),
        _ => nothing(),
    }
}

fn all(tests: &[Test], value: bool) -> Vec<Requirement> {
    tests.iter().fold(vec![Requirement::NOTHING], |so_far, test| {
        let more = alternatives(test, value);
        if so_far.len() * more.len() > MAX_ALTERNATIVES {
            return so_far;
        }
        so_far.iter().flat_map(|first| more.iter().map(|second| first.and(second))).collect()
    })
}
