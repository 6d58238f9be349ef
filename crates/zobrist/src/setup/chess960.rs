//! The start positions of Chess960.

use alloc::vec::Vec;

use super::Setup;
use crate::{Color, File, Position, Rank, Role, Square};

impl Setup {
    /// The start with White's number and Black's.
    pub(crate) fn chess960_start(numbers: [u32; 2]) -> Option<Setup> {
        let mut setup = Setup::empty().with_chess960(true);
        for (color, number) in Color::ALL.into_iter().zip(numbers) {
            for (file, role) in File::ALL.into_iter().zip(back_rank(number)?) {
                let square = |rank: Rank| Square::new(file, rank.relative_to(color));
                setup = setup
                    .with_piece(square(Rank::First), role.of(color))
                    .with_piece(square(Rank::Second), Role::Pawn.of(color));
            }
        }
        setup.castling_rooks = setup.by_role(Role::Rook);
        Some(setup)
    }

    /// Whether both armies stand whole behind their pawns, with a king or rook off its usual square.
    #[inline]
    pub(crate) fn is_shuffled_start(&self) -> bool {
        let is_as_usual = |role: Role| self.by_role[role.index()] == Position::START.by_role(role);
        self.by_color == Color::ALL.map(|color| Position::START.by_color(color))
            && is_as_usual(Role::Pawn)
            && !(is_as_usual(Role::King) && is_as_usual(Role::Rook))
    }
}

/// The roles from the a-file to the h-file, in Scharnagl's numbering.
///
/// The number has four digits, in the bases 4, 4, 6 and 10 from the lowest up. They place the
/// light-squared bishop, the dark-squared one, the queen on one of the six files left, and the
/// knights on two of the last five. A rook, the king and a rook fill the rest.
fn back_rank(number: u32) -> Option<Vec<Role>> {
    #[rustfmt::skip]
    const KNIGHT_PLACES: [(usize, usize); 10] =
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)];
    let number = usize::try_from(number).ok()?;
    let (light, dark) = (2 * (number % 4) + 1, 2 * (number / 4 % 4));
    let queen = number / (4 * 4) % 6;
    let (first_knight, second_knight) = *KNIGHT_PLACES.get(number / (4 * 4 * 6))?;

    // Inserting in the reverse order makes each place count only the files that were left.
    let mut roles = Vec::from([Role::Rook, Role::King, Role::Rook]);
    roles.insert(first_knight, Role::Knight);
    roles.insert(second_knight, Role::Knight);
    roles.insert(queen, Role::Queen);
    roles.insert(light.min(dark), Role::Bishop);
    roles.insert(light.max(dark), Role::Bishop);
    Some(roles)
}
