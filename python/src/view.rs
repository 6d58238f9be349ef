//! `PositionView`

use pyo3::{prelude::*, types::PyList};
use zobrist::{Game, Move, MoveError, Position, SvgBoard};
use zobrist_variants::VariantPosition;

use crate::{
    errors::move_error,
    moves::{PyMove, move_list},
    values,
};

/// What Position and Game have in common: everything that can be asked of the position on the board.
///
/// A method that takes a move raises IllegalMoveError if it cannot be played, except is_legal.
#[pyclass(module = "zobrist", subclass)]
pub struct PositionView {
    pub position: Position,
    pub last_move: Option<Move>,
}

impl PositionView {
    pub fn new(position: Position) -> PositionView {
        PositionView { position, last_move: None }
    }

    pub fn of_game(game: &Game) -> PositionView {
        PositionView { position: *game.position(), last_move: game.moves().last().copied() }
    }

    pub fn read_move(&self, text: &str) -> PyResult<Move> {
        self.position.parse_move(text).map_err(|cause| bad_move(&self.position.into(), text, cause))
    }

    pub fn export(&self, mv: Move) -> PyMove {
        PyMove::played_in(&self.position, mv)
    }
}

/// The error for a move that cannot be read, which suggests what may have been meant.
pub fn bad_move(position: &VariantPosition, text: &str, cause: MoveError) -> PyErr {
    let meant: Vec<_> =
        position.suggest_moves(text).into_iter().map(|mv| position.san(mv)).collect();
    let hint = if meant.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", meant.join(" or "))
    };
    move_error(cause, format!("{cause} {text:?} in {position}{hint}"))
}

#[pymethods]
impl PositionView {
    /// The 64-bit Zobrist key. It is equal for positions that the repetition rule counts as one.
    #[getter]
    fn key(&self) -> u64 {
        self.position.key().into()
    }

    /// The key in Polyglot books, which python-chess calls zobrist_hash.
    #[getter]
    fn polyglot_key(&self) -> u64 {
        self.position.polyglot_key().into()
    }

    /// A 128-bit key, whose low half is `key`.
    #[getter]
    fn key128(&self) -> u128 {
        self.position.key128().into()
    }

    /// The key of the pawn structure.
    #[getter]
    fn pawn_key(&self) -> u64 {
        self.position.pawn_key().into()
    }

    /// The key of how many pieces of each kind each side has.
    #[getter]
    fn material_key(&self) -> u64 {
        self.position.material_key().into()
    }

    /// The side to move: WHITE (True) or BLACK (False).
    #[getter]
    fn turn(&self) -> bool {
        values::is_white(self.position.turn())
    }

    /// The plies since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position.halfmove_clock()
    }

    /// The move number, which starts at 1 and grows after Black's move.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position.fullmove_number()
    }

    /// Whether this is Chess960, where castling is written as the king taking its rook.
    #[getter]
    fn chess960(&self) -> bool {
        self.position.is_chess960()
    }

    /// A bitboard of the rooks that may still castle.
    #[getter]
    fn castling_rights(&self) -> u64 {
        self.position.castling_rooks().0
    }

    /// The square where a pawn would land by capturing en passant, if that capture is legal.
    #[getter]
    fn legal_ep_square(&self) -> Option<usize> {
        self.position.en_passant().map(|square| square.index())
    }

    /// A new list of the legal moves.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, &self.position, &self.position.legal_moves())
    }

    /// The FEN, with an en passant square only if the capture is legal.
    fn fen(&self) -> String {
        self.position.fen().as_str().into()
    }

    /// The type of the piece on a square, or None.
    fn piece_type_at(&self, square: i64) -> PyResult<Option<i64>> {
        Ok(self.position.role_at(values::square(square)?).map(values::piece_type))
    }

    /// The colour of the piece on a square, or None.
    fn color_at(&self, square: i64) -> PyResult<Option<bool>> {
        let piece = self.position.piece_at(values::square(square)?);
        Ok(piece.map(|piece| values::is_white(piece.color)))
    }

    /// A bitboard of one side's pieces of one type. Bit 0 is a1, and bit 63 is h8.
    fn pieces_mask(&self, piece_type: i64, color: bool) -> PyResult<u64> {
        Ok(self.position.pieces(values::color(color), values::role(piece_type)?).0)
    }

    /// A bitboard of one side's pieces that attack a square, pinned ones included.
    fn attackers_mask(&self, color: bool, square: i64) -> PyResult<u64> {
        Ok(self.position.attackers(values::color(color), values::square(square)?).0)
    }

    /// The square of one side's king.
    fn king(&self, color: bool) -> usize {
        self.position.king(values::color(color)).index()
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.position.is_check()
    }

    /// Whether the side to move is in check and has no legal move.
    fn is_checkmate(&self) -> bool {
        self.position.is_checkmate()
    }

    /// Whether the side to move is not in check and has no legal move.
    fn is_stalemate(&self) -> bool {
        self.position.is_stalemate()
    }

    /// Whether neither side has the material to mate.
    fn is_insufficient_material(&self) -> bool {
        self.position.is_insufficient_material()
    }

    /// Whether a move is legal. The null move is not.
    fn is_legal(&self, r#move: PyMove) -> bool {
        r#move.find_in(&self.position).is_some()
    }

    /// Whether a move captures.
    fn is_capture(&self, r#move: PyMove) -> PyResult<bool> {
        Ok(self.position.is_capture(r#move.resolve(&self.position)?))
    }

    /// Whether a move castles.
    fn is_castling(&self, r#move: PyMove) -> PyResult<bool> {
        Ok(r#move.resolve(&self.position)?.is_castling())
    }

    /// Whether a move captures en passant.
    fn is_en_passant(&self, r#move: PyMove) -> PyResult<bool> {
        Ok(r#move.resolve(&self.position)?.is_en_passant())
    }

    /// Whether a move gives check.
    fn gives_check(&self, r#move: PyMove) -> PyResult<bool> {
        Ok(self.position.gives_check(r#move.resolve(&self.position)?))
    }

    /// A move in Standard Algebraic Notation.
    fn san(&self, r#move: PyMove) -> PyResult<String> {
        Ok(self.position.san(r#move.resolve(&self.position)?).as_str().into())
    }

    /// Reads a move in SAN, or as people otherwise write it: "Ng1-f3", "g1f3", "0-0", "e8Q".
    ///
    /// Raises InvalidMoveError, IllegalMoveError or AmbiguousMoveError.
    fn parse_san(&self, san: &str) -> PyResult<PyMove> {
        Ok(self.export(self.read_move(san)?))
    }

    /// Reads a move in UCI notation, or raises InvalidMoveError or IllegalMoveError.
    fn parse_uci(&self, uci: &str) -> PyResult<PyMove> {
        Ok(self.export(PyMove::from_uci(uci)?.resolve(&self.position)?))
    }

    /// The board as an SVG document, with one side at the bottom.
    #[pyo3(signature = (*, orientation=true))]
    fn svg(&self, orientation: bool) -> String {
        let board = SvgBoard::new(self.position).last_move(self.last_move);
        board.seen_by(values::color(orientation)).to_string()
    }

    fn _repr_svg_(&self) -> String {
        self.svg(true)
    }

    fn __str__(&self) -> String {
        self.position.diagram().to_string().trim_end().into()
    }
}
