//! `zobrist duplicates`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use zobrist_db::MissingTags;

use crate::{
    args::{self, Memory, VariantArg, WriteArgs},
    copies::CopyArgs,
    figures::Figures,
    output::{self, counted},
    output_file::OutputPath,
    reading::ReadArgs,
};

/// Find the games that come more than once, however their sources spell or cut them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist duplicates downloads/ -o clean.pgn")]
pub struct Duplicates {
    /// Indexes, PGN files, compressed or not, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    variant: VariantArg,

    /// Write every game that is no copy to this PGN file, bad games and variants' too
    #[arg(short, long, value_name = "CLEAN.pgn")]
    output: Option<OutputPath>,

    #[command(flatten)]
    copies: CopyArgs,

    #[command(flatten)]
    memory: Memory,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    write: WriteArgs,
    #[command(flatten)]
    read: ReadArgs,
}

impl Duplicates {
    pub fn run(self) -> Result<()> {
        let (games, monitor) =
            self.read.start(args::rereadable_collection(&self.paths)?, self.variant.get())?;
        let find = || games.duplicates_sparing(&self.copies.keep, self.memory.bytes);
        let (found, written) = match &self.output {
            Some(path) => self.write.save(path, &games, |out| {
                let found = find()?;
                games.export_without(&found, out).map(|written| (found, Some(written)))
            })?,
            None => (find()?, None),
        };
        let verdict = monitor.finish(MissingTags::default())?;

        if self.json {
            let figures = Figures::default().field("games", found.games());
            figures.field("duplicates", found.copies().len()).with_copies(&found).print(true)?;
        } else {
            let (mut out, copies) = (output::stdout(), found.copies().len() as u64);
            self.copies.write(&mut out, &games, &found)?;
            match written {
                Some(written) => writeln!(out, "Wrote {}.", counted(written, "game"))?,
                None if copies > 0 => writeln!(out, "-o FILE writes the games without them.")?,
                None => {}
            }
        }
        verdict.check()
    }
}
