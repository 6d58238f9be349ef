//! Keeping one engine busy on each core.

use std::{
    ops::Range,
    sync::{
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use zobrist::Game;
use zobrist_engine::Control;

use super::{Analyser, Progress};
use crate::{
    Error, ScoredLine, Searcher,
    uci::{EngineError, Failure},
};

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A job's number, with at least one line.
type Searched = (usize, Vec<ScoredLine>);

/// The first engine runs from the start, since its name decides what is known. The others start only if there is work.
pub(super) struct Engines<'a> {
    analyser: &'a Analyser,
    first: Searcher,
}

struct Jobs<'a> {
    analyser: &'a Analyser,
    count: usize,
    game_of: &'a (dyn Fn(usize) -> Game + Sync),
    lines: usize,
    next: AtomicUsize,
    restarts: AtomicU64,
    control: Control,
}

impl<'a> Engines<'a> {
    pub fn start(analyser: &'a Analyser) -> Result<Engines<'a>, Error> {
        let (control, (sender, started)) = (Control::new(), mpsc::channel());
        thread::scope(|scope| {
            let (_stop, control) = (control.stop_on_drop(), &control);
            scope.spawn(move || drop(sender.send(analyser.engine.start(control))));
            loop {
                match started.recv_timeout(POLL_INTERVAL) {
                    Ok(first) => return Ok(Engines { analyser, first: first? }),
                    Err(RecvTimeoutError::Timeout) => {
                        (analyser.observer)(Progress { done: 0, total: 0 })?
                    }
                    Err(panicked) => return Err(Error::stopped(panicked)),
                }
            }
        })
    }

    pub fn name(&self) -> &str {
        self.first.name()
    }

    /// Searches so many positions, each of which has a legal move, and counts the restarts. `take` gets each result on the
    /// calling thread, and `None` while it waits.
    pub fn search_all(
        self,
        count: usize,
        game_of: &(dyn Fn(usize) -> Game + Sync),
        lines: usize,
        take: &mut dyn FnMut(Option<Searched>) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let (analyser, mut first) = (self.analyser, Some(self.first));
        let jobs = &Jobs {
            analyser,
            count,
            game_of,
            lines,
            next: 0.into(),
            restarts: 0.into(),
            control: Control::new(),
        };
        let (sender, results) = mpsc::channel();
        let outcome = thread::scope(|scope| {
            let _stop = jobs.control.stop_on_drop();
            for _ in 0..analyser.engine_count().min(count) {
                let (searcher, sender) = (first.take(), sender.clone());
                scope.spawn(move || jobs.work(searcher, &|result| drop(sender.send(result))));
            }
            drop(sender);
            let mut progress = Progress { done: 0, total: count as u64 };
            loop {
                let result = match results.recv_timeout(POLL_INTERVAL) {
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    result => result.ok().transpose()?,
                };
                progress.done += u64::from(result.is_some());
                take(result)?;
                (analyser.observer)(progress)?;
            }
        });
        // Results that came while the work was ending are as good as any.
        let rest = results.try_iter().flatten().try_for_each(|result| take(Some(result)));
        outcome.and(rest).map(|()| jobs.restarts.load(Relaxed))
    }
}

impl Jobs<'_> {
    fn work(&self, mut searcher: Option<Searcher>, send: &dyn Fn(Result<Searched, Error>)) {
        for job in std::iter::from_fn(|| self.next_run()).flatten() {
            let result = self.search(&mut searcher, &(self.game_of)(job));
            let has_failed = result.is_err();
            send(result.map(|lines| (job, lines)));
            if has_failed {
                return;
            }
        }
    }

    /// Neighbours go to one engine, whose table then knows them. The runs shrink, so that all engines end together.
    fn next_run(&self) -> Option<Range<usize>> {
        const LONGEST: usize = 64;
        let engines = self.analyser.engine_count();
        let end = |start: usize| start + ((self.count - start) / (2 * engines)).clamp(1, LONGEST);
        let start = self
            .next
            .fetch_update(Relaxed, Relaxed, |start| (start < self.count).then(|| end(start)))
            .ok()?;
        Some(start..end(start))
    }

    fn search(
        &self,
        searcher: &mut Option<Searcher>,
        game: &Game,
    ) -> Result<Vec<ScoredLine>, Error> {
        let mut has_failed = false;
        loop {
            let running = match searcher {
                Some(running) => running,
                None => searcher.insert(self.analyser.engine.start(&self.control)?),
            };
            match running.search(game, self.analyser.limit, self.lines, &self.control, &mut |_| {})
            {
                Ok(lines) => return Ok(lines),
                Err(
                    error @ EngineError {
                        failure: Failure::Cancelled | Failure::BadOption(_), ..
                    },
                ) => return Err(error.into()),
                Err(cause) if has_failed => {
                    return Err(Error::Search { fen: game.position().to_string(), cause });
                }
                Err(_) => (*searcher, has_failed) = (None, true),
            }
            self.restarts.fetch_add(1, Relaxed);
        }
    }
}
