//! Searching with another program, which is not trusted to end, or to keep to the rules.

use std::{
    path::Path,
    process::{Command, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use zobrist::{Game, Move, Position, UciMove};
use zobrist_engine::Control;

use super::{EngineChoice, Limit, ScoredLine, legal_line};
use crate::uci::{Bound, EngineError, Event, Failure, Info, MAX_LINES, Settings, UciEngine};

pub(super) fn start(
    program: &Path,
    choice: &EngineChoice,
    control: &Control,
) -> Result<UciEngine, EngineError> {
    let settings = Settings {
        timeout: choice.timeout,
        watcher: Arc::new(control.clone()),
        ..Settings::default()
    };
    let start = |program: &Path| {
        UciEngine::start(Command::new(program).stderr(Stdio::null()), settings.clone())
    };
    // A download in the current folder must not take the place of an installed engine.
    let mut engine = match start(program) {
        Err(EngineError { failure: Failure::CannotStart(_), .. })
            if program.is_relative() && program.is_file() =>
        {
            start(&Path::new(".").join(program))
        }
        started => started,
    }?;
    // Without this, some engines play for a win, and their scores favour the side to move.
    if engine.option("UCI_AnalyseMode").is_some() {
        engine.set_option("UCI_AnalyseMode", "true")?;
    }
    choice.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
    engine.ping().map(|()| engine)
}

pub(super) fn search(
    engine: &mut UciEngine,
    game: &Game,
    limit: Limit,
    lines: usize,
    control: &Control,
    on_progress: &mut dyn FnMut(&[ScoredLine]),
) -> Result<Vec<ScoredLine>, EngineError> {
    engine.settings.watcher = Arc::new(control.clone());
    let (position, is_chess960) = (game.position(), game.position().is_chess960());
    for (name, value, is_needed) in [
        ("UCI_Chess960", is_chess960.to_string(), is_chess960),
        ("MultiPV", lines.to_string(), lines > 1),
    ] {
        if is_needed || engine.option(name).is_some() {
            engine.set_option(name, &value)?;
        }
    }
    let go = match limit {
        Limit::Depth(depth) => format!("depth {depth}"),
        Limit::Nodes(nodes) => format!("nodes {nodes}"),
    };
    engine.go(&describe(game), &go)?;

    let (mut found, mut watchdog) =
        (Vec::<ScoredLine>::new(), Watchdog::new(limit, engine.settings.timeout));
    let best = loop {
        let event = engine.next_event().inspect_err(|_| drop(engine.send("stop")))?;
        watchdog.check(engine, event.as_ref())?;
        match event {
            Some(Event::BestMove { best, .. }) => break best,
            Some(Event::Info(info)) => {
                let rank = info.count("multipv").unwrap_or(1).saturating_sub(1) as usize;
                if let Some(line) =
                    exact_line(position, &info).filter(|_| rank < lines && rank <= found.len())
                {
                    found.splice(rank..found.len().min(rank + 1), [line]);
                    if found.iter().all(|line| !line.moves.is_empty()) {
                        on_progress(&found);
                    }
                }
            }
            _ => {}
        }
    };
    let best = legal_line(*position, best.parse().ok(), to_move)
        .pop()
        .ok_or_else(|| engine.fail(Failure::IllegalMove(best)))?;
    let first = found.first_mut().ok_or_else(|| engine.fail(Failure::NoScore))?;
    if first.moves.first() != Some(&best) {
        first.moves = vec![best];
    }
    first.nodes = watchdog.progress.1;
    if watchdog.stopped_at.is_none() {
        // An engine that has found a mate, or has only one move, may rightly end early.
        match limit {
            Limit::Depth(depth) => first.depth = first.depth.max(depth),
            Limit::Nodes(nodes) => first.nodes = first.nodes.max(nodes),
        }
    }
    found.retain(|line| !line.moves.is_empty());
    Ok(found)
}

/// What follows the word `position`. It starts after any null move, which engines do not take.
fn describe(game: &Game) -> String {
    let first = game.moves().iter().rposition(|mv| mv.is_null()).map_or(0, |ply| ply + 1);
    let (start, moves) = (&game.positions()[first], &game.moves()[first..]);
    let fen = if start.is_chess960() { start.shredder_fen() } else { start.fen() };
    let played: String = moves.iter().map(|&mv| format!(" {}", start.uci(mv))).collect();
    format!("fen {fen}{}{played}", if moves.is_empty() { "" } else { " moves" })
}

fn to_move(mv: UciMove, position: &Position) -> Option<Move> {
    mv.to_move(position).ok()
}

fn exact_line(position: &Position, info: &Info) -> Option<ScoredLine> {
    let score = info.score.filter(|_| info.bound == Bound::Exact)?;
    let moves = legal_line(*position, info.pv.iter().copied(), to_move);
    let [depth, nodes] = ["depth", "nodes"].map(|name| info.count(name).unwrap_or(0));
    Some(ScoredLine::new(position, score, moves, depth, nodes))
}

/// Stops a search that has stalled or has passed its limit, and kills an engine that does not stop.
struct Watchdog {
    limit: Limit,
    timeout: Duration,
    started: Instant,
    /// The greatest depth and the most nodes so far, and how long the search had then taken.
    progress: (u64, u64),
    progress_at: Duration,
    stopped_at: Option<Duration>,
    lines: usize,
}

impl Watchdog {
    fn new(limit: Limit, timeout: Duration) -> Watchdog {
        let (progress, progress_at, stopped_at, lines) = Default::default();
        Watchdog {
            limit,
            timeout,
            started: Instant::now(),
            progress,
            progress_at,
            stopped_at,
            lines,
        }
    }

    fn check(&mut self, engine: &mut UciEngine, event: Option<&Event>) -> Result<(), EngineError> {
        /// One iteration may take so many times as long as all before it.
        const GROWTH: u32 = 20;
        let now = self.started.elapsed();
        if let Some(Event::Info(info)) = event {
            let [depth, nodes] = ["depth", "nodes"].map(|name| info.count(name).unwrap_or(0));
            let progress = (depth.max(self.progress.0), nodes.max(self.progress.1));
            if progress != self.progress {
                (self.progress, self.progress_at) = (progress, now);
            }
        }
        self.lines += usize::from(event.is_some());
        let is_past_limit = match self.limit {
            Limit::Depth(depth) => self.progress.0 > u64::from(depth) + 1,
            Limit::Nodes(nodes) => self.progress.1 / 2 > nodes,
        };
        let grace = self.timeout / 2;
        match self.stopped_at {
            _ if self.lines > MAX_LINES => Err(engine.fail(Failure::Floods)),
            Some(stopped_at) if now - stopped_at > grace => {
                let waited = Duration::from_secs(now.as_secs_f64().ceil() as u64);
                Err(engine.fail(Failure::Hangs("go", waited)))
            }
            None if engine.is_searching()
                && (is_past_limit
                    || now - self.progress_at > self.timeout.max(GROWTH * self.progress_at)) =>
            {
                self.stopped_at = Some(now);
                engine.send("stop")
            }
            _ => Ok(()),
        }
    }
}
