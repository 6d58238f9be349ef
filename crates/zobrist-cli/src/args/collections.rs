//! `[--db PATH]...`

use std::path::{Path, PathBuf};

use anyhow::Result;
use zobrist_db::Index;
use zobrist_pgn::Input;

const SAMPLE: &[u8] = include_bytes!("../../assets/sample.pgn.zst");
pub const SAMPLE_NOTE: &str = "These come from a sample: 3,036 public-domain master games collected \
    for GNU Chess.\nUse --db FILE to explore your own.";

#[derive(clap::Args)]
pub struct DbArgs {
    /// An index, a PGN file, a folder of them, or - for standard input; may be repeated [default: a
    /// built-in sample]
    #[arg(long, value_name = "PATH")]
    db: Vec<PathBuf>,
}

/// What one `--db` names.
pub enum Collection {
    Index(Index),
    Pgn(Vec<Input>),
}

impl DbArgs {
    pub fn is_sample(&self) -> bool {
        self.db.is_empty()
    }

    /// The collections in their order, or the sample.
    pub fn open(&self) -> Result<Vec<Collection>> {
        if self.is_sample() {
            return Ok(vec![Collection::Pgn(vec![Input::from_bytes("the sample", SAMPLE)])]);
        }
        self.db.iter().map(|path| Collection::open(path)).collect()
    }
}

impl Collection {
    fn open(path: &Path) -> Result<Collection> {
        Ok(match Index::exists(path) {
            true => Collection::Index(Index::open(path)?),
            false => Collection::Pgn(super::pgn_inputs(&[path])?),
        })
    }

    /// The PGN inputs among some collections.
    pub fn inputs(collections: &[Collection]) -> Vec<&Input> {
        let inputs = collections.iter().flat_map(|collection| match collection {
            Collection::Index(_) => &[][..],
            Collection::Pgn(inputs) => inputs,
        });
        inputs.collect()
    }
}
