//! `Game`

use pyo3::{
    exceptions::PyIndexError,
    prelude::*,
    types::{PyString, PyType},
};
use zobrist::{Game, Move};
use zobrist_pgn::parse_line;

use crate::{
    errors::Raise,
    moves::PyMove,
    position::{PyPosition, any_move, arguments, parse_fen},
    values,
    view::PositionView,
};

/// A start position and the moves played from it, like python-chess's Board.
///
/// `start` is a Position or a FEN. `moves` is PGN text such as "1. e4 e5", or an iterable of moves.
/// Moves may go on after the rules have ended the game.
#[pyclass(name = "Game", module = "zobrist", extends = PositionView)]
pub struct PyGame {
    pub game: Game,
}

impl PyGame {
    pub fn create(py: Python<'_>, game: Game) -> PyResult<Bound<'_, PyGame>> {
        Bound::new(py, PyGame::initializer(game))
    }

    fn initializer(game: Game) -> PyClassInitializer<PyGame> {
        PyClassInitializer::from(PositionView::of_game(&game)).add_subclass(PyGame { game })
    }

    /// The base class answers from its own copy of the position, so every change goes through here.
    fn change<T>(this: &mut PyRefMut<'_, PyGame>, change: impl FnOnce(&mut Game) -> T) -> T {
        let result = change(&mut this.game);
        let view = PositionView::of_game(&this.game);
        **this.as_super() = view;
        result
    }

    fn play(this: &mut PyRefMut<'_, PyGame>, mv: Move) -> PyMove {
        let played = this.as_super().export(mv);
        PyGame::change(this, |game| game.push_unchecked(mv));
        played
    }

    /// The value of a `Termination`, and the winner.
    fn ending(&self, claim_draw: bool) -> Option<(&'static str, Option<bool>)> {
        match self.game.outcome() {
            Some(outcome) => Some((outcome.name(), outcome.winner().map(values::is_white))),
            None if claim_draw => self.game.claimable_draw().map(|claim| (claim.name(), None)),
            None => None,
        }
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (start=None, moves=None, *, chess960=false))]
    fn new(
        py: Python<'_>,
        start: Option<&Bound<'_, PyAny>>,
        moves: Option<&Bound<'_, PyAny>>,
        chess960: bool,
    ) -> PyResult<PyClassInitializer<PyGame>> {
        let start = match start.and_then(|start| start.cast::<PyPosition>().ok()) {
            Some(given) => match given.borrow().as_super().position {
                position if chess960 => parse_fen(py, Some(&position.fen()), true)?,
                position => position,
            },
            None => parse_fen(py, start.map(|fen| fen.extract()).transpose()?, chess960)?,
        };
        let mut game = Game::from_position(start);
        if let Some(text) = moves.and_then(|moves| moves.cast::<PyString>().ok()) {
            game = parse_line(start, text.to_str()?).map_err(Raise::raise)?;
        } else if let Some(moves) = moves {
            for mv in moves.try_iter()? {
                game.push_unchecked(any_move(&PositionView::of_game(&game), &mv?)?);
            }
        }
        Ok(PyGame::initializer(game))
    }

    /// The current position, which later moves leave as it is.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyPosition>> {
        PyPosition::create(py, *self.game.position())
    }

    /// The position before the first move.
    #[getter]
    fn start<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyPosition>> {
        PyPosition::create(py, *self.game.start())
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack(&self) -> Vec<PyMove> {
        let plies = self.game.positions().iter().zip(self.game.moves());
        plies.map(|(position, &mv)| PyMove::played_in(position, mv)).collect()
    }

    /// Plays a move. If it is illegal, raises IllegalMoveError and leaves the game as it was.
    fn push(mut this: PyRefMut<'_, Self>, r#move: PyMove) -> PyResult<()> {
        let mv = r#move.resolve(this.game.position())?;
        PyGame::change(&mut this, |game| game.push_unchecked(mv));
        Ok(())
    }

    /// Plays the move that parse_san() reads, and returns it.
    fn push_san(mut this: PyRefMut<'_, Self>, san: &str) -> PyResult<PyMove> {
        let mv = this.as_super().read_move(san)?;
        Ok(PyGame::play(&mut this, mv))
    }

    /// Plays the move that parse_uci() reads, and returns it.
    fn push_uci(mut this: PyRefMut<'_, Self>, uci: &str) -> PyResult<PyMove> {
        let mv = PyMove::from_uci(uci)?.resolve(this.game.position())?;
        Ok(PyGame::play(&mut this, mv))
    }

    /// Takes back the last move and returns it, or raises IndexError.
    fn pop(mut this: PyRefMut<'_, Self>) -> PyResult<PyMove> {
        let mv = PyGame::change(&mut this, Game::pop).ok_or_else(no_moves)?;
        Ok(this.as_super().export(mv))
    }

    /// The last move, or raises IndexError.
    fn peek(&self) -> PyResult<PyMove> {
        let &mv = self.game.moves().last().ok_or_else(no_moves)?;
        Ok(PyMove::played_in(self.game.position(), mv))
    }

    /// An independent game with the same moves.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyGame>> {
        PyGame::create(py, self.game.clone())
    }

    /// The moves on one line, numbered and in SAN.
    fn movetext(&self) -> String {
        self.game.to_movetext()
    }

    /// How often the current position has occurred, this time included.
    fn repetitions(&self) -> usize {
        self.game.repetitions()
    }

    /// Whether the current position has occurred at least `count` times.
    #[pyo3(signature = (count=3))]
    fn is_repetition(&self, count: usize) -> bool {
        self.game.repetitions() >= count
    }

    /// Whether the position has occurred three times, or a legal move would make one do so.
    fn can_claim_threefold_repetition(&self) -> bool {
        self.game.can_claim_threefold_repetition()
    }

    /// Whether each side has made 50 moves without a capture or a pawn move, or will have after a
    /// legal move, and the game is not over.
    fn can_claim_fifty_moves(&self) -> bool {
        self.game.can_claim_fifty_moves()
    }

    /// Whether the player to move may claim a draw, by repetition or the fifty-move rule.
    fn can_claim_draw(&self) -> bool {
        self.game.claimable_draw().is_some()
    }

    /// How the game has ended, or None. With `claim_draw`, a draw that can be claimed ends it.
    #[pyo3(signature = (*, claim_draw=false))]
    fn outcome<'py>(
        &self,
        py: Python<'py>,
        claim_draw: bool,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.ending(claim_draw).map(|(name, winner)| values::outcome(py, name, winner)).transpose()
    }

    /// Whether outcome() has an answer.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.ending(claim_draw).is_some()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" if outcome() has no answer.
    #[pyo3(signature = (*, claim_draw=false))]
    fn result(&self, py: Python<'_>, claim_draw: bool) -> PyResult<String> {
        match self.outcome(py, claim_draw)? {
            Some(outcome) => outcome.call_method0("result")?.extract(),
            None => Ok("*".into()),
        }
    }

    fn __eq__(&self, other: PyRef<'_, Self>) -> bool {
        self.game == other.game
    }

    fn __repr__(&self) -> String {
        let moves = format!(", '{}'", self.movetext());
        format!("Game({})", arguments(self.game.start(), &moves))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Parts<'py>)> {
        Ok((py.get_type::<PyGame>(), (self.start(py)?, self.move_stack())))
    }
}

type Parts<'py> = (Bound<'py, PyPosition>, Vec<PyMove>);

fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played")
}
