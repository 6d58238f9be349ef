//! The Universal Chess Interface, through which GUIs and match runners drive an engine.
//!
//! ```
//! let mut output = Vec::new();
//! let input = "position fen 6k1/8/6K1/8/8/8/8/R7 w - - 0 1\ngo depth 3\n";
//! zobrist_engine::uci::run(input.as_bytes(), &mut output)?;
//! assert!(output.ends_with(b"bestmove a1a8\n"));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The calling thread only reads, so that `stop`, `ponderhit` and `isready` take effect during a
//! search. A second thread carries out all other commands in order.

mod bench;
mod go;
mod options;
mod output;
mod position;
mod session;

use std::{
    io::{self, BufRead, Read, Write},
    sync::mpsc::{self, Sender},
    thread::{self, Thread},
};

use crate::Control;
pub use bench::bench;
use go::Go;
use output::Output;
use session::{Job, Session};

/// Longer lines are refused. The longest possible game takes a tenth of this.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Obeys the commands in `input` until `quit` or its end. A bad command is answered with
/// `info string` and otherwise ignored. At the end of the input, searches with a limit still finish.
///
/// # Errors
///
/// If reading or writing fails, or the engine's memory cannot be allocated.
pub fn run(input: impl BufRead, mut output: impl Write + Send) -> io::Result<()> {
    let output = Output::new(&mut output);
    let session = Session::new(&output).map_err(io::Error::other)?;
    let (jobs, queue) = mpsc::channel();
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || session.work(queue))?;
        let worker = worker.thread().clone();
        Dispatcher { output: &output, jobs, worker, searches: Vec::new() }.read(input)
    })?;
    output.finish()
}

/// A `go` that may not have been answered yet.
struct Search {
    control: Control,
    is_infinite: bool,
}

struct Dispatcher<'a, 'w> {
    output: &'a Output<'w>,
    jobs: Sender<Job>,
    worker: Thread,
    searches: Vec<Search>,
}

impl Dispatcher<'_, '_> {
    fn read(&mut self, mut input: impl BufRead) -> io::Result<()> {
        let mut line = Vec::new();
        while input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
            if line.len() as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
                self.output.note("ignored a line of more than 1 MiB");
                if line.trim_ascii_start().starts_with(b"position") {
                    self.send(Job::ForgetPosition);
                }
            } else if !self.obey(&String::from_utf8_lossy(&line)) || self.output.has_failed() {
                self.stop(|_| true);
                break;
            }
            line.clear();
        }
        Ok(())
    }

    /// Returns whether to go on. The protocol says to skip unknown words before a command.
    fn obey(&mut self, line: &str) -> bool {
        let line = line.trim_start_matches('\u{feff}').trim();
        let mut words = line.split_whitespace();
        self.searches.retain(|search| !search.control.is_answered());
        while let Some(word) = words.next() {
            match word {
                "uci" => self.ask(Job::Identify),
                "isready" => self.ask(Job::ConfirmReady),
                "ucinewgame" => self.send(Job::NewGame),
                "setoption" => self.send(Job::SetOption(line.to_owned())),
                "position" => self.send(Job::Position(words.map(String::from).collect())),
                "go" => self.go(Go::parse(words, |problem| self.output.note(problem))),
                "stop" => self.stop(|_| true),
                "ponderhit" => self.ponder_hit(),
                "debug" | "register" => {}
                "quit" => return false,
                _ => continue,
            }
            return true;
        }
        if !line.is_empty() {
            self.output.note(format_args!("unknown command: {line:.60}"));
        }
        true
    }

    fn send(&self, job: Job) {
        // The queue closes only if the worker has panicked, which joining it will report.
        drop(self.jobs.send(job));
    }

    /// Has a question answered after the commands before it, but never makes it wait for a search.
    fn ask(&self, question: Job) {
        match question {
            _ if self.searches.is_empty() => self.send(question),
            Job::Identify => options::identify(self.output),
            _ => self.output.line("readyok"),
        }
    }

    fn go(&mut self, go: Go) {
        self.stop_endless_searches();
        let control = if go.is_pondering { Control::pondering() } else { Control::new() };
        self.searches.push(Search { control: control.clone(), is_infinite: go.is_infinite() });
        self.send(Job::Go(Box::new(go), control));
    }

    fn ponder_hit(&self) {
        self.searches.iter().for_each(|search| search.control.ponder_hit());
        self.worker.unpark();
    }

    fn stop(&self, is_chosen: impl Fn(&Search) -> bool) {
        self.searches.iter().filter(|search| is_chosen(search)).for_each(|s| s.control.stop());
        self.worker.unpark();
    }

    fn stop_endless_searches(&self) {
        self.stop(|search| search.is_infinite || search.control.is_pondering());
    }
}

impl Drop for Dispatcher<'_, '_> {
    /// Nobody is left to say `stop`.
    fn drop(&mut self) {
        self.stop_endless_searches();
    }
}
