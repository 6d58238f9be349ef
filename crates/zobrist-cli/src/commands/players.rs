//! `zobrist players`

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use zobrist_db::Player;

use crate::{
    args::{self, DbArgs, FilterArgs, VariantArg},
    json,
    output::{self, counted, escaped, grouped},
    reading::ReadArgs,
    table::{Left, Right, write_table},
};

const TABLE_ROWS: usize = 20;

/// List the players of some games, or the spellings of one name
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  zobrist players --db games.index --since 2020\n  \
    zobrist players \"Magnus Carlsen\" --db games.index")]
pub struct Players {
    /// List only the spellings that --player would match with this name
    #[arg(value_name = "TEXT", conflicts_with = "player", group = "names")]
    name: Option<String>,

    #[command(flatten)]
    db: DbArgs,

    #[command(flatten)]
    variant: VariantArg,

    /// List no more than N names [default: 20 in a table, otherwise all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(Serialize)]
struct PlayersJson<'a> {
    players: &'a [Player],
    sample: bool,
}

impl Players {
    pub fn run(mut self) -> Result<()> {
        self.filter.options.player = self.name.clone().or(self.filter.options.player);
        self.filter.lists_names = true;
        let (games, monitor) = self.read.start(self.db.open()?, self.variant.get())?;
        let filter = self.filter.to_filter(&games)?;
        let (players, missing_tags) = games.players(&filter)?;
        let verdict = monitor.finish(missing_tags)?;
        if players.is_empty() && self.db.is_sample() {
            args::stray_path(&self.name, "a player").map_or(Ok(()), Err)?;
        }

        let limit = self.limit.unwrap_or(if self.json { usize::MAX } else { TABLE_ROWS });
        let listed = &players[..limit.min(players.len())];
        if self.json {
            json::print(&PlayersJson { players: listed, sample: self.db.is_sample() })?;
        } else {
            self.print_table(listed, players.len() as u64)?;
        }
        self.db.mention_sample(!self.json)?;
        verdict.check()
    }

    fn print_table(&self, listed: &[Player], all: u64) -> Result<()> {
        let mut out = output::stdout();
        if !listed.is_empty() {
            let rows = listed.iter().map(|player| [grouped(player.games), escaped(&player.name)]);
            write_table(&mut out, [Right("Games"), Left("Name")], rows)?;
            writeln!(out)?;
        }
        match listed.len() as u64 {
            shown if shown == all => writeln!(out, "{}.", counted(all, "name"))?,
            shown => writeln!(
                out,
                "{} of {}; --limit N lists more.",
                grouped(shown),
                counted(all, "name")
            )?,
        }
        Ok(())
    }
}
