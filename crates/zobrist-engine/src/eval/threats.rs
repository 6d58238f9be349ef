//! Attacks on pieces other than the king.

use zobrist::{Bitboard, Color, Position, Rank, Role, attacks};

use super::{geometry::count, pieces::AttackMaps, tally::Tally, terms::*};

#[inline(always)]
pub fn threats(
    position: &Position,
    us: Color,
    attack_maps: [&AttackMaps; 2],
    tally: &mut impl Tally,
) {
    let [ours, theirs] = attack_maps;
    let victims = position.by_color(!us) & !position.by_role(Role::King);
    let firm = theirs.by(Role::Pawn) | (theirs.twice & !ours.twice);
    let role_on = |square| position.role_at(square).map_or(0, Role::index);

    for square in victims & ours.by(Role::Pawn) {
        tally.add_one(us, PAWN_THREAT.at(role_on(square)));
    }
    for (role, term) in
        [(Role::Knight, KNIGHT_THREAT), (Role::Bishop, BISHOP_THREAT), (Role::Rook, ROOK_THREAT)]
    {
        for square in victims & ours.by(role) {
            tally.add_one(us, term.cell(firm.contains(square).into(), role_on(square)));
        }
    }

    let pawns = position.by_role(Role::Pawn);
    for (column, victims) in [victims & pawns, victims & !pawns].into_iter().enumerate() {
        tally.add(us, KING_THREAT.at(column), count(victims & ours.by(Role::King) & !firm));
        tally.add(us, HANGING.at(column), count(victims & ours.all & !theirs.all));
    }
    tally.add(us, CONTESTED_SQUARE.at(0), count(ours.all & theirs.all & !firm));

    let safe_pushes = pushes(position, us) & !theirs.by(Role::Pawn) & (ours.all | !theirs.all);
    let pushed_at = attacks::pawns(us, safe_pushes) & position.by_color(!us) & !pawns;
    tally.add(us, PAWN_PUSH_THREAT.at(0), count(pushed_at));
    harass_queen(position, us, ours, !firm & !position.by_color(us), tally);
}

#[inline(always)]
fn pushes(position: &Position, us: Color) -> Bitboard {
    let empty = !position.occupied();
    let single = position.pieces(us, Role::Pawn).forward(us) & empty;
    single | ((single & Bitboard::rank(Rank::Third.relative_to(us))).forward(us) & empty)
}

#[inline(always)]
fn harass_queen(
    position: &Position,
    us: Color,
    ours: &AttackMaps,
    safe: Bitboard,
    tally: &mut impl Tally,
) {
    for queen in position.pieces(!us, Role::Queen) {
        // The queen attacks a slider in return, so the slider needs a defender.
        let squares = [
            attacks::knight(queen) & ours.by(Role::Knight),
            attacks::bishop(queen, position.occupied()) & ours.by(Role::Bishop) & ours.twice,
            attacks::rook(queen, position.occupied()) & ours.by(Role::Rook) & ours.twice,
        ];
        for (column, squares) in squares.into_iter().enumerate() {
            tally.add(us, QUEEN_HARASSMENT.at(column), count(squares & safe));
        }
    }
}
