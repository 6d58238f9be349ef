//! How groups of copies are shown.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use anyhow::Result;
use serde_json::Value;
use zobrist::Color;
use zobrist_db::{Collection, Duplicate, Duplicates, FoundGame, GameFilter, Search, Suspect};

use crate::{
    figures::Figures,
    found_game,
    output::{DIM, counted, escaped, grouped},
    table::{Left, Right, write_table},
};

const COPIES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct CopyArgs {
    /// Never count the game with this id as a copy; may be repeated
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub keep: Vec<u64>,
    /// Show this many groups of copies, and as many pairs of suspects
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,
}

impl Figures {
    /// Adds the ids of each group and of each pair of suspects, the kept game's first.
    pub fn with_copies(self, found: &Duplicates) -> Figures {
        let ids = |group: &[Duplicate]| {
            Value::from_iter([group[0].kept].into_iter().chain(group.iter().map(|copy| copy.id)))
        };
        let suspects = found.suspects().iter();
        self.field("groups", Value::from_iter(found.groups().map(ids)))
            .field("suspects", Value::from_iter(suspects.clone().map(|pair| pair.ids)))
            .field(
                "suspect_reasons",
                Value::from_iter(suspects.map(|pair| pair.difference.to_string())),
            )
    }
}

impl CopyArgs {
    /// Writes the first groups and suspects with their reasons and differences, each with its total.
    pub fn write(
        &self,
        out: &mut impl Write,
        games: &Collection,
        found: &Duplicates,
    ) -> Result<()> {
        let groups =
            found.groups().take(self.limit).map(|group| &group[..group.len().min(COPIES_SHOWN)]);
        let (groups, suspects) =
            (Vec::from_iter(groups), Vec::from_iter(found.suspects().iter().take(self.limit)));
        let ids = groups.iter().copied().flatten().flat_map(|copy| [copy.kept, copy.id]);
        let ids = Vec::from_iter(ids.chain(suspects.iter().flat_map(|pair| pair.ids)));
        let mut by_id = HashMap::new();
        if !ids.is_empty() {
            let (listed, _) = games.find(&Search::all(GameFilter::new()).ids(ids))?;
            by_id.extend(listed.into_iter().map(|game| (game.id, game)));
        }

        write_rows(out, groups.iter().flat_map(|group| rows(group, &by_id, found)).collect())?;
        let (all, count) = (counted(found.games(), "game"), found.groups().count());
        match found.copies().len() as u64 {
            0 => writeln!(out, "No copies among {all}.")?,
            copies => {
                let groups = counted(count as u64, "group");
                writeln!(out, "{} among {all}, in {groups}.", counted(copies, "duplicate"))?;
            }
        }
        self.write_rest(out, count)?;
        if !found.suspects().is_empty() {
            writeln!(out)?;
            write_rows(
                out,
                suspects.iter().filter_map(|pair| suspect_rows(pair, &by_id)).flatten().collect(),
            )?;
            let pairs = counted(found.suspects().len() as u64, "pair");
            writeln!(
                out,
                "{pairs} of suspects, the likeliest first. They may be copies, but are all kept."
            )?;
        }
        Ok(self.write_rest(out, found.suspects().len())?)
    }

    fn write_rest(&self, out: &mut impl Write, count: usize) -> io::Result<()> {
        if count > self.limit {
            writeln!(
                out,
                "{DIM}{} shown; --limit N shows more.{DIM:#}",
                grouped(self.limit as u64)
            )?;
        }
        Ok(())
    }
}

fn write_rows(out: &mut impl Write, rows: Vec<[String; 6]>) -> io::Result<()> {
    let columns =
        [Right("Id"), Left("White"), Left("Black"), Left("Result"), Left("Date"), Left("")];
    if rows.is_empty() { Ok(()) } else { write_table(out, columns, rows) }
}

fn suspect_rows(pair: &Suspect, games: &HashMap<u64, FoundGame>) -> Option<[[String; 6]; 3]> {
    let (first, second) = (games.get(&pair.ids[0])?, games.get(&pair.ids[1])?);
    let reason = format!("{}{DIM}{}{DIM:#}", pair.difference, differences(second, first));
    Some([row(first, String::new()), row(second, reason), Default::default()])
}

/// The kept game, its copies, and an empty row.
fn rows(
    group: &[Duplicate],
    games: &HashMap<u64, FoundGame>,
    found: &Duplicates,
) -> Vec<[String; 6]> {
    let Some(kept) = games.get(&group[0].kept) else { return Vec::new() };
    let taken = found.additions(kept.id).into_iter().flat_map(|tags| tags.iter());
    let taken: Vec<_> = taken.map(|(name, value)| format!("{name} {}", escaped(value))).collect();
    let remark =
        if taken.is_empty() { "kept".into() } else { format!("kept; takes {}", taken.join(", ")) };

    let copies = group.iter().filter_map(|copy| {
        let game = games.get(&copy.id)?;
        Some(row(game, format!("{DIM}{}{}{DIM:#}", copy.likeness, differences(game, kept))))
    });
    [row(kept, remark)].into_iter().chain(copies).chain([Default::default()]).collect()
}

fn row(game: &FoundGame, remark: String) -> [String; 6] {
    let [white, black] = Color::ALL.map(|color| found_game::player(&game.tags, color));
    [
        game.id.to_string(),
        white,
        black,
        game.result.to_string(),
        found_game::date(&game.tags),
        remark,
    ]
}

/// How the tags that have no column differ, as in `; Site Moscow, not Moskva`.
fn differences(copy: &FoundGame, kept: &FoundGame) -> String {
    let differing = ["Event", "Site", "Round"].into_iter().filter_map(|name| {
        let [own, other] =
            [copy, kept].map(|game| game.tags.get(name).filter(|&value| value != "?"));
        let (own, other) = own.zip(other).filter(|(own, other)| own != other)?;
        Some(format!("; {name} {}, not {}", escaped(own), escaped(other)))
    });
    differing.collect()
}
