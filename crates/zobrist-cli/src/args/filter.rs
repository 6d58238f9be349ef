//! The flags that choose games.

use std::path::PathBuf;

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
    pub fn to_filter(&self, games: &Collection) -> Result<GameFilter> {
        let mut options = self.options.clone();
        let spellings = self.spellings.as_deref().map(|list| Spellings::read(super::input(list)));
        options.spellings = spellings.transpose()?.map(Into::into);
        // A repertoire has a colour even without a player.
        options.color.take_if(|_| options.player.is_none());
        let filter = options.to_filter().map_err(|FilterError { option, reason, .. }| {
            clap::Error::raw(ErrorKind::ValueValidation, format!("bad --{option}: {reason}\n"))
        })?;
        Ok(names_met::watched(games.resolve_names(filter)?, self.lists_names))
    }
}
