//! Material, placement and activity. One pass over the pieces also notes what they attack.

use zobrist::{Bitboard, Color, File, Position, Role, Square, attacks};

use super::{
    geometry::{ahead, beside, count, same_shade},
    king,
    tally::Tally,
    terms::*,
};

/// Ranks 4 to 6, for White.
const OUTPOST_RANKS: Bitboard = Bitboard(0x0000_ffff_ff00_0000);
/// Files c to f on ranks 2 to 4, for White.
const HOME_CENTRE: Bitboard = Bitboard(0x3c3c_3c00);

/// The squares that one side attacks.
pub struct AttackMaps {
    by_role: [Bitboard; 6],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// How many pieces attack the enemy king's zone.
    pub king_attackers: usize,
}

impl AttackMaps {
    #[inline(always)]
    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    #[inline(always)]
    fn include(&mut self, role: Role, attacked: Bitboard) {
        self.by_role[role.index()] |= attacked;
        self.twice |= self.all & attacked;
        self.all |= attacked;
    }
}

/// Tallies one side's pieces, and returns what they attack.
#[inline(always)]
pub fn tally_side(position: &Position, us: Color, tally: &mut impl Tally) -> AttackMaps {
    let none = Bitboard::EMPTY;
    let mut attack_maps =
        AttackMaps { by_role: [none; 6], all: none, twice: none, king_attackers: 0 };
    let pawns = position.pieces(us, Role::Pawn);
    attack_maps.include(Role::Pawn, pawns.forward(us).west());
    attack_maps.include(Role::Pawn, pawns.forward(us).east());
    attack_maps.include(Role::King, attacks::king(position.king(us)));

    tally.add(us, MATERIAL.at(Role::Pawn.index()), count(pawns));
    for square in pawns {
        tally.add_one(us, placement(position, us, Role::Pawn, square));
    }
    tally.add_one(us, placement(position, us, Role::King, position.king(us)));

    // Spelt out so that each call is compiled for its role.
    activity(position, us, (Role::Knight, KNIGHT_MOBILITY), &mut attack_maps, tally);
    activity(position, us, (Role::Bishop, BISHOP_MOBILITY), &mut attack_maps, tally);
    activity(position, us, (Role::Rook, ROOK_MOBILITY), &mut attack_maps, tally);
    activity(position, us, (Role::Queen, QUEEN_MOBILITY), &mut attack_maps, tally);
    minor_pieces(position, us, tally);
    rooks(position, us, tally);
    pins_and_space(position, us, tally);
    attack_maps
}

#[inline(always)]
fn placement(position: &Position, us: Color, role: Role, square: Square) -> usize {
    let mirror = if position.king(us).file() < File::E { 7 } else { 0 };
    PLACEMENT.cell(role.index(), square.relative_to(us).index() ^ mirror)
}

#[inline(always)]
fn blocked_pawns(position: &Position, us: Color) -> Bitboard {
    position.pieces(us, Role::Pawn) & position.occupied().forward(!us)
}

#[inline(always)]
fn activity(
    position: &Position,
    us: Color,
    (role, mobility): (Role, Term),
    attack_maps: &mut AttackMaps,
    tally: &mut impl Tally,
) {
    let (our_king, their_king) = (position.king(us), position.king(!us));
    let guarded = attacks::pawns(!us, position.pieces(!us, Role::Pawn));
    let useful = !(guarded | blocked_pawns(position, us) | our_king);
    let queens = position.pieces(us, Role::Queen);
    // A slider supports the one in front of it, so it sees through it.
    let transparent = match role {
        Role::Bishop => queens,
        Role::Rook => queens | position.pieces(us, Role::Rook),
        _ => Bitboard::EMPTY,
    };
    let (column, extra_pawns) = (role.index() - 1, count(position.pieces(us, Role::Pawn)) - 5);

    for square in position.pieces(us, role) {
        let attacked = attacks::piece(role.of(us), square, position.occupied() ^ transparent);
        let near_king = attacked & king::zone(their_king);
        attack_maps.include(role, attacked);
        attack_maps.king_attackers += usize::from(near_king.any());

        tally.add_one(us, MATERIAL.at(role.index()));
        tally.add_one(us, placement(position, us, role, square));
        tally.add_one(us, mobility.at((attacked & useful).count() as usize));
        tally.add(us, PIECE_WITH_PAWNS.at(column), extra_pawns);
        tally.add(us, KING_ZONE_ATTACKS.cell(queens.any().into(), column), count(near_king));
        tally.add(us, KING_DISTANCE.cell(0, column), i32::from(square.distance(our_king)) - 3);
        tally.add(us, KING_DISTANCE.cell(1, column), i32::from(square.distance(their_king)) - 5);
    }
}

#[inline(always)]
fn minor_pieces(position: &Position, us: Color, tally: &mut impl Tally) {
    let pawns = position.pieces(us, Role::Pawn);
    let (knights, bishops) = (position.pieces(us, Role::Knight), position.pieces(us, Role::Bishop));
    let assailable = ahead(!us, beside(position.pieces(!us, Role::Pawn)));
    let outposts = OUTPOST_RANKS.relative_to(us) & !assailable;
    let supported = attacks::pawns(us, pawns);
    for (row, pieces) in [knights, bishops].into_iter().enumerate() {
        tally.add(us, OUTPOST.cell(row, 0), count(pieces & outposts & !supported));
        tally.add(us, OUTPOST.cell(row, 1), count(pieces & outposts & supported));
    }
    let shielded = (knights | bishops) & position.by_role(Role::Pawn).forward(!us);
    tally.add(us, MINOR_BEHIND_PAWN.at(0), count(shielded));

    tally.add(us, BISHOP_PAIR.at(0), bishops.more_than_one().into());
    let blocked = blocked_pawns(position, us);
    for square in bishops {
        tally.add(us, BISHOP_PAWNS.at(0), count(same_shade(square) & pawns & !blocked));
        tally.add(us, BISHOP_PAWNS.at(1), count(same_shade(square) & blocked));
    }
}

#[inline(always)]
fn rooks(position: &Position, us: Color, tally: &mut impl Tally) {
    for square in position.pieces(us, Role::Rook) {
        let pawns = position.by_role(Role::Pawn) & Bitboard::file(square.file());
        if (pawns & position.by_color(us)).is_empty() {
            tally.add_one(us, ROOK_FILE.at(pawns.any().into()));
        } else if (pawns & blocked_pawns(position, us)).any() {
            tally.add_one(us, ROOK_FILE.at(2));
        }
    }
}

#[inline(always)]
fn pins_and_space(position: &Position, us: Color, tally: &mut impl Tally) {
    let (pawns, pinned) = (position.pieces(us, Role::Pawn), position.pinned(us));
    tally.add(us, PINNED.at(0), count(pinned & pawns));
    tally.add(us, PINNED.at(1), count(pinned & !pawns));

    let guarded = attacks::pawns(!us, position.pieces(!us, Role::Pawn));
    let space = HOME_CENTRE.relative_to(us) & ahead(!us, pawns) & !guarded;
    tally.add(us, SPACE.at(0), count(space) * count(position.by_color(us) & !pawns) / 4);
}
