//! The rules of chess and the upkeep of the key, which are the same however the pieces are stored.
//!
//! Legality is decided the classic way: try each move, and see whether the king is then attacked.

mod castling;
mod public_board;

use std::fmt::Debug;

use zobrist::{Color, Key, KeyTerm, Move, MoveList, Piece, Position, Rank, Role, Square};

use castling::CastlingRights;
pub(crate) use public_board::public_board;

/// Where the pieces stand. This is the part in which the representations differ.
pub trait Placement: Clone + Debug {
    const TABLE_BYTES: usize;

    fn empty() -> Self;

    /// Puts a piece on an empty square.
    fn put(&mut self, piece: Piece, square: Square);

    /// Takes a piece off the square where it stands.
    fn remove(&mut self, piece: Piece, square: Square);

    /// Moves a piece to an empty square.
    #[inline]
    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.remove(piece, from);
        self.put(piece, to);
    }

    fn piece_at(&self, square: Square) -> Option<Piece>;

    fn king(&self, color: Color) -> Square;

    fn is_attacked(&self, square: Square, by: Color) -> bool;

    /// Adds `color`'s moves without regard to check, apart from castling and en passant.
    fn push_moves(&self, color: Color, moves: &mut MoveList);

    fn layout(&self) -> String;
}

/// Adds a pawn's move, or its four promotions.
#[inline]
pub fn push_pawn_move(from: Square, to: Square, moves: &mut MoveList) {
    if is_on_back_rank(to) {
        moves.extend(Role::PROMOTIONS.iter().filter_map(|&role| Move::promoting(from, to, role)));
    } else {
        moves.push(Move::normal(Role::Pawn, from, to));
    }
}

fn is_on_back_rank(square: Square) -> bool {
    matches!(square.rank(), Rank::First | Rank::Eighth)
}

/// Everything about a position but its pieces.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub key: Key,
    pub turn: Color,
    castling: CastlingRights,
    /// Set only when the capture is legal, because only then is it part of the key.
    en_passant: Option<Square>,
}

/// What a classic board needs to take a move back: the move, its victim, the rights and the key.
#[derive(Clone, Debug)]
pub struct Undo {
    mv: Move,
    captured: Option<Piece>,
    state: State,
}

/// A whole position, with its pieces stored in a `P`.
#[derive(Clone, Debug)]
pub struct Classic<P> {
    pub pieces: P,
    pub state: State,
}

impl<P: Placement> Classic<P> {
    pub fn new(position: &Position) -> Classic<P> {
        let (mut pieces, mut key) = (P::empty(), Key::default());
        for square in Square::ALL {
            if let Some(piece) = position.piece_at(square) {
                pieces.put(piece, square);
                key ^= KeyTerm::Piece(piece, square).key();
            }
        }
        let (turn, castling) = (position.turn(), CastlingRights::of(position));
        key ^= castling.key(&pieces);
        if turn == Color::White {
            key ^= KeyTerm::WhiteToMove.key();
        }
        let mut board = Classic { pieces, state: State { key, turn, castling, en_passant: None } };
        board.set_en_passant(position.en_passant());
        board
    }

    pub fn legal_moves(&self) -> MoveList {
        let State { turn, castling, en_passant, .. } = self.state;
        let mut moves = MoveList::new();
        self.pieces.push_moves(turn, &mut moves);
        castling.push_moves(&self.pieces, turn, &mut moves);
        if let Some(target) = en_passant {
            moves.extend(self.en_passant_captures(target).into_iter().flatten());
        }
        let mut scratch = self.pieces.clone();
        moves.retain(|mv| leaves_king_safe(&mut scratch, mv, turn));
        moves
    }

    pub fn make(&mut self, mv: Move) -> Undo {
        let before = self.state;
        let captured = if mv.is_null() { None } else { self.move_pieces_and_rights(mv) };
        self.state.turn = !before.turn;
        self.state.key ^= KeyTerm::WhiteToMove.key();
        let target = passed_square(mv).filter(|&target| self.can_capture_en_passant(target));
        self.set_en_passant(target);
        Undo { mv, captured, state: before }
    }

    pub fn unmake(&mut self, Undo { mv, captured, state }: Undo) {
        if !mv.is_null() {
            move_back(&mut self.pieces, mv, state.turn, captured);
        }
        self.state = state;
    }

    fn move_pieces_and_rights(&mut self, mv: Move) -> Option<Piece> {
        let Classic { pieces, state } = self;
        // The castling terms depend only on the rights and on what stands on the back ranks.
        let affects_castling =
            state.castling.any() && (is_on_back_rank(mv.from()) || is_on_back_rank(mv.to()));
        if affects_castling {
            state.key ^= state.castling.key(pieces);
        }
        let captured = move_pieces(pieces, mv, state.turn);
        state.key ^= piece_terms(mv, state.turn, captured);
        if affects_castling {
            state.castling.revoke(mv, state.turn);
            state.key ^= state.castling.key(pieces);
        }
        captured
    }

    fn set_en_passant(&mut self, target: Option<Square>) {
        for square in [self.state.en_passant, target].into_iter().flatten() {
            self.state.key ^= KeyTerm::EnPassant(square.file()).key();
        }
        self.state.en_passant = target;
    }

    fn can_capture_en_passant(&mut self, target: Square) -> bool {
        let mut captures = self.en_passant_captures(target).into_iter().flatten();
        captures.any(|mv| leaves_king_safe(&mut self.pieces, mv, self.state.turn))
    }

    /// The captures on `target` from the left and from the right, without regard to check.
    fn en_passant_captures(&self, target: Square) -> [Option<Move>; 2] {
        let us = self.state.turn;
        [-1, 1].map(|files| {
            let from = target.offset(files, us.pick(-1, 1))?;
            let is_our_pawn = self.pieces.piece_at(from) == Some(Role::Pawn.of(us));
            is_our_pawn.then(|| Move::en_passant(from, target))
        })
    }
}

fn leaves_king_safe(pieces: &mut impl Placement, mv: Move, us: Color) -> bool {
    let captured = move_pieces(pieces, mv, us);
    let is_safe = !pieces.is_attacked(pieces.king(us), !us);
    move_back(pieces, mv, us, captured);
    is_safe
}

/// Returns the captured piece.
#[inline]
fn move_pieces(pieces: &mut impl Placement, mv: Move, us: Color) -> Option<Piece> {
    if let Some(side) = mv.castling_side() {
        let targets = [side.king_target(us), side.rook_target(us)];
        castling::move_king_and_rook(pieces, us, [mv.from(), mv.to()], targets);
        return None;
    }
    let captured = pieces.piece_at(victim_square(mv));
    if let Some(victim) = captured {
        pieces.remove(victim, victim_square(mv));
    }
    if let Some(role) = mv.promotion() {
        pieces.remove(Role::Pawn.of(us), mv.from());
        pieces.put(role.of(us), mv.to());
    } else {
        pieces.shift(mv.role().of(us), mv.from(), mv.to());
    }
    captured
}

#[inline]
fn move_back(pieces: &mut impl Placement, mv: Move, us: Color, captured: Option<Piece>) {
    if let Some(side) = mv.castling_side() {
        let targets = [side.king_target(us), side.rook_target(us)];
        castling::move_king_and_rook(pieces, us, targets, [mv.from(), mv.to()]);
    } else if let Some(role) = mv.promotion() {
        pieces.remove(role.of(us), mv.to());
        pieces.put(Role::Pawn.of(us), mv.from());
    } else {
        pieces.shift(mv.role().of(us), mv.to(), mv.from());
    }
    if let Some(victim) = captured {
        pieces.put(victim, victim_square(mv));
    }
}

/// The XOR of the terms of every piece that `mv` lifts or puts down.
fn piece_terms(mv: Move, us: Color, captured: Option<Piece>) -> Key {
    let ours = |role: Role, square| KeyTerm::Piece(role.of(us), square).key();
    let mover =
        ours(mv.role(), mv.from()) ^ ours(mv.promotion().unwrap_or(mv.role()), mv.destination());
    match (mv.castling_side(), captured) {
        (Some(side), _) => {
            mover ^ ours(Role::Rook, mv.to()) ^ ours(Role::Rook, side.rook_target(us))
        }
        (None, Some(victim)) => mover ^ KeyTerm::Piece(victim, victim_square(mv)).key(),
        (None, None) => mover,
    }
}

#[inline]
fn victim_square(mv: Move) -> Square {
    if mv.is_en_passant() { Square::new(mv.to().file(), mv.from().rank()) } else { mv.to() }
}

/// The square that a pawn passes over, if `mv` pushes one two squares.
fn passed_square(mv: Move) -> Option<Square> {
    let (from, to) = (mv.from().index(), mv.to().index());
    let is_double_push = mv.role() == Role::Pawn && from.abs_diff(to) == 16;
    is_double_push.then(|| Square::ALL[from.midpoint(to)])
}
