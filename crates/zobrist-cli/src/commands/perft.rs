//! `zobrist perft`

use std::{
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use zobrist::{EpdOperation, PerftCount, PerftMode, Position, cpu::Tier};
use zobrist_boards::{Board, BoardPerft, Representation};
use zobrist_variants::{Variant, VariantMove, VariantPerft, VariantPosition};

use crate::{
    args::{self, EncodingArg, PositionArgs, Threads, VariantArg},
    figures::Figures,
    output::{self, counted},
    suite::Suite,
    table::{Column, write_table},
};

/// Count every line of a given length, to test and time move generation
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist perft 6\n  zobrist perft 4 --suite standard.epd\n  \
    zobrist perft 5 --variant atomic")]
pub struct Perft {
    /// The length of the lines, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..64))]
    depth: u32,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// The board representation to run on
    #[arg(long, value_name = "NAME", default_value = Position::NAME)]
    #[arg(value_parser = args::representation())]
    board: Representation,

    /// What to do with the last ply
    #[arg(long, default_value = "count")]
    mode: Mode,

    /// Remember subtrees in a table of this many MiB (count mode only)
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,

    /// Give the count after each move
    #[arg(long)]
    divide: bool,

    /// Check each position of an EPD file against its `D1 20; D2 400` counts, up to the depth
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "fen", "divide"])]
    suite: Option<PathBuf>,

    #[command(flatten)]
    encoding: EncodingArg,

    #[command(flatten)]
    threads: Threads,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Mode {
    /// Count its moves without playing them
    Count,
    /// Play each move, and add up the keys
    Make,
}

/// The tuned position has a perft of its own, which is faster than the one that all boards share.
enum Counter {
    Tuned(zobrist::Perft),
    Classic(BoardPerft),
    Variant(VariantPerft),
}

impl Counter {
    fn run(&self, position: &VariantPosition, depth: u32) -> PerftCount {
        match self {
            Counter::Tuned(perft) => perft.run(standard(position), depth),
            Counter::Classic(perft) => perft.run(standard(position), depth),
            Counter::Variant(perft) => perft.run(position, depth),
        }
    }

    fn divide(&self, position: &VariantPosition, depth: u32) -> Vec<(VariantMove, PerftCount)> {
        let by_move = match self {
            Counter::Tuned(perft) => perft.divide(standard(position), depth),
            Counter::Classic(perft) => perft.divide(standard(position), depth),
            Counter::Variant(perft) => return perft.divide(position, depth),
        };
        by_move.into_iter().map(|(mv, count)| (mv.into(), count)).collect()
    }

    /// As `divide`, but it counts the subtrees `plies` deep one by one, and ticks `bar` for each.
    fn divide_in_steps(
        &self,
        position: &VariantPosition,
        depth: u32,
        plies: u32,
        bar: &ProgressBar,
    ) -> Vec<(VariantMove, PerftCount)> {
        let count = |child: &VariantPosition| match plies {
            1 => {
                let count = self.run(child, depth - 1);
                bar.inc(1);
                count
            }
            _ => total(&self.divide_in_steps(child, depth - 1, plies - 1, bar)),
        };
        position.legal_moves().into_iter().map(|mv| (mv, count(&position.play(mv)))).collect()
    }

    /// Runs `divide` under a progress bar, unless it is too shallow or there is no terminal.
    fn divide_with_bar(
        &self,
        position: &VariantPosition,
        depth: u32,
    ) -> Result<Option<Vec<(VariantMove, PerftCount)>>> {
        // A step keeps five plies or more, which is enough work to share between threads.
        let plies = depth.saturating_sub(5).min(3);
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        if plies < 2 || bar.is_hidden() {
            return Ok(None);
        }
        bar.set_style(ProgressStyle::with_template(
            "{wide_bar} {human_pos}/{human_len} subtrees  {elapsed:>3}",
        )?);
        bar.set_length(self.run(position, plies).nodes);
        bar.enable_steady_tick(Duration::from_millis(250));
        Ok(Some(self.divide_in_steps(position, depth, plies, &bar)))
    }
}

fn standard(position: &VariantPosition) -> &Position {
    position.as_standard().expect("a variant has its own counter")
}

fn total(by_move: &[(VariantMove, PerftCount)]) -> PerftCount {
    by_move.iter().map(|&(_, count)| count).sum()
}

impl Perft {
    pub fn run(self) -> Result<()> {
        let mode = if self.mode == Mode::Make { PerftMode::Make } else { PerftMode::Count };
        let (variant, board, threads, hash) =
            (self.variant.get(), self.board.name(), self.threads.get(), self.hash);
        let perft = if variant != Variant::Standard {
            ensure!(board == Position::NAME, "the {board} board plays no variants; drop --board");
            ensure!(hash == 0, "the perft of a variant has no table; drop --hash");
            Counter::Variant(VariantPerft::new().mode(mode).threads(threads))
        } else if board == Position::NAME {
            Counter::Tuned(zobrist::Perft::new().mode(mode).threads(threads).table(hash)?)
        } else {
            Counter::Classic(BoardPerft::new(self.board).mode(mode).threads(threads).table(hash)?)
        };
        let Some(path) = &self.suite else { return self.count(&perft) };
        let suite = Suite::read(self.encoding.apply(args::input(path)), |line| {
            let (position, operations) =
                VariantPosition::from_epd(variant, line, self.position.parser())?;
            Ok(((position, listed_counts(&operations)?), position.dropped_rights(line)))
        })?;
        self.check_suite(suite, &perft)
    }

    fn count(&self, perft: &Counter) -> Result<()> {
        let position = *self.position.line(self.variant.get())?.position();
        let started = Instant::now();
        let by_move = perft.divide_with_bar(&position, self.depth)?.or_else(|| {
            (self.divide && self.depth > 0).then(|| perft.divide(&position, self.depth))
        });
        let count = by_move.as_deref().map_or_else(|| perft.run(&position, self.depth), total);
        ensure!(
            count.nodes < u64::MAX,
            "depth {} has too many nodes to count in 64 bits",
            self.depth
        );
        let seconds = started.elapsed().as_secs_f64();
        let mut by_move: Vec<_> = by_move
            .into_iter()
            .flatten()
            .map(|(mv, count)| (position.uci(mv).to_string(), count.nodes))
            .collect();
        by_move.sort();
        self.print_count(count, &by_move, seconds)
    }

    fn print_count(
        &self,
        count: PerftCount,
        by_move: &[(String, u64)],
        seconds: f64,
    ) -> Result<()> {
        // The classic boards have no code for the higher tiers.
        let is_tuned = self.board.name() == Position::NAME;
        let tier = if is_tuned { Tier::current() } else { Tier::Baseline };
        // The variants have none for AVX-512.
        let tier =
            if self.variant.get() != Variant::Standard { tier.min(Tier::Avx2) } else { tier }
                .to_string();
        let mut figures = Figures::default().count("nodes", "Nodes", count.nodes);
        if self.mode == Mode::Make {
            let key_sum = format!("{:016x}", count.key_sum);
            figures = figures.field("key_sum", &*key_sum).row("Key sum", key_sum);
        }
        if self.divide && self.json {
            figures = figures.field("divide", Value::from_iter(by_move.to_vec()));
        } else if self.divide {
            let rows = by_move.iter().map(|(mv, nodes)| [mv.clone(), nodes.to_string()]);
            write_table(
                &mut output::stdout(),
                [Column::Left("Move"), Column::Right("Nodes")],
                rows,
            )?;
            writeln!(output::stdout())?;
        }
        let time = format!("{seconds:.3} s, {} nodes a second", output::rate(count.nodes, seconds));
        figures
            .field("seconds", seconds)
            .row("Time", time)
            .field("cpu", &*tier)
            .row("CPU", tier)
            .print(self.json)
    }

    fn check_suite(
        &self,
        Suite { name, cases }: Suite<(VariantPosition, Vec<(u32, u64)>)>,
        perft: &Counter,
    ) -> Result<()> {
        let (mut checked, mut failed, mut too_deep) = (0, 0, 0);
        for (line, (position, mut counts)) in cases {
            counts.retain(|&(depth, _)| depth <= self.depth);
            if counts.is_empty() {
                too_deep += 1;
                continue;
            }
            checked += 1;

            let mut results = counts
                .iter()
                .map(|&(depth, listed)| (depth, listed, perft.run(&position, depth).nodes));
            if let Some((depth, listed, found)) = results.find(|(_, listed, found)| listed != found)
            {
                failed += 1;
                output::print_warning(format_args!(
                    "{name}:{line}: depth {depth} has {found} nodes, not {listed}"
                ));
            }
        }
        ensure!(checked > 0, "{name} lists no count up to depth {}", self.depth);
        Figures::default()
            .field("checked", checked)
            .row("Checked", counted(checked, "position"))
            .count("failed", "Failed", failed)
            .rare_count("too_deep", "Too deep", too_deep)
            .print(self.json)?;
        ensure!(failed == 0, "{} failed", counted(failed, "position"));
        Ok(())
    }
}

/// The depth and the count of each operation such as `D3 8902`.
fn listed_counts(operations: &[EpdOperation]) -> Result<Vec<(u32, u64)>> {
    let mut counts = Vec::new();
    for operation in operations {
        let depth =
            operation.opcode().strip_prefix(['D', 'd']).and_then(|depth| depth.parse().ok());
        match (depth, operation.operands().join(" ").parse()) {
            (Some(depth), Ok(nodes)) => counts.push((depth, nodes)),
            (Some(_), Err(_)) => {
                bail!("{:?} does not give a number of nodes", operation.to_string())
            }
            (None, _) => {}
        }
    }
    ensure!(!counts.is_empty(), "no counts follow the position, as in `;D1 20 ;D2 400`");
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_in_steps_ticks_for_each_subtree_and_loses_none() {
        let (counter, bar) =
            (Counter::Tuned(zobrist::Perft::new().table(1).unwrap()), ProgressBar::hidden());
        let by_move = counter.divide_in_steps(&Position::START.into(), 5, 2, &bar);
        assert_eq!((total(&by_move).nodes, by_move.len(), bar.position()), (4_865_609, 20, 400));
    }
}
