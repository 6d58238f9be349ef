//! `[--openings LIST...]`

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use anyhow::Result;
use zobrist_db::{Collection, IndexWriter};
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
    /// Adds the names as an index without games. It comes first, so that its names win.
    pub fn add_to(&self, games: Collection, encoding: &EncodingArg) -> Result<Collection> {
        let mut names = IndexWriter::in_memory();
        self.write(&mut names, encoding)?;
        let mut named = Collection::from(names.commit()?);
        named.append(games);
        Ok(named)
    }

    pub fn write(&self, writer: &mut IndexWriter, encoding: &EncodingArg) -> Result<()> {
        for path in &self.openings {
            for list in path.inputs()? {
                writer.add_openings(encoding.apply(list))?;
            }
        }
        writer.list_warnings().iter().for_each(print_input_warning);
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
