//! How groups of copies are shown.

use std::{collections::HashMap, io::Write};

use anyhow::Result;
use serde::Serialize;
use zobrist::Color;
use zobrist_db::{Collection, Duplicate, Duplicates, FoundGame, GameFilter, Search};

use crate::{
    found_game,
    json::{self, List},
    output::{DIM, counted, escaped, grouped},
    table::{Left, Right, write_table},
};

pub const GROUPS_SHOWN: usize = 10;
const COPIES_SHOWN: usize = 10;

#[derive(Serialize)]
struct CopiesJson<'a> {
    games: u64,
    duplicates: usize,
    /// The ids of each group, the kept game's first.
    groups: List<'a, Vec<u64>>,
}

pub fn print_json(found: &Duplicates) -> Result<()> {
    let ids = |group: &[Duplicate]| {
        [group[0].kept].into_iter().chain(group.iter().map(|copy| copy.id)).collect()
    };
    json::print(&CopiesJson {
        games: found.games(),
        duplicates: found.copies().len(),
        groups: List::new(found.groups().map(ids)),
    })
}

/// Writes the first groups with their reasons and differences, and then the totals.
pub fn write_groups(
    out: &mut impl Write,
    games: &Collection,
    found: &Duplicates,
    limit: usize,
) -> Result<()> {
    let shown: Vec<_> =
        found.groups().take(limit).map(|group| &group[..group.len().min(COPIES_SHOWN)]).collect();
    let ids = shown.iter().copied().flatten().flat_map(|copy| [copy.kept, copy.id]);
    if !shown.is_empty() {
        let (listed, _) = games.find(&Search::all(GameFilter::new()).ids(ids))?;
        let by_id = listed.into_iter().map(|game| (game.id, game)).collect();
        let columns =
            [Right("Id"), Left("White"), Left("Black"), Left("Result"), Left("Date"), Left("")];
        write_table(out, columns, shown.iter().flat_map(|group| rows(group, &by_id, found)))?;
    }

    let (copies, groups) = (found.copies().len() as u64, found.groups().count() as u64);
    let all = counted(found.games(), "game");
    match copies {
        0 => writeln!(out, "No copies among {all}.")?,
        _ => writeln!(
            out,
            "{} among {all}, in {}.",
            counted(copies, "duplicate"),
            counted(groups, "group")
        )?,
    }
    if groups > shown.len() as u64 {
        writeln!(out, "{DIM}{} shown; --limit N shows more.{DIM:#}", grouped(shown.len() as u64))?;
    }
    Ok(())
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
