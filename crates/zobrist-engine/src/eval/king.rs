//! The king's pawn cover, and attacks on it.

use zobrist::{Bitboard, Color, File, Position, Role, Square, attacks};

use super::{
    geometry::{ahead, count, edge_distance, rank},
    pieces::AttackMaps,
    tally::Tally,
    terms::*,
};

/// The nine squares around a king, moved inwards if it stands on an edge.
#[inline(always)]
pub fn zone(king: Square) -> Bitboard {
    let (file, rank) = (king.file().index().clamp(1, 6), king.rank().index().clamp(1, 6));
    Bitboard(0x0007_0707 << (8 * (rank - 1) + file - 1))
}

#[inline(always)]
pub fn cover(position: &Position, us: Color, tally: &mut impl Tally) {
    let king = position.king(us);
    let pawns = position.by_role(Role::Pawn) & !ahead(!us, Bitboard::rank(king.rank()));
    let (ours, theirs) = (pawns & position.by_color(us), pawns & position.by_color(!us));
    let nearest_rank = |pawns: Bitboard, file| {
        let on_file = (pawns & Bitboard::file(file)).relative_to(us);
        on_file.first().map_or(0, |square| rank(Color::White, square))
    };

    let middle = king.file().index().clamp(1, 6);
    for &file in &File::ALL[middle - 1..=middle + 1] {
        let (shelter, storm) = (nearest_rank(ours, file), nearest_rank(theirs, file));
        let from_edge = edge_distance(file.index());
        let is_blocked = shelter > 0 && storm == shelter + 1;
        tally.add_one(us, SHELTER.cell(from_edge, shelter));
        tally.add_one(us, STORM.cell(if is_blocked { 4 } else { from_edge }, storm));
    }

    let lacks = |pawns: Bitboard| usize::from((pawns & Bitboard::file(king.file())).is_empty());
    tally.add_one(us, KING_FILE.at(lacks(ours) + 2 * lacks(theirs)));
    let rights = position.castling_rooks() & position.by_color(us);
    tally.add_one(us, CASTLING_RIGHTS.at(rights.count() as usize));
}

/// Our attack on their king.
#[inline(always)]
pub fn attack(
    position: &Position,
    us: Color,
    attack_maps: [&AttackMaps; 2],
    tally: &mut impl Tally,
) {
    let [ours, theirs] = attack_maps;
    let king = position.king(!us);
    let row = usize::from(position.pieces(us, Role::Queen).any());
    let thinly_held = !theirs.all | theirs.by(Role::King) | theirs.by(Role::Queen);
    let holes = ours.all & !theirs.twice & thinly_held;
    tally.add_one(us, KING_ATTACKERS.cell(row, ours.king_attackers.min(4)));
    tally.add_one(us, KING_ZONE_HOLES.cell(row, (holes & zone(king)).count().min(5) as usize));

    let safe = !theirs.all | (holes & ours.twice);
    let diagonal = attacks::bishop(king, position.occupied());
    let straight = attacks::rook(king, position.occupied());
    let checking_squares = [attacks::knight(king), diagonal, straight, diagonal | straight];
    for (column, squares) in checking_squares.into_iter().enumerate() {
        let checks = squares & ours.by(Role::ALL[column + 1]) & !position.by_color(us);
        tally.add(us, SAFE_CHECK.cell(row, column), count(checks & safe).min(2));
        tally.add(us, UNSAFE_CHECK.cell(row, column), count(checks & !safe).min(2));
    }
}
