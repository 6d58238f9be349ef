//! `zobrist games`

mod search;

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use search::{Give, Search};
use serde_json::json;
use zobrist::{Color, Position};
use zobrist_db::{FoundGame, Matching, Query};

use crate::{
    args::{Collection, DbArgs, FilterArgs, PositionArgs, SAMPLE_NOTE},
    found_game,
    output::{self, DIM, counted, grouped},
    output_file::{OutputFile, OutputPath},
    reading::ReadArgs,
    table::{
        Column::{Left, Right},
        write_table,
    },
};

const TABLE_ROWS: u64 = 20;

/// List or export the games that reach a position, a pawn structure or a balance of material
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    zobrist games \"1. e4 c5 2. Nf3 d6\" --db games.index --player tal -o sicilians.pgn\n  \
    zobrist games \"4k2r/8/8/8/8/8/8/R1B1K3 w\" --match material --db games.index")]
pub struct Games {
    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    db: DbArgs,

    /// What a game must share with the position
    #[arg(long = "match", value_name = "WHAT", default_value = "position")]
    matching: Match,

    /// Give no more than the first N games [default: 20 in a table, otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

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

impl Games {
    pub fn run(self) -> Result<()> {
        let (position, collections) = (self.position.position()?, self.db.open()?);
        let file = self.output.as_ref().map(OutputPath::create).transpose()?;
        let mut monitor = self.read.monitor(&Collection::inputs(&collections))?;
        if self.json || (self.pgn && file.is_none()) {
            monitor.hide();
        }
        let search =
            |give: Give<'_>| self.search(position, give).run(collections, &self.read, &mut monitor);
        match file {
            Some(file) => {
                let written = counted(self.export(file, search)?, "game");
                monitor.finish()?.check()?;
                return Ok(writeln!(output::stdout(), "Wrote {written}.")?);
            }
            None if self.pgn => print_pgn(search)?,
            None if self.json => self.print_json(&position, search)?,
            None => self.print_table(search)?,
        }
        monitor.finish()?.check()
    }

    fn search<'a>(&self, position: Position, give: Give<'a>) -> Search<'a> {
        let wants_pgn = self.pgn || self.output.is_some();
        Search {
            query: Query::new(position).filter(self.filter.to_filter()),
            matching: match self.matching {
                Match::Position => Matching::Position,
                Match::Pawns => Matching::Pawns,
                Match::Material => Matching::Material,
                Match::Any => Matching::Any,
            },
            wants_pgn,
            limit: self.limit.unwrap_or(if wants_pgn || self.json { u64::MAX } else { TABLE_ROWS }),
            give,
            seen: 0,
            found: 0,
        }
    }

    /// Returns how many games were written.
    fn export(
        &self,
        mut file: OutputFile,
        search: impl FnOnce(Give<'_>) -> Result<u64>,
    ) -> Result<u64> {
        let found =
            search(&mut |_, pgn| file.write_all(pgn.as_bytes()).context("cannot save the games"))?;
        file.finish()?;
        Ok(found.min(self.limit.unwrap_or(found)))
    }

    /// Prints each game as it comes, since there may be millions.
    fn print_json(
        &self,
        position: &Position,
        search: impl FnOnce(Give<'_>) -> Result<u64>,
    ) -> Result<()> {
        let mut out = BufWriter::new(io::stdout());
        let (fen, key) = (json!(position.to_string()), position.key());
        write!(out, r#"{{"fen":{fen},"key":"{key}","sample":{},"matches":["#, self.db.is_sample())?;
        let (played_from, mut comma) = ((self.matching == Match::Position).then_some(position), "");
        let found = search(&mut |game, _| {
            let before = std::mem::replace(&mut comma, ",");
            Ok(write!(out, "{before}{}", found_game::to_json(&game, played_from))?)
        })?;
        writeln!(out, r#"],"games":{found}}}"#)?;
        Ok(out.flush()?)
    }

    fn print_table(&self, search: impl FnOnce(Give<'_>) -> Result<u64>) -> Result<()> {
        let mut rows = Vec::new();
        let found = search(&mut |game, _| {
            rows.push(describe(&game));
            Ok(())
        })?;
        let (mut out, shown) = (output::stdout(), rows.len() as u64);
        if shown > 0 {
            let [white, black, result, year] = ["White", "Black", "Result", "Year"].map(Left);
            let columns = [Right("Id"), white, black, result, year, Right("Ply"), Left("Event")];
            write_table(&mut out, columns, rows)?;
            writeln!(out)?;
        }
        match found {
            0 => writeln!(out, "No game matches.")?,
            _ if shown == found => writeln!(out, "{}.", counted(found, "game"))?,
            _ => writeln!(
                out,
                "{} of {}; --limit N lists more.",
                grouped(shown),
                counted(found, "game")
            )?,
        }
        if self.db.is_sample() {
            writeln!(out, "\n{DIM}{SAMPLE_NOTE}{DIM:#}")?;
        }
        Ok(())
    }
}

fn print_pgn(search: impl FnOnce(Give<'_>) -> Result<u64>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout());
    let is_terminal = io::IsTerminal::is_terminal(out.get_ref());
    let safe = |pgn: String| pgn.lines().map(|line| output::escaped(line) + "\n").collect();
    search(&mut |_, pgn| Ok(out.write_all(if is_terminal { safe(pgn) } else { pgn }.as_bytes())?))?;
    Ok(out.flush()?)
}

fn describe(game: &FoundGame) -> [String; 7] {
    [
        game.id.to_string(),
        found_game::player(game, Color::White),
        found_game::player(game, Color::Black),
        game.result.to_string(),
        found_game::year(game),
        game.ply.to_string(),
        found_game::event(game),
    ]
}
