//! `zobrist book make`

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use zobrist::Color;
use zobrist_book::{BookMaker, Rules};
use zobrist_db::{Summary, Variant};

use crate::{
    args::{self, FilterArgs, Memory},
    figures::Figures,
    output,
    output_file::{self, OutputFile, OutputPath},
    reading::ReadArgs,
};

/// Make a book from games. A move's weight is 2 for each win and 1 for each draw
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist book make games.pgn -o book.bin --max-ply 30\n  \
    zobrist book make games/ -o white.bin --player tal --color white --only-white --min-game 1")]
pub struct Make {
    /// PGN files, compressed or not, folders of them, indexes, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// The book to write
    #[arg(short, long, value_name = "BOOK")]
    output: OutputPath,

    #[command(flatten)]
    memory: Memory,

    /// The folder for what does not fit in memory [default: the book's]
    #[arg(long, value_name = "DIR")]
    // The guard of outputs would take a `PathBuf` for a folder of inputs.
    temp_dir: Option<Box<Path>>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Choosing moves")]
struct RuleArgs {
    /// Take only so many half-moves from each game
    #[arg(long, value_name = "N", default_value_t = 1024)]
    max_ply: usize,

    /// Take the moves of variations too, whatever the result, but not those marked ? or ??
    #[arg(long, conflicts_with = "min_score")]
    variations: bool,

    /// Keep the moves that were played at least this often [default: 3, or 1 with --variations]
    #[arg(long, alias = "min-games", value_name = "N")]
    min_game: Option<u64>,

    /// Keep the moves that scored at least this for their player, from 0 to 100
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = parse_percent)]
    min_score: f64,

    /// Keep only White's moves
    #[arg(long, conflicts_with = "only_black")]
    only_white: bool,

    /// Keep only Black's moves
    #[arg(long)]
    only_black: bool,

    /// Give every move the same weight
    #[arg(long)]
    uniform: bool,
}

impl Make {
    pub fn run(self) -> Result<()> {
        let games = args::collection(&self.files)?;
        let mut file = self.output.create()?;
        let mut maker = BookMaker::new(self.rules.to_rules())
            .memory(self.memory.bytes)
            .threads(self.read.threads.get())
            .temp_dir(self.temp_dir(&file)?);

        let (games, monitor) = self.read.start(games, Variant::Standard)?;
        let (filter, variations) = (self.filter.to_filter(&games)?, self.rules.variations);
        let games = games.count_moves(&mut maker, &filter, variations)?;
        let verdict = monitor.finish(games.missing_tags)?;
        verdict.check()?;
        ensure!(
            games.games > 0 || games.skipped == 0 || games.filtered > 0,
            "no game could be read, so no book was written"
        );
        let size = maker.write(&mut file)?;
        output_file::finish(file)?;

        if size.entries == 0 {
            output::print_warning(format_args!("the book is empty: {}", self.why_empty(games)));
        }
        Figures::default()
            .count("games", "Games", games.games)
            .rare_count("filtered", "Filtered out", games.filtered)
            .rare_count("skipped", "Skipped", games.skipped)
            .with_written_book(&self.output, size)
            .print(self.json)
    }

    /// The system's temporary folder is often small, or lives in memory.
    fn temp_dir(&self, book: &OutputFile) -> Result<PathBuf> {
        let Some(folder) = &self.temp_dir else {
            return Ok(book.target().map_or_else(env::temp_dir, |book| book.with_file_name("")));
        };
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        Ok(folder.to_path_buf())
    }

    fn why_empty(&self, games: Summary) -> &'static str {
        match games {
            Summary { games: 0, filtered: 0, .. } => "there are no games",
            Summary { games: 0, .. } => "no game passes the filters",
            _ if self.rules.min_game.map_or(!self.rules.variations, |least| least > 1) => {
                "no move qualifies; with few games, try --min-game 1"
            }
            _ => "no move qualifies",
        }
    }
}

impl RuleArgs {
    fn to_rules(&self) -> Rules {
        let side = self.only_white.then_some(Color::White);
        let mut rules = if self.variations { Rules::for_variations() } else { Rules::new() };
        if let Some(least) = self.min_game {
            rules = rules.min_games(least);
        }
        rules
            .max_ply(self.max_ply)
            .min_score(self.min_score)
            .only(side.or(self.only_black.then_some(Color::Black)))
            .uniform(self.uniform)
    }
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("not a number from 0 to 100")
}
