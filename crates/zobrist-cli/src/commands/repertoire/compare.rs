//! `zobrist repertoire compare`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use serde_json::{Value, json};
use zobrist::Color;
use zobrist_db::{Comparison, Departure, Habit, LeftBy, Repertoire};

use super::{RepertoireArgs, color_of, line_to, repertoire_color};
use crate::{
    args::{self, FilterArgs},
    found_game::{self, with_results},
    output::{self, counted, grouped},
    reading::report_missing_tags,
    report::{self, alternatives, opening_cell},
    table::{
        Column::{Left, Right},
        write_table,
    },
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

impl Compare {
    pub fn run(self) -> Result<()> {
        let report = &self.common.report;
        let games = args::rereadable_collection(&self.db)?;
        let (repertoire, games, mut monitor) = self.common.start(color_of(&self.filter)?, games)?;
        let games = games.salvage(report.wants_pgn());
        let filter = self.filter.to_filter(&games)?;
        let found = repertoire.compare(&games, &filter, |progress| monitor.show(progress))?;
        report.save(|give| {
            found.export(&games, |again| monitor.show(again.without_reports()), give)
        })?;
        let verdict = monitor.finish()?;

        report_missing_tags(found.missing_tags());
        if found.strangers() > 0 {
            let games = counted(found.strangers(), "game");
            output::print_note(format_args!(
                "left out {games} without a position of the repertoire"
            ));
        }
        match report.json {
            true => output::print_json(&self.to_json(&repertoire, &found))?,
            false => self.write(&mut output::stdout(), &repertoire, &found)?,
        }
        verdict.check()
    }

    fn to_json(&self, repertoire: &Repertoire, found: &Comparison<'_>) -> Value {
        let game = |Departure { game, position, left_by, expected, opening, .. }: &Departure| {
            let line = line_to(repertoire, position, None);
            let mut entry = report::place_to_json(&line, opening.as_ref());
            entry["id"] = game.id.into();
            entry["tags"] = game.tags.iter().collect();
            entry["result"] = game.result.as_str().into();
            entry["ply"] = game.ply.into();
            entry["left_by"] = left_by.to_string().into();
            entry["played"] = game.next_move.map(|mv| position.uci(mv).to_string()).into();
            entry["expected"] = report::uci_list(position, expected);
            entry
        };
        let habit = |habit: &Habit| {
            let Habit { position, opening, .. } = habit;
            let line = line_to(repertoire, position, None);
            let mut entry = report::place_to_json(&line, opening.as_ref());
            entry["ids"] = habit.ids[..].into();
            entry["left_by"] = habit.left_by.to_string().into();
            entry["played"] = position.uci(habit.played).as_str().into();
            entry["expected"] = report::uci_list(position, &habit.expected);
            with_results(entry, habit.results)
        };
        let report = &self.common.report;
        json!({
            "games": Value::from_iter(report.shown(found.departures()).iter().map(game)),
            "repeated": Value::from_iter(report.shown(found.habits()).iter().map(habit)),
            "left_out": found.strangers(),
        })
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
        alternatives(position, game.next_move.as_slice()),
        alternatives(position, &departure.expected),
        opening_cell(departure.opening.as_ref()),
    ]
}
