//! Asking the collection away from the thread that serves connections.

use std::{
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
use zobrist_analysis::Store;
use zobrist_db::{Collection, Error, GameFilter, Repertoire, Search, Spellings, Variant};

use crate::{
    http_error::HttpError, page::LiveEngine, params::Params, players::Players, watched::Watched,
};

/// How long the indexes are taken to be as they were last seen.
const FRESH_FOR: Duration = Duration::from_millis(250);
const DOWNLOADS: usize = 16;

pub(crate) type Answer = Result<Response, HttpError>;
pub(crate) type Work = Box<dyn FnOnce(&Job<'_>) -> Answer + Send>;

/// What a server knows besides the games.
#[derive(Debug, Default)]
pub(crate) struct Settings {
    pub time_limit: Duration,
    pub variant: Option<Variant>,
    /// As it was at the start.
    pub repertoire: Option<Arc<Repertoire>>,
    pub repertoire_file: Option<Watched<Repertoire>>,
    pub spellings: Option<Arc<Spellings>>,
    pub evaluations: Option<Watched<Store>>,
    pub engine: LiveEngine,
}

impl Settings {
    pub fn latest_repertoire(&self) -> Result<Option<Arc<Repertoire>>, HttpError> {
        self.repertoire_file
            .as_ref()
            .map_or_else(|| Ok(self.repertoire.clone()), |file| file.get().map(Some))
    }

    pub fn store(&self) -> Result<Option<Arc<Store>>, HttpError> {
        self.evaluations.as_ref().map(Watched::get).transpose()
    }
}

/// Each kind of work has a semaphore of its own, so that slow work never holds up the board.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Query,
    /// This and the next have a limit on their time.
    List,
    /// It may go through every move of every game.
    Search,
    Download,
    /// The first reads every name.
    Names,
}

#[derive(Clone)]
pub(crate) struct Database(Arc<Shared>);

struct Shared {
    settings: Settings,
    /// With the time at which it was last compared with the disk.
    latest: Mutex<(Arc<Snapshot>, Instant)>,
    semaphores: [Arc<Semaphore>; 5],
}

/// A request sees one snapshot from its start to its end.
struct Snapshot {
    games: Collection,
    players: Players,
}

impl Database {
    pub fn new(games: Collection, threads: usize, settings: Settings) -> Database {
        let semaphores = [threads, threads, threads, DOWNLOADS, threads]
            .map(|permits| Arc::new(Semaphore::new(permits.min(Semaphore::MAX_PERMITS))));
        let latest = Mutex::new((Snapshot::new(games), Instant::now()));
        Database(Arc::new(Shared { settings, latest, semaphores }))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// Whether more work of a kind would have to wait.
    pub fn is_busy(&self, kind: Kind) -> bool {
        self.0.semaphores[kind as usize].available_permits() == 0
    }

    /// Runs `work` in its turn. If the client leaves, it never begins, or stops at its next report.
    pub async fn answer(self, kind: Kind, work: Work) -> Answer {
        let (_guard, task) = self.start(kind, work).await?;
        task.await.map_err(HttpError::internal)?
    }

    /// Begins `work` in its turn. It is told to stop when the guard is dropped.
    pub async fn start(
        self,
        kind: Kind,
        work: Work,
    ) -> Result<(CancelGuard, JoinHandle<Answer>), HttpError> {
        let semaphore = Arc::clone(&self.0.semaphores[kind as usize]);
        let permit = semaphore.acquire_owned().await.map_err(HttpError::internal)?;
        let time_limit = if matches!(kind, Kind::Query | Kind::Names) {
            Duration::MAX
        } else {
            self.0.settings.time_limit
        };
        let limits = Arc::new(Limits {
            is_cancelled: false.into(),
            time_limit,
            started: Instant::now().into(),
        });
        let guard = CancelGuard(Arc::clone(&limits));
        let task = task::spawn_blocking(move || {
            let (_permit, snapshot, observed) = (permit, self.snapshot()?, Arc::clone(&limits));
            let games =
                snapshot.games.clone().observer(move |_| observed.check().map_err(Error::stopped));
            work(&Job {
                games,
                players: &snapshot.players,
                settings: &self.0.settings,
                limits: &limits,
            })
        });
        Ok((guard, task))
    }

    /// Fails for as long as an index is gone or damaged. Answers from its old files would hide that.
    fn snapshot(&self) -> Result<Arc<Snapshot>, HttpError> {
        let mut latest = self.0.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (snapshot, checked) = &mut *latest;
        if checked.elapsed() >= FRESH_FOR {
            let refreshed = snapshot.games.refreshed();
            if let Some(games) =
                refreshed.map_err(|error| HttpError::new(StatusCode::SERVICE_UNAVAILABLE, error))?
            {
                *snapshot = Snapshot::new(games);
            }
            *checked = Instant::now();
        }
        Ok(Arc::clone(snapshot))
    }
}

impl Snapshot {
    fn new(games: Collection) -> Arc<Snapshot> {
        Arc::new(Snapshot { players: Players::new(games.clone()), games })
    }
}

/// Lives for as long as a client waits for its answer.
pub(crate) struct CancelGuard(Arc<Limits>);

impl Drop for CancelGuard {
    fn drop(&mut self) {
        self.0.is_cancelled.store(true, Relaxed);
    }
}

struct Limits {
    is_cancelled: AtomicBool,
    time_limit: Duration,
    started: Mutex<Instant>,
}

impl Limits {
    fn check(&self) -> Result<(), HttpError> {
        if self.is_cancelled.load(Relaxed) {
            return Err(HttpError::client_left());
        }
        if self.started.lock().unwrap_or_else(PoisonError::into_inner).elapsed() < self.time_limit {
            return Ok(());
        }
        let seconds = self.time_limit.as_secs_f64();
        let advice = "narrow it with filters, or raise the server's time limit";
        let message = format_args!("the search was stopped after {seconds} s; {advice}");
        Err(HttpError::new(StatusCode::SERVICE_UNAVAILABLE, message))
    }
}

/// What one request works with.
pub(crate) struct Job<'a> {
    /// Its questions fail when the client has left or the time is up.
    pub games: Collection,
    pub players: &'a Players,
    pub settings: &'a Settings,
    limits: &'a Limits,
}

impl Job<'_> {
    /// The games of the variant that the page shows.
    pub fn games_of(&self, params: &Params) -> Result<Collection, HttpError> {
        Ok(self.games.clone().variant(params.start(None)?.variant()))
    }

    pub fn restart_clock(&self) {
        *self.limits.started.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
    }

    /// A game of any variant with all its notes. One with a bad variation comes as it was saved.
    pub fn pgn(&self, id: &str) -> Result<String, HttpError> {
        let missing = || HttpError::not_found(format_args!("there is no game {id:?}"));
        let search = Search::all(GameFilter::new())
            .ids([id.parse().map_err(|_| missing())?])
            .limit(1)
            .stop_at_limit(true);
        let stored = self.games.variants().into_iter().map(|(variant, _)| variant);
        for variant in self.settings.variant.into_iter().chain([Variant::Standard]).chain(stored) {
            let mut pgn = Vec::new();
            if self.games.clone().variant(variant).export(&search, &mut pgn)?.given > 0 {
                return String::from_utf8(pgn).map_err(HttpError::internal);
            }
        }
        Err(missing())
    }
}
