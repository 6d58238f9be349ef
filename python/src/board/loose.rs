//! The rules of chess for any arrangement of pieces, and for moves that need not be legal.

use zobrist::{Bitboard, CastlingSide, Color, File, KeyTerm, Rank, Role, Setup, Square, attacks};

use crate::moves::PyMove;

/// A side's king, if it has exactly one.
pub fn king(setup: &Setup, color: Color) -> Option<Square> {
    let kings = setup.pieces(color, Role::King);
    kings.first().filter(|_| !kings.more_than_one())
}

pub fn attackers(setup: &Setup, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    let of_role =
        |role: Role| attacks::piece(role.of(!color), square, occupied) & setup.pieces(color, role);
    Role::ALL.into_iter().fold(Bitboard::EMPTY, |all, role| all | of_role(role))
}

/// The pieces that attack the king of `color`.
pub fn checkers(setup: &Setup, color: Color) -> Bitboard {
    king(setup, color)
        .map_or(Bitboard::EMPTY, |king| attackers(setup, !color, king, setup.occupied()))
}

/// The line along which whatever stands on `square` shields its king, if it does.
pub fn pin(setup: &Setup, color: Color, square: Square) -> Option<Bitboard> {
    let (king, occupied) = (king(setup, color)?, setup.occupied());
    let checkers = |occupied| attackers(setup, !color, king, occupied);
    let shield = Bitboard::square(square);
    (checkers(occupied & !shield) & !checkers(occupied | shield))
        .any()
        .then(|| attacks::ray(king, square))
}

/// The rights to castle that fit the pieces: at most one on each side of each king.
pub fn castling_rooks(setup: &Setup) -> Bitboard {
    let possible = setup.clone().without_stale_rights().castling_rooks();
    let outermost = |color| {
        let rooks = possible & Bitboard::home_rank(color);
        let king = (setup.pieces(color, Role::King) & Bitboard::home_rank(color)).last();
        let west = rooks.first().filter(|&rook| Some(rook) < king);
        west.into_iter().chain(rooks.last().filter(|&rook| Some(rook) > king))
    };
    Color::ALL.into_iter().flat_map(outermost).collect()
}

/// The rook with which a side may castle in one direction.
pub fn castling_rook(setup: &Setup, color: Color, side: CastlingSide) -> Option<Square> {
    let home = Bitboard::home_rank(color);
    let king = (setup.pieces(color, Role::King) & home).last()?;
    (castling_rooks(setup) & home).into_iter().find(|&rook| self::side(king, rook) == side)
}

fn side(king: Square, towards: Square) -> CastlingSide {
    if towards.file() > king.file() { CastlingSide::Kingside } else { CastlingSide::Queenside }
}

/// Which way a move castles, if it takes the king two files or onto a rook of its own.
pub fn castling_side(setup: &Setup, mv: PyMove) -> Option<CastlingSide> {
    let is_far = mv.from.file().index().abs_diff(mv.to.file().index()) > 1;
    let is_onto_rook = setup.pieces(setup.turn(), Role::Rook).contains(mv.to);
    (setup.by_role(Role::King).contains(mv.from) && (is_far || is_onto_rook))
        .then(|| side(mv.from, mv.to))
}

pub fn is_en_passant(setup: &Setup, mv: PyMove) -> bool {
    setup.en_passant() == Some(mv.to)
        && setup.by_role(Role::Pawn).contains(mv.from)
        && matches!(mv.from.index().abs_diff(mv.to.index()), 7 | 9)
        && !setup.occupied().contains(mv.to)
}

/// The moves that follow each piece's way of moving, and leave the king to look after itself.
/// Castling is among them only if it is legal.
pub fn pseudo_legal_moves(setup: &Setup) -> Vec<PyMove> {
    let (turn, occupied, mut moves) = (setup.turn(), setup.occupied(), Vec::new());
    for from in setup.by_color(turn) {
        let Some(piece) = setup.piece_at(from) else { continue };
        let mut targets = attacks::piece(piece, from, occupied) & !setup.by_color(turn);
        if piece.role == Role::Pawn {
            let step = Bitboard::square(from).forward(turn) & !occupied;
            let may_leap = from.rank().relative_to(turn) <= Rank::Second;
            targets =
                (targets & occupied) | step | (step.forward(turn) & !occupied).only_if(may_leap);
        }
        for to in targets {
            let mv = PyMove::plain(from, to);
            if piece.role == Role::Pawn && Bitboard::BACK_RANKS.contains(to) {
                moves.extend(Role::PROMOTIONS.map(|role| PyMove { promotion: Some(role), ..mv }))
            } else {
                moves.push(mv)
            }
        }
    }
    moves.extend(CastlingSide::ALL.into_iter().filter_map(|side| castling(setup, side)));
    moves.extend(en_passant_captures(setup));
    moves
}

pub fn en_passant_captures(setup: &Setup) -> impl Iterator<Item = PyMove> {
    let turn = setup.turn();
    let is_open =
        |to: &Square| !setup.occupied().contains(*to) && to.rank() == Rank::Sixth.relative_to(turn);
    setup.en_passant().filter(is_open).into_iter().flat_map(move |to| {
        let pawns = attacks::pawn(!turn, to) & setup.pieces(turn, Role::Pawn);
        pawns.into_iter().map(move |from| PyMove::plain(from, to))
    })
}

fn castling(setup: &Setup, side: CastlingSide) -> Option<PyMove> {
    let turn = setup.turn();
    let king = (setup.pieces(turn, Role::King) & Bitboard::home_rank(turn)).first()?;
    let rook = castling_rook(setup, turn, side)?;
    let path =
        |from, to| attacks::between(from, to) | Bitboard::square(from) | Bitboard::square(to);
    let (king_path, rook_path) =
        (path(king, side.king_target(turn)), path(rook, side.rook_target(turn)));
    let others = setup.occupied() & !Bitboard::square(king) & !Bitboard::square(rook);
    let is_attacked = |square| attackers(setup, !turn, square, others).any();
    let is_free =
        ((king_path | rook_path) & others).is_empty() && !king_path.into_iter().any(is_attacked);
    is_free.then(|| {
        PyMove::plain(king, if setup.is_chess960() { rook } else { side.king_target(turn) })
    })
}

pub fn is_into_check(setup: &Setup, mv: PyMove) -> bool {
    play(setup, mv).is_some_and(|after| checkers(&after, setup.turn()).any())
}

/// The square that a pawn passes over in its first move.
pub fn passed_square(setup: &Setup, mv: PyMove) -> Option<Square> {
    let turn = setup.turn();
    let on_rank = |rank: Rank| Square::new(mv.from.file(), rank.relative_to(turn));
    let is_leap = mv.from == on_rank(Rank::Second) && mv.to == on_rank(Rank::Fourth);
    (is_leap && setup.by_role(Role::Pawn).contains(mv.from)).then(|| on_rank(Rank::Third))
}

/// The arrangement after any move of any piece, which then belongs to the side to move.
pub fn play(setup: &Setup, mv: PyMove) -> Option<Setup> {
    let turn = setup.turn();
    let next = setup
        .clone()
        .with_turn(!turn)
        .with_en_passant(passed_square(setup, mv))
        .with_castling_rooks(castling_rooks(setup))
        .with_halfmove_clock(setup.halfmove_clock().saturating_add(1))
        .with_fullmove_number(setup.fullmove_number().saturating_add(turn.pick(0, 1)));
    if mv == PyMove::NULL {
        return Some(next);
    }
    let role = mv.drop.or(setup.piece_at(mv.from).map(|piece| piece.role))?;
    let home = Bitboard::home_rank(turn).only_if(role == Role::King);
    let rooks =
        next.castling_rooks() & !home & !Bitboard::square(mv.from) & !Bitboard::square(mv.to);
    let mut next = next.without_piece(mv.from).with_castling_rooks(rooks);

    if let Some((side, rook)) = castles_with(setup, mv) {
        let next = next.without_piece(rook).with_piece(side.king_target(turn), role.of(turn));
        return Some(next.with_piece(side.rook_target(turn), Role::Rook.of(turn)));
    }
    if is_en_passant(setup, mv) {
        next = next.without_piece(Square::new(mv.to.file(), mv.from.rank()));
    }
    if is_zeroing(setup, mv) {
        next = next.with_halfmove_clock(0);
    }
    Some(next.with_piece(mv.to, mv.promotion.unwrap_or(role).of(turn)))
}

/// The side and the rook of a king that lands on its rook, or takes the usual two steps.
fn castles_with(setup: &Setup, mv: PyMove) -> Option<(CastlingSide, Square)> {
    let (side, turn) = (castling_side(setup, mv)?, setup.turn());
    let is_usual = mv.from.file() == File::E && mv.to == side.king_target(turn);
    let corner = if side == CastlingSide::Kingside { File::H } else { File::A };
    let rook =
        if is_usual && !setup.is_chess960() { Square::new(corner, mv.to.rank()) } else { mv.to };
    setup.pieces(turn, Role::Rook).contains(rook).then_some((side, rook))
}

pub fn is_zeroing(setup: &Setup, mv: PyMove) -> bool {
    let touched = Bitboard::square(mv.from) ^ Bitboard::square(mv.to);
    (touched & (setup.by_role(Role::Pawn) | setup.by_color(!setup.turn()))).any()
        || mv.drop == Some(Role::Pawn)
}

pub fn polyglot_key(setup: &Setup) -> u64 {
    let pieces = setup.occupied().into_iter();
    let mut terms: Vec<_> =
        pieces.filter_map(|at| Some(KeyTerm::Piece(setup.piece_at(at)?, at))).collect();
    for color in Color::ALL {
        let sides = CastlingSide::ALL.into_iter();
        let sides = sides.filter(|&side| castling_rook(setup, color, side).is_some());
        terms.extend(sides.map(|side| KeyTerm::Castling(color, side)));
    }
    terms.extend(en_passant_captures(setup).next().map(|mv| KeyTerm::EnPassant(mv.to.file())));
    terms.extend((setup.turn() == Color::White).then_some(KeyTerm::WhiteToMove));
    terms.into_iter().fold(0, |key, term| key ^ term.key().to_bits())
}
