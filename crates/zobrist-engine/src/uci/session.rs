//! The thread that owns the engine, and carries out commands in order.

use std::{
    hash::{BuildHasher, RandomState},
    sync::mpsc::Receiver,
    thread,
};

use zobrist::{Game, Move, Position, TableSizeError};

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
    ForgetPosition,
    Go(Box<Go>, Control),
}

pub struct Session<'a, 'w> {
    output: &'a Output<'w>,
    engine: Engine,
    options: Options,
    /// `None` after a bad `position`, since any move would be for another position than the GUI's.
    game: Option<Game>,
}

impl<'a, 'w> Session<'a, 'w> {
    pub fn new(output: &'a Output<'w>) -> Result<Self, TableSizeError> {
        let engine = Engine::new(DEFAULT_HASH)?;
        Ok(Session { output, engine, options: Options::default(), game: Some(Game::new()) })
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
                self.game = None;
                self.game = Some(position::parse(&words, self.options.is_chess960, self.output)?);
            }
            Job::ForgetPosition => self.game = None,
            Job::Go(go, control) => self.go(&go, &control),
        }
        Ok(())
    }

    fn go(&mut self, go: &Go, control: &Control) {
        let game = self.game.take();
        let line = match &game {
            Some(game) => self.think(game, &self.limits(game.position(), go), control),
            None => {
                self.output.note("no position is set, since the last one was bad");
                Vec::new()
            }
        };
        // However sure the result, these searches may not answer until the GUI ends them.
        while !control.is_stopped() && (go.is_infinite() || control.is_pondering()) {
            thread::park();
        }
        control.mark_answered();
        self.output.best_move(game.as_ref().map_or(&Position::START, Game::position), &line);
        self.game = game;
    }

    fn limits(&self, position: &Position, go: &Go) -> Limits {
        match self.book_move(position, go) {
            Some(mv) => Limits::new().moves([mv]).depth(BOOK_DEPTH),
            None => go.limits(position, &self.options, |problem| self.output.note(problem)),
        }
    }

    fn book_move(&self, position: &Position, go: &Go) -> Option<Move> {
        let book =
            self.options.book.as_ref().filter(|_| self.options.uses_book && go.is_for_play());
        // The standard library's hash keys are random enough to vary the openings.
        let found = book?.random_move(position, RandomState::new().hash_one(()));
        let mv = found.inspect_err(|error| self.output.note(error)).ok()??;
        self.output.note("book move");
        Some(mv)
    }

    fn think(&mut self, game: &Game, limits: &Limits, control: &Control) -> Vec<Move> {
        let (root, output) = (game.position(), self.output);
        let mut shown = Vec::new();
        let report = self.engine.search_with(game, limits, control, |report| {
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
        if let Some(error) = report.tablebase_error() {
            output.note(error);
        }
        report.best_line().moves().to_vec()
    }
}
