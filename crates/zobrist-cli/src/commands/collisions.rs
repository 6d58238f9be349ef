//! `zobrist collisions`

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use serde::Serialize;
use zobrist_db::Variant;

use crate::{
    args::{self, FilterArgs, Memory},
    json,
    output::{self, counted, grouped},
    reading::ReadArgs,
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

#[derive(Serialize)]
struct CollisionsJson {
    positions: u64,
    widths: Vec<Width>,
}

#[derive(Serialize)]
struct Width {
    bits: u32,
    collisions: u64,
    expected: f64,
}

impl Collisions {
    pub fn run(self) -> Result<()> {
        let games = args::collection(&self.files)?;
        let (games, monitor) = self.read.start(games, Variant::Standard)?;
        let (found, summary) =
            games.collisions(&self.filter.to_filter(&games)?, self.memory.bytes)?;
        let verdict = monitor.finish(summary.missing_tags)?;

        let widths = self.bits.iter().map(|&bits| Width {
            bits,
            collisions: found.at(bits),
            expected: found.expected_at(bits),
        });
        if self.json {
            json::print(&CollisionsJson {
                positions: found.positions(),
                widths: widths.collect(),
            })?;
        } else {
            let mut out = output::stdout();
            writeln!(out, "{}\n", counted(found.positions(), "distinct position"))?;
            let rows = widths.map(|Width { bits, collisions, expected }| {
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
