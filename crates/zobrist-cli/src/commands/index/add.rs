//! `zobrist index add`

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use clap::builder::Resettable;
use zobrist_db::{Index, IndexWriter};

use super::{Figures, Folder, prepared};
use crate::{
    args::{self, FilterArgs, Memory, VariantArg},
    output::print_note,
    reading::ReadArgs,
};

#[derive(clap::Args)]
#[command(mut_arg("variant", |arg| arg.help("Take only the games of this variant [default: those of all]")))]
#[command(mut_arg("spellings", |arg| arg.requires(Resettable::Reset).help("Store the aliases in this list, which is in Scid's format")))]
pub struct Add {
    #[command(flatten)]
    folder: Folder,

    /// PGN files, compressed or not, folders of them, other indexes, or - for standard input
    #[arg(value_name = "FILE", required_unless_present_any = ["openings", "spellings"])]
    files: Vec<PathBuf>,

    #[command(flatten)]
    variant: VariantArg,

    /// Add a game even if one with the same tags and moves is there
    #[arg(long)]
    keep_duplicates: bool,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Add {
    pub fn run(self) -> Result<Figures> {
        let started = Instant::now();
        let mut games = args::collection(&self.files)?;
        if let Some(variant) = self.variant.given() {
            games = games.variant(variant);
        }
        let (games, monitor) = self.read.observe(games, self.variant.get())?;
        let filter = self.filter.to_filter(&games)?;
        let mut writer = prepared(IndexWriter::open_or_create(&self.folder.db)?)
            .memory(self.memory.bytes)
            .threads(self.read.threads.get())
            .keep_duplicates(self.keep_duplicates);
        if writer.has_unfinished_add() {
            print_note(
                "an earlier add was cut short; if this is the same one, it goes on from there after a quick read",
            );
        }
        let added = match writer.add(&games, &filter) {
            Err(error) if writer.has_unfinished_add() => {
                return Err(error)
                    .context("nothing was added yet; run the same command again to go on");
            }
            added => added.context("nothing was added")?,
        };
        if let Some(spellings) = self.filter.spellings()? {
            writer.add_spellings(&spellings)?;
        }
        monitor.finish(added.missing_tags)?.check().context("nothing was added")?;
        let index = writer.commit()?;
        suggest_dedupe(&index, added.games)?;

        let seconds = started.elapsed().as_secs_f64();
        Ok(Figures::default()
            .count("added", "Added", added.games)
            .count("updated", "Updated", added.updated)
            .count("duplicates", "Duplicates", added.duplicates)
            .count("skipped", "Skipped", added.skipped)
            .rare_count("resumed", "Of an earlier run", added.resumed)
            .field("seconds", seconds)
            .row("Time", format!("{seconds:.2} s"))
            .with_contents(&index))
    }
}

fn suggest_dedupe(index: &Index, added: u64) -> Result<()> {
    const LEAST_SHARE: f64 = 0.02;
    let share = index.share_of_likely_copies(index.next_id() - added..index.next_id())?;
    if share >= LEAST_SHARE {
        print_note(format_args!(
            "about {:.0}% of the longer games added end as another game does; `zobrist index dedupe \
             --dry-run` shows the copies",
            100.0 * share
        ));
    }
    Ok(())
}
