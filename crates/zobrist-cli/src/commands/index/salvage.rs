//! `zobrist index salvage`

use std::ops::RangeInclusive;

use anyhow::Result;
use serde_json::Value;
use zobrist_db::Index;

use super::Folder;
use crate::{
    args::WriteArgs,
    figures::Figures,
    output::{counted, print_warning},
    output_file::OutputPath,
    progress::watch_work,
};

#[derive(clap::Args)]
pub struct Salvage {
    #[command(flatten)]
    folder: Folder,
    /// The PGN file to write
    #[arg(short, long, value_name = "FILE.pgn")]
    output: OutputPath,
    #[command(flatten)]
    write: WriteArgs,
}

impl Salvage {
    pub fn run(self) -> Result<Figures> {
        let salvage =
            |out: &mut dyn std::io::Write| Index::salvage(&self.folder.db, out, watch_work());
        let found = self.write.save(&self.output, &zobrist_db::Collection::new(), salvage)?;
        if !found.had_manifest {
            print_warning(
                "the manifest cannot be read, so games that were removed may be among these, and more may be lost",
            );
        }
        if found.lost_segments > 0 {
            print_warning(format_args!(
                "{} cannot be read at all",
                counted(found.lost_segments, "segment")
            ));
        }
        if found.incomplete > 0 {
            let games = counted(found.incomplete, "game");
            print_warning(format_args!(
                "{games} may have lost tags or notes; the tag Salvaged marks them"
            ));
        }
        let ends = found.lost_ids.iter().map(|ids| vec![*ids.start(), *ids.end()]);
        Ok(Figures::default()
            .count("games", "Games", found.games)
            .rare_count("incomplete", "Incomplete", found.incomplete)
            .count("lost", "Lost", found.lost)
            .field("lost_ids", Value::from_iter(ends))
            .row("Lost ids", describe(&found.lost_ids))
            .field("had_manifest", found.had_manifest))
    }
}

fn describe(runs: &[RangeInclusive<u64>]) -> Option<String> {
    const SHOWN: usize = 20;
    let run = |ids: &RangeInclusive<u64>| match (ids.start(), ids.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let rest = (runs.len() > SHOWN).then(|| "and more, which --json lists".into());
    runs.iter().take(SHOWN).map(run).chain(rest).reduce(|all, more| format!("{all}, {more}"))
}
