//! `[--openings LIST...]`

use std::path::PathBuf;

use anyhow::Result;
use zobrist_db::{Collection, IndexWriter};

use super::EncodingArg;

#[derive(clap::Args)]
pub struct OpeningsArg {
    /// Name positions from lists in Lichess's format, with the columns eco, name and pgn
    #[arg(long, value_name = "FILE.tsv", num_args = 1..)]
    openings: Vec<PathBuf>,
}

impl OpeningsArg {
    /// Adds the names as an index without games. It comes first, so that its names win.
    pub fn add_to(&self, games: Collection, encoding: &EncodingArg) -> Result<Collection> {
        let mut names = IndexWriter::in_memory();
        for list in &self.openings {
            names.add_openings(encoding.apply(super::input(list)))?;
        }
        let mut named = Collection::from(names.commit()?);
        named.append(games);
        Ok(named)
    }
}
