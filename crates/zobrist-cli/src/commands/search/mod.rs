//! `zobrist search`

mod problems;
mod report_json;

use std::{
    io::{self, Write},
    num::NonZero,
    path::PathBuf,
    time::Duration,
};

use anyhow::Result;
use report_json::ReportJson;
use zobrist::{Game, Position};
use zobrist_engine::{Control, Engine, Limits, Line, Report, Score};

use crate::{
    args::{EncodingArg, PositionArgs, Threads},
    json,
    output::{self, BOLD, DIM, counted, grouped, numbered},
};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Keeps each iteration to about one row of a terminal.
const PLIES_IN_A_ROW: usize = 10;

/// Find the best move with the engine, and see what its transposition table saves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zobrist search \"1. e4 e5 2. Nf3 Nc6\" --time 5000 --lines 3
  zobrist search \"8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w\" --compare
  zobrist search --suite wac.epd --time 100")]
pub struct Search {
    #[command(flatten)]
    position: PositionArgs,

    /// Stop at this depth, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=126))]
    depth: Option<u32>,

    /// Stop after this many milliseconds [default: 1000, if nothing else stops the search]
    #[arg(long, value_name = "MS")]
    time: Option<NonZero<u64>>,

    /// Stop after this many nodes
    #[arg(long, value_name = "N")]
    nodes: Option<NonZero<u64>>,

    /// The transposition table's size in MiB; 0 turns it off
    #[arg(long, value_name = "MB", default_value_t = 64)]
    hash: usize,

    /// Show this many best lines
    #[arg(long, value_name = "N", default_value = "1", alias = "multipv")]
    lines: NonZero<usize>,

    /// Search again without the table, within the same limits
    #[arg(long)]
    compare: bool,

    /// Score the `bm`, `am` and mate problems of an EPD file; the limits apply to each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "fen", "lines", "compare"])]
    suite: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingArg,

    #[command(flatten)]
    threads: Threads,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn run(self) -> Result<()> {
        match &self.suite {
            Some(path) => self.score_suite(path),
            None if self.json => self.analyse_as_json(&self.position.game()?),
            None => self.analyse(&self.position.game()?),
        }
    }

    fn engine(&self, mebibytes: usize) -> Result<Engine> {
        let mut engine = Engine::new(mebibytes)?;
        engine.set_threads(self.threads.get())?;
        Ok(engine)
    }

    fn limits(&self) -> Limits {
        let is_unlimited = self.depth.is_none() && self.nodes.is_none();
        let time = self.time.map(|ms| Duration::from_millis(ms.get()));
        let mut limits = Limits::new().lines(self.lines.get());
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes.get());
        }
        if let Some(time) = time.or(is_unlimited.then_some(DEFAULT_TIME)) {
            limits = limits.time(time);
        }
        limits
    }

    fn without_table(&self, game: &Game) -> Result<Option<Report>> {
        self.compare.then(|| Ok(self.engine(0)?.search(game, &self.limits()))).transpose()
    }

    fn analyse_as_json(&self, game: &Game) -> Result<()> {
        let report = self.engine(self.hash)?.search(game, &self.limits());
        json::print(&ReportJson::new(game.position(), &report, self.without_table(game)?.as_ref()))
    }

    fn analyse(&self, game: &Game) -> Result<()> {
        let (mut engine, root) = (self.engine(self.hash)?, game.position());
        let mut out = output::stdout();
        output::write_board(&mut out, &game.convert())?;
        if root.legal_move_count() == 0 {
            let outcome = root.outcome().map(|outcome| outcome.to_string()).unwrap_or_default();
            return Ok(writeln!(out, "There is no move to search for: {outcome}.")?);
        }

        writeln!(out, "{DIM}Depth    Score          Nodes      Time  Line{DIM:#}")?;
        let (control, mut written) = (Control::new(), Ok(()));
        let mut last_row: Option<Line> = None;
        let report = engine.search_with(game, &self.limits(), &control, |report| {
            // A proven mate goes through a hundred iterations that say nothing new.
            let line = report.best_line();
            let is_same = |last: Line| (last.score(), last.moves()) == (line.score(), line.moves());
            if !last_row.replace(line.clone()).is_some_and(is_same) && written.is_ok() {
                written = write_iteration(&mut out, root, report).inspect_err(|_| control.stop());
            }
        });
        written?;

        writeln!(out)?;
        output::write_fields(&mut out, &self.summary(game, &report)?)?;
        Ok(())
    }

    fn summary(&self, game: &Game, report: &Report) -> Result<Vec<(&'static str, String)>> {
        let root = game.position();
        let mut fields = vec![("Best move", verdict(root, report))];
        for (index, line) in report.lines().iter().enumerate() {
            let moves = numbered(*root, line.moves());
            fields.push(match report.lines().len() {
                1 => ("Line", moves),
                _ => {
                    (if index == 0 { "Lines" } else { "" }, format!("{:>6}  {moves}", line.score()))
                }
            });
        }
        fields.extend([("Search", effort(report)), ("Table", table_use(report))]);
        if let Some(other) = self.without_table(game)? {
            fields.extend([("Without it", effort(&other)), ("", verdict(root, &other))]);
        }
        Ok(fields)
    }
}

fn write_iteration(out: &mut impl Write, root: &Position, report: &Report) -> io::Result<()> {
    let moves = report.best_line().moves();
    writeln!(
        out,
        "{:5}  {:>7}  {:>13}  {:6.2} s  {}",
        report.depth(),
        report.score(),
        grouped(report.nodes()),
        report.elapsed().as_secs_f64(),
        numbered(*root, &moves[..moves.len().min(PLIES_IN_A_ROW)]),
    )
}

fn best_san(root: &Position, report: &Report) -> String {
    report.best_move().map_or("none".into(), |mv| root.san(mv).to_string())
}

/// The best move, and its score in words.
fn verdict(root: &Position, report: &Report) -> String {
    let (us, them) = (root.turn(), !root.turn());
    let outlook = match report.score() {
        Score::Mate(moves) if moves > 0 => format!("{us} mates in {moves}"),
        Score::Mate(moves) => format!("{them} mates in {}", -moves),
        score => format!("{score} for {us}"),
    };
    format!("{BOLD}{}{BOLD:#}, {outlook}", best_san(root, report))
}

fn effort(report: &Report) -> String {
    let (depth, nodes, seconds) = (report.depth(), report.nodes(), report.elapsed().as_secs_f64());
    let (count, rate) = (counted(nodes, "node"), output::rate(nodes, seconds));
    format!("depth {depth}, {count} in {seconds:.2} s, {rate} a second")
}

fn table_use(report: &Report) -> String {
    let (probes, cutoffs) = (report.table_probes(), report.table_cutoffs());
    if probes == 0 {
        return "off".into();
    }
    let known = percent(report.table_hits(), probes);
    let saved = counted(cutoffs, "subtree");
    format!("knew {known} of {}, and saved searching {saved}", counted(probes, "position"))
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole as f64)
}
