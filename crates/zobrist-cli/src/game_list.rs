//! What `games` and `find` share: their flags, and the ways to give the games that they find.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use serde_json::Value;
use zobrist::Position;
use zobrist_db::{Collection, FoundGame, Matches, Results, Search, Searchable};
use zobrist_pgn::GameFilter;
use zobrist_variants::Variant;

use crate::{
    args::{DbArgs, FilterArgs, ListingArgs},
    output::{self, counted, grouped},
    output_file::{OutputFile, OutputPath},
    reading::{Monitor, ReadArgs, report_missing_tags},
};

#[derive(clap::Args)]
pub struct GameListArgs {
    #[command(flatten)]
    db: DbArgs,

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
    pub listing: ListingArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

/// How a command shows its games.
pub trait View<P: Searchable = Position> {
    /// The fields of the JSON object that say what was asked.
    fn question(&self) -> Vec<(&str, Value)>;

    fn to_json(&self, game: &FoundGame<P>) -> Value;

    fn write_table(&self, out: &mut impl Write, games: &[FoundGame<P>]) -> io::Result<()>;

    /// What is to be said of all the games that match, after their number.
    fn write_summary(&self, _out: &mut impl Write, _found: Matches) -> io::Result<()> {
        Ok(())
    }
}

/// A search that is ready to run.
struct Job<'a, P> {
    games: Collection,
    search: Search<P>,
    monitor: &'a mut Monitor,
}

impl GameListArgs {
    /// `ask` makes the search from the filter that the flags give.
    pub fn run<P: Searchable>(
        &self,
        variant: Option<Variant>,
        ask: impl FnOnce(GameFilter) -> Search<P>,
        view: &impl View<P>,
    ) -> Result<()> {
        let is_table = !(self.pgn || self.json || self.output.is_some());
        let games = self.db.open()?;
        let file = self.output.as_ref().map(OutputPath::create).transpose()?;
        let (games, mut monitor) = self.read.start_variant(games, variant)?;
        let search = self.listing.apply(ask(self.filter.to_filter(&games)?), is_table);
        if self.json || (self.pgn && file.is_none()) {
            monitor.hide();
        }
        let job = Job { games, search, monitor: &mut monitor };
        let found = match file {
            Some(file) => save_pgn(job, file)?,
            None if self.pgn => print_pgn(job)?,
            None if self.json => self.print_json(job, view)?,
            None => self.print_table(job, view)?,
        };
        let verdict = monitor.finish()?;
        report_missing_tags(found.missing_tags);
        verdict.check()?;
        if self.output.is_some() {
            writeln!(output::stdout(), "Wrote {}.", counted(found.given, "game"))?;
        }
        Ok(self.db.mention_sample(is_table)?)
    }

    /// Prints each game as it comes, since there may be millions.
    fn print_json<P: Searchable>(&self, job: Job<'_, P>, view: &impl View<P>) -> Result<Matches> {
        let (mut out, mut comma) = (BufWriter::new(io::stdout()), "");
        write!(out, "{{")?;
        for (name, value) in view.question() {
            write!(out, r#""{name}":{value},"#)?;
        }
        write!(out, r#""sample":{},"matches":["#, self.db.is_sample())?;
        let found = job.find(|game| {
            let before = std::mem::replace(&mut comma, ",");
            Ok(write!(out, "{before}{}", view.to_json(&game))?)
        })?;
        let Results { white, draws, black, unfinished } = found.results;
        write!(out, r#"],"games":{},"white":{white},"draws":{draws},"#, found.games)?;
        writeln!(out, r#""black":{black},"unfinished":{unfinished}}}"#)?;
        out.flush()?;
        Ok(found)
    }

    fn print_table<P: Searchable>(&self, job: Job<'_, P>, view: &impl View<P>) -> Result<Matches> {
        let mut games = Vec::new();
        let found = job.find(|game| {
            games.push(game);
            Ok(())
        })?;
        let mut out = output::stdout();
        if !games.is_empty() {
            view.write_table(&mut out, &games)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", describe_page(self.listing.offset, found))?;
        view.write_summary(&mut out, found)?;
        Ok(found)
    }
}

impl<P: Searchable> Job<'_, P> {
    fn find(self, give: impl FnMut(FoundGame<P>) -> Result<()>) -> Result<Matches> {
        let found = self.games.find(&self.search, |progress| self.monitor.show(progress), give);
        self.monitor.hide();
        found
    }

    fn export(self, mut write: impl FnMut(String) -> Result<()>) -> Result<Matches> {
        self.games.export(&self.search, |progress| self.monitor.show(progress), |_, pgn| write(pgn))
    }
}

fn save_pgn(job: Job<'_, impl Searchable>, mut file: OutputFile) -> Result<Matches> {
    let found =
        job.export(|pgn| file.write_all(pgn.as_bytes()).context("cannot save the games"))?;
    file.finish()?;
    Ok(found)
}

fn print_pgn(job: Job<'_, impl Searchable>) -> Result<Matches> {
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
