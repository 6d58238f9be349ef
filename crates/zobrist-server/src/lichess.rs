//! The routes of the Lichess explorer API. A `Move` displays as they write it: in UCI, with castling
//! as king-takes-rook.

use std::cmp::Reverse;

use axum::{
    Router,
    extract::{Path, State},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
    routing::get,
};
use serde_json::{Value, json};
use zobrist::Color;
use zobrist_db::{Exploration, FoundGame, MonthStats, MoveStats, Opening, Query, Results};
use zobrist_pgn::{AnyGame, AnyPosition, Date, GameResult, Tags};

use crate::{
    database::{Answer, Database, Job, Kind, Work},
    params::Params,
    refusal::Refusal,
    rules::{Rules, by_rules},
};

/// Lichess too cuts a longer list short, and does not refuse it.
const MAX_GAMES: usize = 15;

pub(crate) fn routes() -> Router<Database> {
    let explore = |route| get(move |State(database), params| answer(database, route, params));
    Router::new()
        .route("/masters", explore(MASTERS))
        .route("/masters/pgn/{id}", get(pgn))
        .route("/lichess", explore(LICHESS))
        .route("/player", explore(PLAYER))
        // Older routes, which Lichess still answers and its clients still use.
        .route("/master", explore(MASTERS))
        .route("/master/pgn/{id}", get(pgn))
        .route("/lichess/history", explore(HISTORY))
        .route("/personal", explore(PLAYER))
}

/// What sets one route apart from the others. A request may override the first four.
#[derive(Clone, Copy)]
struct Route {
    moves: usize,
    top_games: usize,
    recent_games: usize,
    has_history: bool,
    /// Whether games say if they were rated.
    has_modes: bool,
    is_about_player: bool,
    /// The parameters that Lichess reads only on other routes. Clients send them everywhere.
    ignored: &'static [&'static str],
}

const MASTERS: Route = Route {
    moves: 12,
    top_games: 15,
    recent_games: 0,
    has_history: false,
    has_modes: false,
    is_about_player: false,
    ignored: &["speeds", "ratings", "modes"],
};
const LICHESS: Route =
    Route { top_games: 4, recent_games: 4, has_modes: true, ignored: &["modes"], ..MASTERS };
const HISTORY: Route =
    Route { moves: 0, top_games: 0, recent_games: 0, has_history: true, ..LICHESS };
const PLAYER: Route = Route {
    moves: usize::MAX,
    top_games: 0,
    recent_games: 8,
    is_about_player: true,
    ignored: &[],
    ..LICHESS
};

async fn pgn(State(database): State<Database>, Path(id): Path<String>) -> Answer {
    database.answer(Kind::Query, Box::new(move |job| job.pgn(&id).map(as_pgn))).await
}

pub(crate) fn as_pgn(pgn: impl IntoResponse) -> Response {
    ([(CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], pgn).into_response()
}

async fn answer(database: Database, route: Route, mut params: Params) -> Answer {
    params.remove(route.ignored);
    params.remove_default_dates();
    let usual = params.usual(database.settings().variant)?;
    database.answer(Kind::Query, by_rules!(explore, usual, route, &params)?).await
}

fn explore<P: Rules>(usual: P, route: Route, params: &Params) -> Result<Work, Refusal> {
    let (route, mut filter, mut side) = (route.with(params)?, params.filter()?, None);
    if route.is_about_player {
        let name =
            params.text("player")?.ok_or_else(|| Refusal::bad("player", "a name is needed"))?;
        side =
            Some(params.color()?.ok_or_else(|| Refusal::bad("color", "white or black is needed"))?);
        filter = filter.exact_player(name, side);
    }
    refuse_single_mode(params)?;
    let line = params.line(usual)?;
    // Some games cannot be listed, so the others must be there to take their places.
    let with_spares = |wanted| if wanted > 0 { MAX_GAMES } else { 0 };
    let query = (Query::reaching(&line).filter(filter).move_orders(0).history(route.has_history))
        .top_games(with_spares(route.top_games))
        .recent_games(with_spares(route.recent_games));
    let content_type =
        if route.is_about_player { "application/x-ndjson" } else { "application/json" };
    let work = move |job: &Job<'_>| {
        let report = route.report(line.position(), &job.games.explore(&query, job.watch())?, side);
        Ok(([(CONTENT_TYPE, content_type)], format!("{report}\n")).into_response())
    };
    Ok(Box::new(work))
}

/// To ignore it would answer another question than the one asked.
fn refuse_single_mode(params: &Params) -> Result<(), Refusal> {
    let has_mode = |mode| params.list("modes").any(|given| given == mode);
    if has_mode("rated") != has_mode("casual") {
        return Err(Refusal::bad("modes", "games cannot be chosen by mode; give both or neither"));
    }
    Ok(())
}

impl Route {
    fn with(self, params: &Params) -> Result<Route, Refusal> {
        Ok(Route {
            moves: params.number("moves")?.unwrap_or(self.moves),
            top_games: params.number("topGames")?.unwrap_or(self.top_games).min(MAX_GAMES),
            recent_games: params.number("recentGames")?.unwrap_or(self.recent_games).min(MAX_GAMES),
            has_history: params.flag("history")?.unwrap_or(self.has_history),
            ..self
        })
    }

    /// `side` is that of the player who is asked about.
    fn report<P: AnyPosition>(
        self,
        position: &P,
        found: &Exploration<P>,
        side: Option<Color>,
    ) -> Value {
        // Clients know nothing of unfinished games, and divide by the sum of the other three counts.
        let mut moves = Vec::from_iter(found.moves().iter().filter(|m| m.results.finished() > 0));
        moves.sort_by_key(|stats| Reverse(stats.results.finished()));
        let moves = moves.into_iter().take(self.moves).map(|stats| {
            let mut object = move_stats(position, stats);
            object["game"] = stats.only_game.as_ref().map(|found| self.game(found)).into();
            if let Some(side) = side {
                object["averageOpponentRating"] = stats.ratings.average_of(!side).into();
                object["performance"] = stats.performance(side).into();
            }
            object
        });

        let mut report = results(found.results());
        report["moves"] = moves.collect();
        report["topGames"] = self.game_list(found.top_games(), self.top_games);
        report["recentGames"] = self.game_list(found.recent_games(), self.recent_games);
        report["opening"] = found.opening().map(opening).into();
        if self.has_history {
            report["history"] = found.history().iter().map(month_stats).collect();
        }
        if self.is_about_player {
            // Lichess fetches a player's games on demand. Here there is nothing to wait for.
            report["queuePosition"] = 0.into();
        }
        report
    }

    /// Clients count on a move in each entry, and show a game without a winner as a draw. So one that
    /// ends at the position or has no result is left out.
    fn game_list(self, games: &[FoundGame<impl AnyPosition>], length: usize) -> Value {
        let finished = games.iter().filter(|found| found.result != GameResult::Unfinished);
        let entries = finished.filter_map(|found| {
            let mut entry = self.game(found);
            entry["uci"] = found.next_move?.to_string().into();
            Some(entry)
        });
        entries.take(length).collect()
    }

    fn game(self, found: &FoundGame<impl AnyPosition>) -> Value {
        let mut object = game(found);
        if self.has_modes {
            object["mode"] = mode(&found.tags).into();
        }
        object
    }
}

/// Lichess begins the `Event` with the mode, as in `Casual blitz game`, but for tournaments. Other games
/// count as rated if a player is.
fn mode(tags: &Tags) -> &'static str {
    let word = tags.get("Event").and_then(|event| event.split_whitespace().next());
    let has_rating = Color::ALL.into_iter().any(|color| tags.rating(color).is_some());
    let named = ["rated", "casual"]
        .into_iter()
        .find(|mode| word.is_some_and(|word| word.eq_ignore_ascii_case(mode)));
    named.unwrap_or(if has_rating { "rated" } else { "casual" })
}

fn month_stats(stats: &MonthStats) -> Value {
    let mut object = results(stats.results);
    object["month"] = month_name(stats.year, stats.month).into();
    object
}

fn month_name(year: u16, month: u8) -> String {
    format!("{year:04}-{month:02}")
}

pub(crate) fn results(Results { white, draws, black, unfinished }: Results) -> Value {
    json!({ "white": white, "draws": draws, "black": black, "unfinished": unfinished })
}

pub(crate) fn opening(opening: &Opening) -> Value {
    json!({ "eco": opening.eco, "name": opening.name })
}

pub(crate) fn move_stats<P: AnyPosition>(position: &P, stats: &MoveStats<P>) -> Value {
    let mut object = results(stats.results);
    object["uci"] = stats.mv.to_string().into();
    object["san"] = position.san(stats.mv).to_string().into();
    object["averageRating"] = stats.ratings.average_of(position.turn()).into();
    object["opening"] = stats.opening.as_ref().map(opening).into();
    object
}

pub(crate) fn game(FoundGame { id, tags, result, .. }: &FoundGame<impl AnyPosition>) -> Value {
    let player =
        |color| json!({ "name": tags.player(color).unwrap_or("?"), "rating": tags.rating(color) });
    let month = |date: Date| Some(month_name(date.year(), date.month()?));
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
