//! `zobrist serve`

use std::{
    io::Write,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    slice,
    time::Duration,
};

use anyhow::{Result, anyhow};
use serde::Serialize;
use zobrist_analysis::Control;
use zobrist_db::{MissingTags, Repertoire, Spellings};
use zobrist_server::{Origin, ServeError, Server};

use super::repertoire;
use crate::{
    args::{self, DbArgs, EngineArgs, EvalsArg, Memory, Side, VariantArg},
    json,
    launch::USUAL_PORT,
    output::{self, BOLD, counted},
    output_file,
    reading::{Monitor, ReadArgs},
};

/// Explore your games in a browser, and answer clients of the Lichess explorer API
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist serve --db games.pgn\n  \
    zobrist serve --db games.index --repertoire white.pgn --color white\n  \
    zobrist serve --db games.index --port 8080 --allow-origin https://example.org")]
pub struct Serve {
    #[command(flatten)]
    db: DbArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// Mark the moves of this repertoire, and list its gaps
    #[arg(long, value_name = "FILE", requires = "color", conflicts_with = "variant")]
    repertoire: Option<PathBuf>,

    /// The side that the repertoire is for
    #[arg(long, alias = "colour", requires = "repertoire", ignore_case = true)]
    color: Option<Side>,

    /// Let the names in the page's filters also match the aliases in this list, in Scid's format
    #[arg(long, value_name = "FILE.ssp")]
    spellings: Option<PathBuf>,

    /// Stop a search of the page's after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,

    /// The port to listen on, or 0 for any free one
    #[arg(long, default_value_t = USUAL_PORT)]
    port: u16,

    /// The address to listen on. Whoever can reach it can read the games
    #[arg(long, default_value = "127.0.0.1")]
    host: String,

    /// Let this website's pages read the games; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<Origin>,

    /// Also answer under this host name, as behind a proxy; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,

    /// Also show the page in your browser
    #[arg(long)]
    open: bool,

    /// Print the address as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    evals: EvalsArg,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    memory: Memory,

    #[command(flatten)]
    read: ReadArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number of seconds above 0")
}

#[derive(Serialize)]
struct ServeJson {
    url: String,
    games: u64,
    sample: bool,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        // The port comes first, so that a busy one is not found only after a long read.
        let server = self.bind()?;
        let games = self.db.open()?;
        let (games, monitor) =
            self.read.observe(games.variant(self.variant.get()), self.variant.get())?;
        let server = self.with_files(server, &monitor)?;
        let games = games.indexed_within(self.memory.bytes)?;
        monitor.finish(MissingTags::default())?.check()?;
        output_file::publish_finished()?;
        self.announce(server.address(), games.games().unwrap_or_default())?;
        match server.serve(games)? {}
    }

    fn bind(&self) -> Result<Server> {
        let mut server = Server::bind(&self.host, self.port).map_err(|error| match error {
            ServeError::PortInUse(_) => anyhow!("{error}; choose another with --port"),
            _ => error.into(),
        })?;
        for origin in &self.allow_origin {
            server = server.allow_origin(origin.clone());
        }
        for name in &self.allow_host {
            server = server.allow_host(name);
        }
        if let Some(variant) = self.variant.given() {
            server = server.variant(variant);
        }
        Ok(server.threads(self.read.threads.get()).time_limit(self.time_limit))
    }

    /// Gives the server its engine, its evaluations, the list of spellings and the repertoire.
    fn with_files(&self, mut server: Server, monitor: &Monitor) -> Result<Server> {
        // A wrong program or option is better found here than in the page.
        let engine = self.engine.choice();
        if engine.program.is_some() || !engine.options.is_empty() {
            engine.start(&Control::new())?;
        }
        server = server.engine(engine);
        if let Ok(folder) = self.evals.folder() {
            server = server.evaluations(folder);
        }
        if let Some(list) = &self.spellings {
            server = server.spellings(Spellings::read(args::input(list))?);
        }
        let Some((path, side)) = self.repertoire.as_ref().zip(self.color) else {
            return Ok(server);
        };
        let file = self.read.apply(args::collection(slice::from_ref(path))?);
        let file = file.observer(|progress| {
            progress.skipped.iter().for_each(output::print_warning);
            progress.warnings.iter().for_each(output::print_warning);
            Ok(())
        });
        let again = move || Repertoire::read(file.clone(), side.into());
        Ok(server.repertoire_file(
            repertoire::read_file(path, side.into(), &self.read, monitor)?,
            path,
            again,
        ))
    }

    fn announce(&self, mut address: SocketAddr, games: u64) -> Result<()> {
        if !address.ip().is_loopback() {
            output::print_warning(format_args!("whoever can reach {address} can read these games"));
        }
        // Browsers refuse the address that stands for every address.
        if address.ip() == Ipv4Addr::UNSPECIFIED {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let url = format!("http://{address}/");
        if self.open
            && let Err(cause) = open::that_detached(&url)
        {
            output::print_warning(format_args!("cannot start a browser: {cause}"));
        }
        if self.json {
            json::print(&ServeJson { url, games, sample: self.db.is_sample() })?;
        } else {
            let games = counted(games, "game");
            writeln!(output::stdout(), "Serving {games} at {BOLD}{url}{BOLD:#} until Ctrl-C.")?;
        }
        Ok(self.db.mention_sample(!self.json)?)
    }
}
