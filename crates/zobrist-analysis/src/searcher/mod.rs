//! Searching a position with the built-in engine or any other.

mod external;

use std::{path::PathBuf, time::Duration};

use zobrist::{Game, Move, Position};
use zobrist_engine::{Control, Engine, Limits, Report, Score};
use zobrist_pgn::Evaluation;

use crate::uci::{EngineError, Failure, Settings, UciEngine, UciOption};

const BUILT_IN: &str = concat!("zobrist ", env!("CARGO_PKG_VERSION"));

/// Setting any other option may change what an engine thinks, and so makes it another engine to the store.
const NEUTRAL_OPTIONS: [&str; 9] = [
    "Hash",
    "Threads",
    "MultiPV",
    "Ponder",
    "Clear Hash",
    "Move Overhead",
    "UCI_ShowWDL",
    "UCI_Chess960",
    "Debug Log File",
];

/// When a search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// At this depth, in plies.
    Depth(u8),
    /// After so many nodes.
    Nodes(u64),
}

/// A line of best play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoredLine {
    /// For White.
    pub evaluation: Evaluation,
    /// Each is legal after those before it, and there is at least one.
    pub moves: Vec<Move>,
    /// The depth that the search has reached.
    pub depth: u8,
    /// The nodes that it has taken, for all its lines.
    pub nodes: u64,
}

impl ScoredLine {
    fn new(
        position: &Position,
        score: Score,
        moves: Vec<Move>,
        depth: u64,
        nodes: u64,
    ) -> ScoredLine {
        let evaluation = match score {
            Score::Centipawns(centipawns) => Evaluation::Centipawns(centipawns),
            // The side to move has a move, so it is not mated yet.
            Score::Mate(moves) => Evaluation::Mate(if moves == 0 { -1 } else { moves }),
        };
        let depth = depth.min((crate::Analysis::EXACT - 1).into()) as u8;
        ScoredLine { evaluation: evaluation.relative_to(position.turn()), moves, depth, nodes }
    }
}

/// An engine to start, with its options. The default is the built-in one.
#[derive(Clone, Debug)]
pub struct EngineChoice {
    /// The program of an engine that speaks UCI. A bare name is looked for in `PATH`, and then in the current folder.
    pub program: Option<PathBuf>,
    /// Names and values. The built-in engine has `Hash` and `Threads`.
    pub options: Vec<(String, String)>,
    /// How long the program may be silent before it is taken to hang. A long search may be silent for longer.
    pub timeout: Duration,
}

impl Default for EngineChoice {
    fn default() -> EngineChoice {
        EngineChoice { program: None, options: Vec::new(), timeout: Settings::default().timeout }
    }
}

impl EngineChoice {
    /// Starts it. `control` can end the wait.
    ///
    /// # Errors
    ///
    /// If it cannot be started, or refuses an option.
    pub fn start(&self, control: &Control) -> Result<Searcher, EngineError> {
        let Some(program) = &self.program else {
            let bad = |reason| EngineError {
                engine: BUILT_IN.into(),
                failure: Failure::BadOption(reason),
            };
            let engine = Kind::BuiltIn(self.built_in().map_err(bad)?.into());
            return Ok(Searcher { name: BUILT_IN.into(), engine });
        };
        let engine = external::start(program, self, control)?;
        let changed = self.options.iter().filter_map(|(name, value)| {
            let option = engine.option(name)?;
            let is_neutral =
                NEUTRAL_OPTIONS.iter().any(|name| name.eq_ignore_ascii_case(&option.name));
            let value =
                option.check(value).ok()?.filter(|value| Some(value) != option.default.as_ref())?;
            (!is_neutral).then(|| format!(", {}={value}", option.name))
        });
        let mut parts = Vec::from_iter(changed);
        parts.sort();
        Ok(Searcher {
            name: engine.name().to_owned() + &parts.concat(),
            engine: Kind::External(engine.into()),
        })
    }

    /// The cores that one engine takes.
    pub(crate) fn threads(&self) -> usize {
        let option =
            self.options.iter().rfind(|(name, _)| name.trim().eq_ignore_ascii_case("Threads"));
        option.and_then(|(_, value)| value.trim().parse().ok()).unwrap_or(1).max(1)
    }

    fn built_in(&self) -> Result<Engine, String> {
        const OPTIONS: [&str; 2] =
            ["name Hash type spin min 1 max 1048576", "name Threads type spin min 1 max 256"];
        let (options, mut values) =
            (OPTIONS.map(|text| UciOption::parse(text).unwrap_or_default()), [16, 1]);
        for (name, value) in &self.options {
            let place =
                options.iter().position(|option| option.name.eq_ignore_ascii_case(name.trim()));
            let place =
                place.ok_or_else(|| format!("has no option {name:?}, only Hash and Threads"))?;
            values[place] =
                options[place].check(value)?.and_then(|value| value.parse().ok()).unwrap_or(1);
        }
        let engine = Engine::new(values[0])
            .and_then(|mut engine| engine.set_threads(values[1]).map(|()| engine));
        engine.map_err(|cause| format!("cannot be set up: {cause}"))
    }
}

/// A running engine, whose answers are checked.
///
/// ```
/// use zobrist_analysis::{Control, EngineChoice, Evaluation, Limit};
///
/// let game = zobrist::Game::from_position("6k1/8/6K1/8/8/8/8/R7 w".parse()?);
/// let control = Control::new();
/// let lines = EngineChoice::default().start(&control)?.search(&game, Limit::Depth(3), 1, &control, &mut |_| {})?;
/// assert_eq!(lines[0].evaluation, Evaluation::Mate(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Searcher {
    name: String,
    engine: Kind,
}

#[derive(Debug)]
enum Kind {
    BuiltIn(Box<Engine>),
    External(Box<UciEngine>),
}

impl Searcher {
    /// The engine's name, with the options that change its scores.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many best lines it can give at once.
    pub fn most_lines(&self) -> usize {
        match &self.engine {
            Kind::External(engine) if engine.option("MultiPV").is_none() => 1,
            _ => usize::MAX,
        }
    }

    /// Finds up to so many best lines at the end of a game, and shows `on_progress` the better ones on the way. There
    /// are none if there is no legal move.
    ///
    /// # Errors
    ///
    /// If the engine fails, or `control` stops the search. Only after the second is it fit for another.
    pub fn search(
        &mut self,
        game: &Game,
        limit: Limit,
        lines: usize,
        control: &Control,
        on_progress: &mut dyn FnMut(&[ScoredLine]),
    ) -> Result<Vec<ScoredLine>, EngineError> {
        let position = game.position();
        let engine = match &mut self.engine {
            _ if !position.has_legal_moves() => return Ok(Vec::new()),
            Kind::External(engine) => {
                return external::search(engine, game, limit, lines, control, on_progress);
            }
            Kind::BuiltIn(engine) => engine,
        };
        let limits = match limit {
            Limit::Depth(depth) => Limits::new().depth(depth.into()),
            Limit::Nodes(nodes) => Limits::new().nodes(nodes),
        };
        let scored = |report: &Report| {
            Vec::from_iter(report.lines().iter().map(|line| {
                ScoredLine::new(
                    position,
                    line.score(),
                    line.moves().into(),
                    line.depth().into(),
                    report.nodes(),
                )
            }))
        };
        let mut report = engine.search_with(game, &limits.lines(lines), control, |report| {
            on_progress(&scored(report))
        });
        if report.depth() == 0 {
            // Too few nodes leave no score.
            report =
                engine.search_with(game, &Limits::new().depth(1).lines(lines), control, |_| {});
        }
        if control.is_stopped() {
            return Err(EngineError { engine: BUILT_IN.into(), failure: Failure::Cancelled });
        }
        Ok(scored(&report))
    }
}

/// Whether a search of a game's last position needs the earlier ones, so that its result holds for no other game.
pub(crate) fn needs_history(line: &[Position]) -> bool {
    let Some((position, earlier)) = line.split_last() else { return false };
    let mut reversible = earlier.iter().rev().take(position.halfmove_clock() as usize);
    is_near_fifty_moves(position)
        || reversible.any(|other| other.key() == position.key() && other.repeats(position))
}

pub(crate) fn is_near_fifty_moves(position: &Position) -> bool {
    position.halfmove_clock() > 80
}

/// The moves that can be played in turn, up to the first that cannot.
pub(crate) fn legal_line<T>(
    mut position: Position,
    moves: impl IntoIterator<Item = T>,
    to_move: impl Fn(T, &Position) -> Option<Move>,
) -> Vec<Move> {
    let play = |item| {
        let mv = to_move(item, &position).filter(|&mv| position.is_legal(mv))?;
        position = position.play_unchecked(mv);
        Some(mv)
    };
    moves.into_iter().map_while(play).collect()
}
