//! `zobrist games`

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use serde_json::json;
use zobrist::Position;
use zobrist_db::{Collection, FoundGame, Matches, Matching, Query, Search};

use crate::{
    args::{DbArgs, FilterArgs, ListingArgs, PositionArgs, SAMPLE_NOTE},
    found_game,
    output::{self, DIM, counted, grouped},
    output_file::{OutputFile, OutputPath},
    reading::{Monitor, ReadArgs, explain_no_games},
};

/// List or export the games that reach a position, a pawn structure or a balance of material
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    zobrist games \"1. e4 c5 2. Nf3 d6\" --db games.index --player tal -o sicilians.pgn\n  \
    zobrist games --db games.index --player tal --outcome loss --sort date\n  \
    zobrist games \"4k2r/8/8/8/8/8/8/R1B1K3 w\" --match material --db games.index")]
pub struct Games {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    db: DbArgs,

    /// What a game must share with the position [default: position, or any for --id alone]
    #[arg(long = "match", value_name = "WHAT")]
    matching: Option<Match>,

    /// Print the games as PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,

    /// Write the games to this PGN file
    #[arg(short, long, value_name = "FILE", conflicts_with = "json")]
    output: Option<OutputPath>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    listing: ListingArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Match {
    /// The position itself
    Position,
    /// The squares of the pawns
    Pawns,
    /// The number of each side's pieces of each kind
    Material,
    /// Nothing, which gives every game that passes the filters
    Any,
}

/// A search that is ready to run.
struct Job<'a> {
    games: Collection,
    search: Search,
    monitor: &'a mut Monitor,
}

impl Games {
    pub fn run(self) -> Result<()> {
        let (position, games) = (self.position.position()?, self.db.open()?);
        let file = self.output.as_ref().map(OutputPath::create).transpose()?;
        let (games, mut monitor) = self.read.start(games)?;
        if self.json || (self.pgn && file.is_none()) {
            monitor.hide();
        }
        let job = Job { games, search: self.search(position), monitor: &mut monitor };
        let found = match file {
            Some(file) => save_pgn(job, file)?,
            None if self.pgn => print_pgn(job)?,
            None if self.json => self.print_json(job, &position)?,
            None => self.print_table(job)?,
        };
        let verdict = monitor.finish()?;
        explain_no_games(found.games, found.missing_tags);
        verdict.check()?;
        if self.output.is_some() {
            writeln!(output::stdout(), "Wrote {}.", counted(found.given, "game"))?;
        }
        Ok(())
    }

    /// A game that is asked for by its id is wanted even if it starts from a FEN.
    fn matching(&self) -> Match {
        let is_by_id = self.listing.has_ids() && !self.position.is_given();
        self.matching.unwrap_or(if is_by_id { Match::Any } else { Match::Position })
    }

    fn search(&self, position: Position) -> Search {
        let is_table = !(self.pgn || self.json || self.output.is_some());
        let matching = match self.matching() {
            Match::Position => Matching::Position,
            Match::Pawns => Matching::Pawns,
            Match::Material => Matching::Material,
            Match::Any => Matching::Any,
        };
        let query = Query::new(position).filter(self.filter.to_filter());
        self.listing.apply(Search::new(query).matching(matching), is_table)
    }

    /// Prints each game as it comes, since there may be millions.
    fn print_json(&self, job: Job<'_>, position: &Position) -> Result<Matches> {
        let mut out = BufWriter::new(io::stdout());
        let (fen, key) = (json!(position.to_string()), position.key());
        write!(out, r#"{{"fen":{fen},"key":"{key}","sample":{},"matches":["#, self.db.is_sample())?;
        let (played_from, mut comma) =
            ((self.matching() == Match::Position).then_some(position), "");
        let found = job.find(|game| {
            let before = std::mem::replace(&mut comma, ",");
            Ok(write!(out, "{before}{}", found_game::to_json(&game, played_from))?)
        })?;
        writeln!(out, r#"],"games":{}}}"#, found.games)?;
        out.flush()?;
        Ok(found)
    }

    fn print_table(&self, job: Job<'_>) -> Result<Matches> {
        let mut rows = Vec::new();
        let found = job.find(|game| {
            rows.push(found_game::row(&game));
            Ok(())
        })?;
        let mut out = output::stdout();
        if found.given > 0 {
            found_game::write_rows(&mut out, rows)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", describe_page(self.listing.offset, found))?;
        if self.db.is_sample() {
            writeln!(out, "\n{DIM}{SAMPLE_NOTE}{DIM:#}")?;
        }
        Ok(found)
    }
}

impl Job<'_> {
    fn find(self, give: impl FnMut(FoundGame) -> Result<()>) -> Result<Matches> {
        let found = self.games.find(&self.search, |progress| self.monitor.show(progress), give);
        self.monitor.hide();
        found
    }

    fn export(self, mut write: impl FnMut(String) -> Result<()>) -> Result<Matches> {
        self.games.export(&self.search, |progress| self.monitor.show(progress), |_, pgn| write(pgn))
    }
}

fn save_pgn(job: Job<'_>, mut file: OutputFile) -> Result<Matches> {
    let found =
        job.export(|pgn| file.write_all(pgn.as_bytes()).context("cannot save the games"))?;
    file.finish()?;
    Ok(found)
}

fn print_pgn(job: Job<'_>) -> Result<Matches> {
    let mut out = BufWriter::new(io::stdout());
    let is_terminal = io::IsTerminal::is_terminal(out.get_ref());
    let safe = |pgn: String| pgn.lines().map(|line| output::escaped(line) + "\n").collect();
    let found =
        job.export(|pgn| Ok(out.write_all(if is_terminal { safe(pgn) } else { pgn }.as_bytes())?))?;
    out.flush()?;
    Ok(found)
}

fn describe_page(offset: u64, found: Matches) -> String {
    let (all, end) = (counted(found.games, "game"), offset.saturating_add(found.given));
    let page = match found.given {
        _ if found.games == 0 => return "No game matches.".into(),
        given if given == found.games => return format!("{all}."),
        given if given == 0 || offset == 0 => format!("{} of {all}", grouped(given)),
        _ => format!("{} to {} of {all}", grouped(offset + 1), grouped(end)),
    };
    match end < found.games {
        true => format!("{page}; --limit N lists more, and --offset {end} the next."),
        false => format!("{page}."),
    }
}
