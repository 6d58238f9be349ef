//! `zobrist scan`

use std::{
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::Result;
use serde::Serialize;
use zobrist_db::{Error, GameTree, ReplayedGame, Summary, VariantMove, VariantPosition};

use crate::{
    args::{self, FilterArgs, VariantArg},
    figures::Figures,
    json::Fields,
    output,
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
    /// The lines of each game. A position's lacks its start: the game's number is not known yet.
    games: Vec<Result<String, Error>>,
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
        let (mut totals, mut listed) = (Sums::default(), 0);
        let (filter, each, variations) =
            (self.filter.to_filter(&games)?, self.each, self.variations);
        let add = |part: &mut Part, game: ReplayedGame<'_>| part.add(game, each, variations);
        let summary = games.replay(&filter, Part::default, add, |part| {
            totals.add(&part.totals);
            let Some(each) = each else { return Ok(()) };
            let first_number = listed;
            listed += part.games.len() as u64;
            let text = part.into_text(each, first_number)?;
            monitor.suspend(|| io::stdout().write_all(text.as_bytes())).map_err(Error::Output)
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
        self.games.extend(each.map(|each| match each {
            Each::Game => game_line(game),
            Each::Position if variations => {
                Ok(position_lines(game) + &variation_lines(&game.tree()?))
            }
            Each::Position => Ok(position_lines(game)),
        }));
    }

    fn into_text(self, each: Each, first_number: u64) -> Result<String, Error> {
        let mut text = String::new();
        for (number, lines) in (first_number..).zip(self.games) {
            let lines = lines?;
            let start = if each == Each::Position {
                format!("{{\"game\":{number},")
            } else {
                String::new()
            };
            text.extend(lines.split_inclusive('\n').flat_map(|line| [&start, line]));
        }
        Ok(text)
    }
}

fn game_line(game: ReplayedGame<'_>) -> Result<String, Error> {
    let (tags, plies) = (Fields(game.tags.iter().collect()), game.plies());
    let line =
        ScanGameJson { tags, result: game.result.as_str(), plies, fen: game.position(plies).fen() };
    Ok(serde_json::to_string(&line).map_err(Error::stopped)? + "\n")
}

fn position_lines(game: ReplayedGame<'_>) -> String {
    let mut lines = String::new();
    for ply in 0..=game.plies() {
        write_position(&mut lines, ply, &game.position(ply), game.move_at(ply));
    }
    lines
}

/// The lines of each variation, from the position where it branches off. Variations are numbered from
/// 1, in the order in which PGN opens them.
fn variation_lines(tree: &GameTree<VariantPosition>) -> String {
    let (mut lines, mut number) = (String::new(), 0);
    let mut pending = vec![(&tree.main_line, tree.start, 0)];
    while let Some((line, mut position, first_ply)) = pending.pop() {
        let first_branch = pending.len();
        for (ply, node) in (first_ply..).zip(line.nodes.iter().map(Some).chain([None])) {
            if number > 0 {
                _ = write!(lines, r#""variation":{number},"#);
                write_position(&mut lines, ply, &position, node.map(|node| node.mv));
            }
            let Some(node) = node else { break };
            let branches = node.variations.iter().filter(|branch| !branch.nodes.is_empty());
            pending.extend(branches.map(|branch| (branch, position, ply)));
            // The tree's moves have been checked.
            position = position.try_play(node.mv).unwrap_or(position);
        }
        pending[first_branch..].reverse();
        number += 1;
    }
    lines
}

/// The line is written by hand, because its start comes later. None of these values needs escaping.
fn write_position(
    lines: &mut String,
    ply: usize,
    position: &VariantPosition,
    mv: Option<VariantMove>,
) {
    let key = position.key();
    _ = write!(lines, r#""ply":{ply},"key":"{key}","fen":"{position}","move":"#);
    _ = match mv {
        Some(mv) => writeln!(lines, r#""{}"}}"#, position.uci(mv)),
        None => writeln!(lines, "null}}"),
    };
}
