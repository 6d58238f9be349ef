//! What the page asks, so that it needs no chess rules. `page/api.js` gives the shapes.

mod choice;
mod download;
mod entry;
mod game;
mod games;
mod position;
mod repertoire;
mod statistics;
mod tree;

use axum::{
    Json, Router,
    extract::{Path, State},
    response::IntoResponse,
    routing::get,
};
use serde_json::{Value, json};

use crate::{
    database::{Answer, Database, Job, Kind},
    lichess::as_pgn,
    params::Params,
    refusal::Refusal,
    rules::{Rules, by_rules},
};

const NAMES_SUGGESTED: usize = 8;

type Question = fn(&Job<'_>, &Params) -> Result<Value, Refusal>;

/// Lets `variant` choose the rules for a generic function. The page leaves it out for standard chess.
macro_rules! in_any_variant {
    ($function:path) => {
        |job, params| by_rules!($function, params.usual(None)?, job, params)
    };
}

const QUESTIONS: [(&str, Kind, Question); 5] = [
    ("/page/collection", Kind::Query, collection),
    ("/page/statistics", Kind::Query, in_any_variant!(statistics::statistics)),
    ("/page/players", Kind::Search, in_any_variant!(players)),
    ("/page/games", Kind::Search, in_any_variant!(games::list)),
    ("/page/gaps", Kind::Search, repertoire::gaps),
];

pub(crate) fn routes() -> Router<Database> {
    let routes = QUESTIONS.into_iter().fold(Router::new(), |routes, (path, kind, question)| {
        routes
            .route(path, get(move |State(database), params| ask(database, kind, question, params)))
    });
    routes
        // These two need no index, so the board never waits for a query.
        .route("/page/position", get(board))
        .route("/page/read", get(entry::read).post(entry::read))
        .route("/page/game/{id}", get(one_game))
        .route("/page/lines.pgn", get(lines_as_pgn))
        .route("/page/games.pgn", get(download::games))
}

async fn ask(database: Database, kind: Kind, question: Question, params: Params) -> Answer {
    let work = move |job: &Job<'_>| Ok(Json(question(job, &params)?).into_response());
    database.answer(kind, Box::new(work)).await
}

async fn board(params: Params) -> Result<Json<Value>, Refusal> {
    by_rules!(position::position, params.usual(None)?, &params).map(Json)
}

async fn one_game(
    State(database): State<Database>,
    Path(id): Path<String>,
    params: Params,
) -> Answer {
    let work = move |job: &Job<'_>| {
        Ok(Json(by_rules!(game::game, params.usual(None)?, job, &id, &params)?).into_response())
    };
    database.answer(Kind::Query, Box::new(work)).await
}

async fn lines_as_pgn(State(database): State<Database>, params: Params) -> Answer {
    let work = move |job: &Job<'_>| {
        Ok(as_pgn(by_rules!(game::with_lines, params.usual(None)?, job, &params)?))
    };
    database.answer(Kind::Query, Box::new(work)).await
}

fn collection(job: &Job<'_>, _: &Params) -> Result<Value, Refusal> {
    let side = job.settings.repertoire.as_ref().map(|repertoire| repertoire.color());
    let variants = job.games.variants();
    let has_only_variants =
        job.games.games() == Some(variants.iter().map(|&(_, games)| games).sum());
    let commonest = variants.iter().max_by_key(|&&(_, games)| games).filter(|_| has_only_variants);
    let first = job.settings.variant.or(commonest.map(|&(variant, _)| variant));
    let named =
        variants.iter().map(|(variant, _)| json!({ "id": variant.name(), "name": variant.tag() }));
    Ok(json!({
        "variants": Value::from_iter(named),
        "variant": first.map_or("", |variant| variant.name()),
        "repertoire": side.map(|color| color.pick("white", "black")),
    }))
}

fn players(usual: impl Rules, job: &Job<'_>, params: &Params) -> Result<Value, Refusal> {
    let typed = params.text("text")?.unwrap_or_default();
    let players =
        job.players.completing(job.games, usual.variant(), typed, NAMES_SUGGESTED)?.into_iter();
    let players = players.map(|player| json!({ "name": player.name, "games": player.games }));
    Ok(json!({ "players": Value::from_iter(players) }))
}
