//! `zobrist index dedupe`

use std::{io::Write, sync::Mutex};

use anyhow::{Context, Result};
use zobrist_db::{Collection, Index};

use super::{Building, Folder, explain_removal};
use crate::{
    args::VariantArg,
    copies::CopyArgs,
    figures::Figures,
    output::{self, counted, print_note},
    progress::Bar,
};

#[derive(clap::Args)]
pub struct Dedupe {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    variant: VariantArg,
    /// Show the copies and the suspects, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    copies: CopyArgs,
    #[command(flatten)]
    building: Building,
}

impl Dedupe {
    pub fn run(self, as_json: bool) -> Result<Figures> {
        let (path, Building { memory, threads }) = (&self.folder.db, &self.building);
        // The lock comes first, so that the games cannot change while they are compared.
        let writer = (!self.dry_run).then(|| self.building.open(&self.folder)).transpose()?;
        let games =
            Collection::from(Index::open(path)?).threads(threads.get()).variant(self.variant.get());
        let bar = Mutex::new(Bar::of_bytes(games.bytes()));
        let observed = games.clone().observer(move |progress| {
            if let Ok(mut bar) = bar.lock() {
                bar.reach(progress.bytes);
            }
            Ok(())
        });
        let found = observed.duplicates_sparing(&self.copies.keep, memory.bytes)?;
        drop(observed);

        let copies = found.copies().len() as u64;
        if self.dry_run && !as_json {
            let mut out = output::stdout();
            self.copies.write(&mut out, &games, &found)?;
            writeln!(out)?;
        }
        drop(games);
        let index = match writer.filter(|_| copies > 0) {
            Some(mut writer) => {
                let index = writer.dedupe(&found).and_then(|_| writer.commit());
                index.context("nothing was removed").inspect(|_| explain_removal(copies))?
            }
            None => Index::open(path)?,
        };
        if !self.dry_run && !found.suspects().is_empty() {
            let pairs = counted(found.suspects().len() as u64, "pair");
            print_note(format_args!(
                "kept {pairs} of games that may be copies; --dry-run lists them"
            ));
        }
        let label = if self.dry_run { "Would remove" } else { "Removed" };
        Ok(Figures::default()
            .count("removed", label, copies)
            .with_copies(&found)
            .with_contents(&index))
    }
}
