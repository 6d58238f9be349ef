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
use zobrist_db::{
    Collection, Destination, Error, ExportOptions, FoundGame, GameFilter, Matches, Search, Variant,
};

use crate::{
    args::{DbArgs, FilterArgs, ListingArgs, WriteArgs, warn_of_cuts},
    json::{self, Match, Totals},
    output::{self, counted, grouped},
    output_file::OutputPath,
    reading::ReadArgs,
};

#[derive(clap::Args)]
pub struct GameListArgs {
    #[command(flatten)]
    db: DbArgs,

    /// Print the games as PGN
    #[arg(long, conflicts_with = "json")]
    pgn: bool,

    /// Write the games to this PGN file, or to a page to print if it ends in .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<OutputPath>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Give the games that pass the filters and do not match
    #[arg(long)]
    invert: bool,
    #[command(flatten)]
    write: WriteArgs,
    /// Start each game at the position that matched
    #[arg(long, conflicts_with = "invert", help_heading = "Writing games")]
    from_match: bool,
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
struct Listing<'a, 'b> {
    #[serde(flatten)]
    question: Question,
    sample: bool,
    matches: &'a Streamed<'a, 'b>,
    /// Writing the matches fills this in.
    #[serde(flatten)]
    totals: &'a RefCell<Totals>,
}

/// Runs its search while it is written, since there may be millions of games.
struct Streamed<'a, 'b> {
    games: &'a Collection,
    search: &'a Search,
    /// Where the games are written too.
    destination: Cell<Option<Destination<'b>>>,
    view: &'a dyn View,
    found: Cell<Matches>,
    totals: RefCell<Totals>,
}

impl Serialize for Streamed<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut written) = (serializer.serialize_seq(None)?, Ok(()));
        let list_game = |game| {
            written = list.serialize_element(&self.view.to_json(&game));
            written.as_ref().map_err(|cause| Error::stopped(cause.to_string())).copied()
        };
        let found = match self.destination.take() {
            Some(destination) => self.games.export_to(self.search, destination, list_game),
            None => self.games.for_each_found(self.search, list_game),
        };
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
        if (self.write.changes_games() || self.from_match) && !self.pgn && self.output.is_none() {
            let message = "the flags for writing games need -o FILE or --pgn\n";
            return Err(
                clap::Error::raw(clap::error::ErrorKind::MissingRequiredArgument, message).into()
            );
        }
        let (games, monitor) = self.read.start(self.db.open()?, variant)?;
        let options = ExportOptions { from_match: self.from_match, ..self.write.options(&games)? };
        let search =
            ask(self.filter.to_filter(&games)?).invert(self.invert).export_options(options);
        let search = self.listing.apply(search, is_table);
        if self.json || (self.pgn && self.output.is_none()) {
            monitor.hide();
        }
        let title = match &question {
            Question::Pattern { query, .. } if !self.invert => format!("Games with {query}"),
            _ => "Games".into(),
        };
        let print_json = |destination: Option<Destination<'_>>| {
            let (found, totals) = Default::default();
            let matches = &Streamed {
                games: &games,
                search: &search,
                destination: destination.into(),
                view,
                found,
                totals,
            };
            json::print(&Listing {
                question,
                sample: self.db.is_sample(),
                matches,
                totals: &matches.totals,
            })?;
            Ok(matches.found.get())
        };

        let found = if let Some(path) = &self.output {
            self.write.write(path, &title, |destination| {
                if self.json {
                    print_json(Some(destination))
                } else {
                    Ok(games.export_to(&search, destination, |_| Ok(()))?)
                }
            })?
        } else if self.pgn {
            print_pgn(&games, &search)?
        } else if self.json {
            print_json(None)?
        } else {
            let (listed, found) = games.find(&search)?;
            monitor.hide();
            self.print_table(&listed, found, view)?;
            found
        };
        monitor.finish(found.missing_tags)?.check()?;
        warn_of_cuts(found);
        if self.output.is_some() && !self.json {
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
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout());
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
