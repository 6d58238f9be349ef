//! `zobrist index`

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use serde_json::Value;
use zobrist_db::{Index, IndexWriter};

use crate::{
    args::{self, FilterArgs, Memory, Threads},
    output::{self, grouped},
    output_file::IndexFolder,
    reading::ReadArgs,
};

/// Store games in an index, where explore and games find any position at once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist index add games.index games.pgn.zst\n  \
    zobrist explore \"1. e4 c5\" --db games.index")]
pub struct IndexCommand {
    #[command(subcommand)]
    action: Action,

    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Create or extend an index. It keeps every tag, move, comment and variation
    #[command(after_help = "Examples:\n  zobrist index add games.index 2024.pgn.zst club/\n  \
        zobrist index add games.index --openings a.tsv b.tsv c.tsv d.tsv e.tsv")]
    Add(Box<Add>),

    /// Show what an index holds
    #[command(after_help = "Example:\n  zobrist index info games.index")]
    Info(Folder),

    /// Verify every byte of an index
    #[command(after_help = "Example:\n  zobrist index check games.index")]
    Check(Folder),

    /// Merge the segments of an index into as few as --memory allows
    #[command(after_help = "Example:\n  zobrist index compact games.index --memory 8G")]
    Compact(Compact),
}

#[derive(clap::Args)]
struct Folder {
    /// The folder of the index
    #[arg(value_name = "DB")]
    db: IndexFolder,
}

#[derive(clap::Args)]
struct Add {
    #[command(flatten)]
    folder: Folder,

    /// PGN files, compressed or not, folders of them, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "openings")]
    files: Vec<PathBuf>,

    /// Add a game even if one with the same tags and moves is there
    #[arg(long)]
    keep_duplicates: bool,

    /// Name positions from lists in Lichess's format, with the columns eco, name and pgn
    #[arg(long, value_name = "FILE.tsv", num_args = 1..)]
    openings: Vec<PathBuf>,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
struct Compact {
    #[command(flatten)]
    folder: Folder,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    threads: Threads,
}

/// Figures under their names in JSON, and as people see them.
#[derive(Default)]
struct Report {
    json: serde_json::Map<String, Value>,
    fields: Vec<(&'static str, String)>,
}

impl IndexCommand {
    pub fn run(self) -> Result<()> {
        let report = match self.action {
            Action::Add(add) => add.run()?,
            Action::Info(folder) => Report::default().with_contents(&Index::open(folder.db)?),
            Action::Check(folder) => {
                let index = Index::open(folder.db)?;
                index.check()?;
                Report::default().with_contents(&index).with("sound", true, "Damage", "none".into())
            }
            Action::Compact(Compact { folder, memory, threads }) => {
                let writer = IndexWriter::open(folder.db)?.memory(memory.bytes());
                warn_of_leftovers(&writer);
                Report::default().with_contents(&writer.threads(threads.get()).compact()?)
            }
        };
        match self.json {
            true => output::print_json(&report.json.into()),
            false => Ok(output::write_fields(&mut output::stdout(), &report.fields)?),
        }
    }
}

impl Add {
    fn run(self) -> Result<Report> {
        let started = Instant::now();
        let (reader, mut monitor) = self.read.start_reader(args::collection(&self.files)?)?;
        let mut writer = IndexWriter::open_or_create(&self.folder.db)?
            .memory(self.memory.bytes())
            .threads(self.read.threads.get())
            .keep_duplicates(self.keep_duplicates);
        warn_of_leftovers(&writer);
        for list in &self.openings {
            writer.add_openings(self.read.encoding.apply(args::input(list)))?;
        }
        let added =
            writer.add_pgn(reader.filter(self.filter.to_filter()), |batch| monitor.watch(batch));
        let added = added.context("nothing was added")?;
        monitor.finish()?.check().context("nothing was added")?;
        let index = writer.commit()?;

        let seconds = started.elapsed().as_secs_f64();
        Ok(Report::default()
            .with_count("added", "Added", added.games)
            .with_count("updated", "Updated", added.updated)
            .with_count("duplicates", "Duplicates", added.duplicates)
            .with_count("skipped", "Skipped", added.skipped)
            .with("seconds", seconds, "Time", format!("{seconds:.2} s"))
            .with_contents(&index))
    }
}

fn warn_of_leftovers(writer: &IndexWriter) {
    for path in writer.removed_leftovers() {
        let name = output::escaped(&path.to_string_lossy());
        output::print_warning(format_args!("removed {name}, which an unfinished writer left"));
    }
}

impl Report {
    fn with(
        mut self,
        name: &str,
        value: impl Into<Value>,
        label: &'static str,
        text: String,
    ) -> Report {
        self.json.insert(name.into(), value.into());
        self.fields.push((label, text));
        self
    }

    fn with_count(self, name: &str, label: &'static str, count: u64) -> Report {
        self.with(name, count, label, grouped(count))
    }

    fn with_contents(self, index: &Index) -> Report {
        let each = index.bytes().checked_div(index.games());
        let each =
            each.map(|bytes| format!(", {} bytes a game", grouped(bytes))).unwrap_or_default();
        let size = format!("{}{each}", indicatif::HumanBytes(index.bytes()));
        self.with_count("games", "Games", index.games())
            .with_count("plies", "Plies", index.plies())
            .with_count("openings", "Opening names", index.opening_names())
            .with("bytes", index.bytes(), "Size", size)
            .with_count("segments", "Segments", index.segments() as u64)
            .with_count("format", "Format", index.format().into())
    }
}
