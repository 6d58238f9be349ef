//! The flags that say how games are written.

use std::io::{Seek, Write};

use anyhow::{Context, Result, ensure};
use zobrist_db::{Collection, Destination, Error, ExportOptions, Input, Matches, SplitBy};

use crate::{
    output::{counted, print_warning},
    output_file::{self, OutputPath},
    reading::HOW_TO_NAME_OPENINGS,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Writing games")]
pub struct WriteArgs {
    #[command(flatten)]
    options: ExportOptions,
    /// Make -o a new folder, with a file for each player, event, eco or year, or for each N games
    #[arg(long, value_name = "WHAT", requires = "output")]
    split_by: Option<SplitBy>,
}

impl WriteArgs {
    pub fn changes_games(&self) -> bool {
        self.options != ExportOptions::default()
    }

    /// The options, if the games allow them.
    pub fn options(&self, games: &Collection) -> Result<ExportOptions> {
        ensure!(
            !self.options.name_openings || games.has_opening_names(),
            "--name-openings has no names: {HOW_TO_NAME_OPENINGS}"
        );
        Ok(self.options.clone())
    }

    /// Has `export` fill the file, page or folder at a path. A page gets the title.
    pub fn write(
        &self,
        path: &OutputPath,
        title: &str,
        export: impl FnOnce(Destination<'_>) -> Result<Matches>,
    ) -> Result<Matches> {
        if let Some(by) = self.split_by {
            let mut folder = path.start_folder()?;
            let written = export(Destination::Folder(&mut folder, by))?;
            return output_file::finish_folder(folder).map(|()| written);
        }
        let mut file = path.create()?;
        let written = export(if path.is_html() {
            Destination::Sheet(&mut file, title)
        } else {
            Destination::Pgn(&mut file)
        })?;
        output_file::finish(file).map(|()| written)
    }

    /// For a command that makes its own PGN, which is read back if it is to be changed. `games` has the variant and
    /// the names of openings.
    pub fn save<T>(
        &self,
        path: &OutputPath,
        games: &Collection,
        export: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T> {
        if !self.changes_games() && self.split_by.is_none() && !path.is_html() {
            let mut file = path.create()?;
            let answer = export(&mut file)?;
            return output_file::finish(file).map(|()| answer);
        }
        let (options, mut answer) = (self.options(games)?, None);
        let written = self.write(path, "Games", |destination| {
            let mut draft = std::io::BufWriter::new(
                tempfile::tempfile().context("cannot make a temporary file")?,
            );
            answer = Some(export(&mut draft)?);
            let mut draft = draft.into_inner().context("cannot write a temporary file")?;
            draft.rewind()?;
            Ok(games.rewrite(Input::from_reader("the output", draft), &options, destination)?)
        })?;
        warn_of_cuts(written);
        Ok(answer.expect("the export has run"))
    }
}

pub fn warn_of_cuts(written: Matches) {
    if written.cut_short > 0 {
        print_warning(format_args!(
            "a variation with a bad move was cut there in {}; `zobrist scan --variations` finds them",
            counted(written.cut_short, "game")
        ));
    }
}
