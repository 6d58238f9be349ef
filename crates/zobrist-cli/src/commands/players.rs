//! `zobrist players`

use std::{collections::HashMap, io::Write};

use anyhow::Result;
use serde::Serialize;
use zobrist_db::Player;

use crate::{
    args::{self, DbArgs, FilterArgs, VariantArg},
    json,
    output::{self, DIM, counted, escaped, grouped, or_blank},
    reading::ReadArgs,
    table::{Left, Right, write_table},
};

const TABLE_ROWS: usize = 20;

/// List the players of some games, each with the spellings of the name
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

    /// List no more than N people in a table, or N names in JSON [default: 20 in a table, otherwise all]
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
        self.filter.options.player.extend(self.name.clone());
        self.filter.lists_names = true;
        let (games, monitor) = self.read.start(self.db.open()?, self.variant.get())?;
        let filter = self.filter.to_filter(&games)?;
        let (players, missing_tags) = games.players(&filter)?;
        let verdict = monitor.finish(missing_tags)?;
        if players.is_empty() && self.db.is_sample() {
            args::stray_path(&self.name, "a player").map_or(Ok(()), Err)?;
        }

        let limit = self.limit.unwrap_or(if self.json { usize::MAX } else { TABLE_ROWS });
        if self.json {
            let listed = &players[..limit.min(players.len())];
            json::print(&PlayersJson { players: listed, sample: self.db.is_sample() })?;
        } else {
            print_table(&players, limit)?;
        }
        self.db.mention_sample(!self.json)?;
        verdict.check()
    }
}

/// A person with several spellings has a row of totals, and one under it for each.
fn print_table(players: &[Player], limit: usize) -> Result<()> {
    let mut by_person = HashMap::<&str, Vec<&Player>>::new();
    for player in players {
        by_person.entry(&player.person).or_default().push(player);
    }
    let mut people = Vec::from_iter(by_person.into_values());
    people.sort_by_cached_key(|spellings| {
        (!spellings.iter().map(|one| one.games).sum::<u64>(), &spellings[0].name)
    });

    let (mut out, mut rows) = (output::stdout(), Vec::new());
    for spellings in people.iter().take(limit) {
        rows.push(row(spellings, escaped(&spellings[0].person)));
        for &one in spellings.iter().filter(|_| spellings.len() > 1) {
            rows.push(
                row(&[one], format!("  {}", escaped(&one.name)))
                    .map(|cell| format!("{DIM}{cell}{DIM:#}")),
            );
        }
    }
    if !rows.is_empty() {
        write_table(&mut out, [Right("Games"), Left("Name"), Left("Years"), Right("Peak")], rows)?;
        writeln!(out)?;
    }
    let all = format!(
        "{} with {}",
        counted(people.len() as u64, "player"),
        counted(players.len() as u64, "name")
    );
    if people.len() <= limit {
        writeln!(out, "{all}.")?;
    } else {
        writeln!(out, "{} of {all}; --limit N lists more.", grouped(limit as u64))?;
    }
    Ok(())
}

fn row(spellings: &[&Player], name: String) -> [String; 4] {
    let first = spellings.iter().filter_map(|one| one.first_year).min();
    let years = match first.zip(spellings.iter().filter_map(|one| one.last_year).max()) {
        Some((first, last)) if first < last => format!("{first}-{last}"),
        _ => or_blank(first),
    };
    let peak = spellings.iter().filter_map(|one| one.peak_rating).max();
    [grouped(spellings.iter().map(|one| one.games).sum()), name, years, or_blank(peak)]
}
