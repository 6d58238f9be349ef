//! Listening, and keeping connections within bounds.

use std::{
    convert::Infallible,
    fmt::Display,
    io,
    net::{SocketAddr, TcpListener},
    num::NonZero,
    path::PathBuf,
    pin::pin,
    sync::Arc,
    thread,
    time::Duration,
};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use thiserror::Error;
use tokio::{
    net::TcpStream,
    sync::Semaphore,
    time::{sleep, timeout},
};
use zobrist_analysis::{EngineChoice, Store};
use zobrist_db::{Collection, Repertoire, Spellings};
use zobrist_variants::Variant;

use crate::{
    Origin,
    access::Access,
    assets,
    database::{Database, Settings},
    http_error::HttpError,
    lichess, page,
    watched::Watched,
};

/// More wait in the system's queue. This stays under macOS's default of 256 open files.
const MAX_CONNECTIONS: usize = 200;
/// For the address and headers, which holds a line of some 4,000 plies.
const MAX_REQUEST_BYTES: usize = 32 * 1024;
/// How long a connection may take over its next request.
pub(crate) const READ_TIMEOUT: Duration = Duration::from_secs(10);
/// After this a connection takes no new request, and after as long again it is cut.
const LIFETIME: Duration = Duration::from_secs(300);
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Why a server cannot start.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ServeError {
    /// Another program listens on this port.
    #[error("port {0} is in use by another program")]
    PortInUse(u16),
    /// The system refuses the address, or has no resources left.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// The host and port.
        address: String,
        /// What the system said.
        cause: io::Error,
    },
}

/// Serves the explorer page and the Lichess explorer API. It only reads.
///
/// It answers requests that are addressed to an IP address, to `localhost` or to the host that it
/// was bound to, so a website cannot reach it by pointing a name of its own at this machine.
///
/// ```
/// use std::io::{Read, Write};
///
/// let server = zobrist_server::Server::bind("127.0.0.1", 0)?;
/// let mut client = std::net::TcpStream::connect(server.address())?;
/// std::thread::spawn(|| server.serve(zobrist_db::Collection::new()));
///
/// client.write_all(b"GET /masters?play=e2e4 HTTP/1.0\r\nHost: localhost\r\n\r\n")?;
/// let mut answer = String::new();
/// client.read_to_string(&mut answer)?;
/// assert!(answer.contains(r#""moves":[]"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    access: Access,
    threads: usize,
    settings: Settings,
}

impl Server {
    /// Takes a port, or any free one for 0. Connections wait until [`Server::serve`].
    ///
    /// # Errors
    ///
    /// If the port is taken, or the host is not this machine.
    pub fn bind(host: &str, port: u16) -> Result<Server, ServeError> {
        let fail = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AddrInUse => ServeError::PortInUse(port),
            _ => ServeError::Listen { address: format!("{host} at port {port}"), cause },
        };
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port)).map_err(fail)?;
        let address = listener.local_addr().map_err(fail)?;
        let settings = Settings { time_limit: TIME_LIMIT, ..Settings::default() };
        let server = Server { listener, address, access: Access::default(), threads: 0, settings };
        Ok(server.allow_host("localhost").allow_host(host))
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Also answers requests that are addressed to this name, as those through a proxy may be.
    pub fn allow_host(mut self, name: &str) -> Server {
        self.access.hosts.push(name.into());
        self
    }

    /// Lets the pages of another website read the answers.
    pub fn allow_origin(mut self, origin: Origin) -> Server {
        self.access.origins.push(origin);
        self
    }

    /// Sets how many queries run at once, and how many of the page's searches beside them. 0, the
    /// default, means one for each core.
    pub fn threads(self, threads: usize) -> Server {
        Server { threads, ..self }
    }

    /// Sets how long the page may search for a pattern or another list, 10 seconds by default.
    pub fn time_limit(mut self, limit: Duration) -> Server {
        self.settings.time_limit = limit;
        self
    }

    /// Answers about a variant where a request names none, and opens the page at it.
    pub fn variant(mut self, variant: Variant) -> Server {
        self.settings.variant = Some(variant);
        self
    }

    /// Has the page mark the moves of a repertoire, and list its gaps.
    pub fn repertoire(mut self, repertoire: Repertoire) -> Server {
        self.settings.repertoire = Some(repertoire.into());
        self
    }

    /// As [`Server::repertoire`], and calls `read` for the new one whenever its file or folder has changed.
    pub fn repertoire_file<E: Display>(
        mut self,
        repertoire: Repertoire,
        path: impl Into<PathBuf>,
        read: impl Fn() -> Result<Repertoire, E> + Send + Sync + 'static,
    ) -> Server {
        let first = self.settings.repertoire.insert(repertoire.into());
        self.settings.repertoire_file =
            Some(Watched::new(path.into(), read).holding(Arc::clone(first)));
        self
    }

    /// Has the page show the evaluations of the [`Store`] in this folder, as they are at each request.
    pub fn evaluations(mut self, folder: PathBuf) -> Server {
        self.settings.evaluations =
            Some(Watched::new(folder.clone(), move || Store::open(&folder)));
        self
    }

    /// Sets the engine that analyses the page's board. The default is the built-in one. One search runs at a time.
    pub fn engine(mut self, engine: EngineChoice) -> Server {
        self.settings.engine.choice = engine;
        self
    }

    /// Lets the names in the page's filters also match the other spellings that a list has for them.
    pub fn spellings(mut self, spellings: Spellings) -> Server {
        self.settings.spellings = Some(spellings.into());
        self
    }

    /// Answers until the process ends. It brings its own async runtime, so it needs a thread that is
    /// outside any other. PGN is read again for each request, unless
    /// [`Collection::indexed`] has put it in memory. An index that the collection opened by its path
    /// is opened again when it changes.
    ///
    /// # Errors
    ///
    /// If the runtime cannot start.
    pub fn serve(self, games: Collection) -> Result<Infallible, ServeError> {
        let threads = NonZero::new(self.threads).or_else(|| thread::available_parallelism().ok());
        let database = Database::new(games, threads.map_or(1, NonZero::get), self.settings);
        let routes = (assets::routes().merge(page::routes()).merge(lichess::routes()))
            .fallback(async || HttpError::no_route());
        let routes = self.access.protect(routes.with_state(database));

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime
            .and_then(|runtime| runtime.block_on(accept(self.listener, routes)))
            .map_err(|cause| ServeError::Listen { address: self.address.to_string(), cause })
    }
}

async fn accept(listener: TcpListener, routes: Router) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        let permit = Arc::clone(&permits).acquire_owned().await.map_err(io::Error::other)?;
        let Ok((stream, _)) = listener.accept().await else {
            // The client has left, or the process is out of files until a connection closes.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        let routes = routes.clone();
        tokio::spawn(async move {
            serve_connection(stream, routes).await;
            drop(permit);
        });
    }
}

/// Stands in for `axum::serve`, which sets no limits. A connection's errors concern its client alone.
async fn serve_connection(stream: TcpStream, routes: Router) {
    drop(stream.set_nodelay(true));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIMEOUT)
        .max_buf_size(MAX_REQUEST_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes));
    let mut connection = pin!(connection);
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        drop(timeout(LIFETIME, connection).await);
    }
}
