//! Arguments that several commands take.

mod collections;
mod engine;
mod evals;
mod filter;
mod listing;
mod memory;
mod names_met;
mod null_moves;
mod openings;
mod position;
mod stray_path;
mod variant;
mod writing;

use std::{num::NonZero, path::Path, thread};

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use collections::{DbArgs, collection, rereadable_collection};
pub use engine::{EngineArgs, LimitArgs, open_tablebase};
pub use evals::{EvalsArg, KnownEvals};
pub use filter::{FilterArgs, Side};
pub use listing::ListingArgs;
pub use memory::Memory;
pub use names_met::{report_names, watched};
pub use null_moves::with_null_moves;
pub use openings::{ListPath, OpeningsArg};
pub use position::{PositionArgs, RightsWarnings};
pub use stray_path::{stray_path, with_path_tip};
pub use variant::VariantArg;
pub use writing::{WriteArgs, warn_of_cuts};
use zobrist_boards::Representation;
use zobrist_pgn::{Encoding, Input};

#[derive(clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

impl Threads {
    pub fn get(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }
}

#[derive(clap::Args)]
pub struct EncodingArg {
    /// The encoding of every input, as in windows-1251 [default: UTF-8, UTF-16 or Windows-1252]
    #[arg(long = "encoding", value_name = "LABEL")]
    pub label: Option<Encoding>,
}

impl EncodingArg {
    pub fn apply(&self, input: Input) -> Input {
        match self.label {
            Some(encoding) => input.encoding(encoding),
            None => input,
        }
    }
}

/// Reads the name of a board representation, and lists the names in `--help`.
pub fn representation() -> impl TypedValueParser<Value = Representation> {
    PossibleValuesParser::new(Representation::ALL.iter().map(Representation::name))
        .try_map(|name| Representation::from_name(&name).ok_or("unknown board"))
}

/// The one file that a path names, where `-` is standard input.
pub fn input(path: &Path) -> Input {
    if path == Path::new("-") { Input::stdin() } else { Input::from_path(path) }
}
