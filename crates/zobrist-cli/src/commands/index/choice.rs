//! The flags that choose games of an index to change, and the list that a dry run shows.

use std::io::Write;

use anyhow::{Result, anyhow};
use clap::error::ErrorKind;
use zobrist_db::{Error, Index, Selection};

use crate::{
    args::{FilterArgs, VariantArg},
    found_game,
    output::{self, counted},
    table::Right,
};

#[derive(clap::Args)]
pub struct Choice {
    /// The game with this id; may be repeated
    #[arg(long, value_name = "N", value_delimiter = ',')]
    id: Vec<u64>,
    /// Games from this file or folder, by any path to it or as `index sources` lists it; may be repeated
    #[arg(long, value_name = "FILE")]
    source: Vec<String>,
    #[command(flatten)]
    variant: VariantArg,
    /// Show the games, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    #[command(flatten)]
    filter: FilterArgs,
}

impl Choice {
    pub fn to_selection(&self, index: &Index, verb: &str) -> Result<Selection> {
        let mut selection = Selection::new().filter(self.filter.to_filter(&index.clone().into())?);
        for name in &self.source {
            selection = selection.source(name);
        }
        if let Some(variant) = self.variant.given() {
            selection = selection.variant(variant);
        }
        if !self.id.is_empty() {
            selection = selection.ids(self.id.clone());
        }
        if selection.is_empty() {
            let message =
                format!("say which games to {verb}, with --id, --source, --variant or a filter\n");
            return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, message).into());
        }
        Ok(selection)
    }
}

pub fn with_hint(error: Error) -> anyhow::Error {
    match error {
        Error::AmbiguousName { .. } => anyhow!("{error}; give one of them with --exact-names"),
        _ => error.into(),
    }
}

pub fn show_first_games(index: &Index, ids: &[u64]) -> Result<()> {
    const SHOWN: usize = 10;
    let (first, others) = ids.split_at(ids.len().min(SHOWN));
    let mut rows = Vec::new();
    for &id in first {
        let game = index.stored_game(id)?;
        rows.extend(game.map(|game| {
            found_game::row_of(id, game.tags(), game.result(), game.plies(), String::new())
        }));
    }
    if rows.is_empty() {
        return Ok(());
    }
    let mut out = output::stdout();
    found_game::write_rows(&mut out, Right("Ply"), rows)?;
    if !others.is_empty() {
        writeln!(out, "and {}.", counted(others.len() as u64, "more game"))?;
    }
    Ok(writeln!(out)?)
}
