//! The flags that choose games.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use anyhow::Result;
use clap::error::ErrorKind;
use zobrist::Color;
use zobrist_db::{Collection, FilterError, FilterOptions, GameFilter, Spellings};

use super::names_met;

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing games")]
pub struct FilterArgs {
    #[command(flatten)]
    pub options: FilterOptions,
    /// Let names also match the aliases in this list, which is in Scid's format
    #[arg(long, value_name = "FILE.ssp", requires = "names")]
    spellings: Option<PathBuf>,
    #[arg(skip)]
    read_spellings: OnceLock<Arc<Spellings>>,

    /// Whether the command's own output lists the names that match.
    #[arg(skip)]
    pub lists_names: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::ALL[side as usize]
    }
}

impl FilterArgs {
    /// The list is read only once, since it may be standard input.
    pub fn spellings(&self) -> Result<Option<Arc<Spellings>>> {
        if let (Some(list), None) = (&self.spellings, self.read_spellings.get()) {
            let spellings = Spellings::read(super::input(list))?;
            self.read_spellings.get_or_init(|| spellings.into());
        }
        Ok(self.read_spellings.get().cloned())
    }

    pub fn to_filter(&self, games: &Collection) -> Result<GameFilter> {
        let mut options = self.options.clone();
        options.spellings = self.spellings()?;
        // A repertoire has a colour even without a player.
        options.color.take_if(|_| options.player.is_empty());
        let filter = options.to_filter().map_err(|FilterError { option, reason, .. }| {
            clap::Error::raw(
                ErrorKind::ValueValidation,
                format!("bad --{}: {reason}\n", option.replace('_', "-")),
            )
        })?;
        Ok(names_met::watched(games.resolve_names(filter)?, self.lists_names))
    }
}
