//! `zobrist index edit`, `rename` and `replace`

use std::{path::PathBuf, slice};

use anyhow::{Context, Result};
use zobrist_db::{GameFilter, Index, IndexWriter, MissingTags, Selection, TagEdit, Variant};

use super::{
    Building, Folder,
    choice::{Choice, show_first_games, with_hint},
};
use crate::{args, figures::Figures, reading::ReadArgs};

const UNCHANGED: &str = "nothing was changed";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("changes").multiple(true).required(true))]
pub struct Edit {
    #[command(flatten)]
    folder: Folder,
    /// Give a tag this value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value, group = "changes")]
    set: Vec<(String, String)>,
    /// Take a tag away; may be repeated
    #[arg(long, value_name = "NAME", group = "changes")]
    unset: Vec<String>,
    #[command(flatten)]
    building: Building,
    #[command(flatten)]
    choice: Choice,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in Event=Hastings")?;
    Ok((name.into(), value.into()))
}

impl Edit {
    pub fn run(self, as_json: bool) -> Result<Figures> {
        self.edit(as_json).context(UNCHANGED)
    }

    fn edit(&self, as_json: bool) -> Result<Figures> {
        let index = Index::open(&self.folder.db)?;
        let (selection, mut edit) = (self.choice.to_selection(&index, "edit")?, TagEdit::new());
        for name in &self.unset {
            edit = edit.unset(name)?;
        }
        for (name, value) in &self.set {
            edit = edit.set(name, value)?;
        }
        if self.choice.dry_run {
            let ids = selection.ids_to_edit(&index, &edit).map_err(with_hint)?;
            if !as_json {
                show_first_games(&index, &ids)?;
            }
            return Ok(Figures::default()
                .count("edited", "Would edit", ids.len() as u64)
                .with_contents(&index));
        }
        drop(index);
        let mut writer = self.building.open(&self.folder)?;
        commit(writer.edit(&selection, &edit).map_err(with_hint)?.len(), writer)
    }
}

#[derive(clap::Args)]
pub struct Rename {
    #[command(flatten)]
    folder: Folder,
    /// A whole name, of either colour and in any case
    old: String,
    /// The name to put in its place
    new: String,
    #[command(flatten)]
    building: Building,
}

impl Rename {
    pub fn run(self) -> Result<Figures> {
        let mut writer = self.building.open(&self.folder)?;
        let edited = writer.rename(&self.old, &self.new).context(UNCHANGED)?.len();
        if edited == 0 {
            // This search finds the nearest names, which are shown if the name is nobody's.
            let filter = args::watched(GameFilter::new().exact_player(&self.old, None), false);
            Selection::new().filter(filter).ids_in(&Index::open(&self.folder.db)?)?;
        }
        commit(edited, writer)
    }
}

#[derive(clap::Args)]
pub struct Replace {
    #[command(flatten)]
    folder: Folder,
    /// The id of the game to replace
    #[arg(long, value_name = "N")]
    id: u64,
    /// A PGN file with one game, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

impl Replace {
    pub fn run(self) -> Result<Figures> {
        let (game, monitor) =
            self.read.start(args::collection(slice::from_ref(&self.file))?, Variant::Standard)?;
        let mut writer = super::prepared(IndexWriter::open(&self.folder.db)?);
        let is_edited = writer.replace(self.id, &game).context(UNCHANGED)?;
        monitor.finish(MissingTags::default())?.check().context(UNCHANGED)?;
        commit(is_edited.into(), writer)
    }
}

fn commit(edited: usize, writer: IndexWriter) -> Result<Figures> {
    let index = writer.commit().context(UNCHANGED)?;
    Ok(Figures::default().count("edited", "Edited", edited as u64).with_contents(&index))
}
