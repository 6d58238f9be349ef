//! Playing a move. Each change to the position goes through a method that also changes the key.

use core::hint;

use zobrist::{
    Bitboard, CastlingSide, Color, IllegalMoveError, KeyTerm, Rank, Role, Square, attacks,
};

use crate::{
    VariantKeyTerm, VariantMove, VariantMoveList, VariantState,
    keys::castling_key,
    moves::Kind,
    rules::{VariantRules, with_rules},
};

impl VariantState {
    pub(crate) fn try_play(&self, mv: VariantMove) -> Result<VariantState, IllegalMoveError> {
        let playable = if mv.is_null() { self.may_pass() } else { self.is_legal(mv) };
        let next = playable.then(|| self.play_unchecked(mv)).ok_or_else(|| mv.to_uci(mv.to()))?;
        debug_assert_eq!(next.key, next.key_from_scratch());
        Ok(next)
    }

    #[must_use = "this returns the next position"]
    pub(crate) fn play_unchecked(&self, mv: VariantMove) -> VariantState {
        with_rules!(self.variant, R => self.play_by::<R>(mv))
    }

    pub(crate) fn may_pass(&self) -> bool {
        !self.is_check() && self.has_legal_moves()
    }

    #[inline(always)]
    pub(crate) fn play_by<R: VariantRules>(&self, mv: VariantMove) -> VariantState {
        let mut next = *self;
        if let Some(target) = next.en_passant.take() {
            next.key ^= KeyTerm::EnPassant(target.file()).key();
        }
        next.halfmove_clock = self.halfmove_clock.saturating_add(1);
        if !mv.is_null() {
            let victim = next.move_pieces(mv);
            R::finish_move(&mut next, mv, victim);
            if self.castling_rooks.any() {
                next.update_castling(self, mv);
            }
        }
        next.pass_turn();
        if mv.kind() == Kind::normal(Role::Pawn) {
            next.offer_en_passant(mv);
        }
        next
    }

    /// Does what the move does in every variant, and returns the role that it captures.
    #[inline(always)]
    fn move_pieces(&mut self, mv: VariantMove) -> Option<Role> {
        let (from, to, turn) = (mv.origin(), mv.to(), self.turn);
        let (role, arrives_as, taken) = match mv.kind() {
            kind if let Some(role) = kind.normal_role() => (role, role, to),
            Kind::DROP => {
                self.toggle_ours(mv.role(), to);
                return None;
            }
            Kind::CASTLING => {
                let side = CastlingSide::of(from, to);
                self.toggle_ours(Role::King, from);
                self.toggle_ours(Role::Rook, to);
                self.toggle_ours(Role::King, side.king_target(turn));
                self.toggle_ours(Role::Rook, side.rook_target(turn));
                return None;
            }
            Kind::EN_PASSANT => (Role::Pawn, Role::Pawn, Square::new(to.file(), from.rank())),
            _ => (Role::Pawn, mv.promotion().unwrap_or(Role::Pawn), to),
        };
        let victim = if self.board.them.contains(taken) { Some(self.remove(taken)) } else { None };
        self.toggle_ours(role, from);
        self.toggle_ours(arrives_as, to);
        self.halfmove_clock *= u32::from((role != Role::Pawn) & victim.is_none());
        victim
    }

    #[inline(always)]
    fn toggle_ours(&mut self, role: Role, square: Square) {
        self.board.us ^= square;
        self.board.by_role[role.index()] ^= square;
        self.key ^= KeyTerm::Piece(role.of(self.turn), square).key();
    }

    /// Takes a piece of either side off the board, and returns its role.
    #[inline(always)]
    pub(crate) fn remove(&mut self, square: Square) -> Role {
        let role = self.board.role_on(square);
        let color = if self.board.them.contains(square) { !self.turn } else { self.turn };
        self.board.us &= !Bitboard::square(square);
        self.board.them &= !Bitboard::square(square);
        self.board.by_role[role.index()] ^= square;
        self.key ^= KeyTerm::Piece(role.of(color), square).key();
        role
    }

    #[inline(always)]
    pub(crate) fn add_to_pocket(&mut self, role: Role) {
        let count = &mut self.pockets[self.turn.index()][role.index()];
        *count += 1;
        self.key ^= VariantKeyTerm::Pocket(role.of(self.turn), *count).key();
    }

    #[inline(always)]
    pub(crate) fn take_from_pocket(&mut self, role: Role) {
        let count = &mut self.pockets[self.turn.index()][role.index()];
        self.key ^= VariantKeyTerm::Pocket(role.of(self.turn), *count).key();
        *count -= 1;
    }

    #[inline(always)]
    pub(crate) fn toggle_promoted(&mut self, square: Square) {
        self.promoted ^= square;
        self.key ^= VariantKeyTerm::Promoted(square).key();
    }

    #[inline(always)]
    pub(crate) fn count_check(&mut self) {
        let count = &mut self.checks_given[self.turn.index()];
        *count += 1;
        self.key ^= VariantKeyTerm::Check(self.turn, *count).key();
    }

    /// Ends the rights of each king and rook that has moved or gone since `before`.
    #[inline(always)]
    fn update_castling(&mut self, before: &VariantState, mv: VariantMove) {
        let origin = Bitboard::square(mv.origin()).only_if(!mv.is_drop());
        let touched = (before.occupied() & !self.occupied()) | origin | mv.to();
        let (rooks, kings) = (before.castling_rooks, before.by_role(Role::King) & touched);
        let lost = touched
            | before.board.us.only_if((kings & before.board.us).any())
            | before.board.them.only_if((kings & before.board.them).any());
        // Off the corners, a right's terms also depend on where the other rooks stand.
        if (rooks & (lost | !Bitboard::CORNERS)).any() {
            self.castling_rooks &= !lost;
            self.key ^= castling_key(before.board, self.turn, rooks)
                ^ castling_key(self.board, self.turn, self.castling_rooks);
        }
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        let completed = u32::from(self.turn == Color::Black);
        self.fullmove_number = self.fullmove_number.saturating_add(completed);
        (self.board.us, self.board.them) = (self.board.them, self.board.us);
        self.turn = !self.turn;
        self.key ^= KeyTerm::WhiteToMove.key();
    }

    /// Follows a pawn's move. A double push from the first rank cannot be taken en passant.
    #[inline(always)]
    fn offer_en_passant(&mut self, mv: VariantMove) {
        let (from, to) = (mv.origin(), mv.to());
        let passed = Square::new(to.file(), Rank::Sixth.relative_to(self.turn));
        let capturers = attacks::pawn(!self.turn, passed) & self.board.ours(Role::Pawn);
        if attacks::between(from, to).contains(passed) & capturers.any() {
            hint::cold_path();
            if self.could_capture_en_passant(passed) {
                self.en_passant = Some(passed);
                self.key ^= KeyTerm::EnPassant(passed.file()).key();
            }
        }
    }

    pub(super) fn could_capture_en_passant(mut self, target: Square) -> bool {
        let mut moves = VariantMoveList::new();
        self.en_passant = Some(target);
        self.append_moves(target.into(), &mut moves);
        moves.iter().any(|mv| mv.is_en_passant())
    }
}
