//! `zobrist scan`

use std::{
    fmt::Write as _,
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use anyhow::Result;
use serde_json::{Value, json};
use zobrist::Position;
use zobrist_db::{IndexError, Progress, ReplayedGame, Searchable};
use zobrist_pgn::{AnyGame, AnyPosition, GameTree, Summary};
use zobrist_variants::VariantPosition;

use crate::{
    args::{self, FilterArgs, VariantArg},
    output::{self, grouped},
    reading::{ReadArgs, report_missing_tags},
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
struct Totals {
    plies: u64,
    key_sum: u64,
}

/// What one batch of games gives.
#[derive(Default)]
struct Part {
    totals: Totals,
    /// The lines of each game. A position's lacks its start: the game's number is not known yet.
    games: Vec<Result<String, IndexError>>,
}

impl Scan {
    pub fn run(mut self) -> Result<()> {
        // A position's line is twenty times the size of its move, so smaller batches bound memory.
        const LISTING_CHUNK_SIZE: usize = 32 << 10;
        let started = Instant::now();
        self.read.variations = self.variations;
        let (games, variant) = (args::collection(&self.files)?, self.variant.get());
        let (mut games, mut monitor) = self.read.start_variant(games, variant)?;
        if self.each == Some(Each::Position) {
            games = games.chunk_size(LISTING_CHUNK_SIZE);
        }
        let (mut totals, mut listed) = (Totals::default(), 0);
        let (filter, each, variations) =
            (self.filter.to_filter(&games)?, self.each, self.variations);
        let finish = |part: Part, progress: Progress<'_>| -> Result<()> {
            monitor.show(progress)?;
            totals.add(&part.totals);
            if let Some(each) = each {
                let first_number = listed;
                listed += part.games.len() as u64;
                monitor.suspend(|| part.print(each, first_number))?;
            }
            Ok(())
        };
        let summary = match variant {
            None => {
                let add = |part: &mut Part, game: ReplayedGame<'_>| {
                    part.add(game, each, variations, |position: &Position| {
                        position.polyglot_key().to_bits()
                    })
                };
                games.replay(&filter, Part::default, add, finish)?
            }
            Some(variant) => {
                let add = |part: &mut Part, game: ReplayedGame<'_, _>| {
                    part.add(game, each, variations, |position: &VariantPosition| {
                        position.key().to_bits()
                    })
                };
                games.replay_variant(variant, &filter, Part::default, add, finish)?
            }
        };
        let verdict = monitor.finish()?;
        report_missing_tags(summary.missing_tags);
        if self.each.is_none() {
            self.print_totals(summary, &totals, started.elapsed().as_secs_f64())?;
        }
        verdict.check()
    }

    fn print_totals(&self, summary: Summary, totals: &Totals, seconds: f64) -> Result<()> {
        let key_sum = format!("{:016x}", totals.key_sum);
        if self.json {
            return output::print_json(&json!({
                "games": summary.games,
                "skipped": summary.skipped,
                "filtered": summary.filtered,
                "plies": totals.plies,
                "key_sum": key_sum,
                "seconds": seconds,
            }));
        }
        let mut fields =
            vec![("Games", grouped(summary.games)), ("Skipped", grouped(summary.skipped))];
        if summary.filtered > 0 {
            fields.push(("Filtered out", grouped(summary.filtered)));
        }
        let rate = output::rate(summary.games + summary.filtered, seconds);
        fields.extend([
            ("Plies", grouped(totals.plies)),
            ("Key sum", key_sum),
            ("Time", format!("{seconds:.2} s, {rate} games a second")),
        ]);
        Ok(output::write_fields(&mut output::stdout(), &fields)?)
    }
}

impl Totals {
    fn add(&mut self, other: &Totals) {
        self.plies += other.plies;
        self.key_sum = self.key_sum.wrapping_add(other.key_sum);
    }
}

impl Part {
    /// `key` gives what is summed of each position.
    fn add<P: Searchable>(
        &mut self,
        replayed: ReplayedGame<'_, P>,
        each: Option<Each>,
        variations: bool,
        key: impl Fn(&P) -> u64,
    ) {
        let reached = &replayed.game.positions()[1..];
        let keys = reached.iter().map(key);
        self.totals
            .add(&Totals { plies: reached.len() as u64, key_sum: keys.fold(0, u64::wrapping_add) });
        self.games.extend(each.map(|each| match each {
            Each::Game => Ok(game_line(replayed)),
            Each::Position if variations => {
                Ok(position_lines(replayed.game) + &variation_lines(&replayed.tree()?))
            }
            Each::Position => Ok(position_lines(replayed.game)),
        }));
    }

    fn print(self, each: Each, first_number: u64) -> Result<()> {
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
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn game_line(
    ReplayedGame { tags, game, result, .. }: ReplayedGame<'_, impl AnyPosition>,
) -> String {
    let line = json!({
        "tags": Value::from_iter(tags.iter()),
        "result": result.as_str(),
        "plies": game.moves().len(),
        "fen": game.position().to_string(),
    });
    format!("{line}\n")
}

fn position_lines(game: &impl AnyGame) -> String {
    let mut lines = String::new();
    for (ply, position) in game.positions().iter().enumerate() {
        write_position(&mut lines, ply, position, game.moves().get(ply).copied());
    }
    lines
}

/// The lines of each variation, from the position where it branches off. Variations are numbered from
/// 1, in the order in which PGN opens them.
fn variation_lines<P: AnyPosition>(tree: &GameTree<P>) -> String {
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

/// Written by hand for speed: none of these values needs escaping.
fn write_position<P: AnyPosition>(
    lines: &mut String,
    ply: usize,
    position: &P,
    mv: Option<P::Move>,
) {
    let key = position.key();
    _ = write!(lines, r#""ply":{ply},"key":"{key}","fen":"{position}","move":"#);
    _ = match mv {
        Some(mv) => writeln!(lines, r#""{}"}}"#, position.uci(mv)),
        None => writeln!(lines, "null}}"),
    };
}
