//! `zobrist index dedupe`

use std::{io::Write, sync::Mutex};

use anyhow::{Context, Result};
use zobrist_db::{Collection, Index, IndexWriter};

use super::{Figures, Folder, prepared};
use crate::{
    args::{Memory, Threads, VariantArg},
    copies, output,
    progress::Bar,
};

#[derive(clap::Args)]
pub struct Dedupe {
    #[command(flatten)]
    folder: Folder,

    #[command(flatten)]
    variant: VariantArg,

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
    pub fn run(self, as_json: bool) -> Result<Figures> {
        let (path, memory, threads) = (&self.folder.db, self.memory.bytes, self.threads.get());
        // The lock comes first, so that the games cannot change while they are compared.
        let writer = (!self.dry_run).then(|| IndexWriter::open(path)).transpose()?.map(prepared);
        let games =
            Collection::from(Index::open(path)?).threads(threads).variant(self.variant.get());
        let bar = Mutex::new(Bar::of_bytes(games.bytes()));
        let observed = games.clone().observer(move |progress| {
            if let Ok(mut bar) = bar.lock() {
                bar.reach(progress.bytes);
            }
            Ok(())
        });
        let found = observed.duplicates(memory)?;
        drop(observed);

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
        Ok(Figures::default().count("removed", label, copies).with_contents(&index))
    }
}
