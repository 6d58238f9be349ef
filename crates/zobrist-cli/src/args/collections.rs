//! `[--db PATH]...`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use zobrist_db::Collection;
use zobrist_pgn::Input;

use crate::{
    output::{self, DIM},
    output_file,
};

const SAMPLE: &[u8] = include_bytes!("../../assets/sample.pgn.zst");
const SAMPLE_NOTE: &str = "These come from a sample: 3,036 public-domain master games collected \
    for GNU Chess.\nUse --db FILE to explore your own.";

#[derive(clap::Args)]
pub struct DbArgs {
    /// An index, a PGN file, a folder of them, or - for standard input; may be repeated [default: a
    /// built-in sample]
    #[arg(long, value_name = "PATH")]
    db: Vec<PathBuf>,
}

impl DbArgs {
    pub fn is_sample(&self) -> bool {
        self.db.is_empty()
    }

    /// The games in the order of the paths, or the sample.
    pub fn open(&self) -> Result<Collection> {
        self.or_sample(collection(&self.db)?)
    }

    /// As [`DbArgs::open`], for a command that reads its games more than once.
    pub fn open_rereadable(&self) -> Result<Collection> {
        self.or_sample(rereadable_collection(&self.db)?)
    }

    /// Says so if the games were the sample: under a table, or else on standard error.
    pub fn mention_sample(&self, is_under_table: bool) -> io::Result<()> {
        if self.is_sample() && is_under_table {
            writeln!(output::stdout(), "\n{DIM}{SAMPLE_NOTE}{DIM:#}")?;
        } else if self.is_sample() {
            output::print_note(SAMPLE_NOTE.replace('\n', " "));
        }
        Ok(())
    }

    fn or_sample(&self, mut games: Collection) -> Result<Collection> {
        if self.is_sample() {
            output_file::forbid_replacing(
                "these games would come from the built-in sample; give your own with --db PATH",
            );
            games.add_bytes("the sample", SAMPLE);
        }
        Ok(games)
    }
}

/// The games that some paths name, where `-` is standard input.
pub fn collection(paths: &[PathBuf]) -> Result<Collection> {
    let mut games = Collection::new();
    for path in paths {
        if path == Path::new("-") {
            games.add_input(Input::stdin())
        } else {
            games.add_path(path)?
        }
    }
    Ok(games)
}

/// As [`collection`], for a command that reads its games more than once.
pub fn rereadable_collection(paths: &[PathBuf]) -> Result<Collection> {
    let games = collection(paths)?;
    games.keep_streams()?;
    Ok(games)
}
