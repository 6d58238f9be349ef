//! `zobrist collisions`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use serde_json::json;
use zobrist_db::CollisionCounter;

use crate::{
    args::{self, FilterArgs, Memory},
    output::{self, counted, grouped},
    reading::{ReadArgs, report_missing_tags},
    table::{Column, write_table},
};

/// Count the distinct positions that share a shortened key, beside what chance would give
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zobrist collisions games.pgn.zst --bits 32 --bits 64")]
pub struct Collisions {
    /// PGN files, compressed or not, folders of them, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Keep this many low bits of the 128-bit key. Give it again for more widths
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "16,24,32,40,48,64,128")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=128))]
    bits: Vec<u32>,

    #[command(flatten)]
    memory: Memory,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl Collisions {
    pub fn run(self) -> Result<()> {
        // An entry is eight times the size of its move, so smaller batches keep memory down.
        const CHUNK_SIZE: usize = 64 << 10;
        let games = args::collection(&self.files)?.chunk_size(CHUNK_SIZE);
        let (games, mut monitor) = self.read.start(games)?;
        let (found, summary) = CollisionCounter::new().memory(self.memory.bytes()).count(
            &games,
            &self.filter.to_filter(&games)?,
            |progress| monitor.show(progress),
        )?;
        let verdict = monitor.finish()?;
        report_missing_tags(summary.missing_tags);

        let widths = self.bits.iter().map(|&bits| (bits, found.at(bits), found.expected_at(bits)));
        if self.json {
            let widths: Vec<_> = widths
                .map(|(bits, collisions, expected)| {
                    json!({ "bits": bits, "collisions": collisions, "expected": expected })
                })
                .collect();
            output::print_json(&json!({ "positions": found.positions(), "widths": widths }))?;
        } else {
            let mut out = output::stdout();
            writeln!(out, "{}\n", counted(found.positions(), "distinct position"))?;
            let rows = widths.map(|(bits, collisions, expected)| {
                [bits.to_string(), grouped(collisions), rounded(expected)]
            });
            write_table(&mut out, ["Bits", "Collisions", "Expected"].map(Column::Right), rows)?;
        }
        verdict.check()
    }
}

/// Two digits at least, of a number that may be huge or tiny.
fn rounded(expected: f64) -> String {
    match expected {
        0.0 | 10.0.. => grouped(expected.round() as u64),
        0.1.. => format!("{expected:.2}"),
        _ => format!("{expected:.1e}"),
    }
}
