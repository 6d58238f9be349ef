//! Finding attackers by looking outwards from the target, as each kind of piece would.

use zobrist::{Color, Role};

use super::{AttackTest, Cell, Grid};
use crate::steps::{DIAGONAL, ORTHOGONAL, Step, attack_steps};

#[derive(Clone, Debug, Default)]
pub struct LookOutwards;

impl AttackTest for LookOutwards {
    #[inline]
    fn is_attacked<G: Grid>(&self, cells: &[Cell], target: usize, by: Color) -> bool {
        let theirs = |role: Role| Cell::of(role.of(by));
        let leaper = |role: Role| {
            let is_there = |&step: &Step| {
                G::next(cells, target, -step).is_some_and(|index| cells[index] == theirs(role))
            };
            attack_steps(role.of(by)).iter().any(is_there)
        };
        let slider = |role: Role, steps: &[Step]| {
            let mut seen = steps.iter().filter_map(|&step| first_piece::<G>(cells, target, step));
            seen.any(|cell| cell == theirs(role) || cell == theirs(Role::Queen))
        };
        slider(Role::Bishop, DIAGONAL)
            || slider(Role::Rook, ORTHOGONAL)
            || leaper(Role::Knight)
            || leaper(Role::Pawn)
            || leaper(Role::King)
    }
}

#[inline]
fn first_piece<G: Grid>(cells: &[Cell], mut index: usize, step: Step) -> Option<Cell> {
    loop {
        index = G::next(cells, index, step)?;
        if cells[index] != Cell::EMPTY {
            return Some(cells[index]);
        }
    }
}
