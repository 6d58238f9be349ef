//! Printing for people and for scripts. Styles are dropped where there is no terminal to show them.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use zobrist::Game;
use zobrist_db::{Results, VariantMove, VariantPosition};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

static REPORTS_ON_STDERR: AtomicBool = AtomicBool::new(false);

/// Leaves standard output to an output file, which a report in its midst would spoil.
pub fn report_on_stderr() {
    REPORTS_ON_STDERR.store(true, Relaxed);
}

/// Where a command's report goes, for text that may hold styles.
pub fn stdout() -> Box<dyn Write> {
    if REPORTS_ON_STDERR.load(Relaxed) {
        Box::new(anstream::stderr().lock())
    } else {
        Box::new(anstream::stdout().lock())
    }
}

/// As [`stdout`], for text that must stay as it is.
pub fn raw_stdout() -> Box<dyn Write> {
    if REPORTS_ON_STDERR.load(Relaxed) { Box::new(io::stderr()) } else { Box::new(io::stdout()) }
}

/// Whether standard output shows colours.
pub fn is_colored() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

pub fn print_error(error: &anyhow::Error) {
    // If standard error is closed too, there is nobody left to tell.
    drop(writeln!(anstream::stderr(), "{RED}error:{RED:#} {error:#}"));
}

pub fn print_warning(message: impl Display) {
    drop(writeln!(anstream::stderr(), "{YELLOW}warning:{YELLOW:#} {message}"));
}

pub fn print_note(message: impl Display) {
    drop(writeln!(anstream::stderr(), "{BOLD}note:{BOLD:#} {message}"));
}

/// Draws a game's current position, with its last move marked.
pub fn write_board(out: &mut impl Write, game: &Game<VariantPosition>) -> io::Result<()> {
    writeln!(
        out,
        "{}\n",
        game.position().diagram(game.moves().last().copied()).colored(is_colored())
    )
}

/// Legal moves from a position, in SAN and with their numbers.
pub fn numbered(
    start: impl Into<VariantPosition>,
    moves: &[impl Copy + Into<VariantMove>],
) -> String {
    let mut line = Game::from(start.into());
    for &mv in moves {
        line.push_unchecked(mv.into());
    }
    line.to_movetext()
}

/// A line in numbered SAN, with its start if that is not the usual one.
pub fn line(line: &Game<VariantPosition>) -> String {
    let (start, moves) = (line.start(), line.to_movetext());
    if start.repeats(&start.variant().start()) {
        moves
    } else {
        format!("{moves} {DIM}(from {start}){DIM:#}").trim_start().into()
    }
}

/// Writes labelled values, one a line, with the values aligned.
pub fn write_fields(out: &mut impl Write, fields: &[(&str, String)]) -> io::Result<()> {
    let width = fields.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    fields
        .iter()
        .try_for_each(|(label, value)| writeln!(out, "{DIM}{label:width$}{DIM:#}  {value}"))
}

/// Text from a file with its control characters escaped, so that a terminal does not obey them.
pub fn escaped(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// A number and a noun that takes an `s` in the plural.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// White's wins, the draws and Black's wins, as shares of the games that have a result.
pub fn percentages(results: Results) -> [String; 3] {
    let finished = results.finished();
    [results.white, results.draws, results.black].map(|games| match finished {
        0 => "-".into(),
        _ => format!("{:.0}%", 100.0 * games as f64 / finished as f64),
    })
}

/// How many things were done in a second, as in `1.24 billion`.
pub fn rate(count: u64, seconds: f64) -> String {
    match count as f64 / seconds.max(1e-9) {
        rate @ 1e9.. => format!("{:.2} billion", rate / 1e9),
        rate @ 1e6.. => format!("{:.1} million", rate / 1e6),
        rate => grouped(rate as u64),
    }
}

/// A share from 0 to 1 in whole per cent, or nothing.
pub fn percent(share: Option<f64>) -> String {
    or_blank(share.map(|share| format!("{:.0}%", 100.0 * share)))
}

pub fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// An evaluation with its sign, or nothing.
pub fn signed(evaluation: Option<zobrist_db::Evaluation>) -> String {
    or_blank(evaluation.map(|evaluation| format!("{evaluation:+}")))
}
