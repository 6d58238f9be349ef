//! `zobrist serve`

use std::{
    io::Write,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use anyhow::{Result, anyhow};
use serde_json::json;
use zobrist_db::{Collection, IndexWriter};
use zobrist_server::{Origin, ServeError, Server};

use crate::{
    args::{self, DbArgs, SAMPLE_NOTE},
    output::{self, BOLD, DIM, counted},
    output_file,
    reading::ReadArgs,
};

/// Explore your games in a browser, and answer clients of the Lichess explorer API
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist serve --db games.pgn\n  \
    zobrist serve --db games.index --port 8080 --allow-origin https://example.org")]
pub struct Serve {
    #[command(flatten)]
    db: DbArgs,

    /// Name positions from lists in Lichess's format, with the columns eco, name and pgn
    #[arg(long, value_name = "FILE.tsv", num_args = 1..)]
    openings: Vec<PathBuf>,

    /// The port to listen on, or 0 for any free one
    #[arg(long, default_value_t = 9002)]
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

    /// Print the address as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        // The port comes first, so that a busy one is not found only after a long read.
        let server = self.bind()?;
        let games = self.games()?;
        output_file::publish_finished()?;
        self.announce(server.address(), games.games().unwrap_or_default())?;
        match server.serve(games)? {}
    }

    fn bind(&self) -> Result<Server> {
        let server = Server::bind(&self.host, self.port).map_err(|error| match error {
            ServeError::PortInUse(_) => anyhow!("{error}; choose another with --port"),
            _ => error.into(),
        })?;
        let server = self.allow_origin.iter().cloned().fold(server, Server::allow_origin);
        let server = self.allow_host.iter().fold(server, |server, name| server.allow_host(name));
        Ok(server.threads(self.read.threads.get()))
    }

    /// The games, with all the PGN indexed in memory.
    fn games(&self) -> Result<Collection> {
        let mut names = IndexWriter::in_memory();
        for path in &self.openings {
            names.add_openings(self.read.encoding.apply(args::input(path)))?;
        }
        // The lists come first, so that their names win over those in an index.
        let mut games = Collection::from(names.commit()?);
        games.append(self.db.open()?);

        let (games, mut monitor) = self.read.start(games)?;
        let games = games.indexed(|progress| monitor.show(progress))?;
        monitor.finish()?.check()?;
        Ok(games)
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
        if self.json {
            let is_sample = self.db.is_sample();
            return output::print_json(&json!({ "url": url, "games": games, "sample": is_sample }));
        }
        let mut out = output::stdout();
        writeln!(out, "Serving {} at {BOLD}{url}{BOLD:#} until Ctrl-C.", counted(games, "game"))?;
        if self.db.is_sample() {
            writeln!(out, "\n{DIM}{SAMPLE_NOTE}{DIM:#}")?;
        }
        Ok(())
    }
}
