//! A matcher that follows the definitions word for word, on whole positions.

use zobrist::{Game, Move, Position, Role, Square, attacks};

use crate::syntax::{Group, MovePattern, MoveShape, Promotion, Property, Quantity, Test};

pub fn find(test: &Test, game: &Game) -> Option<usize> {
    answers(test, game).iter().position(|&holds| holds)
}

/// Whether the test holds at each ply.
fn answers(test: &Test, game: &Game) -> Vec<bool> {
    let parts: Vec<_> = match test {
        Test::Not(test) | Test::For(test, _) => vec![answers(test, game)],
        Test::And(tests) | Test::Or(tests) => tests.iter().map(|t| answers(t, game)).collect(),
        Test::Next(tests) | Test::Then(tests) => tests.iter().map(|t| answers(t, game)).collect(),
        _ => Vec::new(),
    };
    let holds = |(ply, position): (usize, &Position)| match test {
        Test::Sum(terms, range) => range.contains(&terms.iter().fold(0, |sum, term| {
            let value = value(&term.quantity, game, ply) as i64;
            if term.is_subtracted { sum - value } else { sum + value }
        })),
        Test::Turn(color) => position.turn() == *color,
        Test::Check => position.is_check(),
        Test::Checkmate => position.is_checkmate(),
        Test::Stalemate => position.is_stalemate(),
        Test::Move(pattern) => game.moves().get(ply).is_some_and(|&mv| fits(pattern, position, mv)),
        Test::Captures(group) => game.positions().get(ply + 1).is_some_and(|next| {
            let theirs = |position: &Position, color| position.by_color(color);
            let taken = theirs(position, next.turn()) & !theirs(next, next.turn());
            members(group, position).iter().any(|&square| taken.contains(square))
        }),
        Test::Not(_) => !parts[0][ply],
        Test::And(_) => parts.iter().all(|part| part[ply]),
        Test::Or(_) => parts.iter().any(|part| part[ply]),
        Test::For(_, plies) => {
            parts[0][..=ply].iter().rev().take_while(|&&holds| holds).count() >= *plies as usize
        }
        Test::Next(_) => parts[1][ply] && ply > 0 && parts[0][ply - 1],
        Test::Then(_) => parts[1][ply] && parts[0][..ply].contains(&true),
    };
    game.positions().iter().enumerate().map(holds).collect()
}

fn value(quantity: &Quantity, game: &Game, ply: usize) -> usize {
    let position = &game.positions()[ply];
    let pawns = position.by_role(Role::Pawn);
    let is_open = |file: &Square| pawns.into_iter().all(|pawn| pawn.file() != file.file());
    match quantity {
        Quantity::Count(group) => members(group, position).len(),
        Quantity::OpenFiles(files) => files.into_iter().filter(is_open).count(),
        Quantity::Ply => ply,
        Quantity::Repetitions => {
            game.positions()[..=ply].iter().filter(|p| p.repeats(position)).count()
        }
        Quantity::Halfmoves => position.halfmove_clock() as usize,
        Quantity::Eval | Quantity::Clock => unreachable!("the random queries ask for no notes"),
    }
}

fn members(group: &Group, position: &Position) -> Vec<Square> {
    let is_member = |&square: &Square| {
        group.pieces.contains(position.piece_at(square).unwrap())
            && group.properties.iter().all(|property| has(property, position, square))
    };
    (group.squares & position.occupied()).into_iter().filter(is_member).collect()
}

fn has(property: &Property, position: &Position, square: Square) -> bool {
    let color = position.piece_at(square).unwrap().color;
    let pawns = |color| position.pieces(color, Role::Pawn).into_iter();
    let files_away = |other: Square| other.file().index().abs_diff(square.file().index());
    let is_ahead =
        |other: Square| other.rank().relative_to(color) > square.rank().relative_to(color);
    let is_on_file = |color| pawns(color).any(|pawn| files_away(pawn) == 0);
    let reaches = |from: Square, to: Square| {
        attacks::piece(position.piece_at(from).unwrap(), from, position.occupied()).contains(to)
    };
    match property {
        Property::Passed => !pawns(!color).any(|pawn| files_away(pawn) <= 1 && is_ahead(pawn)),
        Property::Isolated => !pawns(color).any(|pawn| files_away(pawn) == 1),
        Property::Doubled => pawns(color).any(|pawn| files_away(pawn) == 0 && pawn != square),
        Property::Pinned => position.pinned(color).contains(square),
        Property::OnOpenFile => !is_on_file(color) && !is_on_file(!color),
        Property::OnHalfOpenFile => !is_on_file(color) && is_on_file(!color),
        Property::AttacksSquares(squares) => squares.into_iter().any(|to| reaches(square, to)),
        Property::Attacks(group) => members(group, position).iter().any(|&to| reaches(square, to)),
        Property::AttackedBy(group) => {
            members(group, position).iter().any(|&by| reaches(by, square))
        }
    }
}

fn fits(pattern: &MovePattern, position: &Position, mv: Move) -> bool {
    let has_shape = match pattern.shape {
        MoveShape::Castling(side) => mv.castling_side() == Some(side),
        MoveShape::EnPassant => mv.is_en_passant(),
        MoveShape::Piece { .. } if mv.is_castling() || mv.is_null() => false,
        MoveShape::Piece { role, from, to, promotion } => {
            role.is_none_or(|role| position.role_at(mv.from()) == Some(role))
                && from.squares().contains(mv.from())
                && to.squares().contains(mv.to())
                && match promotion {
                    Promotion::Free => true,
                    Promotion::Any => mv.promotion().is_some(),
                    Promotion::To(role) => mv.promotion() == Some(role),
                }
        }
    };
    has_shape
        && (!pattern.must_capture || position.is_capture(mv))
        && (!pattern.must_check || position.play(mv).is_check())
        && (!pattern.must_mate || position.play(mv).is_checkmate())
}
