//! `zobrist report`

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde::Serialize;
use zobrist::Color;
use zobrist_db::{Report, ReportLine, Score, YearScore};

use crate::{
    args::{self, DbArgs, FilterArgs, VariantArg},
    json::{self, Place},
    output::{self, BOLD, DIM, escaped, grouped, or_blank, percent},
    output_file::OutputPath,
    reading::ReadArgs,
    report::{opening_cell, write_scores},
    table::{Left, Right, write_fitted},
};

/// Sum up a player: results, main lines, what is new, and where the score is weak
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  zobrist report --player \"Judit Polgar\" --db games.index\n  \
    zobrist report --player \"Judit Polgar\" --db games.index --since 2005 -o polgar.html"
)]
#[command(mut_arg("player", |arg| arg.required(true).help_heading(None)))]
pub struct ReportCommand {
    #[command(flatten)]
    db: DbArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// Also write a page to print, as FILE.html, or the lines as a tree of moves, as FILE.pgn
    #[arg(short, long, value_name = "FILE")]
    output: Option<OutputPath>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

impl ReportCommand {
    pub fn run(self) -> Result<()> {
        let (games, monitor) = self.read.start(self.db.open()?, self.variant.get())?;
        let report = games.report(&self.filter.to_filter(&games)?)?;
        let verdict = monitor.finish(report.missing_tags)?;
        if let Some(path) = &self.output {
            if report.score.games() == 0 {
                args::report_names();
            }
            ensure!(
                report.score.games() > 0,
                "no game matches, so {} was not written",
                path.display()
            );
            path.save(if path.is_html() { report.to_html() } else { report.to_pgn()? }.as_bytes())?;
        }
        if self.json {
            json::print(&ReportJson::new(&report, self.db.is_sample()))?;
        } else {
            write_report(&mut output::stdout(), &report)?;
        }
        self.db.mention_sample(!self.json)?;
        verdict.check()
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    names: &'a [String],
    sample: bool,
    #[serde(flatten)]
    score: Score,
    white: Score,
    black: Score,
    years: &'a [YearScore],
    openings: Vec<LineJson<'a>>,
    new_since: Option<u16>,
    new_lines: Vec<LineJson<'a>>,
    weak_lines: Vec<LineJson<'a>>,
}

#[derive(Serialize)]
struct LineJson<'a> {
    color: &'static str,
    depth: usize,
    #[serde(flatten)]
    place: Place<'a>,
    #[serde(flatten)]
    score: Score,
    expected: Option<f64>,
}

impl<'a> ReportJson<'a> {
    fn new(report: &'a Report, sample: bool) -> ReportJson<'a> {
        let line = |line: &'a ReportLine| LineJson {
            color: line.color.pick("white", "black"),
            depth: line.depth,
            place: Place::new(&line.line, line.opening.as_ref()),
            score: line.score,
            expected: line.expected,
        };
        let &Report { score, white, black, new_since, ref names, ref years, .. } = report;
        let [openings, new_lines, weak_lines] =
            [&report.openings, &report.new_lines, &report.weak_lines]
                .map(|lines| lines.iter().map(line).collect());
        ReportJson {
            names,
            sample,
            score,
            white,
            black,
            years,
            openings,
            new_since,
            new_lines,
            weak_lines,
        }
    }
}

fn write_report(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(name) = report.names.first() else { return writeln!(out, "No game matches.") };
    writeln!(out, "{BOLD}{}{BOLD:#}\n", escaped(name))?;
    let totals = [("White", report.white), ("Black", report.black), ("All", report.score)];
    write_scores(out, "", totals.into_iter().map(|(label, score)| (label.into(), score)))?;
    write_years(out, &report.years)?;
    for color in Color::ALL {
        let lines = Vec::from_iter(report.openings.iter().filter(|line| line.color == color));
        write_lines(out, &format!("With {color}"), &lines, false)?;
    }
    let since = format!("New since {}", or_blank(report.new_since));
    write_lines(out, &since, &Vec::from_iter(&report.new_lines), true)?;
    write_lines(out, "Weak lines", &Vec::from_iter(&report.weak_lines), true)?;
    if report.weak_lines.is_empty() {
        writeln!(out, "\n{DIM}No line scores clearly below what was to be expected.{DIM:#}")?;
    }
    Ok(())
}

/// A long career takes a row for each five years, but for its end.
fn write_years(out: &mut dyn Write, years: &[YearScore]) -> io::Result<()> {
    const SINGLE_YEARS: usize = 8;
    let (earlier, recent) =
        years.split_at(if years.len() > 2 * SINGLE_YEARS { years.len() - SINGLE_YEARS } else { 0 });
    let row = |years: &[YearScore]| {
        let mut score = Score::default();
        years.iter().for_each(|year| score += year.score);
        score.last_year = None;
        let last = years[1..].last().map(|last| format!("-{}", last.year));
        (format!("{}{}", years[0].year, or_blank(last)), score)
    };
    if years.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    write_scores(
        out,
        "Year",
        earlier.chunk_by(|a, b| a.year / 5 == b.year / 5).chain(recent.chunks(1)).map(row),
    )
}

/// A line of the tree shows only its own moves. One that stands alone also shows its colour and its expectation.
fn write_lines(
    out: &mut dyn Write,
    title: &str,
    lines: &[&ReportLine],
    stand_alone: bool,
) -> io::Result<()> {
    const LINE_WIDTH: usize = 52;
    if lines.is_empty() {
        return Ok(());
    }
    let mut rows = Vec::new();
    for line in lines {
        let (score, indent) = (line.score, "  ".repeat(line.depth));
        let (color, expected) = if stand_alone {
            (line.color.to_string(), percent(line.expected))
        } else {
            Default::default()
        };
        let mut moves = wrapped(&line.own_moves(), LINE_WIDTH.saturating_sub(indent.len()))
            .into_iter()
            .map(|text| format!("{indent}{text}"));
        rows.push(vec![
            color,
            grouped(score.games()),
            percent(score.share()),
            expected,
            or_blank(score.performance()),
            or_blank(score.last_year),
            moves.next().unwrap_or_default(),
            opening_cell(line.opening.as_ref()),
        ]);
        rows.extend(moves.map(|text| {
            [vec![String::new(); 6], vec![format!(" {text}"), String::new()]].concat()
        }));
    }
    writeln!(out, "\n{BOLD}{title}{BOLD:#}")?;
    let [games, score, expected, performance, last] =
        ["Games", "Score", "Expected", "Perf", "Last"].map(Right);
    let columns =
        [Left("With"), games, score, expected, performance, last, Left("Line"), Left("Opening")];
    write_fitted(out, &columns, rows, &["Last", "Perf", "Opening", "With", "Expected"])
}

/// Breaks movetext before the numbers of moves.
fn wrapped(movetext: &str, width: usize) -> Vec<String> {
    const LONGEST_MOVE: usize = 16;
    let mut lines = Vec::<String>::new();
    for word in movetext.split(' ') {
        match lines
            .last_mut()
            .filter(|line| !word.ends_with('.') || line.len() + LONGEST_MOVE <= width)
        {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
