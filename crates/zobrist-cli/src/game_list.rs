//! What `games` and `find` share: their flags, and the ways to give the games that they find.

use std::{
    cell::{Cell, RefCell},
    io::{self, BufWriter, Write},
};

use anyhow::Result;
use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeSeq},
};
use zobrist_db::{Collection, Error, FoundGame, GameFilter, Matches, Search, Variant};

use crate::{
    args::{DbArgs, FilterArgs, ListingArgs},
    json::{self, Match, Totals},
    output::{self, counted, grouped},
    output_file::{self, OutputPath},
    reading::ReadArgs,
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
pub trait View {
    fn to_json<'a>(&self, game: &'a FoundGame) -> Match<'a>;

    fn write_table(&self, out: &mut dyn Write, games: &[FoundGame]) -> io::Result<()>;

    /// What is to be said of all the games that match, after their number.
    fn write_summary(&self, _out: &mut dyn Write, _found: Matches) -> io::Result<()> {
        Ok(())
    }
}

/// The fields of the JSON object that say what was asked.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Question {
    Position(json::Asked),
    Pattern { query: String, either_color: bool },
}

#[derive(Serialize)]
struct Listing<'a> {
    #[serde(flatten)]
    question: Question,
    sample: bool,
    matches: &'a Streamed<'a>,
    /// Writing the matches fills this in.
    #[serde(flatten)]
    totals: &'a RefCell<Totals>,
}

/// Runs its search while it is written, since there may be millions of games.
struct Streamed<'a> {
    games: &'a Collection,
    search: &'a Search,
    view: &'a dyn View,
    found: Cell<Matches>,
    totals: RefCell<Totals>,
}

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        let found = self.games.for_each_found(self.search, |game| {
            written = list.serialize_element(&self.view.to_json(&game));
            written.as_ref().map_err(|cause| Error::stopped(cause.to_string())).copied()
        });
        written?;
        self.found.set(
            found.map_err(|cause| {
                S::Error::custom(format_args!("{:#}", anyhow::Error::from(cause)))
            })?,
        );
        self.totals.replace(self.found.get().results.into());
        list.end()
    }
}

impl GameListArgs {
    /// `ask` makes the search from the filter that the flags give.
    pub fn run(
        &self,
        variant: Variant,
        ask: &dyn Fn(GameFilter) -> Search,
        question: Question,
        view: &dyn View,
    ) -> Result<()> {
        let is_table = !(self.pgn || self.json || self.output.is_some());
        let games = self.db.open()?;
        let file = self.output.as_ref().map(OutputPath::create).transpose()?;
        let (games, monitor) = self.read.start(games, variant)?;
        let search = self.listing.apply(ask(self.filter.to_filter(&games)?), is_table);
        if !is_table && file.is_none() {
            monitor.hide();
        }
        let found = if let Some(mut file) = file {
            let found = games.export(&search, &mut file)?;
            output_file::finish(file)?;
            found
        } else if self.pgn {
            print_pgn(&games, &search)?
        } else if self.json {
            let matches = &Streamed {
                games: &games,
                search: &search,
                view,
                found: Cell::default(),
                totals: RefCell::default(),
            };
            json::print(&Listing {
                question,
                sample: self.db.is_sample(),
                matches,
                totals: &matches.totals,
            })?;
            matches.found.get()
        } else {
            let (listed, found) = games.find(&search)?;
            monitor.hide();
            self.print_table(&listed, found, view)?;
            found
        };
        monitor.finish(found.missing_tags)?.check()?;
        if self.output.is_some() {
            writeln!(output::stdout(), "Wrote {}.", counted(found.given, "game"))?;
        }
        Ok(self.db.mention_sample(is_table)?)
    }

    fn print_table(&self, games: &[FoundGame], found: Matches, view: &dyn View) -> io::Result<()> {
        let mut out = output::stdout();
        if !games.is_empty() {
            view.write_table(&mut out, games)?;
            writeln!(out)?;
        }
        writeln!(out, "{}", describe_page(self.listing.offset, found))?;
        view.write_summary(&mut out, found)
    }
}

fn print_pgn(games: &Collection, search: &Search) -> Result<Matches> {
    let mut out = BufWriter::new(io::stdout());
    let is_terminal = io::IsTerminal::is_terminal(out.get_ref());
    let safe = |pgn: String| pgn.lines().map(|line| output::escaped(line) + "\n").collect();
    let found = games.for_each_pgn(search, |_, pgn| {
        out.write_all(if is_terminal { safe(pgn) } else { pgn }.as_bytes()).map_err(Error::Output)
    })?;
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
    if end < found.games {
        format!("{page}; --limit N lists more, and --offset {end} the next.")
    } else {
        format!("{page}.")
    }
}
