//! Whole games that are pasted or opened from a file. The browser keeps their texts, and the server keeps nothing.

use axum::{body::Bytes, http::StatusCode};
use serde::Serialize;
use zobrist::Position;
use zobrist_db::{GameTree, Input, Tags, Variant, VariantPosition};
use zobrist_pgn::{GameError, ReadError, Reader, parse_record};

use super::{MAX_BODY_BYTES, entry::bad_moves};
use crate::http_error::HttpError;

const MAX_GAMES: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PastedGames {
    games: Vec<PastedGame>,
    /// Why each of the others cannot be opened, and which of these have a bad variation.
    faults: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PastedGame {
    title: String,
    variant: &'static str,
    pgn: String,
}

/// `shown` is the variant of a game that names none.
pub(super) fn split(bytes: Bytes, shown: Variant) -> Result<PastedGames, HttpError> {
    let mut bad_variations = Vec::new();
    let (mut games, mut faults, mut size) = (Vec::new(), Vec::new(), 0);
    for (number, game) in
        (1..).zip(Reader::new([Input::from_bytes("the text", bytes.to_vec())]).headers())
    {
        size += game.as_ref().map_or(0, |game| game.text().len());
        if number > MAX_GAMES || size > MAX_BODY_BYTES {
            let advice = format!(
                "the page opens up to {MAX_GAMES} games in {} MiB; give more to serve --db",
                MAX_BODY_BYTES >> 20
            );
            return Err(HttpError::new(StatusCode::BAD_REQUEST, advice));
        }
        let read = match game {
            Ok(game) => {
                let (pgn, title) = (game.text(), title(game.tags()));
                let variant = match parse_record(Position::START, pgn)
                    .err()
                    .and_then(|fault| fault.variant())
                {
                    Some(named) => named,
                    None if game.tags().get("Variant").is_some() => Variant::Standard,
                    None => shown,
                };
                let record =
                    parse_record(variant.start(), pgn).map_err(|fault| bad_moves(pgn, &fault));
                if let Ok(Err(fault)) = record.as_ref().map(|record| record.tree()) {
                    let fault = bad_moves(pgn, &fault);
                    bad_variations.push(format!("Game {number} has a bad move in a variation, whose rest is kept as a comment: {fault}"));
                }
                record.map(|_| PastedGame { title, variant: variant.name(), pgn: pgn.into() })
            }
            Err(ReadError::Skipped(game)) => {
                Err(HttpError::new(StatusCode::BAD_REQUEST, game.error()))
            }
            Err(error) => return Err(HttpError::new(StatusCode::BAD_REQUEST, error)),
        };
        match read {
            Ok(game) => games.push(game),
            Err(fault) => faults.push((number, fault)),
        }
    }
    if games.is_empty() {
        let none = || HttpError::new(StatusCode::BAD_REQUEST, "the text has no game");
        return Err(faults.into_iter().next().map_or_else(none, |(_, fault)| fault));
    }
    let faults = faults
        .iter()
        .map(|(number, fault)| format!("Game {number} was left out: {fault}"))
        .chain(bad_variations)
        .collect();
    Ok(PastedGames { games, faults })
}

/// A bad variation shows as a comment, so that a game that is saved with changes still has it.
pub(super) fn read(variant: Variant, pgn: &str) -> Result<GameTree<VariantPosition>, GameError> {
    Ok(parse_record(variant.start(), pgn)?.tree_with_faults_quoted())
}

fn title(tags: &Tags) -> String {
    let known = |name| tags.known(name);
    let players = known("White")
        .or(known("Black"))
        .map(|_| ["White", "Black"].map(|side| known(side).unwrap_or("?")).join(" – "));
    known("ChapterName")
        .map(Into::into)
        .or(players)
        .unwrap_or_else(|| known("Event").unwrap_or("A game").into())
}
