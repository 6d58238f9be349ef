//! Asking the collection away from the thread that serves connections.

use std::{
    cell::Cell,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use axum::{http::StatusCode, response::Response};
use tokio::{
    sync::Semaphore,
    task::{self, JoinHandle},
};
use zobrist_db::{
    Collection, FoundGame, Matches, Matching, Progress, Query, Repertoire, Search, Searchable,
};
use zobrist_pgn::{AnyGame, GameFilter, Spellings};
use zobrist_variants::Variant;

use crate::{
    players::Players,
    refusal::Refusal,
    rules::{Usual, by_rules},
};

/// How long the indexes are taken to be as they were last seen.
const FRESH_FOR: Duration = Duration::from_millis(250);
const DOWNLOADS: usize = 4;

pub(crate) type Answer = Result<Response, Refusal>;
pub(crate) type Work = Box<dyn FnOnce(&Job<'_>) -> Answer + Send>;

/// What a server knows besides the games.
#[derive(Debug)]
pub(crate) struct Settings {
    pub time_limit: Duration,
    pub variant: Option<Variant>,
    pub repertoire: Option<Repertoire>,
    pub spellings: Option<Spellings>,
}

/// Each kind of work has turns of its own, so that slow work never holds up the board.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Query,
    /// Has a limit on its time.
    Search,
    Download,
}

#[derive(Clone)]
pub(crate) struct Database(Arc<Shared>);

struct Shared {
    settings: Settings,
    /// With the time at which it was last compared with the disk.
    latest: Mutex<(Arc<Snapshot>, Instant)>,
    turns: [Arc<Semaphore>; 3],
}

/// A request sees one snapshot from its start to its end.
struct Snapshot {
    games: Collection,
    players: Players,
}

impl Database {
    pub fn new(games: Collection, threads: usize, settings: Settings) -> Database {
        let turns = [threads, threads, DOWNLOADS]
            .map(|turns| Arc::new(Semaphore::new(turns.min(Semaphore::MAX_PERMITS))));
        let latest = Mutex::new((Snapshot::new(games), Instant::now()));
        Database(Arc::new(Shared { settings, latest, turns }))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// Runs `work` in its turn. If the client leaves, it never begins, or stops at its next report.
    pub async fn answer(self, kind: Kind, work: Work) -> Answer {
        let (_presence, task) = self.start(kind, work).await?;
        task.await.map_err(Refusal::internal)?
    }

    /// Begins `work` in its turn. It is told to stop when the presence is dropped.
    pub async fn start(
        self,
        kind: Kind,
        work: Work,
    ) -> Result<(Presence, JoinHandle<Answer>), Refusal> {
        let turns = Arc::clone(&self.0.turns[kind as usize]);
        let turn = turns.acquire_owned().await.map_err(Refusal::internal)?;
        let has_left = Arc::new(AtomicBool::new(false));
        let presence = Presence(Arc::clone(&has_left));
        let task = task::spawn_blocking(move || {
            let (_turn, snapshot) = (turn, self.snapshot());
            let Snapshot { games, players } = &*snapshot;
            let (settings, deadline) = (&self.0.settings, Cell::new(None));
            let job = Job { games, players, settings, has_left: &has_left, deadline };
            if !matches!(kind, Kind::Query) {
                job.restart_clock();
            }
            work(&job)
        });
        Ok((presence, task))
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        let mut latest = self.0.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (snapshot, checked) = &mut *latest;
        if checked.elapsed() >= FRESH_FOR {
            // An index that cannot be opened now, as while it is built anew, still answers as it was.
            if let Ok(Some(games)) = snapshot.games.refreshed() {
                *snapshot = Snapshot::new(games);
            }
            *checked = Instant::now();
        }
        Arc::clone(snapshot)
    }
}

impl Snapshot {
    fn new(games: Collection) -> Arc<Snapshot> {
        Arc::new(Snapshot { games, players: Players::default() })
    }
}

/// Lives for as long as a client waits for its answer.
pub(crate) struct Presence(Arc<AtomicBool>);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// One request's turn at the collection.
pub(crate) struct Job<'a> {
    pub games: &'a Collection,
    pub players: &'a Players,
    pub settings: &'a Settings,
    has_left: &'a AtomicBool,
    deadline: Cell<Option<Instant>>,
}

impl Job<'_> {
    /// Ends a question of the collection when the client has left or the time is up.
    pub fn watch(&self) -> impl FnMut(Progress<'_>) -> Result<(), Refusal> {
        |_| {
            if self.has_left.load(Relaxed) {
                return Err(Refusal::client_left());
            }
            if self.deadline.get().is_none_or(|deadline| Instant::now() < deadline) {
                return Ok(());
            }
            let seconds = self.settings.time_limit.as_secs_f64();
            let advice = "narrow it with filters, or raise the server's time limit";
            let message = format_args!("the search was stopped after {seconds} s; {advice}");
            Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message))
        }
    }

    pub fn restart_clock(&self) {
        self.deadline.set(Instant::now().checked_add(self.settings.time_limit));
    }

    /// A game of any variant with all its notes. One with a bad variation comes as it was saved.
    pub fn pgn(&self, id: &str) -> Result<String, Refusal> {
        let missing = || Refusal::not_found(format_args!("there is no game {id:?}"));
        let number = id.parse().map_err(|_| missing())?;
        let stored = self.games.variants().into_iter().map(|(variant, _)| Some(variant));
        for variant in [self.settings.variant, None].into_iter().chain(stored) {
            if let Some(pgn) = by_rules!(pgn_of, Usual::of(variant), self, number)? {
                return Ok(pgn);
            }
        }
        Err(missing())
    }

    pub fn export<P: Searchable>(
        &self,
        search: &Search<P>,
        give: &mut dyn FnMut(String) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.games.export(search, self.watch(), |_, pgn| give(pgn)).map(drop)
    }

    /// The games that a search gives, and the count of all that match.
    pub fn find<P: Searchable>(
        &self,
        search: &Search<P>,
    ) -> Result<(Vec<FoundGame<P>>, Matches), Refusal> {
        let mut games = Vec::new();
        let matches = self.games.find(search, self.watch(), |game| {
            games.push(game);
            Ok(())
        })?;
        Ok((games, matches))
    }
}

/// Asks for the first game that has the rules of `usual` and passes a filter.
pub(crate) fn first_game<P: Searchable>(usual: P, filter: GameFilter) -> Search<P> {
    let query = Query::reaching(&P::Game::from_position(usual)).filter(filter);
    Search::new(query).matching(Matching::Any).limit(1).stop_at_limit(true)
}

fn pgn_of(usual: impl Searchable, job: &Job<'_>, id: u64) -> Result<Option<String>, Refusal> {
    let mut found = None;
    job.export(&first_game(usual, GameFilter::new()).ids([id]), &mut |pgn| {
        found = Some(pgn);
        Ok(())
    })?;
    Ok(found)
}
