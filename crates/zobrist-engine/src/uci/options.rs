//! The options that a GUI can set.

use std::{env, error::Error, ops::RangeInclusive, time::Duration};

use zobrist_book::Book;
use zobrist_syzygy::Tablebase;

use super::output::Output;
use crate::{Clock, Engine};

pub const DEFAULT_HASH: usize = 16;
const TABLEBASE_CACHE_MIB: usize = 4;
/// How the protocol writes an empty text.
const EMPTY: &str = "<empty>";

/// The settings that the engine itself does not hold.
pub struct Options {
    pub lines: usize,
    pub move_overhead: Duration,
    pub is_chess960: bool,
    pub uses_book: bool,
    pub book: Option<Book>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            lines: 1,
            move_overhead: Clock::DEFAULT_OVERHEAD,
            is_chess960: false,
            uses_book: false,
            book: None,
        }
    }
}

type Applied = Result<(), Box<dyn Error>>;

/// An option's type, with what setting it does.
enum Setting {
    Spin(usize, RangeInclusive<usize>, fn(&mut Options, &mut Engine, usize) -> Applied),
    Check(fn(&mut Options, bool)),
    Button(fn(&mut Engine)),
    Text(fn(&mut Options, &mut Engine, &str) -> Applied),
}

/// Spins give their default first. Checks are off and texts empty by default.
const SETTINGS: &[(&str, Setting)] = &[
    (
        "Hash",
        Setting::Spin(DEFAULT_HASH, 0..=1 << 20, |_, engine, n| Ok(engine.set_table_size(n)?)),
    ),
    ("Clear Hash", Setting::Button(Engine::clear)),
    (
        "Threads",
        Setting::Spin(1, 1..=Engine::MAX_THREADS, |_, engine, n| Ok(engine.set_threads(n)?)),
    ),
    (
        "MultiPV",
        Setting::Spin(1, 1..=256, |options, _, lines| {
            options.lines = lines;
            Ok(())
        }),
    ),
    (
        "Move Overhead",
        Setting::Spin(Clock::DEFAULT_OVERHEAD.as_millis() as usize, 0..=5000, |options, _, ms| {
            options.move_overhead = Duration::from_millis(ms as u64);
            Ok(())
        }),
    ),
    // This only tells the GUI that it may send `go ponder`.
    ("Ponder", Setting::Check(|_, _| {})),
    ("UCI_Chess960", Setting::Check(|options, is_on| options.is_chess960 = is_on)),
    ("OwnBook", Setting::Check(|options, is_on| options.uses_book = is_on)),
    ("BookFile", Setting::Text(|options, _, path| open_book(options, path))),
    ("SyzygyPath", Setting::Text(|_, engine, paths| open_tablebase(engine, paths))),
];

fn open_book(options: &mut Options, path: &str) -> Applied {
    options.book = None;
    options.book = (!path.is_empty()).then(|| Book::open(path)).transpose()?;
    Ok(())
}

/// Takes directories in the form of the system's `PATH`. One that cannot be listed, such as that of an
/// unplugged drive, is named, and the others are used.
fn open_tablebase(engine: &mut Engine, paths: &str) -> Applied {
    engine.set_tablebase(None);
    if paths.is_empty() {
        return Ok(());
    }
    let mut folders: Vec<_> =
        env::split_paths(paths).filter(|folder| !folder.as_os_str().is_empty()).collect();
    let mut problems = Vec::new();
    let tablebase = loop {
        match Tablebase::open(&folders) {
            Ok(tablebase) => break tablebase,
            Err(error) => {
                folders.retain(|folder| folder != error.directory());
                problems.push(error.to_string());
            }
        }
    };
    if tablebase.max_pieces() > 0 {
        engine.set_tablebase(Some(tablebase.with_cache(TABLEBASE_CACHE_MIB)?));
    } else if !folders.is_empty() || problems.is_empty() {
        problems.push(format!("no .rtbw files are in {paths}"));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("; ").into()) }
}

/// Answers `uci`.
pub fn identify(output: &Output) {
    output.line(concat!("id name zobrist ", env!("CARGO_PKG_VERSION")));
    output.line("id author the zobrist project");
    for (name, setting) in SETTINGS {
        let description = match setting {
            Setting::Spin(default, range, _) => {
                format!("spin default {default} min {} max {}", range.start(), range.end())
            }
            Setting::Check(_) => "check default false".to_owned(),
            Setting::Button(_) => "button".to_owned(),
            Setting::Text(_) => format!("string default {EMPTY}"),
        };
        output.line(format_args!("option name {name} type {description}"));
    }
    output.line("uciok");
}

impl Options {
    /// Obeys a `setoption` line. Names are not case-sensitive, and a value keeps its inner spaces.
    pub fn set(&mut self, engine: &mut Engine, line: &str) -> Result<(), String> {
        let (_, rest) = split_at_word(line, "name").ok_or("setoption needs a name")?;
        let (name, value) = split_at_word(rest, "value").unwrap_or((rest, ""));
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, setting) = SETTINGS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&name))
            .ok_or_else(|| format!("no option is named {name:.40}"))?;
        self.apply(engine, setting, value.trim()).map_err(|error| format!("{name}: {error}"))
    }

    fn apply(&mut self, engine: &mut Engine, setting: &Setting, value: &str) -> Applied {
        match setting {
            Setting::Spin(_, range, set) => {
                let number = value.parse().ok().filter(|number| range.contains(number));
                let (least, most) = (range.start(), range.end());
                let error = || format!("{value:.40} is not a number from {least} to {most}");
                set(self, engine, number.ok_or_else(error)?)?;
            }
            Setting::Check(set) => {
                let is_on = value.to_ascii_lowercase().parse();
                set(self, is_on.map_err(|_| format!("{value:.40} is not true or false"))?);
            }
            Setting::Button(press) => press(engine),
            Setting::Text(set) => set(self, engine, if value == EMPTY { "" } else { value })?,
        }
        Ok(())
    }
}

/// The text before and after the first place where `word` stands alone.
fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let is_edge = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    text.match_indices(word)
        .map(|(at, _)| (&text[..at], &text[at + word.len()..]))
        .find(|(before, after)| is_edge(before.chars().last()) && is_edge(after.chars().next()))
}
