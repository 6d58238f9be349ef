//! `zobrist index remove`

use anyhow::{Context, Result};
use zobrist_db::Index;

use super::{
    Building, Folder,
    choice::{Choice, show_first_games, with_hint},
    explain_removal,
};
use crate::{
    figures::Figures,
    output::{counted, print_note},
};

#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    choice: Choice,
}

impl Remove {
    pub fn run(self, as_json: bool) -> Result<Figures> {
        self.remove(as_json).context("nothing was removed")
    }

    fn remove(&self, as_json: bool) -> Result<Figures> {
        let mut index = Index::open(&self.folder.db)?;
        let selection = self.choice.to_selection(&index, "remove")?;
        let (chosen, mut ids) =
            (selection.ids_in(&index).map_err(with_hint)?.len(), selection.ids_to_remove(&index)?);
        let staying = (chosen - ids.len()) as u64;
        if self.choice.dry_run && !as_json {
            show_first_games(&index, &ids)?;
        }
        // A write would migrate an index of an earlier format, which is not worth it for nothing.
        if !self.choice.dry_run && chosen > 0 {
            drop(index);
            let mut writer = self.building.open(&self.folder)?;
            ids = writer.remove(&selection)?;
            index = writer.commit()?;
            explain_removal(ids.len() as u64);
        }
        if staying > 0 {
            print_note(format_args!("other sources still hold {}", counted(staying, "game")));
        }
        let label = if self.choice.dry_run { "Would remove" } else { "Removed" };
        Ok(Figures::default()
            .count("removed", label, ids.len() as u64)
            .field("held_elsewhere", staying)
            .with_contents(&index))
    }
}
