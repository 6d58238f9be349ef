//! The legal moves of a standard position in python-chess's order, without a sort.
//!
//! That order is: the king's moves if it is in check, the pieces', castling, the pawns' captures, their single steps,
//! their double steps, and en passant. Squares count down. `State::sort` says the same for any arrangement.

use zobrist::{Bitboard, Move, MoveList, Position, Role, Selection, Square};

pub fn in_order(position: &Position) -> MoveList {
    let (mut targets, mut steps, mut capturers) =
        ([Bitboard::EMPTY; 64], [Bitboard::EMPTY; 2], Bitboard::EMPTY);
    let (mut moves, mut rare) = (MoveList::new(), Vec::new());
    position.generate(
        Selection::All,
        #[inline(always)]
        |set| {
            let Some(first) = set.clone().next() else { return };
            let (from, to) = (first.from(), first.to());
            if first.is_castling() || first.is_en_passant() {
                rare.extend(set);
            } else if first.role() != Role::Pawn {
                targets[from.index()] = set.targets();
            } else if from.file() == to.file() {
                steps[usize::from(from.index().abs_diff(to.index()) == 16)] |= set.targets();
            } else {
                for mv in set {
                    targets[mv.from().index()] |= mv.to();
                    capturers |= mv.from();
                }
            }
        },
    );
    rare.sort_unstable_by(|a, b| b.cmp(a));

    let (ours, pawns) = (position.by_color(position.turn()), position.by_role(Role::Pawn));
    let king = position.by_role(Role::King).only_if(position.is_check());
    for pieces in [ours & king, ours & !pawns & !king] {
        for from in descending(pieces) {
            let role = position.role_at(from).unwrap_or(Role::King);
            descending(targets[from.index()])
                .for_each(|to| moves.push(Move::normal(role, from, to)));
        }
    }
    moves.extend(rare.iter().copied().filter(|mv| mv.is_castling()));
    let mut push_pawn = |from, to| {
        if Bitboard::BACK_RANKS.contains(to) {
            let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
            moves.extend(roles.into_iter().filter_map(|role| Move::promoting(from, to, role)));
        } else {
            moves.push(Move::normal(Role::Pawn, from, to));
        }
    };
    for from in descending(capturers) {
        descending(targets[from.index()]).for_each(|to| push_pawn(from, to));
    }
    for (squares, length) in steps.into_iter().zip([8, 16]) {
        let origin =
            |to: Square| position.turn().pick(to.index().wrapping_sub(length), to.index() + length);
        descending(squares).for_each(|to| push_pawn(Square::ALL[origin(to) % 64], to));
    }
    moves.extend(rare.iter().copied().filter(|mv| mv.is_en_passant()));
    moves
}

#[inline(always)]
fn descending(mut squares: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || squares.last().inspect(|&last| squares ^= last))
}
