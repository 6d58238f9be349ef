//! `zobrist index remove`

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use clap::error::ErrorKind;
use zobrist_db::{Collection, Error, Index, IndexWriter, Removal};

use super::{Figures, Folder, prepared};
use crate::{
    args::{FilterArgs, Memory, Threads, VariantArg},
    found_game,
    output::{self, counted, escaped},
};

#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    folder: Folder,

    /// The game with this id; may be repeated
    #[arg(long, value_name = "N", value_delimiter = ',')]
    id: Vec<u64>,

    /// Games from this file or folder, by the name under which it was added; may be repeated
    #[arg(long, value_name = "FILE")]
    source: Vec<String>,

    #[command(flatten)]
    variant: VariantArg,

    /// Show what would be removed, and change nothing
    #[arg(long)]
    dry_run: bool,

    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Remove {
    pub fn run(self, as_json: bool) -> Result<Figures> {
        let removal = self.removal(&Index::open(&self.folder.db)?.into())?;
        if removal.is_empty() {
            let message = "say which games to remove, with --id, --source, --variant or a filter\n";
            clap::Error::raw(ErrorKind::MissingRequiredArgument, message).exit();
        }
        let index = Index::open(&self.folder.db)?;
        self.warn_of_unknown_sources(&index)?;
        let ids = removal.dry_run(&index).map_err(with_hint).context("nothing was removed")?;
        if !self.dry_run {
            return self.remove(&removal, &ids, index).context("nothing was removed");
        }
        let report = Figures::default().count("removed", "Would remove", ids.len() as u64);
        let report = report.with_contents(&index);
        if !as_json && !ids.is_empty() {
            show_first_games(&index, &ids)?;
        }
        Ok(report)
    }

    fn removal(&self, games: &Collection) -> Result<Removal> {
        let mut removal = Removal::new().filter(self.filter.to_filter(games)?);
        for name in &self.source {
            removal = removal.source(name);
        }
        if let Some(variant) = self.variant.given() {
            removal = removal.variant(variant);
        }
        Ok(if self.id.is_empty() { removal } else { removal.ids(self.id.clone()) })
    }

    fn remove(&self, removal: &Removal, ids: &[u64], before: Index) -> Result<Figures> {
        let report = |removed, index: &Index| {
            Figures::default().count("removed", "Removed", removed).with_contents(index)
        };
        // A write would migrate an index of an earlier format, which is not worth it for nothing.
        if ids.is_empty() {
            return Ok(report(0, &before));
        }
        drop(before);
        let writer = prepared(IndexWriter::open(&self.folder.db)?);
        let mut writer = writer.memory(self.memory.bytes).threads(self.threads.get());
        let removed = writer.remove(removal)?;
        Ok(report(removed, &writer.commit()?))
    }

    fn warn_of_unknown_sources(&self, index: &Index) -> Result<()> {
        for name in &self.source {
            if Removal::new().source(name).dry_run(index)?.is_empty() {
                let newest = index.stored_game(index.next_id().saturating_sub(1))?;
                let example = newest.as_ref().and_then(|game| game.source()).map(escaped);
                let hint = example.map(|name| format!("; the newest came from \"{name}\""));
                let (name, hint) = (escaped(name), hint.unwrap_or_default());
                output::print_warning(format_args!("no game was added from \"{name}\"{hint}"));
            }
        }
        Ok(())
    }
}

fn with_hint(error: Error) -> anyhow::Error {
    match error {
        Error::AmbiguousName { .. } => anyhow!("{error}; give one of them with --exact-names"),
        _ => error.into(),
    }
}

fn show_first_games(index: &Index, ids: &[u64]) -> Result<()> {
    const SHOWN: usize = 10;
    let (first, others) = ids.split_at(ids.len().min(SHOWN));
    let mut rows = Vec::new();
    for &id in first {
        let game = index.stored_game(id)?;
        rows.extend(game.map(|game| found_game::row_of(id, game.tags(), game.result(), 0)));
    }
    let mut out = output::stdout();
    found_game::write_rows(&mut out, rows)?;
    if !others.is_empty() {
        writeln!(out, "and {}.", counted(others.len() as u64, "more game"))?;
    }
    Ok(writeln!(out)?)
}
