//! Looking at the pieces and the other fields of a board, and changing them.

use pyo3::{intern, prelude::*, sync::PyOnceLock, types::PyDict};
use zobrist::{Bitboard, CastlingSide, Color, Piece, Role, Square, attacks};
use zobrist_variants::Variant;

use super::{BoardCore, State, loose};
use crate::values::{self, Mask, Side, square};

/// The squares that a piece attacks on an empty board.
#[pyfunction]
pub fn attacks_from(piece_type: i64, color: Side, square: i64) -> PyResult<u64> {
    let piece = values::role(piece_type)?.of(color.0);
    Ok(attacks::piece(piece, values::square(square)?, Bitboard::EMPTY).0)
}

/// The squares of a bitboard, from a1 up.
#[pyfunction]
pub fn squares_of(mask: Mask) -> Vec<usize> {
    mask.0.into_iter().map(Square::index).collect()
}

/// The whole rank, file or diagonal through two squares, or nothing.
#[pyfunction]
pub fn ray(a: i64, b: i64) -> PyResult<u64> {
    Ok(attacks::ray(square(a)?, square(b)?).only_if(a != b).0)
}

/// The squares between two on a rank, file or diagonal, or nothing.
#[pyfunction]
pub fn between(a: i64, b: i64) -> PyResult<u64> {
    Ok(attacks::between(square(a)?, square(b)?).0)
}

/// Pieces never change, so there is one object for each.
fn export(py: Python<'_>, piece: Piece) -> PyResult<Py<PyAny>> {
    static PIECES: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let pieces = PIECES
        .get_or_try_init(py, || py.import("zobrist._piece")?.getattr("_PIECES")?.extract())?;
    Ok(pieces[6 * piece.color.index() + piece.role.index()].clone_ref(py))
}

fn import(piece: &Bound<'_, PyAny>) -> PyResult<Piece> {
    let role = values::role(piece.getattr(intern!(piece.py(), "piece_type"))?.extract()?)?;
    Ok(role.of(piece.getattr(intern!(piece.py(), "color"))?.extract::<Side>()?.0))
}

impl State {
    fn put(&mut self, square: Square, piece: Option<Piece>, is_promoted: bool) {
        let (bit, bare) = (Bitboard::square(square), self.setup.clone().without_piece(square));
        self.setup = match piece {
            Some(piece) => bare.with_piece(square, piece),
            None => bare,
        };
        let is_marked = is_promoted && piece.is_some() && self.variant == Variant::Crazyhouse;
        self.extras.promoted = (self.extras.promoted & !bit) | bit.only_if(is_marked);
    }
}

#[pymethods]
impl BoardCore {
    /// A bitboard of the pawns.
    #[getter]
    fn pawns(&self) -> u64 {
        self.state().setup.by_role(Role::Pawn).0
    }

    /// A bitboard of the knights.
    #[getter]
    fn knights(&self) -> u64 {
        self.state().setup.by_role(Role::Knight).0
    }

    /// A bitboard of the bishops.
    #[getter]
    fn bishops(&self) -> u64 {
        self.state().setup.by_role(Role::Bishop).0
    }

    /// A bitboard of the rooks.
    #[getter]
    fn rooks(&self) -> u64 {
        self.state().setup.by_role(Role::Rook).0
    }

    /// A bitboard of the queens.
    #[getter]
    fn queens(&self) -> u64 {
        self.state().setup.by_role(Role::Queen).0
    }

    /// A bitboard of the kings.
    #[getter]
    fn kings(&self) -> u64 {
        self.state().setup.by_role(Role::King).0
    }

    /// A bitboard of all the pieces.
    #[getter]
    fn occupied(&self) -> u64 {
        self.state().setup.occupied().0
    }

    /// A bitboard of each side's pieces, for a colour to index.
    #[getter]
    fn occupied_co<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::snapshot(
            py,
            [Color::Black, Color::White].map(|color| self.state().setup.by_color(color).0),
        )
    }

    /// A bitboard of the pieces that were pawns, which only crazyhouse keeps track of.
    #[getter]
    fn promoted(&self) -> u64 {
        self.state().extras.promoted.0
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> bool {
        values::is_white(self.state().setup.turn())
    }

    #[setter]
    fn set_turn(&self, turn: Side) {
        self.set(|setup| setup.with_turn(turn.0));
    }

    /// A bitboard of the rooks that may castle, which the pieces may contradict.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.state().setup.castling_rooks().0
    }

    #[setter]
    fn set_castling_rights(&self, rooks: Mask) {
        self.set(|setup| setup.with_castling_rooks(rooks.0));
    }

    /// The square that a pawn has just passed over, whether or not it can be taken.
    #[getter]
    fn ep_square(&self) -> Option<usize> {
        self.state().setup.en_passant().map(Square::index)
    }

    #[setter]
    fn set_ep_square(&self, target: Option<i64>) -> PyResult<()> {
        target.map(square).transpose().map(|target| self.set(|setup| setup.with_en_passant(target)))
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.state().setup.halfmove_clock()
    }

    #[setter]
    fn set_halfmove_clock(&self, plies: u32) {
        self.set(|setup| setup.with_halfmove_clock(plies));
    }

    /// The move number, which starts at 1 and grows after Black's move.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.state().setup.fullmove_number()
    }

    #[setter]
    fn set_fullmove_number(&self, number: u32) {
        self.set(|setup| setup.with_fullmove_number(number));
    }

    /// Whether castling follows Chess960, and is written as the king taking its rook.
    #[getter]
    fn chess960(&self) -> bool {
        self.state().setup.is_chess960()
    }

    #[setter]
    fn set_chess960(&self, chess960: bool) {
        self.set(|setup| setup.with_chess960(chess960));
    }

    /// The piece on a square, or None.
    fn piece_at(&self, py: Python<'_>, square: i64) -> PyResult<Option<Py<PyAny>>> {
        self.state()
            .setup
            .piece_at(values::square(square)?)
            .map(|piece| export(py, piece))
            .transpose()
    }

    /// The type of the piece on a square, or None.
    fn piece_type_at(&self, square: i64) -> PyResult<Option<i64>> {
        Ok(self.state().setup.piece_at(values::square(square)?).map(|p| values::piece_type(p.role)))
    }

    /// The colour of the piece on a square, or None.
    fn color_at(&self, square: i64) -> PyResult<Option<bool>> {
        Ok(self.state().setup.piece_at(values::square(square)?).map(|p| values::is_white(p.color)))
    }

    /// A bitboard of one side's pieces of one type.
    fn pieces_mask(&self, piece_type: i64, color: Side) -> PyResult<u64> {
        Ok(self.state().setup.pieces(color.0, values::role(piece_type)?).0)
    }

    /// The piece on each square that has one, from h8 down.
    #[pyo3(signature = (*, mask=Mask(Bitboard::FULL)))]
    fn piece_map<'py>(&self, py: Python<'py>, mask: Mask) -> PyResult<Bound<'py, PyDict>> {
        let map = PyDict::new(py);
        for square in Square::ALL.into_iter().rev().filter(|&square| mask.0.contains(square)) {
            if let Some(piece) = self.state().setup.piece_at(square) {
                map.set_item(square.index(), export(py, piece)?)?;
            }
        }
        Ok(map)
    }

    /// The square of a side's king, or None unless it has exactly one.
    fn king(&self, color: Side) -> Option<usize> {
        loose::king(&self.state().setup, color.0).map(Square::index)
    }

    /// A bitboard of the squares that the piece on a square attacks.
    fn attacks_mask(&self, square: i64) -> PyResult<u64> {
        let (setup, from) = (&self.state().setup, values::square(square)?);
        Ok(setup.piece_at(from).map_or(0, |piece| attacks::piece(piece, from, setup.occupied()).0))
    }

    /// A bitboard of one side's pieces that attack a square. `occupied` says which squares block.
    #[pyo3(signature = (color, square, occupied=None))]
    fn attackers_mask(&self, color: Side, square: i64, occupied: Option<Mask>) -> PyResult<u64> {
        let occupied = occupied.map_or(self.state().setup.occupied(), |mask| mask.0);
        Ok(loose::attackers(&self.state().setup, color.0, values::square(square)?, occupied).0)
    }

    /// A bitboard of the line to which a square is pinned against a side's king, or of all squares.
    fn pin_mask(&self, color: Side, square: i64) -> PyResult<u64> {
        Ok(loose::pin(&self.state().setup, color.0, values::square(square)?)
            .unwrap_or(Bitboard::FULL)
            .0)
    }

    /// A bitboard of the rooks that may castle, without those that the pieces contradict.
    fn clean_castling_rights(&self) -> u64 {
        self.state().castling_rooks().0
    }

    /// Whether a side may still castle towards the h-file.
    fn has_kingside_castling_rights(&self, color: Side) -> bool {
        loose::castling_rook(&self.state().setup, color.0, CastlingSide::Kingside).is_some()
    }

    /// Whether a side may still castle towards the a-file.
    fn has_queenside_castling_rights(&self, color: Side) -> bool {
        loose::castling_rook(&self.state().setup, color.0, CastlingSide::Queenside).is_some()
    }

    /// Puts a piece on a square, or with None empties it, and clears the move stack.
    #[pyo3(signature = (square, piece, promoted=false))]
    fn set_piece_at(
        &self,
        square: i64,
        piece: Option<&Bound<'_, PyAny>>,
        promoted: bool,
    ) -> PyResult<()> {
        let (square, piece) = (values::square(square)?, piece.map(import).transpose()?);
        self.edit(|state| state.put(square, piece, promoted));
        Ok(())
    }

    /// Empties a square, clears the move stack, and returns the piece that was there or None.
    fn remove_piece_at(&self, py: Python<'_>, square: i64) -> PyResult<Option<Py<PyAny>>> {
        let piece = self.piece_at(py, square)?;
        self.set_piece_at(square, None, false).map(|()| piece)
    }

    fn _set_pieces(&self, white: Mask, by_type: [Mask; 6], promoted: Mask) {
        self.edit(|state| {
            state.set_pieces(white.0, by_type.map(|mask| mask.0));
            state.extras.promoted = promoted.0;
        });
    }

    /// The pockets, and the checks that have been given, both White's first.
    #[getter]
    fn _extras(&self) -> ([[u32; 6]; 2], [u32; 2]) {
        let extras = &self.state().extras;
        (extras.pockets.map(|pocket| pocket.map(u32::from)), extras.checks_given.map(u32::from))
    }

    #[setter(_extras)]
    fn set_extras(&self, extras: ([[u8; 6]; 2], [u8; 2])) {
        self.change(|state| (state.extras.pockets, state.extras.checks_given) = extras);
    }
}
