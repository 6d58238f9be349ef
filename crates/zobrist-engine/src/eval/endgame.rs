//! What a sum of weights cannot say: that an advantage does not win, or how to mate a bare king.

use zobrist::{Bitboard, Color, File, Position, Rank, Role, Square};

use super::{
    geometry::{count, edge_distance, same_shade},
    has_pieces,
};

/// The scale that leaves a score as it is.
pub const FULL_SCALE: i32 = 64;

/// The textbook worth of one side's pieces, in pawns.
#[inline(always)]
fn force(position: &Position, side: Color) -> i32 {
    let number = |role| count(position.pieces(side, role));
    3 * (number(Role::Knight) + number(Role::Bishop))
        + 5 * number(Role::Rook)
        + 9 * number(Role::Queen)
}

/// How much of its endgame advantage `strong` can expect to turn into a win.
#[inline(always)]
pub fn scale(position: &Position, strong: Color) -> i32 {
    let pawns = count(position.pieces(strong, Role::Pawn));
    let (ours, theirs) = (force(position, strong), force(position, !strong));
    let knights = position.pieces(strong, Role::Knight);
    if pawns == 0 && (ours <= 3 || (ours == 6 && knights.more_than_one())) {
        0
    } else if pawns == 0 && ours - theirs <= 3 {
        8
    } else if ours <= 3 && rook_pawns_are_held(position, strong) {
        2
    } else if has_opposite_bishops(position) && ours == theirs {
        (if ours == 3 { 16 } else { 36 } + 4 * pawns).min(FULL_SCALE)
    } else if ours - theirs <= 3 && theirs > 0 {
        (36 + 7 * pawns).min(FULL_SCALE)
    } else {
        FULL_SCALE
    }
}

#[inline(always)]
fn has_opposite_bishops(position: &Position) -> bool {
    let bishops = position.by_role(Role::Bishop);
    count(bishops) == 2
        && count(bishops & position.by_color(Color::White)) == 1
        && count(bishops & Bitboard::DARK_SQUARES) == 1
}

/// Whether `strong` has only pawns on one edge file, and nothing to drive the king from the corner.
fn rook_pawns_are_held(position: &Position, strong: Color) -> bool {
    let pawns = position.pieces(strong, Role::Pawn);
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::new(file, Rank::Eighth.relative_to(strong));
        let corner_attackers =
            position.by_role(Role::Knight) | (position.by_role(Role::Bishop) & same_shade(corner));
        (pawns & !Bitboard::file(file)).is_empty()
            && (corner_attackers & position.by_color(strong)).is_empty()
            && position.king(!strong).distance(corner) <= 1
    })
}

/// White's bonus for driving the losing king to where it can be mated. Players resign before
/// this stage, so games cannot teach it.
#[inline(always)]
pub fn mop_up(position: &Position) -> i32 {
    let bonus = |strong: Color| {
        let is_winning = position.pieces(!strong, Role::Pawn).is_empty()
            && force(position, strong) >= force(position, !strong) + 4
            && scale(position, strong) > 0;
        if is_winning { king_hunt(position, strong) } else { 0 }
    };
    bonus(Color::White) - bonus(Color::Black)
}

/// How near `strong` looks to winning an ending that is known to be won: the other king is driven to
/// the edge, and parted from the knights that it must guard.
pub fn progress(position: &Position, strong: Color) -> i32 {
    let weak_king = position.king(!strong);
    let knights = position.pieces(!strong, Role::Knight).into_iter();
    king_hunt(position, strong)
        + knights.map(|at| 30 * i32::from(weak_king.distance(at))).sum::<i32>()
}

fn king_hunt(position: &Position, strong: Color) -> i32 {
    let (strong_king, weak_king) = (position.king(strong), position.king(!strong));
    let (file, rank) = (weak_king.file().index(), weak_king.rank().index());
    let bishops = position.pieces(strong, Role::Bishop);
    let cornered = if force(position, strong) == 6 && count(bishops) == 1 {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let is_dark = (bishops & Bitboard::DARK_SQUARES).any();
        60 * (if is_dark { 7 - file } else { file }).abs_diff(rank)
    } else {
        25 * (6 - edge_distance(file) - edge_distance(rank))
    };
    let bare = if has_pieces(position, !strong) { 0 } else { 300 };
    bare + cornered as i32 + 20 * (7 - i32::from(strong_king.distance(weak_king)))
}
