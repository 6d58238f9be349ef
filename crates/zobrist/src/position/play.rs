//! The one place where a move changes pieces, rights, the en passant square and the keys.

use core::{error::Error, fmt, hint, mem};

use super::{Board, EnPassant, Position, touch::touches};
use crate::{
    Bitboard, Color, File, Key, KeyTerm, Move, Role, Square, UciMove, attacks, keys::Accumulator,
    moves::Shape,
};

impl Position {
    /// The position after a move.
    ///
    /// # Panics
    ///
    /// Where [`Position::try_play`] gives an error.
    #[inline]
    #[must_use = "this returns the next position; `make` plays in place"]
    #[track_caller]
    pub fn play(&self, mv: Move) -> Position {
        match self.try_play(mv) {
            Ok(next) => next,
            Err(error) => panic!("{error} in {self}"),
        }
    }

    /// The position after a legal move, or after [`Move::NULL`] by a side that is not in check.
    ///
    /// # Errors
    ///
    /// For any other move.
    #[inline]
    pub fn try_play(&self, mv: Move) -> Result<Position, IllegalMoveError> {
        let playable = if mv.is_null() { !self.is_check() } else { self.is_legal(mv) };
        if !playable {
            return Err(IllegalMoveError::new(mv));
        }
        // `play_unchecked` cannot assert this, since it may be given any move.
        let next = self.play_unchecked(mv);
        next.debug_assert_invariants();
        Ok(next)
    }

    /// The position after a move that [`Position::try_play`] would accept, such as a generated one.
    ///
    /// Any other move gives a meaningless position, on which later calls may give wrong answers or
    /// panic. It never causes undefined behaviour.
    #[inline(always)]
    #[must_use = "this returns the next position; `make_unchecked` plays in place"]
    pub fn play_unchecked(&self, mv: Move) -> Position {
        let [origin, target] = touches(mv);
        if mv.is_normal()
            && (Bitboard(u64::from(origin.double_push) << 16)
                & target.square
                & self.board.beside_their_pawns())
            .is_empty()
        {
            self.play_common(mv)
        } else {
            self.play_rare(mv)
        }
    }

    /// Plays a normal move that invites no en passant, as nearly all do. It passes the turn, takes
    /// any victim off the board, and shifts the piece. A loop over moves does the first step once.
    #[inline(always)]
    fn play_common(&self, mv: Move) -> Position {
        let (us, to, [origin, target]) = (self.turn(), mv.to(), touches(mv));
        let mut next = Position {
            board: self.board.after(Move::NULL, us),
            key: self.key ^ const { KeyTerm::WhiteToMove.key() },
            halfmove_clock: self.halfmove_clock + 1,
            state: self.state.next(),
        };
        if self.may_end_rights(mv) {
            hint::cold_path();
            next.board.castling = self.board.castling_after(mv, us);
            next.key = self.accumulate_lapses(next.key, mv, next.board.castling);
        }
        // Most moves capture nothing, and a search tries its captures together.
        if (self.board.them & target.square).any() {
            next.key = next.key.remove(KeyTerm::Piece(self.board.role_on(to).of(!us), to));
            next.board.us ^= target.square;
            next.board.clear_roles(target.square);
            next.halfmove_clock = 0;
        }
        let terms = origin.terms[us.index()] ^ target.terms[us.index()];
        next.with_piece_shifted(origin.role, origin.square ^ target.square, terms)
    }

    /// Whether a normal move might change a key's term for castling, or let an en passant capture
    /// lapse. The watched squares do not depend on the move, so a loop finds them once.
    #[inline(always)]
    fn may_end_rights(&self, mv: Move) -> bool {
        let rooks = self.board.castling;
        // Outside Chess960, a castling rook stands in a corner and its king on the e-file.
        let kings = Bitboard(rooks.0 << 4 | rooks.0 >> 3) & Bitboard::file(File::E);
        let is_unusual = self.is_chess960() | self.state.legal_en_passant().is_some();
        let watched = rooks | kings | Bitboard::FULL.only_if(is_unusual);
        let [origin, target] = touches(mv);
        ((origin.square ^ target.square) & watched).any()
    }

    /// Out of line, so that the caller's loop keeps its registers for the common moves.
    #[cold]
    #[inline(never)]
    fn play_rare(&self, mv: Move) -> Position {
        self.play_any(mv)
    }

    /// Plays a move of any kind. Where the caller knows the kind, the other kinds' code folds away.
    #[inline(always)]
    pub(super) fn play_any(&self, mv: Move) -> Position {
        let board = self.board.after(mv, self.turn());
        let resets_clock = self.is_zeroing(mv);
        let mut next = Position {
            board,
            key: self.accumulate_turn(self.accumulate(self.key, mv, board.castling)),
            halfmove_clock: (self.halfmove_clock + 1) * u64::from(!resets_clock),
            state: self.state.next(),
        };
        if self.board.invites_en_passant(mv) {
            let en_passant = self.en_passant_after(mv);
            (next.key, next.state) = (en_passant.accumulate(next.key), next.state.with(en_passant));
        }
        next
    }

    /// Turns the position after a null move into the one after a move that does nothing but shift a piece between two
    /// squares. `terms` is the XOR of its key terms on those.
    #[inline(always)]
    pub(super) fn with_piece_shifted(
        mut self,
        role: Role,
        squares: Bitboard,
        terms: Key,
    ) -> Position {
        self.board.them ^= squares;
        self.board.toggle_role(role, squares);
        self.key ^= terms;
        self.halfmove_clock &= !Board::if_pawn(role).0;
        self
    }

    /// Plays a move in place, and returns what [`Position::unmake`] needs to take it back.
    ///
    /// # Errors
    ///
    /// As for [`Position::try_play`]. The position is then unchanged.
    #[inline]
    pub fn make(&mut self, mv: Move) -> Result<Undo, IllegalMoveError> {
        let next = self.try_play(mv)?;
        Ok(Undo(mem::replace(self, next)))
    }

    /// [`Position::make`] on the terms of [`Position::play_unchecked`].
    #[inline]
    pub fn make_unchecked(&mut self, mv: Move) -> Undo {
        Undo(mem::replace(self, self.play_unchecked(mv)))
    }

    /// Restores everything, the key included, to how it was before the move that gave `undo`.
    #[inline]
    pub fn unmake(&mut self, undo: Undo) {
        *self = undo.0;
    }

    /// The exact key of the position after a legal move, for less than playing it costs.
    #[inline]
    pub fn key_after(&self, mv: Move) -> Key {
        self.key.after(self, mv)
    }

    /// Hands `key` every term that `mv` adds or removes.
    #[inline(always)]
    pub(crate) fn accumulate_move<K: Accumulator>(&self, key: K, mv: Move) -> K {
        let mut key = self.accumulate(key, mv, self.board.castling_after(mv, self.turn()));
        if self.board.invites_en_passant(mv) {
            key = self.en_passant_after(mv).accumulate(key);
        }
        self.accumulate_turn(key)
    }

    /// The terms of the pieces, and of what lapses.
    #[inline(always)]
    fn accumulate<K: Accumulator>(&self, key: K, mv: Move, castling_after: Bitboard) -> K {
        self.accumulate_lapses(self.accumulate_pieces(key, mv), mv, castling_after)
    }

    /// The terms of the castling rights and the en passant capture that `mv` ends.
    #[inline(always)]
    fn accumulate_lapses<K: Accumulator>(
        &self,
        mut key: K,
        mv: Move,
        castling_after: Bitboard,
    ) -> K {
        // One test finds both a right that is lost and a rook that needs Chess960's care.
        if (self.board.castling & !(castling_after & Bitboard::CORNERS)).any() {
            key = self.accumulate_rights(key, mv, castling_after);
        }
        if let Some(file) = self.state.legal_en_passant() {
            hint::cold_path();
            key = key.remove(KeyTerm::EnPassant(file));
        }
        key
    }

    #[inline(always)]
    fn accumulate_turn<K: Accumulator>(&self, key: K) -> K {
        match self.turn() {
            Color::White => key.remove(KeyTerm::WhiteToMove),
            Color::Black => key.add(KeyTerm::WhiteToMove),
        }
    }

    /// The terms of the pieces that leave or enter a square. A piece leaves before it enters.
    #[inline(always)]
    pub(super) fn accumulate_pieces<K: Accumulator>(&self, key: K, mv: Move) -> K {
        let (us, from, to) = (self.turn(), mv.from(), mv.to());
        let ours = |role: Role, square| KeyTerm::Piece(role.of(us), square);

        match mv.shape() {
            Shape::Normal(role) => {
                self.accumulate_capture(key.remove(ours(role, from)).add(ours(role, to)), to)
            }
            Shape::Promotion(role) => {
                self.accumulate_capture(key.remove(ours(Role::Pawn, from)).add(ours(role, to)), to)
            }
            Shape::Castling(side) => key
                .remove(ours(Role::King, from))
                .add(ours(Role::King, side.king_target(us)))
                .remove(ours(Role::Rook, to))
                .add(ours(Role::Rook, side.rook_target(us))),
            Shape::EnPassant => key
                .remove(ours(Role::Pawn, from))
                .add(ours(Role::Pawn, to))
                .remove(KeyTerm::Piece(Role::Pawn.of(!us), mv.en_passant_victim())),
            Shape::Null => key,
        }
    }

    #[inline(always)]
    fn accumulate_capture<K: Accumulator>(&self, key: K, square: Square) -> K {
        key.remove_victim(self.board.role_on(square).of(!self.turn()), square)
    }

    #[inline(always)]
    fn accumulate_rights<K: Accumulator>(&self, key: K, mv: Move, after: Bitboard) -> K {
        hint::cold_path();
        if (self.board.castling & !Bitboard::CORNERS).any() {
            return self.accumulate_chess960_rights(key, mv);
        }
        (self.board.castling & !after)
            .into_iter()
            .map(KeyTerm::corner_castling)
            .fold(key, K::remove)
    }

    /// With a castling rook away from its corner, any rook move can change which one is outermost.
    #[cold]
    fn accumulate_chess960_rights<K: Accumulator>(&self, key: K, mv: Move) -> K {
        let before = self.board.castling_terms(self.turn());
        let after = self.board.after(mv, self.turn()).castling_terms(!self.turn());
        let lost = before.iter().filter(|term| !after.contains(term)).flatten();
        let gained = after.iter().filter(|term| !before.contains(term)).flatten();
        gained.copied().fold(lost.copied().fold(key, K::remove), K::add)
    }

    #[cold]
    fn en_passant_after(&self, double_push: Move) -> EnPassant {
        let target = double_push.from().step(self.turn().forward());
        EnPassant::on(target, &self.board.after(double_push, self.turn()), !self.turn())
    }
}

impl EnPassant {
    #[inline(always)]
    fn accumulate<K: Accumulator>(self, key: K) -> K {
        if let EnPassant::Legal(file) = self { key.add(KeyTerm::EnPassant(file)) } else { key }
    }

    /// The state when a pawn has just passed over `target`, and `turn` is to move on `board`.
    pub(super) fn on(target: Square, board: &Board, turn: Color) -> EnPassant {
        if (attacks::pawn(!turn, target) & board.pawns & board.us).is_empty() {
            EnPassant::None
        } else if board.en_passant_capturers(turn, target).is_empty() {
            EnPassant::Barred(target.file())
        } else {
            EnPassant::Legal(target.file())
        }
    }
}

impl Board {
    /// The board after `turn` plays `mv`, seen from the other side.
    #[inline(always)]
    pub fn after(&self, mv: Move, turn: Color) -> Board {
        let (from, to) = (Bitboard::square(mv.from()), Bitboard::square(mv.to()));
        let mut next = *self;
        match mv.shape() {
            Shape::Normal(role) => {
                next.capture(to);
                next.toggle_ours(role, from ^ to);
            }
            Shape::Promotion(role) => {
                next.capture(to);
                next.toggle_ours(Role::Pawn, from);
                next.toggle_ours(role, to);
            }
            Shape::Castling(side) => {
                next.toggle_ours(Role::King, from ^ side.king_target(turn));
                next.toggle_ours(Role::Rook, to ^ side.rook_target(turn));
            }
            Shape::EnPassant => {
                next.capture(mv.en_passant_victim().into());
                next.toggle_ours(Role::Pawn, from ^ to);
            }
            Shape::Null => {}
        }
        Board { us: next.them, them: next.us, castling: self.castling_after(mv, turn), ..next }
    }

    /// Whether `mv` pushes a pawn two squares, to stand beside one of theirs.
    #[inline(always)]
    pub fn invites_en_passant(&self, mv: Move) -> bool {
        (mv.double_push_target() & self.beside_their_pawns()).any()
    }

    #[inline(always)]
    pub fn beside_their_pawns(&self) -> Bitboard {
        let their_pawns = self.pawns & self.them;
        their_pawns.east() | their_pawns.west()
    }

    #[inline(always)]
    fn castling_after(&self, mv: Move, turn: Color) -> Bitboard {
        if self.castling.is_empty() || mv.is_null() {
            return self.castling;
        }
        let touched = (Bitboard::square(mv.from()) ^ mv.to())
            | Bitboard::home_rank(turn).only_if(mv.role() == Role::King);
        self.castling & !touched
    }

    /// Removes their piece from `square`, if one is there.
    #[inline(always)]
    fn capture(&mut self, square: Bitboard) {
        self.them &= !square;
        self.clear_roles(square);
    }

    #[inline(always)]
    fn clear_roles(&mut self, square: Bitboard) {
        self.pawns &= !square;
        self.knights &= !square;
        self.diagonal &= !square;
        self.orthogonal &= !square;
    }
}

/// What [`Position::unmake`] needs to take a move back.
// The whole position: copying 80 bytes back is less work than reversing a move.
#[derive(Clone, Debug)]
pub struct Undo(Position);

/// The move cannot be played in the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMoveError(UciMove);

impl IllegalMoveError {
    #[cold]
    fn new(mv: Move) -> IllegalMoveError {
        let (from, to, promotion) = (mv.from(), mv.to(), mv.promotion());
        IllegalMoveError(if mv.is_null() {
            UciMove::Null
        } else {
            UciMove::Normal { from, to, promotion }
        })
    }
}

impl From<UciMove> for IllegalMoveError {
    fn from(mv: UciMove) -> IllegalMoveError {
        IllegalMoveError(mv)
    }
}

impl fmt::Display for IllegalMoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "illegal move {}", self.0)
    }
}

impl Error for IllegalMoveError {}
