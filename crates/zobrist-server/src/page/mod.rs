//! What the page asks, so that it needs no chess rules. `page/api/types.d.ts` is made from the answers' types.

mod analysis;
mod choice;
mod download;
mod entry;
mod game;
mod games;
mod notes;
mod pasted;
mod position;
mod repertoire;
mod report;
mod review;
mod statistics;
mod stream;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use analysis::LiveEngine;
use axum::{
    Json, Router,
    body::{self, Body, Bytes},
    extract::{Path, State},
    http::StatusCode,
    middleware,
    response::IntoResponse,
    routing::{MethodFilter, get, on, post},
};
use serde::Serialize;
use tokio::time::timeout;
use zobrist_db::{Pattern, Variant};

use crate::{
    access::refuse_other_websites,
    database::{Answer, Database, Job, Kind},
    http_error::HttpError,
    lichess::as_pgn,
    params::Params,
    players::Person,
    server::READ_TIMEOUT,
};

const NAMES_SUGGESTED: usize = 8;
const MAX_BODY_BYTES: usize = 4 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Overview {
    /// Every variant but standard chess.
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
    games: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Suggestions {
    players: Vec<Person>,
}

pub(crate) fn routes() -> Router<Database> {
    let asking = |kind, question: fn(&Job<'_>, &Params) -> Answer| {
        get(move |State(database): State<Database>, params: Params| {
            database.answer(kind, Box::new(move |job| question(job, &params)))
        })
    };
    let taking = |question: fn(&Job<'_>, &Params, Bytes) -> Answer| {
        on(
            MethodFilter::GET.or(MethodFilter::POST),
            async move |State(database): State<Database>, params: Params, body: Body| {
                let body = receive(body).await?;
                database
                    .answer(Kind::Query, Box::new(move |job| question(job, &params, body)))
                    .await
            },
        )
    };
    Router::new()
        .route("/page/collection", asking(Kind::Query, overview))
        .route("/page/statistics", asking(Kind::Query, statistics::statistics))
        .route("/page/players", asking(Kind::Names, players))
        .route("/page/games", get(list))
        .route("/page/games.pgn", get(download::games))
        .route("/page/gaps", asking(Kind::Search, repertoire::gaps))
        .route("/page/report", asking(Kind::List, report::report))
        .route("/page/report.html", asking(Kind::List, report::to_print))
        .route("/page/game/{id}", get(one_game))
        .route(
            "/page/game",
            taking(|job, params, pgn| game::game(job, params, &String::from_utf8_lossy(&pgn))),
        )
        .route(
            "/page/lines.pgn",
            taking(|job, params, work| game::with_lines(job, params, &work).map(as_pgn)),
        )
        // These need no index, so the board never waits for a query.
        .route("/page/position", get(position::position))
        .route("/page/legal", get(async |params: Params| json(tree::legal_part(&params)?)))
        .route("/page/read", get(read).post(read))
        .route("/page/analysis", post(analysis::analysis))
        .route("/page/patterns.txt", get(async || Pattern::SYNTAX))
        .route_layer(middleware::map_request(refuse_other_websites))
}

async fn receive(body: Body) -> Result<Bytes, HttpError> {
    let bytes = timeout(READ_TIMEOUT, body::to_bytes(body, MAX_BODY_BYTES)).await;
    let bytes =
        bytes.map_err(|_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the text never came"))?;
    bytes.map_err(|_| {
        HttpError::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the text has more than {} MiB", MAX_BODY_BYTES >> 20),
        )
    })
}

async fn read(params: Params, body: Body) -> Answer {
    let body = receive(body).await?;
    tokio::task::spawn_blocking(move || entry::read(&params, body))
        .await
        .map_err(HttpError::internal)?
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
    database
        .answer(Kind::Query, Box::new(move |job| game::game(job, &params, &job.pgn(&id)?)))
        .await
}

fn overview(job: &Job<'_>, _: &Params) -> Answer {
    let variants = job.games.variants();
    let has_only_variants =
        job.games.games() == Some(variants.iter().map(|&(_, games)| games).sum());
    let commonest = variants.iter().max_by_key(|&&(_, games)| games).filter(|_| has_only_variants);
    let first = job.settings.variant.or(commonest.map(|&(variant, _)| variant));
    let name = |variant: Variant| {
        let games = variants.iter().find(|pair| pair.0 == variant).map_or(0, |pair| pair.1);
        VariantName { id: variant.name(), name: variant.tag(), games }
    };
    json(Overview {
        variants: Variant::ALL
            .iter()
            .filter_map(|variant| variant.nonstandard())
            .map(name)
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
