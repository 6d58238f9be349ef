//! A position of one of the seven variants, and what can be asked of it.

mod play;
mod validation;

pub(crate) use validation::Extras;
use zobrist::{Bitboard, Color, Key, Piece, Role, Setup, Square, cpu};

use crate::{
    Variant, VariantMove, VariantMoveList,
    board::Board,
    move_list::MoveSet,
    rules::{VariantRules, with_rules},
};

/// How many pieces of each role each side has in hand. There is never a king.
pub(crate) type Pockets = [[u8; 6]; 2];

/// A position of one of the seven variants. [`VariantPosition`](crate::VariantPosition) has its methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariantState {
    pub(crate) board: Board,
    pub(crate) castling_rooks: Bitboard,
    pub(crate) promoted: Bitboard,
    pub(crate) key: Key,
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    pub(crate) pockets: Pockets,
    pub(crate) checks_given: [u8; 2],
    /// It is set only while the capture is legal.
    pub(crate) en_passant: Option<Square>,
    pub(crate) turn: Color,
    pub(crate) variant: Variant,
    pub(crate) chess960: bool,
}

impl VariantState {
    #[inline]
    pub(crate) fn key(&self) -> Key {
        self.key
    }

    #[inline]
    pub(crate) fn turn(&self) -> Color {
        self.turn
    }

    #[inline]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.board.occupied()
    }

    #[inline]
    pub(crate) fn by_color(&self, color: Color) -> Bitboard {
        if color == self.turn { self.board.us } else { self.board.them }
    }

    #[inline]
    pub(crate) fn by_role(&self, role: Role) -> Bitboard {
        self.board.all(role)
    }

    #[inline]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    #[inline]
    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.board.us.contains(square) { self.turn } else { !self.turn };
        self.occupied().contains(square).then(|| self.board.role_on(square).of(color))
    }

    #[inline]
    pub(crate) fn pocket(&self, piece: Piece) -> u8 {
        self.pockets[piece.color.index()][piece.role.index()]
    }

    #[inline]
    pub(crate) fn checks_given(&self, color: Color) -> u8 {
        self.checks_given[color.index()]
    }

    #[inline]
    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    #[inline]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    #[inline]
    pub(crate) fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    #[inline]
    pub(crate) fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    #[inline]
    pub(crate) fn is_chess960(&self) -> bool {
        self.chess960
    }

    pub(crate) fn checkers(&self) -> Bitboard {
        with_rules!(self.variant, R => R::checkers(&self.board, self.turn))
    }

    pub(crate) fn is_check(&self) -> bool {
        self.checkers().any()
    }

    #[inline]
    pub(crate) fn repeats(&self, other: &VariantState) -> bool {
        let &VariantState { halfmove_clock, fullmove_number, chess960, .. } = self;
        self.key == other.key
            && *self == VariantState { halfmove_clock, fullmove_number, chess960, ..*other }
    }

    pub(crate) fn to_setup(self) -> Setup {
        let pieces = self.occupied().into_iter().filter_map(|at| Some((at, self.piece_at(at)?)));
        pieces
            .fold(Setup::empty(), |setup, (square, piece)| setup.with_piece(square, piece))
            .with_turn(self.turn)
            .with_castling_rooks(self.castling_rooks)
            .with_en_passant(self.en_passant)
            .with_halfmove_clock(self.halfmove_clock)
            .with_fullmove_number(self.fullmove_number)
            .with_chess960(self.chess960)
    }

    #[inline]
    pub(crate) fn legal_moves(&self) -> VariantMoveList {
        let mut list = VariantMoveList::new();
        self.append_moves(Bitboard::FULL, &mut list);
        list
    }

    pub(crate) fn has_legal_moves(&self) -> bool {
        !self.legal_moves().is_empty()
    }

    pub(crate) fn is_legal(&self, mv: VariantMove) -> bool {
        let mut list = VariantMoveList::new();
        self.append_moves(mv.to().into(), &mut list);
        list.contains(&mv)
    }

    #[inline]
    pub(crate) fn is_capture(&self, mv: VariantMove) -> bool {
        mv.is_en_passant() || (self.board.them.contains(mv.to()) && !mv.is_null())
    }

    /// Appends the legal moves whose [`VariantMove::to`] is among `targets`.
    pub(crate) fn append_moves(&self, targets: Bitboard, list: &mut VariantMoveList) {
        with_rules!(self.variant, R => self.append_moves_by::<R>(targets, list));
    }

    #[inline(never)]
    pub(crate) fn append_moves_by<R: VariantRules>(
        &self,
        targets: Bitboard,
        list: &mut VariantMoveList,
    ) {
        cpu::tuned(
            #[inline(always)]
            || {
                R::generate(self, Bitboard::FULL, &mut {
                    #[inline(always)]
                    |moves: MoveSet| moves.within(targets).append_to(list)
                });
            },
        );
    }
}
