//! Test positions from EPD suites.

use zobrist::{Epd, Game, Move, MoveError, Position};

use crate::{Engine, Limits, Report, Score};

/// A position with a known answer: best moves (`bm`), moves to avoid (`am`), or a mate in so many
/// moves (`dm 3` or `bm #3`, and `bm #-3` if the side to move is mated).
///
/// ```
/// use zobrist_engine::{Engine, Limits, Problem};
///
/// let problem = Problem::new(&"6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;".parse()?)?;
/// let report = problem.search(&mut Engine::new(1)?, &Limits::new().depth(3));
/// assert!(problem.is_solved_by(&report));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    position: Position,
    best: Vec<Move>,
    avoid: Vec<Move>,
    mate: Option<i32>,
}

/// Why an EPD record is not a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The record does not say what the answer is.
    #[error("no `bm`, `am` or `dm` operation gives the answer")]
    NoAnswer,
    /// This operand is not a legal move.
    #[error("{0:?}: {1}")]
    Move(String, MoveError),
    /// This operand is not the length of a mate.
    #[error("{0:?} is not a number of moves to mate")]
    Mate(String),
}

impl Problem {
    /// Reads the problem that an EPD record sets.
    ///
    /// # Errors
    ///
    /// If the record has no answer, or one that cannot be read.
    pub fn new(epd: &Epd) -> Result<Problem, ProblemError> {
        let position = *epd.position();
        let words = |opcode| {
            let operands = epd.operands(opcode).unwrap_or_default().iter();
            operands.flat_map(|operand| operand.split([' ', ','])).filter(|word| !word.is_empty())
        };
        let read_move = |word: &str| {
            position.parse_move(word).map_err(|error| ProblemError::Move(word.into(), error))
        };
        let read_mate = |word: &str| match word.trim_start_matches('#').parse::<i16>() {
            Ok(moves) if moves != 0 => Ok(i32::from(moves)),
            _ => Err(ProblemError::Mate(word.into())),
        };
        let (mates, best): (Vec<_>, Vec<_>) = words("bm").partition(|word| word.starts_with('#'));
        let problem = Problem {
            position,
            best: best.into_iter().map(read_move).collect::<Result<_, _>>()?,
            avoid: words("am").map(read_move).collect::<Result<_, _>>()?,
            mate: words("dm").chain(mates).next().map(read_mate).transpose()?,
        };
        let is_open = problem.best.is_empty() && problem.avoid.is_empty() && problem.mate.is_none();
        if is_open { Err(ProblemError::NoAnswer) } else { Ok(problem) }
    }

    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Clears the engine and searches the position. A mate problem ends as soon as it is solved.
    pub fn search(&self, engine: &mut Engine, limits: &Limits) -> Report {
        let limits = Limits { mate: self.mate.map(i32::unsigned_abs), ..limits.clone() };
        engine.clear();
        engine.search(&Game::from_position(self.position), &limits)
    }

    /// Whether a search met every condition. A faster mate than the stated one counts.
    pub fn is_solved_by(&self, report: &Report) -> bool {
        let Some(mv) = report.best_move() else { return false };
        let mates_in_time = |wanted: i32| {
            matches!(report.score(), Score::Mate(moves)
                if moves.signum() == wanted.signum() && moves.abs() <= wanted.abs())
        };
        (self.best.is_empty() || self.best.contains(&mv))
            && !self.avoid.contains(&mv)
            && self.mate.is_none_or(mates_in_time)
    }
}
