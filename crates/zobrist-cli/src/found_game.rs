//! How a game that was found is shown.

use std::io::{self, Write};

use zobrist::Color;
use zobrist_db::{FoundGame, GameResult, Tags};

use crate::{
    output::{DIM, escaped},
    table::{Left, Right, write_table},
};

/// A game's cells for [`write_rows`].
pub fn row(game: &FoundGame) -> [String; 7] {
    row_of(game.id, &game.tags, game.result, game.ply)
}

pub fn row_of(id: u64, tags: &Tags, result: GameResult, ply: usize) -> [String; 7] {
    let [white, black] = Color::ALL.map(|color| player(tags, color));
    [id.to_string(), white, black, result.to_string(), date(tags), ply.to_string(), event(tags)]
}

/// The ply of the match is left out if it is the start of every game.
pub fn write_rows(out: &mut dyn Write, rows: Vec<[String; 7]>) -> io::Result<()> {
    let [white, black, result, date, event] =
        ["White", "Black", "Result", "Date", "Event"].map(Left);
    let columns = [Right("Id"), white, black, result, date, Right("Ply"), event];
    if rows.iter().all(|[.., ply, _]| ply == "0") {
        write_table(out, without_ply(columns), rows.into_iter().map(without_ply))
    } else {
        write_table(out, columns, rows)
    }
}

fn without_ply<T>([id, white, black, result, date, _, event]: [T; 7]) -> [T; 6] {
    [id, white, black, result, date, event]
}

/// The players, the result and the date.
pub fn title(tags: &Tags, result: GameResult) -> String {
    let [white, black] = Color::ALL.map(|color| player(tags, color));
    format!("{white} - {black}  {result}  {}", date(tags))
}

/// A player's name and rating.
pub fn player(tags: &Tags, color: Color) -> String {
    const LONGEST_NAME: usize = 28;
    let rating = tags.rating(color).map(|rating| format!(" {DIM}{rating}{DIM:#}"));
    cell(tags.player(color).unwrap_or("?"), LONGEST_NAME) + &rating.unwrap_or_default()
}

/// As much of the date as is known.
pub fn date(tags: &Tags) -> String {
    tags.date().map_or("?".into(), |date| date.to_string().replace(".??", ""))
}

/// The event, or else the site.
pub fn event(tags: &Tags) -> String {
    // It ends its row, so it may be long without pushing other columns aside.
    const LONGEST_EVENT: usize = 120;
    let mut places = ["Event", "Site"].into_iter().filter_map(|name| tags.get(name));
    cell(places.find(|&text| text != "?").unwrap_or_default(), LONGEST_EVENT)
}

fn cell(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => escaped(&text[..end]) + "…",
        None => escaped(text),
    }
}
