//! `zobrist book check`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use zobrist_book::{Report, check_file};

use crate::{
    figures::Figures,
    output::{self, counted, grouped},
};

/// Look for a truncated or unsorted file and for illegal moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist book check book.bin")]
pub struct Check {
    /// A Polyglot book
    book: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let report = check_file(&self.book)?;
        let reached = format!("{} reached from the start", counted(report.reached, "position"));
        Figures::default()
            .with_size(report.size)
            .field("reached", report.reached)
            .row("Replayed", reached)
            .field("problem_count", report.problem_count)
            .field("problems", Vec::from_iter(report.problems.iter().map(ToString::to_string)))
            .print(self.json)?;
        if !self.json {
            write_problems(&mut output::stdout(), &report)?;
        }
        let problems = counted(report.problem_count, "problem");
        ensure!(report.problem_count == 0, "{} has {problems}", self.book.display());
        Ok(())
    }
}

fn write_problems(out: &mut impl Write, report: &Report) -> io::Result<()> {
    writeln!(out)?;
    report.problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
    match report.problem_count - report.problems.len() as u64 {
        _ if report.problem_count == 0 => writeln!(out, "No problems found."),
        0 => Ok(()),
        unlisted => writeln!(out, "and {} more", grouped(unlisted)),
    }
}
