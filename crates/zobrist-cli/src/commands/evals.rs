//! `zobrist evals`

use std::{
    path::{Path, PathBuf},
    slice,
};

use anyhow::{Result, ensure};
use serde_json::json;
use zobrist_analysis::{Analysis, BadLine, Store};
use zobrist_db::{Collection, MissingTags, Variant};

use crate::{
    args::{self, EvalsArg, Memory, PositionArgs},
    figures::Figures,
    output::{counted, escaped, grouped, numbered, print_note, print_warning},
    progress::Bar,
    reading::{MAX_WARNINGS, ReadArgs},
};

/// Import or look up the evaluations that analyse, mistakes and explore share
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  zobrist evals add lichess_db_eval.jsonl.zst\n  zobrist evals probe \"1. e4 c5\""
)]
pub struct Evals {
    #[command(subcommand)]
    action: Action,

    #[command(flatten)]
    evals: EvalsArg,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add Lichess's dump of evaluations, or PGN whose evaluations have a depth
    #[command(
        after_help = "Example:\n  zobrist evals add lichess_db_eval.jsonl.zst\n\nThe dump is at https://database.lichess.org/#evals."
    )]
    Add(Box<Add>),

    /// Show the deepest result for a position
    #[command(after_help = "Example:\n  zobrist evals probe \"1. e4 c5\"")]
    Probe(PositionArgs),

    /// Show where the store is, and what it holds
    #[command(after_help = "Example:\n  zobrist evals info")]
    Info,

    /// Verify every checksum
    #[command(after_help = "Example:\n  zobrist evals check")]
    Check,

    /// Write a damaged store anew, from all that can still be read
    #[command(after_help = "Example:\n  zobrist evals repair")]
    Repair,
}

#[derive(clap::Args)]
struct Add {
    /// The dump or PGN, compressed or not, folders of PGN, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    read: ReadArgs,
}

impl Evals {
    pub fn run(self) -> Result<()> {
        let figures = match &self.action {
            Action::Add(add) => add.run(&mut self.evals.open()?)?,
            Action::Probe(position) => probe(&self.evals.open()?, position.game()?.position())?,
            Action::Info => info(&self.evals.open()?),
            Action::Check => {
                let store = self.evals.open()?;
                store.check().map(|()| info(&store).row("Damage", "none".to_owned()))?
            }
            Action::Repair => info(&Store::repair(self.evals.folder()?)?),
        };
        figures.print(self.json)
    }
}

impl Add {
    fn run(&self, store: &mut Store) -> Result<Figures> {
        let (settings, monitor) = self.read.start(Collection::new(), Variant::Standard)?;
        monitor.hide();
        let (mut import, mut bad_lines) =
            (store.import(self.memory.bytes, self.read.threads.get())?, 0);
        for path in &self.files {
            if path != Path::new("-") && path.is_dir() {
                import.add_games(
                    &settings.with_games_of(&args::collection(slice::from_ref(path))?),
                )?;
                continue;
            }
            let input = self.read.encoding.apply(args::input(path));
            let mut bar = Bar::of_bytes(input.size());
            import.add(input, &settings, &mut |bytes, bad: &[BadLine]| {
                bar.reach(bytes);
                for line in bad.iter().take(MAX_WARNINGS.saturating_sub(bad_lines) as usize) {
                    bar.suspend(|| print_warning(escaped(&line.to_string())));
                }
                bad_lines += bad.len() as u64;
                Ok(())
            })?;
            ensure!(
                !self.read.strict || bad_lines == 0,
                "skipped {}, which --strict forbids; nothing was added",
                counted(bad_lines, "line")
            );
        }
        if bad_lines > MAX_WARNINGS {
            print_warning(format_args!("{} more skipped", grouped(bad_lines - MAX_WARNINGS)));
        }
        monitor.finish(MissingTags::default())?.check()?;
        let done = import.commit()?;
        if done.without_depth > 0 {
            let count = counted(done.without_depth, "evaluation");
            print_note(format_args!(
                "left out {count} without a depth; `mistakes` and `find` read those from the games"
            ));
        }
        let figures = Figures::default()
            .count("added", "Added", done.added)
            .count("known", "Known", done.known);
        Ok(figures.count("skipped", "Skipped", done.skipped).count(
            "positions",
            "Positions",
            store.positions(),
        ))
    }
}

fn probe(store: &Store, position: &zobrist::Position) -> Result<Figures> {
    let (found, line) = (store.probe(position)?, store.best_line(position)?);
    let (found, uci) = (found.as_ref(), |&mv| position.uci(mv).to_string());
    let depth = |found: &Analysis| {
        if found.depth == Analysis::EXACT { "exact".into() } else { found.depth.to_string() }
    };
    Ok(Figures::default()
        .field("fen", position.to_string())
        .field("key", position.key().to_string())
        .field("eval", json!(found.map(|found| found.evaluation)))
        .field("depth", found.map(|found| found.depth))
        .field("nodes", found.map(|found| found.nodes))
        .field("bestmove", line.first().map(uci))
        .field("line", Vec::from_iter(line.iter().map(uci)))
        .field("engine", found.map(|found| &*found.engine))
        .row(
            "Eval",
            found.map_or("unknown; `zobrist analyse` searches games".into(), |found| {
                format!("{:+}", found.evaluation)
            }),
        )
        .row("Line", (!line.is_empty()).then(|| numbered(*position, &line)))
        .row("Depth", found.map(depth))
        .row("Engine", found.map(|found| escaped(&found.engine))))
}

fn info(store: &Store) -> Figures {
    let folder = store.folder().display().to_string();
    Figures::default()
        .row("Folder", escaped(&folder))
        .field("folder", folder)
        .count("positions", "Positions", store.positions())
        .field("bytes", store.bytes())
        .row("Size", indicatif::HumanBytes(store.bytes()).to_string())
        .field("engines", store.engines())
        .row("Engines", (!store.engines().is_empty()).then(|| escaped(&store.engines().join("; "))))
}
