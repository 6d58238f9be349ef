//! `zobrist duplicates`

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use zobrist_db::{Collection, Duplicates as Found, Progress};

use crate::{
    args::{self, Memory},
    copies,
    output::{self, counted},
    output_file::{OutputFile, OutputPath},
    reading::{Monitor, ReadArgs},
};

/// Find the games that come more than once, however their sources spell or cut them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist duplicates downloads/ -o clean.pgn")]
pub struct Duplicates {
    /// Indexes, PGN files, compressed or not, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Write every game that is no copy to this PGN file, bad games and variants' too
    #[arg(short, long, value_name = "CLEAN.pgn")]
    output: Option<OutputPath>,

    /// Show this many groups of copies
    #[arg(long, value_name = "N", default_value_t = copies::GROUPS_SHOWN)]
    limit: usize,

    #[command(flatten)]
    memory: Memory,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

impl Duplicates {
    pub fn run(self) -> Result<()> {
        let (games, mut monitor) = self.read.start(args::rereadable_collection(&self.paths)?)?;
        let file = self.output.as_ref().map(OutputPath::create).transpose()?;
        let found = games.duplicates(self.memory.bytes(), |progress| monitor.show(progress))?;
        let written =
            file.map(|file| write_clean(file, &games, &found, &mut monitor)).transpose()?;
        let verdict = monitor.finish()?;

        if self.json {
            copies::print_json(&found)?;
        } else {
            let (mut out, copies) = (output::stdout(), found.copies().len() as u64);
            copies::write_groups(&mut out, &games, &found, self.limit)?;
            match written {
                Some(written) => writeln!(out, "Wrote {}.", counted(written, "game"))?,
                None if copies > 0 => writeln!(out, "-o FILE writes the games without them.")?,
                None => {}
            }
        }
        verdict.check()
    }
}

fn write_clean(
    mut file: OutputFile,
    games: &Collection,
    found: &Found,
    monitor: &mut Monitor,
) -> Result<u64> {
    // The bad games have been reported already.
    let show_bar = |progress: Progress<'_>| monitor.show(progress.without_reports());
    let written = games.export_without(found, show_bar, |pgn| {
        file.write_all(pgn).context("cannot save the games")
    })?;
    file.finish()?;
    Ok(written)
}
