//! The routes of the Lichess explorer API. A `Move` displays as they write it: in UCI, with castling
//! as king-takes-rook.

use axum::{
    Router,
    extract::{Path, State},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::{Value, json};
use zobrist::{Color, Position};
use zobrist_db::{Exploration, FoundGame, MoveStats, Opening, Query, Results};
use zobrist_pgn::{Date, GameFilter};

use crate::{database::Database, params::Params, refusal::Refusal};

const DEFAULT_MOVES: usize = 12;
/// Lichess too cuts a longer list short, and does not refuse it.
const MAX_GAMES: usize = 15;

pub(crate) fn routes() -> Router<Database> {
    Router::new()
        .route("/masters", get(masters))
        .route("/masters/pgn/{id}", get(pgn))
        // An older spelling, which berserk uses.
        .route("/master/pgn/{id}", get(pgn))
        .route("/lichess", get(lichess))
        .route("/player", get(player))
}

/// What sets one route apart from the others.
struct Route {
    content_type: &'static str,
    /// The lengths of the lists, unless the request gives them.
    top_games: usize,
    recent_games: usize,
    /// The side of the player who is asked about.
    side: Option<Color>,
}

const MASTERS: Route =
    Route { content_type: "application/json", top_games: 15, recent_games: 0, side: None };

async fn masters(State(database): State<Database>, params: Params) -> Result<Response, Refusal> {
    answer(database, MASTERS, params.filter()?, &params).await
}

async fn lichess(State(database): State<Database>, params: Params) -> Result<Response, Refusal> {
    let route = Route { top_games: 4, recent_games: 4, ..MASTERS };
    answer(database, route, params.filter()?, &params).await
}

async fn player(State(database): State<Database>, params: Params) -> Result<Response, Refusal> {
    let name = params.text("player")?.ok_or_else(|| Refusal::bad("player", "a name is needed"))?;
    let side = params.color()?.ok_or_else(|| Refusal::bad("color", "white or black is needed"))?;
    let route = Route {
        content_type: "application/x-ndjson",
        top_games: 0,
        recent_games: 8,
        side: Some(side),
    };
    answer(database, route, params.filter()?.exact_player(name, Some(side)), &params).await
}

async fn pgn(
    State(database): State<Database>,
    Path(id): Path<String>,
) -> Result<Response, Refusal> {
    let pgn = database.game(&id).await?.to_pgn().map_err(Refusal::internal)?;
    Ok(([(CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], pgn).into_response())
}

async fn answer(
    database: Database,
    route: Route,
    filter: GameFilter,
    params: &Params,
) -> Result<Response, Refusal> {
    refuse_unsupported(params)?;
    let line = params.line()?;
    let moves = params.number("moves")?.unwrap_or(DEFAULT_MOVES);
    let query = (Query::after(&line).filter(filter).move_orders(0))
        .top_games(params.number("topGames")?.unwrap_or(route.top_games).min(MAX_GAMES))
        .recent_games(params.number("recentGames")?.unwrap_or(route.recent_games).min(MAX_GAMES));
    let body = database.read(move |index| {
        let found = index.explore(&query)?;
        Ok(format!("{}\n", report(line.position(), &found, moves, route.side)))
    });
    Ok(([(CONTENT_TYPE, route.content_type)], body.await?).into_response())
}

/// To ignore these would answer another question than the one asked.
fn refuse_unsupported(params: &Params) -> Result<(), Refusal> {
    let has_mode = |mode| params.list("modes").any(|given| given == mode);
    if has_mode("rated") != has_mode("casual") {
        return Err(Refusal::bad("modes", "rated and casual games are not told apart"));
    }
    if params.text("history")?.is_some_and(|history| history.eq_ignore_ascii_case("true")) {
        return Err(Refusal::bad("history", "counts by month are not kept; use since and until"));
    }
    Ok(())
}

fn report(position: &Position, found: &Exploration, moves: usize, side: Option<Color>) -> Value {
    let moves = found.moves().iter().take(moves);
    let mut report = results(found.results());
    report["moves"] = moves.map(|stats| move_stats(position, stats, side)).collect();
    report["topGames"] = game_list(found.top_games());
    report["recentGames"] = game_list(found.recent_games());
    report["opening"] = found.opening().map(opening).into();
    report
}

pub(crate) fn results(Results { white, draws, black, unfinished }: Results) -> Value {
    json!({ "white": white, "draws": draws, "black": black, "unfinished": unfinished })
}

pub(crate) fn opening(opening: &Opening) -> Value {
    json!({ "eco": opening.eco, "name": opening.name })
}

pub(crate) fn move_stats(position: &Position, stats: &MoveStats, side: Option<Color>) -> Value {
    let mut object = results(stats.results);
    object["uci"] = stats.mv.to_string().into();
    object["san"] = position.san(stats.mv).as_str().into();
    object["averageRating"] = stats.ratings.average().into();
    if let Some(side) = side {
        object["averageOpponentRating"] = stats.ratings.average_of(!side).into();
        object["performance"] = stats.performance(side).into();
    }
    object["game"] = stats.only_game.as_ref().map(game).into();
    object["opening"] = stats.opening.as_ref().map(opening).into();
    object
}

/// Clients count on a move in each entry, so a game that ends at the position is left out.
fn game_list(games: &[FoundGame]) -> Value {
    let entries = games.iter().filter_map(|found| {
        let mut entry = game(found);
        entry["uci"] = found.next_move?.to_string().into();
        Some(entry)
    });
    entries.collect()
}

pub(crate) fn game(FoundGame { id, tags, result, .. }: &FoundGame) -> Value {
    let player =
        |color| json!({ "name": tags.player(color).unwrap_or("?"), "rating": tags.rating(color) });
    let month = |date: Date| Some(format!("{:04}-{:02}", date.year(), date.month()?));
    json!({
        "id": id.to_string(),
        "winner": result.winner().map(|color| color.pick("white", "black")),
        "speed": tags.speed().map(|speed| speed.to_string()),
        "white": player(Color::White),
        "black": player(Color::Black),
        "year": tags.date().map(Date::year),
        "month": tags.date().and_then(month),
    })
}
