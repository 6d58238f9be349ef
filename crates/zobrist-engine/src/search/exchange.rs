//! Static exchange evaluation: what a move wins if both sides keep capturing on its square.

use zobrist::{Move, Position, Role, Square};

use crate::score::Value;

pub fn worth(role: Role) -> Value {
    [100, 325, 325, 500, 975, 0][role.index()]
}

/// What a move captures or gains by promotion, before any reply.
#[inline]
pub fn gain(position: &Position, mv: Move) -> Value {
    position.captured_role(mv).map_or(0, worth)
        + mv.promotion().map_or(0, |role| worth(role) - worth(Role::Pawn))
}

/// Whether the exchange that `mv` starts wins at least `threshold`. Pins are ignored.
pub fn wins_at_least(position: &Position, mv: Move, threshold: Value) -> bool {
    if mv.is_castling() {
        return threshold <= 0;
    }
    // How far the side that captured last is above what it needs, if the exchange ends here.
    let mut surplus = gain(position, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    let mut occupied = position.occupied() ^ mv.from();
    if mv.is_en_passant() {
        occupied ^= Square::new(mv.to().file(), mv.from().rank());
    }
    let (mut exposed, mut last) = (mv.promotion().unwrap_or(mv.role()), position.turn());
    while surplus < worth(exposed) {
        let attackers = position.attackers_through(mv.to(), occupied);
        let replies = attackers & position.by_color(!last);
        let cheapest = |role| Some((role, (replies & position.by_role(role)).first()?));
        let Some((role, from)) = Role::ALL.into_iter().find_map(cheapest) else { break };
        if role == Role::King && attackers != replies {
            break;
        }
        // A tie goes to the first mover, so the other side needs one more.
        surplus = worth(exposed) - surplus - 1;
        occupied ^= from;
        (exposed, last) = (role, !last);
    }
    last == position.turn()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_to_their_exact_worth() {
        for (fen, text, expected) in [
            ("4k3/8/8/4p3/8/8/8/K3R3 w", "Rxe5", 100),
            ("4k3/8/3p4/4p3/8/8/8/K3R3 w", "Rxe5", 100 - 500),
            ("k3r3/8/8/4p3/8/8/4R3/K3R3 w", "Rxe5", 100),
            ("k3r3/4r3/8/4p3/8/8/4R3/K3R3 w", "Rxe5", 100 - 500),
            ("8/8/5k2/4p3/8/3N4/8/K3R3 w", "Rxe5", 100),
            ("8/8/5k2/4p3/8/8/8/K3R3 w", "Rxe5", 100 - 500),
            ("k7/8/3p4/4n3/8/3N4/8/K3R3 w", "Nxe5", 100),
            ("k2r4/8/8/3pP3/8/8/8/K2R4 w - d6", "exd6", 100),
            ("k6r/4P3/8/8/8/8/8/K7 w", "e8=Q", -100),
            ("k7/8/3p4/8/8/3N4/8/K7 w", "Ne5", -325),
        ] {
            let position: Position = fen.parse().unwrap();
            let mv = position.parse_move(text).unwrap();
            assert!(wins_at_least(&position, mv, expected), "{fen}");
            assert!(!wins_at_least(&position, mv, expected + 1), "{fen}");
        }
    }
}
