//! `[--openings LIST...]`

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::Result;
use zobrist_db::Collection;
use zobrist_pgn::{Input, ReadError};

use super::EncodingArg;
use crate::reading::print_input_warning;

#[derive(clap::Args)]
pub struct OpeningsArg {
    /// Name positions from lists in Lichess's format, with the columns eco, name and pgn, or from
    /// folders of them
    #[arg(long, value_name = "PATH", num_args = 1..)]
    openings: Vec<ListPath>,
}

impl OpeningsArg {
    pub fn add_to(&self, games: &mut Collection, encoding: &EncodingArg) -> Result<()> {
        for path in &self.openings {
            for list in path.inputs()? {
                if let Some(warning) = games.add_openings(encoding.apply(list))? {
                    print_input_warning(&warning);
                }
            }
        }
        Ok(())
    }
}

/// An argument that names a list, a folder of lists, or standard input.
#[derive(Clone)]
pub struct ListPath(PathBuf);

impl From<OsString> for ListPath {
    fn from(path: OsString) -> ListPath {
        ListPath(path.into())
    }
}

impl ListPath {
    pub fn inputs(&self) -> Result<Vec<Input>, ReadError> {
        if self.0 == Path::new("-") { Ok(vec![Input::stdin()]) } else { Input::find_lists(&self.0) }
    }
}
