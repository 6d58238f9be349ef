//! The thread that owns the engine, and carries out commands in order.

use std::{
    hash::{BuildHasher, RandomState},
    sync::mpsc::Receiver,
    thread,
};

use zobrist::{Game, Move, TableSizeError};

use super::{
    go::Go,
    options::{self, DEFAULT_HASH, Options},
    output::Output,
    position,
};
use crate::{Control, Engine, Limits};

/// A book has no scores, so its move gets a search that is too short to matter on the clock.
const BOOK_DEPTH: u32 = 4;

pub enum Job {
    Identify,
    ConfirmReady,
    NewGame,
    SetOption(String),
    Position(Vec<String>),
    Go(Box<Go>, Control),
}

pub struct Session<'a, 'w> {
    output: &'a Output<'w>,
    engine: Engine,
    options: Options,
    game: Game,
}

impl<'a, 'w> Session<'a, 'w> {
    pub fn new(output: &'a Output<'w>) -> Result<Self, TableSizeError> {
        let engine = Engine::new(DEFAULT_HASH)?;
        Ok(Session { output, engine, options: Options::default(), game: Game::new() })
    }

    pub fn work(mut self, queue: Receiver<Job>) {
        for job in queue {
            if let Err(problem) = self.carry_out(job) {
                self.output.note(problem);
            }
        }
    }

    fn carry_out(&mut self, job: Job) -> Result<(), String> {
        match job {
            Job::Identify => options::identify(self.output),
            Job::ConfirmReady => self.output.line("readyok"),
            Job::NewGame => self.engine.clear(),
            Job::SetOption(line) => self.options.set(&mut self.engine, &line)?,
            Job::Position(words) => {
                position::set_up(&mut self.game, &words, self.options.is_chess960)?;
            }
            Job::Go(go, control) => self.go(&go, &control),
        }
        Ok(())
    }

    fn go(&mut self, go: &Go, control: &Control) {
        let complain = |problem| self.output.note(problem);
        let limits = match self.book_move(go) {
            Some(mv) => Limits::new().moves([mv]).depth(BOOK_DEPTH),
            None => go.limits(self.game.position(), &self.options, complain),
        };
        let line = self.think(&limits, control);
        // However sure the result, these searches may not answer until the GUI ends them.
        while !control.is_stopped() && (go.is_infinite() || control.is_pondering()) {
            thread::park();
        }
        control.mark_answered();
        self.output.best_move(self.game.position(), &line);
    }

    fn book_move(&self, go: &Go) -> Option<Move> {
        let book =
            self.options.book.as_ref().filter(|_| self.options.uses_book && go.is_for_play());
        // The standard library's hash keys are random enough to vary the openings.
        let mv = book?.random_move(self.game.position(), RandomState::new().hash_one(()))?;
        self.output.note("book move");
        Some(mv)
    }

    fn think(&mut self, limits: &Limits, control: &Control) -> Vec<Move> {
        let (root, output) = (self.game.position(), self.output);
        let mut shown = Vec::new();
        let report = self.engine.search_with(&self.game, limits, control, |report| {
            output.info(root, report);
            shown = report.lines().to_vec();
            if output.has_failed() {
                control.stop();
            }
        });
        // An unfinished iteration may have changed the line. One that never began has no score.
        if report.lines() != shown && (report.depth() > 0 || report.best_move().is_none()) {
            output.info(root, &report);
        }
        report.best_line().moves().to_vec()
    }
}
