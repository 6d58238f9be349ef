//! `zobrist scan`

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::Result;
use serde::Serialize;
use zobrist_db::{Error, ReplayedGame, Summary};

use crate::{
    args::{self, FilterArgs, VariantArg},
    figures::Figures,
    json::Fields,
    output,
    position_lines::{Numbering, PositionLines},
    reading::ReadArgs,
};

/// Replay every game in PGN files or indexes, to check them or to list their games or positions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist scan games.pgn.zst --rejects bad.pgn\n  \
    zobrist scan games/ --each position > positions.jsonl")]
pub struct Scan {
    /// PGN files, compressed or not, folders of them, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    variant: VariantArg,

    /// Print a line of JSON for each game or position, and no totals
    #[arg(long)]
    each: Option<Each>,

    /// Replay variations too, list their positions, and skip each game that has a bad one
    #[arg(long)]
    variations: bool,

    /// Print the totals as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Each {
    /// Its tags, result, plies and final FEN
    Game,
    /// Its game, ply, key, FEN and next move
    Position,
}

#[derive(Default)]
struct Sums {
    plies: u64,
    key_sum: u64,
}

/// What one batch of games gives.
#[derive(Default)]
struct Part {
    totals: Sums,
    games: Vec<u8>,
    positions: PositionLines,
    failure: Option<Error>,
}

#[derive(Serialize)]
struct ScanGameJson<'a> {
    tags: Fields<&'a str, &'a str>,
    result: &'static str,
    plies: usize,
    fen: String,
}

impl Scan {
    pub fn run(mut self) -> Result<()> {
        // A position's line is twenty times the size of its move, so smaller batches bound memory.
        const LISTING_CHUNK_SIZE: usize = 32 << 10;
        let started = Instant::now();
        self.read.variations = self.variations;
        let (games, variant) = (args::collection(&self.files)?, self.variant.get());
        let (mut games, monitor) = self.read.start(games, variant)?;
        if self.each == Some(Each::Position) {
            games = games.chunk_size(LISTING_CHUNK_SIZE);
        }
        let (mut totals, mut numbering) = (Sums::default(), Numbering::default());
        let (filter, each, variations) =
            (self.filter.to_filter(&games)?, self.each, self.variations);
        let add = |part: &mut Part, game: ReplayedGame<'_>| part.add(game, each, variations);
        let summary = games.replay(&filter, Part::default, add, |part| {
            totals.add(&part.totals);
            part.failure.map_or(Ok(()), Err)?;
            let text = match each {
                None => return Ok(()),
                Some(Each::Game) => &part.games,
                Some(Each::Position) => numbering.apply(&part.positions),
            };
            monitor.suspend(|| io::stdout().write_all(text)).map_err(Error::Output)
        })?;
        let verdict = monitor.finish(summary.missing_tags)?;
        if self.each.is_none() {
            self.print_totals(summary, &totals, started.elapsed().as_secs_f64())?;
        }
        verdict.check()
    }

    fn print_totals(&self, summary: Summary, totals: &Sums, seconds: f64) -> Result<()> {
        let key_sum = format!("{:016x}", totals.key_sum);
        let rate = output::rate(summary.games + summary.filtered, seconds);
        Figures::default()
            .count("games", "Games", summary.games)
            .count("skipped", "Skipped", summary.skipped)
            .rare_count("filtered", "Filtered out", summary.filtered)
            .count("plies", "Plies", totals.plies)
            .field("key_sum", &*key_sum)
            .row("Key sum", key_sum)
            .field("seconds", seconds)
            .row("Time", format!("{seconds:.2} s, {rate} games a second"))
            .print(self.json)
    }
}

impl Sums {
    fn add(&mut self, other: &Sums) {
        self.plies += other.plies;
        self.key_sum = self.key_sum.wrapping_add(other.key_sum);
    }
}

impl Part {
    fn add(&mut self, game: ReplayedGame<'_>, each: Option<Each>, variations: bool) {
        // A variant has no Polyglot key.
        let mut key_sum = 0_u64;
        let mut add = |key: u64| key_sum = key_sum.wrapping_add(key);
        match game.standard() {
            Some(game) => game.positions()[1..].iter().for_each(|at| add(at.polyglot_key().into())),
            None => (1..=game.plies()).for_each(|ply| add(game.position(ply).key().into())),
        }
        self.totals.add(&Sums { plies: game.plies() as u64, key_sum });
        let listed = match each {
            None => Ok(()),
            Some(Each::Game) => write_game(&mut self.games, game),
            Some(Each::Position) => self.positions.add(game, variations),
        };
        self.failure = self.failure.take().or(listed.err());
    }
}

fn write_game(lines: &mut Vec<u8>, game: ReplayedGame<'_>) -> Result<(), Error> {
    let (tags, plies) = (Fields(game.tags.iter().collect()), game.plies());
    let line =
        ScanGameJson { tags, result: game.result.as_str(), plies, fen: game.position(plies).fen() };
    serde_json::to_writer(&mut *lines, &line).map_err(Error::stopped)?;
    lines.push(b'\n');
    Ok(())
}
