//! `zobrist analyse`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use zobrist_db::Variant;

use crate::{
    args::{self, EngineArgs, EvalsArg, FilterArgs, LimitArgs, WriteArgs},
    figures::Figures,
    output::{counted, escaped, print_warning},
    output_file::OutputPath,
    reading::ReadArgs,
};

/// Have an engine search every position of some games, but none that it has searched before
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Examples:\n  zobrist analyse mine.pgn -o annotated.pgn\n  \
    zobrist analyse games.index --player me --engine stockfish --depth 20 --option Hash=256\n\n\
    Each result is stored at once, so a run that is interrupted goes on where it stopped."
)]
pub struct Analyse {
    /// PGN files, compressed or not, folders of them, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write the games with evaluations, glyphs and better lines added
    #[arg(short, long, value_name = "OUT.pgn")]
    output: Option<OutputPath>,

    /// Analyse the variations too, as for a repertoire
    #[arg(long)]
    variations: bool,

    /// Take exact results from the Syzygy tables in this folder; may be repeated
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<PathBuf>,

    #[command(flatten)]
    evals: EvalsArg,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    limit: LimitArgs,

    #[command(flatten)]
    write: WriteArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Analyse {
    pub fn run(self) -> Result<()> {
        let (mut store, tables) = (self.evals.open()?, args::open_tablebase(&self.syzygy)?);
        ensure!(
            self.syzygy.is_empty() || tables.max_pieces() > 0,
            "--syzygy names no folder with .rtbw files"
        );
        let (games, monitor) =
            self.read.start(args::collection(&self.files)?, Variant::Standard)?;
        let (filter, reading) = (self.filter.to_filter(&games)?, monitor.clone());
        let analyser =
            self.engine.analyser(&self.limit, self.read.threads.get(), move || reading.hide());
        let analyser = analyser
            .variations(self.variations)
            .tablebase(Some(tables).filter(|_| !self.syzygy.is_empty()));
        let done = match &self.output {
            Some(path) => self.write.save(path, &games, |out| {
                Ok(analyser.annotate(&games, &filter, &mut store, out)?)
            })?,
            None => analyser.analyse(&games, &filter, &mut store)?,
        };
        let verdict = monitor.finish(done.missing_tags)?;
        if done.restarts > 0 {
            print_warning(format_args!(
                "the engine failed and was started again {}",
                counted(done.restarts, "time")
            ));
        }
        Figures::default()
            .field("engine", &*done.engine)
            .row("Engine", escaped(&done.engine))
            .count("games", "Games", done.games)
            .count("positions", "Positions", done.searched + done.known)
            .count("searched", "Searched", done.searched)
            .count("known", "Known", done.known)
            .rare_count("with_history", "With history", done.with_history)
            .field("restarts", done.restarts)
            .print(self.json)?;
        verdict.check()
    }
}
