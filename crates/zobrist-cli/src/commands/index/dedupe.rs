//! `zobrist index dedupe`

use std::io::Write;

use anyhow::{Context, Result};
use zobrist_db::{Collection, Index, IndexError, IndexWriter};

use super::{Folder, prepared, report::Report};
use crate::{
    args::{Memory, Threads},
    copies, output,
    progress::Bar,
};

#[derive(clap::Args)]
pub struct Dedupe {
    #[command(flatten)]
    folder: Folder,

    /// Show the copies, and change nothing
    #[arg(long)]
    dry_run: bool,

    /// Show this many groups of copies in a dry run
    #[arg(long, value_name = "N", default_value_t = copies::GROUPS_SHOWN)]
    limit: usize,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    threads: Threads,
}

impl Dedupe {
    pub fn run(self, as_json: bool) -> Result<Report> {
        let (path, memory, threads) = (&self.folder.db, self.memory.bytes(), self.threads.get());
        // The lock comes first, so that the games cannot change while they are compared.
        let writer = (!self.dry_run).then(|| IndexWriter::open(path)).transpose()?.map(prepared);
        let games = Collection::from(Index::open(path)?).threads(threads);
        let mut bar = Bar::of_bytes(games.bytes());
        let found = games.duplicates(memory, |progress| {
            bar.reach(progress.bytes);
            Ok::<_, IndexError>(())
        })?;
        bar.hide();

        let copies = found.copies().len() as u64;
        if self.dry_run && !as_json {
            let mut out = output::stdout();
            copies::write_groups(&mut out, &games, &found, self.limit)?;
            writeln!(out)?;
        }
        drop(games);
        let index = match writer.filter(|_| copies > 0) {
            Some(writer) => {
                let mut writer = writer.memory(memory).threads(threads);
                writer
                    .dedupe(&found)
                    .and_then(|_| writer.commit())
                    .context("nothing was removed")?
            }
            None => Index::open(path)?,
        };
        let label = if self.dry_run { "Would remove" } else { "Removed" };
        Ok(Report::default().with_count("removed", label, copies).with_contents(&index))
    }
}
