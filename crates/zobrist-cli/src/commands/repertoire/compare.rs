//! `zobrist repertoire compare`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde::Serialize;
use zobrist::Color;
use zobrist_db::{Comparison, Departure, Habit, LeftBy, Repertoire};

use super::{RepertoireArgs, color_of, line_to, repertoire_color};
use crate::{
    args::{self, FilterArgs},
    found_game,
    json::{self, Header, List, Place, Totals},
    output::{self, counted, grouped},
    report::{self, alternatives, opening_cell},
    table::{Left, Right, write_table},
};

/// Show where each of your games left it, who left, and what it prescribed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  \
    zobrist repertoire compare white.pgn --color white --db mine.pgn --player me -o review.pgn")]
#[command(mut_arg("color", repertoire_color))]
pub struct Compare {
    /// Your games: an index, a PGN file, a folder of them, or - for standard input; may be repeated
    #[arg(long, value_name = "PATH", required = true)]
    db: Vec<PathBuf>,

    #[command(flatten)]
    common: RepertoireArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Serialize)]
struct CompareJson<'a> {
    games: List<'a, CompareGameJson<'a>>,
    repeated: List<'a, HabitJson<'a>>,
    left_out: u64,
}

#[derive(Serialize)]
struct CompareGameJson<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    header: Header<'a>,
    left_by: String,
    played: Option<String>,
    expected: Vec<String>,
}

#[derive(Serialize)]
struct HabitJson<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    ids: &'a [u64],
    left_by: String,
    played: String,
    expected: Vec<String>,
    #[serde(flatten)]
    totals: Totals,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let report = &self.common.report;
        let games = args::rereadable_collection(&self.db)?;
        let (repertoire, games, monitor) = self.common.start(color_of(&self.filter)?, games)?;
        let games = games.salvage(report.wants_pgn());
        let filter = self.filter.to_filter(&games)?;
        let found = repertoire.compare(&games, &filter)?;
        report.save(&games, |out| found.export(&games, out))?;
        let verdict = monitor.finish(found.missing_tags())?;

        if found.left_out() > 0 {
            let games = counted(found.left_out(), "game");
            output::print_note(format_args!(
                "left out {games} without a position of the repertoire"
            ));
        }
        if report.json {
            json::print(&self.to_json(&repertoire, &found))?
        } else {
            self.write(&mut output::stdout(), &repertoire, &found)?
        }
        verdict.check()
    }

    fn to_json<'a>(
        &self,
        repertoire: &'a Repertoire,
        found: &'a Comparison<'_>,
    ) -> CompareJson<'a> {
        let game = |Departure { game, position, left_by, expected, opening, .. }: &'a Departure| {
            CompareGameJson {
                place: Place::new(&line_to(repertoire, position, None), opening.as_ref()),
                header: Header::of(game),
                left_by: left_by.to_string(),
                played: game
                    .next_move
                    .and_then(|mv| Some(position.uci(mv.to_standard()?).to_string())),
                expected: report::uci_list(position, expected),
            }
        };
        let habit = |habit: &'a Habit| HabitJson {
            place: Place::new(&line_to(repertoire, &habit.position, None), habit.opening.as_ref()),
            ids: &habit.ids,
            left_by: habit.left_by.to_string(),
            played: habit.position.uci(habit.played).to_string(),
            expected: report::uci_list(&habit.position, &habit.expected),
            totals: habit.results.into(),
        };
        let report = &self.common.report;
        CompareJson {
            games: List::new(report.shown(found.departures()).iter().map(game)),
            repeated: List::new(report.shown(found.habits()).iter().map(habit)),
            left_out: found.left_out(),
        }
    }

    fn write(
        &self,
        out: &mut impl Write,
        repertoire: &Repertoire,
        found: &Comparison<'_>,
    ) -> io::Result<()> {
        let (report, departures) = (&self.common.report, found.departures());
        let left = |by| departures.iter().filter(|departure| departure.left_by == by).count();
        let counts = [
            ("Games", departures.len()),
            ("We left", left(LeftBy::Us)),
            ("They left", left(LeftBy::Them)),
            ("To the end", left(LeftBy::End)),
        ];
        output::write_fields(out, &counts.map(|(label, count)| (label, grouped(count as u64))))?;

        for (by, title) in [(LeftBy::Us, "We keep playing"), (LeftBy::Them, "They keep playing")] {
            let habits: Vec<_> =
                found.habits().iter().filter(|habit| habit.left_by == by).collect();
            if !habits.is_empty() {
                writeln!(out)?;
                let columns =
                    [Right("Games"), Left("Our score"), Left(title), Left("Prepared"), Left("")];
                let rows = report.shown(&habits).iter().map(|habit| habit_row(repertoire, habit));
                write_table(out, columns, rows)?;
                report.write_rest(out, &habits)?;
            }
        }
        if !departures.is_empty() {
            writeln!(out)?;
            let [white, black, result, date, by, played, prepared, opening] =
                ["White", "Black", "Result", "Date", "Left by", "Played", "Prepared", ""].map(Left);
            let columns = [Right("Id"), white, black, result, date, by, played, prepared, opening];
            write_table(out, columns, report.shown(departures).iter().map(departure_row))?;
        }
        report.write_rest(out, departures)
    }
}

fn habit_row(repertoire: &Repertoire, habit: &Habit) -> [String; 5] {
    [
        grouped(habit.results.games()),
        report::score(habit.results, repertoire.color()),
        output::line(&line_to(repertoire, &habit.position, Some(habit.played))),
        alternatives(&habit.position, &habit.expected),
        opening_cell(habit.opening.as_ref()),
    ]
}

fn departure_row(departure: &Departure) -> [String; 9] {
    let Departure { game, position, .. } = departure;
    [
        game.id.to_string(),
        found_game::player(&game.tags, Color::White),
        found_game::player(&game.tags, Color::Black),
        game.result.to_string(),
        found_game::date(&game.tags),
        departure.left_by.to_string(),
        output::numbered(*position, game.next_move.as_slice()),
        alternatives(position, &departure.expected),
        opening_cell(departure.opening.as_ref()),
    ]
}
