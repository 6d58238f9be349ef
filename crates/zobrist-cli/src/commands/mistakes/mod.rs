//! `zobrist mistakes`

mod json;
mod tables;

use std::path::PathBuf;

use anyhow::Result;
use zobrist_analysis::Mistakes;
use zobrist_db::{Error, Variant};

use crate::{
    args::{self, EngineArgs, EvalsArg, FilterArgs, LimitArgs},
    output::{self, counted, print_note},
    output_file::{self, OutputPath},
    reading::ReadArgs,
};

/// Show the worst moves of some games, those that come again, and when they happen
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist mistakes mine.pgn --player me\n  \
    zobrist mistakes mine.pgn --player me --puzzles puzzles.pgn --engine stockfish\n\n\
    Moves are judged by the evaluations in the games, or else by those that `zobrist analyse` has stored.")]
pub struct MistakesCommand {
    /// PGN files, compressed or not, folders of them, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write the positions where the engine finds exactly one good move, for a Lichess study
    #[arg(long, value_name = "OUT.pgn")]
    puzzles: Option<OutputPath>,

    /// Show no more than N rows of each list; JSON has all
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,

    #[command(flatten)]
    evals: EvalsArg,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    search_limit: LimitArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl MistakesCommand {
    pub fn run(self) -> Result<()> {
        let store = self.evals.open()?;
        let (games, monitor) =
            self.read.start(args::collection(&self.files)?, Variant::Standard)?;
        let found = Mistakes::find(&games, &self.filter.to_filter(&games)?, &store)?;
        let verdict = monitor.finish(found.missing_tags)?;
        let puzzles =
            self.puzzles.as_ref().map(|path| self.write_puzzles(path, &found)).transpose()?;
        if self.json {
            json::print(&found, puzzles)?;
        } else {
            tables::write(&mut output::stdout(), &found, puzzles, self.limit)?;
        }
        if found.unjudged > 0 {
            print_note(format_args!(
                "{} had no evaluation; `zobrist analyse` on the same games finds them",
                counted(found.unjudged, "move")
            ));
        }
        verdict.check()
    }

    fn write_puzzles(&self, path: &OutputPath, found: &Mistakes) -> Result<u64> {
        let mut file = path.create()?;
        let puzzles = self
            .engine
            .analyser(&self.search_limit, self.read.threads.get(), || {})
            .puzzles(found)?;
        for puzzle in &puzzles {
            std::io::Write::write_all(&mut file, puzzle.to_pgn().as_bytes())
                .map_err(Error::Output)?;
        }
        output_file::finish(file).map(|()| puzzles.len() as u64)
    }
}
