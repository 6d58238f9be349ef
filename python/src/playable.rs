//! What standard chess and the variants have in common, beyond what reading games needs.

use pyo3::{prelude::*, types::IntoPyDict};
use zobrist::{Bitboard, Color, DroppedRights, FenParser, Game, Move, Position, Role, UciMove};
use zobrist_db::Searchable;
use zobrist_variants::{VariantGame, VariantMove, VariantPosition};

use crate::{game::PyGame, moves::PyMove};

pub trait Playable: Searchable {
    /// Reads a position of the same variant as this one.
    fn parse_like(&self, fen: &str, parser: FenParser) -> Result<Self, String>;

    fn dropped_rights(&self, fen: &str) -> Option<DroppedRights>;

    fn standard_positions(positions: &[Self]) -> Option<&[Position]>;

    fn standard_game(game: &Self::Game) -> Option<&Game>;

    fn pieces(&self, color: Color, role: Role) -> Bitboard;

    fn legal_move_count(&self) -> usize;

    fn uci_move(&self, mv: Self::Move) -> UciMove;

    fn suggest_moves(&self, text: &str) -> Vec<Self::Move>;

    /// A Game for standard chess, and a Board for a variant.
    fn export_line<'py>(py: Python<'py>, line: &Self::Game) -> PyResult<Bound<'py, PyAny>>;
}

impl Playable for Position {
    fn parse_like(&self, fen: &str, parser: FenParser) -> Result<Position, String> {
        parser.parse(fen).map_err(|cause| cause.to_string())
    }

    fn dropped_rights(&self, fen: &str) -> Option<DroppedRights> {
        self.dropped_rights(fen)
    }

    fn standard_positions(positions: &[Position]) -> Option<&[Position]> {
        Some(positions)
    }

    fn standard_game(game: &Game) -> Option<&Game> {
        Some(game)
    }

    fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.pieces(color, role)
    }

    fn legal_move_count(&self) -> usize {
        self.legal_move_count()
    }

    fn uci_move(&self, mv: Move) -> UciMove {
        self.uci_move(mv)
    }

    fn suggest_moves(&self, text: &str) -> Vec<Move> {
        self.suggest_moves(text).to_vec()
    }

    fn export_line<'py>(py: Python<'py>, line: &Game) -> PyResult<Bound<'py, PyAny>> {
        PyGame::create(py, line.clone()).map(Bound::into_any)
    }
}

impl Playable for VariantPosition {
    fn parse_like(&self, fen: &str, parser: FenParser) -> Result<VariantPosition, String> {
        VariantPosition::from_fen(self.variant(), fen, parser).map_err(|cause| cause.to_string())
    }

    fn dropped_rights(&self, fen: &str) -> Option<DroppedRights> {
        self.dropped_rights(fen)
    }

    fn standard_positions(_: &[VariantPosition]) -> Option<&[Position]> {
        None
    }

    fn standard_game(_: &VariantGame) -> Option<&Game> {
        None
    }

    fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.pieces(color, role)
    }

    fn legal_move_count(&self) -> usize {
        self.legal_moves().len()
    }

    fn uci_move(&self, mv: VariantMove) -> UciMove {
        self.uci(mv)
    }

    fn suggest_moves(&self, text: &str) -> Vec<VariantMove> {
        self.suggest_moves(text)
    }

    fn export_line<'py>(py: Python<'py>, line: &VariantGame) -> PyResult<Bound<'py, PyAny>> {
        let (start, variants) = (line.start(), py.import("zobrist.variant")?);
        let class = variants.call_method1("find_variant", (start.variant().name(),))?;
        let chess960 = [("chess960", start.is_chess960())].into_py_dict(py)?;
        let board = class.call((start.fen(),), Some(&chess960))?;
        for (position, &mv) in line.positions().iter().zip(line.moves()) {
            board.call_method1("push", (PyMove::from(position.uci(mv)),))?;
        }
        Ok(board)
    }
}
