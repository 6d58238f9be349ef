//! Pawn structure, which the pawn cache holds, and passed pawns' prospects, which it cannot.

use zobrist::{Bitboard, Color, Position, Rank, Role, Square, attacks};

use super::{
    geometry::{ahead, beside, count, edge_distance, rank},
    pieces::AttackMaps,
    tally::Tally,
    terms::*,
};

#[inline(always)]
fn passers(position: &Position, us: Color) -> Bitboard {
    let (ours, theirs) = (position.pieces(us, Role::Pawn), position.pieces(!us, Role::Pawn));
    let guarded = ahead(!us, theirs | beside(theirs) | ours);
    ours & !guarded
}

/// The terms that depend on the pawns alone.
pub fn structure(position: &Position, us: Color, tally: &mut impl Tally) {
    let (ours, theirs) = (position.pieces(us, Role::Pawn), position.pieces(!us, Role::Pawn));
    let passed = passers(position, us);
    for square in ours {
        let (pawn, rank) = (Bitboard::square(square), rank(us, square));
        let path = ahead(us, pawn);
        let is_opposed = (path & theirs).any();
        let neighbours = ours & beside(Bitboard::file(square.file()));
        let helpers = neighbours & !beside(path);
        let phalanx = ours & beside(pawn);
        let supporters = ours & attacks::pawn(!us, square);

        tally.add(us, PAWN_PHALANX.at(rank), i32::from(phalanx.any()));
        tally.add(us, SUPPORTED_PAWN.at(rank), count(supporters));
        if (path & ours).any() {
            tally.add_one(us, DOUBLED_PAWN.at(edge_distance(square.file().index())));
        }
        if neighbours.is_empty() {
            tally.add_one(us, ISOLATED_PAWN.at(is_opposed.into()));
        } else if helpers.is_empty() && (attacks::pawns(!us, theirs) & pawn.forward(us)).any() {
            tally.add_one(us, BACKWARD_PAWN.at(is_opposed.into()));
        }
        if passed.contains(square) {
            tally.add_one(us, PASSER.cell((phalanx | supporters).any().into(), rank));
        } else if !is_opposed && count(helpers) >= count(theirs & beside(path)) {
            tally.add_one(us, CANDIDATE_PASSER.at(rank));
        }
    }
}

/// How the kings and pieces help or hinder the passed pawns.
#[inline(always)]
pub fn passed_pawns(
    position: &Position,
    us: Color,
    attack_maps: [&AttackMaps; 2],
    tally: &mut impl Tally,
) {
    let [ours, theirs] = attack_maps;
    let unsafe_squares = position.by_color(!us) | (theirs.all & !ours.by(Role::Pawn));
    for square in passers(position, us) {
        let (pawn, rank) = (Bitboard::square(square), rank(us, square));
        let Some(stop) = pawn.forward(us).first() else { continue };
        for (row, side) in [us, !us].into_iter().enumerate() {
            let distance = position.king(side).distance(stop).min(5);
            tally.add(us, PASSER_KING_DISTANCE.cell(row, rank), i32::from(distance) - 3);
        }

        let freedom = if position.occupied().contains(stop) {
            0
        } else if unsafe_squares.contains(stop) {
            1
        } else {
            2 + usize::from((ahead(us, pawn) & unsafe_squares).is_empty())
        };
        tally.add_one(us, PASSER_FREEDOM.cell(freedom, rank));

        let behind = ahead(!us, pawn) & attacks::rook(square, position.occupied());
        tally.add(us, PASSER_BACKED_BY_ROOK.at(0), count(behind & position.pieces(us, Role::Rook)));
        if !super::has_pieces(position, !us) && outruns_king(position, us, square) {
            tally.add_one(us, UNSTOPPABLE_PASSER.at(0));
        }
    }
}

/// The rule of the square.
#[inline(always)]
fn outruns_king(position: &Position, us: Color, pawn: Square) -> bool {
    let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(us));
    let steps = pawn.distance(goal).min(5);
    position.king(!us).distance(goal) > steps + u8::from(position.turn() != us)
}
