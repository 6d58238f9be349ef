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
use serde::Serialize;
use zobrist::Color;
use zobrist_db::{
    Date, Exploration, FilterOptions, FoundGame, GameResult, MoveStats, Opening, Query, Results,
    Tags, VariantPosition,
};

use crate::{
    database::{Answer, Database, Job, Kind},
    http_error::HttpError,
    params::Params,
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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    #[serde(flatten)]
    results: Results,
    moves: Vec<MoveEntry<'a>>,
    top_games: Vec<GameEntry<'a>>,
    recent_games: Vec<GameEntry<'a>>,
    opening: Option<&'a Opening>,
    #[serde(skip_serializing_if = "Option::is_none")]
    history: Option<Vec<Month>>,
    /// Lichess fetches a player's games on demand. Here there is nothing to wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    queue_position: Option<u8>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MoveEntry<'a> {
    #[serde(flatten)]
    results: Results,
    uci: String,
    san: String,
    average_rating: Option<u16>,
    opening: Option<&'a Opening>,
    game: Option<GameEntry<'a>>,
    #[serde(flatten)]
    of_player: Option<PlayerStats>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlayerStats {
    average_opponent_rating: Option<u16>,
    performance: Option<i32>,
}

#[derive(Serialize)]
struct GameEntry<'a> {
    id: String,
    winner: Option<&'static str>,
    speed: Option<String>,
    white: RatedPlayer<'a>,
    black: RatedPlayer<'a>,
    year: Option<u16>,
    month: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uci: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RatedPlayer<'a> {
    name: &'a str,
    rating: Option<u16>,
}

impl RatedPlayer<'_> {
    pub fn of(tags: &Tags, color: Color) -> RatedPlayer<'_> {
        RatedPlayer { name: tags.player(color).unwrap_or("?"), rating: tags.rating(color) }
    }
}

#[derive(Serialize)]
struct Month {
    #[serde(flatten)]
    results: Results,
    month: String,
}

async fn pgn(State(database): State<Database>, Path(id): Path<String>) -> Answer {
    database.answer(Kind::Query, Box::new(move |job| job.pgn(&id).map(as_pgn))).await
}

pub(crate) fn as_pgn(pgn: impl IntoResponse) -> Response {
    ([(CONTENT_TYPE, "application/x-chess-pgn; charset=utf-8")], pgn).into_response()
}

async fn answer(database: Database, route: Route, mut params: Params) -> Answer {
    params.remove(route.ignored);
    params.remove_default_dates();
    let (route, mut options) = (route.with(&params)?, FilterOptions::default());
    if route.is_about_player {
        let name =
            params.text("player")?.ok_or_else(|| HttpError::bad("player", "a name is needed"))?;
        let color =
            params.color()?.ok_or_else(|| HttpError::bad("color", "white or black is needed"))?;
        (options.player, options.color, options.exact_names) =
            (vec![name.into()], Some(color), true);
    }
    let (side, filter) = (options.color, params.filter(&mut options, &[])?);
    refuse_single_mode(&params)?;
    let line = params.line_under(params.start(database.settings().variant)?)?;
    // Some games cannot be listed, so the others must be there to take their places.
    let with_spares = |wanted| if wanted > 0 { MAX_GAMES } else { 0 };
    let query = (Query::reaching(&line).filter(filter).move_orders(0).history(route.has_history))
        .top_games(with_spares(route.top_games))
        .recent_games(with_spares(route.recent_games));
    let content_type =
        if route.is_about_player { "application/x-ndjson" } else { "application/json" };
    let work = move |job: &Job<'_>| {
        let found = job.games.explore(&query)?;
        let json = serde_json::to_string(&route.report(line.position(), &found, side))
            .map_err(HttpError::internal)?;
        Ok(([(CONTENT_TYPE, content_type)], json + "\n").into_response())
    };
    database.answer(Kind::Query, Box::new(work)).await
}

/// To ignore it would answer another question than the one asked.
fn refuse_single_mode(params: &Params) -> Result<(), HttpError> {
    let has_mode = |mode| params.list("modes").any(|given| given == mode);
    if has_mode("rated") != has_mode("casual") {
        return Err(HttpError::bad(
            "modes",
            "games cannot be chosen by mode; give both or neither",
        ));
    }
    Ok(())
}

impl Route {
    fn with(self, params: &Params) -> Result<Route, HttpError> {
        Ok(Route {
            moves: params.number("moves")?.unwrap_or(self.moves),
            top_games: params.number("topGames")?.unwrap_or(self.top_games).min(MAX_GAMES),
            recent_games: params.number("recentGames")?.unwrap_or(self.recent_games).min(MAX_GAMES),
            has_history: params.flag("history")?.unwrap_or(self.has_history),
            ..self
        })
    }

    /// `side` is that of the player who is asked about.
    fn report<'a>(
        self,
        position: &VariantPosition,
        found: &'a Exploration,
        side: Option<Color>,
    ) -> Report<'a> {
        // Clients know nothing of unfinished games, and divide by the sum of the other three counts.
        let mut moves = Vec::from_iter(found.moves().iter().filter(|m| m.results.finished() > 0));
        moves.sort_by_key(|stats| Reverse(stats.results.finished()));
        let entry = |stats: &'a MoveStats| MoveEntry {
            results: stats.results,
            uci: stats.mv.to_string(),
            san: position.san(stats.mv),
            average_rating: stats.ratings.average_of(position.turn()),
            opening: stats.opening.as_ref(),
            game: stats.only_game.as_ref().map(|found| self.game(found)),
            of_player: side.map(|side| PlayerStats {
                average_opponent_rating: stats.ratings.average_of(!side),
                performance: stats.performance(side),
            }),
        };
        let months = found.history().iter().map(|stats| Month {
            results: stats.results,
            month: month_name(stats.year, stats.month),
        });
        Report {
            results: found.results(),
            moves: moves.into_iter().take(self.moves).map(entry).collect(),
            top_games: self.game_list(found.top_games(), self.top_games),
            recent_games: self.game_list(found.recent_games(), self.recent_games),
            opening: found.opening(),
            history: self.has_history.then(|| months.collect()),
            queue_position: self.is_about_player.then_some(0),
        }
    }

    /// Clients count on a move in each entry, and show a game without a winner as a draw. So one that
    /// ends at the position or has no result is left out.
    fn game_list(self, games: &[FoundGame], length: usize) -> Vec<GameEntry<'_>> {
        let finished = games.iter().filter(|found| found.result != GameResult::Unfinished);
        let entries = finished.filter_map(|found| {
            Some(GameEntry { uci: Some(found.next_move?.to_string()), ..self.game(found) })
        });
        entries.take(length).collect()
    }

    fn game(self, FoundGame { id, tags, result, .. }: &FoundGame) -> GameEntry<'_> {
        GameEntry {
            id: id.to_string(),
            winner: result.winner().map(|color| color.pick("white", "black")),
            speed: tags.speed().map(|speed| speed.to_string()),
            white: RatedPlayer::of(tags, Color::White),
            black: RatedPlayer::of(tags, Color::Black),
            year: tags.date().map(Date::year),
            month: tags.date().and_then(|date| Some(month_name(date.year(), date.month()?))),
            mode: self.has_modes.then(|| mode(tags)),
            uci: None,
        }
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

fn month_name(year: u16, month: u8) -> String {
    format!("{year:04}-{month:02}")
}
