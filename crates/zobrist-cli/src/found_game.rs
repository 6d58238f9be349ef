//! How a game that was found is shown.

use std::io::{self, Write};

use zobrist::Color;
use zobrist_db::{FoundGame, GameResult, Tags};

use crate::{
    output::{DIM, escaped},
    table::{Column, Left, Right, write_fitted},
};

/// A game's cells for [`write_rows`], with one that says where it matched.
pub fn row(game: &FoundGame, place: String) -> Vec<String> {
    row_of(game.id, &game.tags, game.result, game.plies, place)
}

pub fn row_of(
    id: u64,
    tags: &Tags,
    result: GameResult,
    plies: usize,
    place: String,
) -> Vec<String> {
    let [white, black] = Color::ALL.map(|color| player(tags, color));
    let known = |name| tags.known(name);
    let opening = Vec::from_iter(["ECO", "Opening"].into_iter().filter_map(known)).join(" ");
    let (round, moves) =
        (cell(known("Round").unwrap_or_default(), 8), plies.div_ceil(2).to_string());
    vec![
        id.to_string(),
        white,
        black,
        result.to_string(),
        date(tags),
        place,
        round,
        moves,
        cell(&opening, 40),
        event(tags),
    ]
}

/// The place of the match is left out if no game has one.
pub fn write_rows(out: &mut dyn Write, place: Column, rows: Vec<Vec<String>>) -> io::Result<()> {
    let [white, black, result, date, round, opening, event] =
        ["White", "Black", "Result", "Date", "Round", "Opening", "Event"].map(Left);
    let columns =
        [Right("Id"), white, black, result, date, place, round, Right("Moves"), opening, event];
    write_fitted(out, &columns, rows, &["Round", "Opening", "Moves", "Ply"])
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

pub fn cell(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((end, _)) => escaped(&text[..end]) + "…",
        None => escaped(text),
    }
}
