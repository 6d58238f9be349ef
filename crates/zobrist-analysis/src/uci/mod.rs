//! The client's side of the Universal Chess Interface. It knows no rules, so it serves any variant.
//!
//! ```no_run
//! use std::process::Command;
//! use zobrist_analysis::uci::{Event, Settings, UciEngine};
//!
//! let mut engine = UciEngine::start(&mut Command::new("stockfish"), Settings::default())?;
//! engine.set_option("Hash", "64")?;
//! engine.go("startpos moves e2e4", "depth 12")?;
//! while engine.is_searching() {
//!     if let Some(Event::BestMove { best, .. }) = engine.next_event()? {
//!         println!("{best}");
//!     }
//! }
//! # Ok::<(), zobrist_analysis::uci::EngineError>(())
//! ```

mod error;
mod info;
mod options;
mod process;

use std::{
    collections::HashMap,
    fmt,
    process::{Command, ExitStatus},
    sync::Arc,
    time::{Duration, Instant},
};

pub use error::{EngineError, Failure};
use info::Words;
pub use info::{Bound, Info};
pub use options::UciOption;
use process::Process;
pub use zobrist_engine::Score;

/// No call waits longer without asking its [`Watcher`].
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// More lines than this before an answer are a flood.
pub(crate) const MAX_LINES: usize = 1_000_000;

/// Follows the talk with an engine.
pub trait Watcher: Send + Sync {
    /// Whether to give up waiting.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Sees each line that is sent or received.
    fn log(&self, _is_sent: bool, _line: &str) {}
}

impl Watcher for () {}

impl Watcher for zobrist_engine::Control {
    fn is_cancelled(&self) -> bool {
        self.is_stopped()
    }
}

/// How an engine is run.
#[derive(Clone)]
pub struct Settings {
    /// How long it may take over anything but a search. The default is 10 seconds.
    pub timeout: Duration,
    /// Whether it gets a process group of its own, which is the default. Ctrl-C then does not reach it, and on Unix
    /// the programs that it has started end with it.
    pub has_own_group: bool,
    /// Who follows the talk.
    pub watcher: Arc<dyn Watcher>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { timeout: Duration::from_secs(10), has_own_group: true, watcher: Arc::new(()) }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings").field("timeout", &self.timeout).finish_non_exhaustive()
    }
}

/// What an engine says during a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// How far it has come.
    Info(Box<Info>),
    /// The search has ended. The moves have not been checked.
    BestMove {
        /// Its move, or a word such as `(none)`.
        best: String,
        /// The reply that it expects.
        ponder: Option<String>,
    },
    /// A line that means nothing in the protocol.
    Other,
}

/// A running engine. It is killed when this is dropped, and whenever it hangs or floods its output.
pub struct UciEngine {
    program: String,
    process: Process,
    /// These may be changed at any time.
    pub settings: Settings,
    id: Vec<(String, String)>,
    options: Vec<UciOption>,
    /// The values that have been sent, by the options' own names.
    values: HashMap<String, String>,
    is_searching: bool,
}

impl UciEngine {
    /// Starts a program, with no shell, and learns its name and options.
    ///
    /// # Errors
    ///
    /// If it cannot be started, or does not speak UCI.
    pub fn start(command: &mut Command, settings: Settings) -> Result<UciEngine, EngineError> {
        const MAX_OPTIONS: usize = 10_000;
        let program = command.get_program().to_string_lossy().into_owned();
        let process = Process::start(command, settings.has_own_group).map_err(|cause| {
            EngineError { engine: program.clone(), failure: Failure::CannotStart(cause) }
        })?;
        let (id, options, values) = Default::default();
        let mut engine =
            UciEngine { program, process, settings, id, options, values, is_searching: false };
        engine.ask("uci", "uciok", |engine, word, mut rest| match word {
            _ if engine.id.len() + engine.options.len() > MAX_OPTIONS => {}
            "id" => engine.id.extend(rest.next().map(|field| (field.into(), rest.0.trim().into()))),
            "option" => engine.options.extend(UciOption::parse(rest.0)),
            _ => {}
        })?;
        Ok(engine)
    }

    /// What it has said of itself, such as its `name` and its `author`.
    pub fn id(&self) -> &[(String, String)] {
        &self.id
    }

    /// The name that it has given, or else that of its program.
    pub fn name(&self) -> &str {
        self.id.iter().find(|(field, _)| field == "name").map_or(&self.program, |(_, name)| name)
    }

    /// The id of its process.
    pub fn process_id(&self) -> u32 {
        self.process.id()
    }

    /// How it has ended, once a call has noticed that it has.
    pub fn status(&self) -> Option<ExitStatus> {
        self.process.status()
    }

    /// The options that it has declared.
    pub fn options(&self) -> &[UciOption] {
        &self.options
    }

    /// One of them, by its name in any case.
    pub fn option(&self, name: &str) -> Option<&UciOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Sets an option, unless it has this value already. A button is pressed, whatever the value. Any search is stopped.
    ///
    /// # Errors
    ///
    /// If it has no such option, or that does not take this value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let option = self.option(name).ok_or_else(|| {
            let names = Vec::from_iter(self.options.iter().map(|option| &option.name));
            self.error(Failure::BadOption(format!("has no option {name:?}, only {names:?}")))
        })?;
        let value = option.check(value).map_err(|reason| self.error(Failure::BadOption(reason)))?;
        let (name, current) =
            (option.name.clone(), self.values.get(&option.name).or(option.default.as_ref()));
        if value.is_some() && value.as_ref() == current {
            return Ok(());
        }
        self.finish_search()?;
        let Some(value) = value else { return self.send(&format!("setoption name {name}")) };
        self.send(&format!("setoption name {name} value {value}"))?;
        self.values.insert(name, value);
        Ok(())
    }

    /// Waits until it has done all that it was told, but for a search.
    ///
    /// # Errors
    ///
    /// If it ends or hangs.
    pub fn ping(&mut self) -> Result<(), EngineError> {
        self.ask("isready", "readyok", |engine, word, _| engine.is_searching &= word != "bestmove")
    }

    /// Has it forget its earlier searches.
    ///
    /// # Errors
    ///
    /// If it ends or hangs.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        self.finish_search()?;
        self.send("ucinewgame")?;
        self.ping()
    }

    /// Starts a search, with what follows the words `position` and `go`. An earlier one is stopped.
    ///
    /// # Errors
    ///
    /// If it ends or hangs.
    pub fn go(&mut self, position: &str, limits: &str) -> Result<(), EngineError> {
        self.finish_search()?;
        self.send(&format!("position {position}"))?;
        self.send(format!("go {limits}").trim_end())?;
        self.is_searching = true;
        Ok(())
    }

    /// Whether a best move is still to come.
    pub fn is_searching(&self) -> bool {
        self.is_searching
    }

    /// The next thing that it says, unless it is silent for a moment.
    ///
    /// # Errors
    ///
    /// If it ends, or the watcher cancels. The search goes on after the second.
    pub fn next_event(&mut self) -> Result<Option<Event>, EngineError> {
        let Some(line) = self.read()? else { return Ok(None) };
        let mut words = Words(&line);
        Ok(Some(match words.next() {
            Some("info") => Event::Info(Info::parse(words.0).into()),
            Some("bestmove") => {
                self.is_searching = false;
                let best = words.next().unwrap_or_default().into();
                let ponder =
                    words.next().filter(|&word| word == "ponder").and_then(|_| words.next());
                Event::BestMove { best, ponder: ponder.map(String::from) }
            }
            _ => Event::Other,
        }))
    }

    /// Stops any search, and passes over its result.
    fn finish_search(&mut self) -> Result<(), EngineError> {
        if std::mem::take(&mut self.is_searching) {
            self.ask("stop", "bestmove", |_, _, _| {})
        } else {
            Ok(())
        }
    }

    /// Sends a command that needs no answer, such as `stop` or `ponderhit`.
    ///
    /// # Errors
    ///
    /// If it is more than one line, or the engine is known to have ended.
    pub fn send(&mut self, line: &str) -> Result<(), EngineError> {
        if line.contains(['\n', '\r']) {
            return Err(self.error(Failure::BadCommand(line.into())));
        }
        self.ensure_running()?;
        self.settings.watcher.log(true, line);
        self.process.write(line);
        Ok(())
    }

    /// Asks it to end, and kills it if it has not within the timeout.
    pub fn quit(&mut self) {
        drop(self.send("quit"));
        self.process.end(self.settings.timeout.min(Duration::from_secs(3600)));
    }

    /// Ends it at once.
    pub fn kill(&mut self) {
        self.process.end(Duration::ZERO);
    }

    /// Kills it for a failure, after which its answers could not be matched to their commands.
    pub fn fail(&mut self, failure: Failure) -> EngineError {
        self.kill();
        self.error(failure)
    }

    pub(crate) fn error(&self, failure: Failure) -> EngineError {
        EngineError { engine: self.program.clone(), failure }
    }

    fn ensure_running(&self) -> Result<(), EngineError> {
        self.status().map_or(Ok(()), |status| Err(self.error(Failure::Ended(Some(status)))))
    }

    fn read(&mut self) -> Result<Option<String>, EngineError> {
        self.ensure_running()?;
        if self.settings.watcher.is_cancelled() {
            return Err(self.error(Failure::Cancelled));
        }
        let line = self.process.read(POLL_INTERVAL).map_err(|failure| self.fail(failure))?;
        Ok(line.inspect(|line| self.settings.watcher.log(false, line)))
    }

    /// Sends a command, and shows `visit` the first word and the rest of each line before its answer.
    fn ask(
        &mut self,
        command: &'static str,
        answer: &str,
        visit: impl Fn(&mut UciEngine, &str, Words<'_>),
    ) -> Result<(), EngineError> {
        self.send(command)?;
        let (started, mut lines) = (Instant::now(), 0);
        while lines < MAX_LINES {
            if started.elapsed() > self.settings.timeout {
                return Err(self.fail(Failure::Hangs(command, self.settings.timeout)));
            }
            let Some(line) = self.read().inspect_err(|_| self.kill())? else { continue };
            let mut words = Words(line.trim_start_matches('\u{feff}'));
            match words.next().unwrap_or_default() {
                word if word == answer => return Ok(()),
                word => visit(self, word, words),
            }
            lines += 1;
        }
        Err(self.fail(Failure::Floods))
    }
}

impl fmt::Debug for UciEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UciEngine").field("program", &self.program).finish_non_exhaustive()
    }
}
