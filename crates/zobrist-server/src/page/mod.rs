//! What the page asks, so that it needs no chess rules. `page/api/types.d.ts` is made from the answers' types.

mod choice;
mod download;
mod entry;
mod game;
mod games;
mod position;
mod repertoire;
mod statistics;
#[cfg(test)]
mod tests;
mod tree;

use axum::{
    Json, Router,
    extract::{Path, State},
    response::IntoResponse,
    routing::get,
};
use serde::Serialize;
use zobrist_db::Player;

use crate::{
    database::{Answer, Database, Job, Kind},
    lichess::as_pgn,
    params::Params,
};

const NAMES_SUGGESTED: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Overview {
    /// The variants that have games.
    variants: Vec<VariantName>,
    /// The variant that a bare address shows.
    variant: &'static str,
    /// The side that the repertoire is for.
    repertoire: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct VariantName {
    id: &'static str,
    name: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Suggestions {
    players: Vec<Player>,
}

pub(crate) fn routes() -> Router<Database> {
    let asking = |kind, question: fn(&Job<'_>, &Params) -> Answer| {
        get(move |State(database): State<Database>, params: Params| {
            database.answer(kind, Box::new(move |job| question(job, &params)))
        })
    };
    Router::new()
        .route("/page/collection", asking(Kind::Query, overview))
        .route("/page/statistics", asking(Kind::Query, statistics::statistics))
        .route("/page/players", asking(Kind::Names, players))
        .route("/page/games", get(list))
        .route("/page/gaps", asking(Kind::Search, repertoire::gaps))
        .route(
            "/page/lines.pgn",
            asking(Kind::Query, |job, params| game::with_lines(job, params).map(as_pgn)),
        )
        .route("/page/game/{id}", get(one_game))
        .route("/page/games.pgn", get(download::games))
        // These two need no index, so the board never waits for a query.
        .route("/page/position", get(position::position))
        .route("/page/read", get(entry::read).post(entry::read))
}

fn json(answer: impl Serialize) -> Answer {
    Ok(Json(answer).into_response())
}

async fn list(State(database): State<Database>, params: Params) -> Answer {
    let is_search = params.text("pattern")?.is_some() || params.text("match")? == Some("material");
    database
        .answer(
            if is_search { Kind::Search } else { Kind::List },
            Box::new(move |job| games::list(job, &params)),
        )
        .await
}

async fn one_game(
    State(database): State<Database>,
    Path(id): Path<String>,
    params: Params,
) -> Answer {
    database.answer(Kind::Query, Box::new(move |job| game::game(job, &id, &params))).await
}

fn overview(job: &Job<'_>, _: &Params) -> Answer {
    let variants = job.games.variants();
    let has_only_variants =
        job.games.games() == Some(variants.iter().map(|&(_, games)| games).sum());
    let commonest = variants.iter().max_by_key(|&&(_, games)| games).filter(|_| has_only_variants);
    let first = job.settings.variant.or(commonest.map(|&(variant, _)| variant));
    json(Overview {
        variants: variants
            .iter()
            .map(|(variant, _)| VariantName { id: variant.name(), name: variant.tag() })
            .collect(),
        variant: first
            .and_then(|variant| variant.nonstandard())
            .map_or("", |variant| variant.name()),
        repertoire: job
            .settings
            .repertoire
            .as_ref()
            .map(|repertoire| repertoire.color().pick("white", "black")),
    })
}

fn players(job: &Job<'_>, params: &Params) -> Answer {
    let (variant, typed) =
        (params.start(None)?.variant(), params.text("text")?.unwrap_or_default());
    json(Suggestions { players: job.players.completing(variant, typed, NAMES_SUGGESTED)? })
}
