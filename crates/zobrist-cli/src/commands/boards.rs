//! `zobrist boards`

use std::{io::Write, time::Instant};

use anyhow::{Result, bail};
use serde::Serialize;
use zobrist::{PerftCount, PerftMode, Position};
use zobrist_boards::{BoardPerft, Representation};

use crate::{
    args::{self, PositionArgs},
    json,
    output::{self, BOLD, counted, grouped},
    table::{Column, write_table},
};

/// Enough for a steady time, while the slowest board takes a second or so.
const MAX_DEFAULT_NODES: u64 = 6_000_000;
const MAX_DEFAULT_DEPTH: u32 = 12;

/// Compare the classic board representations, or draw how one of them stores a position
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist boards\n  zobrist boards --layout 0x88 e4 e5 Nf3")]
pub struct Boards {
    #[command(flatten)]
    position: PositionArgs,

    /// Draw this representation instead of comparing them all
    #[arg(long, value_name = "NAME", value_parser = args::representation())]
    layout: Option<Representation>,

    /// Play every line of this many plies [default: as many as give a few million lines]
    #[arg(long, value_parser = clap::value_parser!(u32).range(..64), conflicts_with = "layout")]
    depth: Option<u32>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Trial {
    board: Representation,
    count: PerftCount,
    seconds: f64,
}

#[derive(Serialize)]
struct BoardsJson {
    depth: u32,
    boards: Vec<TrialJson>,
}

#[derive(Serialize)]
struct TrialJson {
    name: &'static str,
    bytes: usize,
    table_bytes: usize,
    nodes: u64,
    key_sum: String,
    seconds: f64,
}

#[derive(Serialize)]
struct LayoutJson {
    name: &'static str,
    layout: String,
}

impl Boards {
    pub fn run(self) -> Result<()> {
        let position = *self.position.game()?.position();
        if let Some(board) = self.layout {
            return self.print_layout(board, &position);
        }
        let depth = self.depth.unwrap_or_else(|| default_depth(&position));
        let trials: Vec<_> =
            Representation::ALL.iter().map(|&board| Trial::run(board, &position, depth)).collect();
        if self.json {
            let boards: Vec<_> = trials.iter().map(Trial::to_json).collect();
            json::print(&BoardsJson { depth, boards })?;
        } else {
            print_comparison(&trials, depth)?;
        }
        check_agreement(&trials)
    }

    fn print_layout(&self, board: Representation, position: &Position) -> Result<()> {
        let layout = board.layout(position);
        if self.json {
            return json::print(&LayoutJson { name: board.name(), layout });
        }
        let (bytes, tables) = (board.bytes(), grouped(board.table_bytes() as u64));
        let heading =
            format!("{BOLD}{board}{BOLD:#}: {bytes} bytes a position, {tables} of tables");
        Ok(write!(output::stdout(), "{heading}\n\n{layout}")?)
    }
}

impl Trial {
    fn run(board: Representation, position: &Position, depth: u32) -> Trial {
        let perft = BoardPerft::new(board).mode(PerftMode::Make);
        // Tables are built on first use, which must not be timed.
        perft.run(&Position::START, 2);
        let started = Instant::now();
        let count = perft.run(position, depth);
        Trial { board, count, seconds: started.elapsed().as_secs_f64() }
    }

    fn speed(&self) -> f64 {
        self.count.nodes as f64 / self.seconds.max(1e-9)
    }

    fn to_json(&self) -> TrialJson {
        TrialJson {
            name: self.board.name(),
            bytes: self.board.bytes(),
            table_bytes: self.board.table_bytes(),
            nodes: self.count.nodes,
            key_sum: format!("{:016x}", self.count.key_sum),
            seconds: self.seconds,
        }
    }
}

fn default_depth(position: &Position) -> u32 {
    let fits = |&depth: &u32| (1..=MAX_DEFAULT_NODES).contains(&zobrist::perft(position, depth));
    (2..=MAX_DEFAULT_DEPTH).take_while(fits).last().unwrap_or(1)
}

fn print_comparison(trials: &[Trial], depth: u32) -> Result<()> {
    let bar = |trial: &Trial, width: f64, measure: fn(&Trial) -> f64| {
        bar(measure(trial) / trials.iter().map(measure).fold(1.0, f64::max) * width)
    };
    // Each figure is as wide as its heading, so that the bars start in line.
    let rows = trials.iter().map(|trial| {
        let (bytes, tables) = (trial.board.bytes(), grouped(trial.board.table_bytes() as u64));
        [
            trial.board.to_string(),
            format!("{:9.1} {}", trial.speed() / 1e6, bar(trial, 24.0, Trial::speed)),
            format!("{bytes:5} {}", bar(trial, 8.0, |trial| trial.board.bytes() as f64)),
            format!("{tables:>11} {}", bar(trial, 8.0, |trial| trial.board.table_bytes() as f64)),
        ]
    });
    let columns = ["Board", "M nodes/s", "Bytes", "Table bytes"].map(Column::Left);
    let mut out = output::stdout();
    writeln!(out, "{} at depth {depth}\n", counted(trials[0].count.nodes, "node"))?;
    Ok(write_table(&mut out, columns, rows)?)
}

/// A bar of so many characters, to an eighth of one. Anything above zero shows.
fn bar(length: f64) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (8.0 * length).ceil() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

fn check_agreement(trials: &[Trial]) -> Result<()> {
    let describe = |Trial { board, count, .. }: &Trial| {
        format!("{board} has {} nodes and key sum {:016x}", count.nodes, count.key_sum)
    };
    if let Some(odd) = trials.iter().find(|trial| trial.count != trials[0].count) {
        bail!("the boards disagree: {}, but {}", describe(&trials[0]), describe(odd));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_different_count_is_an_error_that_names_the_board() {
        let trial =
            |index: usize, depth| Trial::run(Representation::ALL[index], &Position::START, depth);
        let error = check_agreement(&[trial(0, 1), trial(1, 1), trial(2, 2)]).unwrap_err();
        assert!(error.to_string().contains("but 8x8 has 400 nodes"), "{error}");
    }
}
