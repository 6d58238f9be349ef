//! What the page asks, so that it needs no chess rules. `page/api.js` gives the shapes.

use axum::{
    Json, Router,
    extract::{Path, State},
    http::StatusCode,
    routing::get,
};
use serde_json::{Map, Value, json};
use zobrist::{Color, FenParser, Game, Move, Position, Square, SvgBoard};
use zobrist_db::{Exploration, FoundGame, MoveOrder, Progress, Query};
use zobrist_pgn::{GameError, format_line, parse_line};

use crate::{database::Database, lichess, params::Params, refusal::Refusal};

const MOVE_ORDERS: usize = 5;
const GAMES: usize = 8;

type Answer = Result<Json<Value>, Refusal>;

pub(crate) fn routes() -> Router<Database> {
    Router::new()
        .route("/page/position", get(position))
        .route("/page/read", get(read))
        .route("/page/statistics", get(statistics))
        .route("/page/game/{id}", get(game))
}

/// The position after `ply` moves of a line. It needs no index, so the board never waits for a query.
async fn position(params: Params) -> Answer {
    let mut line = params.line()?;
    let steps = line.positions().iter().zip(line.moves()).map(|(before, &mv)| {
        let (number, is_white) = (before.fullmove_number(), before.turn() == Color::White);
        json!({ "san": before.san(mv).as_str(), "number": number, "isWhite": is_white })
    });
    let steps: Value = steps.collect();
    for _ in params.number("ply")?.unwrap_or(usize::MAX)..line.moves().len() {
        line.pop();
    }

    let position = line.position();
    let pieces = Square::ALL.into_iter().filter_map(|square| {
        Some((square.to_string(), SvgBoard::piece_id(position.piece_at(square)?).into()))
    });
    let legal_moves = position.legal_moves().into_iter().map(|mv| legal_move(position, mv));
    let last_move = line.moves().last().filter(|mv| !mv.is_null());
    Ok(Json(json!({
        "steps": steps,
        "fen": position.to_string(),
        "key": position.key().to_string(),
        "status": status(&line),
        "pieces": pieces.collect::<Map<_, _>>(),
        "check": position.is_check().then(|| position.king(position.turn()).to_string()),
        "lastMove": last_move.map(|mv| [mv.from(), mv.destination()].map(|s| s.to_string())),
        "legalMoves": Value::from_iter(legal_moves),
    })))
}

fn status(line: &Game) -> String {
    let check = if line.position().is_check() { ", in check" } else { "" };
    let ongoing = || format!("{} to move{check}", line.position().turn());
    line.outcome().map_or_else(ongoing, |outcome| outcome.to_string())
}

fn legal_move(position: &Position, mv: Move) -> Value {
    let mut targets = vec![mv.to().to_string()];
    // In Chess960 the king's destination may also be that of a plain move, so only the rook will do.
    if mv.is_castling() && !position.is_chess960() {
        targets.push(mv.destination().to_string());
    }
    json!({
        "uci": mv.to_string(),
        "from": mv.from().to_string(),
        "targets": targets,
        "promotion": mv.promotion().map(|role| SvgBoard::piece_id(role.of(position.turn()))),
    })
}

/// Reads a typed FEN or line. Moves that do not fit the start position go on from the one on show.
async fn read(params: Params) -> Answer {
    let text = params.text("text")?.unwrap_or_default();
    let line = if FenParser::looks_like_fen(text) {
        Game::from_position(text.parse().map_err(|cause| Refusal::bad("bad FEN", cause))?)
    } else {
        let shown = params.line()?;
        parse_line(Position::START, text)
            .or_else(|cause| continued(shown, text).ok_or(cause))
            .map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, without_fen(&cause)))?
    };
    Ok(Json(line_json(&line)))
}

/// Beside a board, the position's FEN would only bury the reason.
fn without_fen(error: &GameError) -> String {
    let message = error.to_string();
    error.position().map(|at| message.replace(&format!(" in {at}"), "")).unwrap_or(message)
}

fn continued(mut line: Game, movetext: &str) -> Option<Game> {
    let rest = parse_line(*line.position(), movetext).ok()?;
    rest.moves().iter().try_for_each(|&mv| line.push(mv)).ok()?;
    Some(line)
}

async fn statistics(State(database): State<Database>, params: Params) -> Answer {
    let (line, mut filter) = (params.line()?, params.filter()?);
    if let Some(name) = params.text("player")? {
        filter = filter.player(name, params.color()?);
    }
    if let Some(rating) = params.number("rating")? {
        filter = filter.min_rating(rating);
    }
    let query = Query::after(&line).filter(filter).move_orders(MOVE_ORDERS);
    let query = query.top_games(GAMES).recent_games(GAMES);
    let report = database.read(move |games| {
        let mut report = report(line.position(), &games.explore(&query, Progress::ignore)?);
        report["collectionSize"] = games.games().into();
        report["description"] = description(&line).into();
        Ok(Json(report))
    });
    report.await
}

fn description(line: &Game) -> String {
    match (line.positions(), line.moves()) {
        ([.., before, _], &[.., mv]) => {
            let dots = before.turn().pick(".", "…");
            format!("After {}{dots} {}", before.fullmove_number(), before.san(mv))
        }
        _ if *line.start() == Position::START => "Starting position".into(),
        _ => "Set-up position".into(),
    }
}

fn report(position: &Position, found: &Exploration) -> Value {
    let order = |order: &MoveOrder| {
        let text = format_line(&order.line);
        json!({ "line": line_json(&order.line), "text": text, "games": order.games })
    };
    let game = |found: &FoundGame| {
        let mut game = lichess::game(found);
        game["result"] = found.result.as_str().into();
        game["ply"] = found.ply.into();
        game["san"] = found.next_move.map(|mv| position.san(mv).to_string()).into();
        game
    };
    let moves = found.moves().iter().map(|stats| lichess::move_stats(position, stats));
    let mut report = lichess::results(found.results());
    report["opening"] = found.opening().map(lichess::opening).into();
    report["moves"] = moves.collect();
    report["moveOrders"] = found.move_orders().iter().map(order).collect();
    report["topGames"] = found.top_games().iter().map(game).collect();
    report["recentGames"] = found.recent_games().iter().map(game).collect();
    report
}

async fn game(State(database): State<Database>, Path(id): Path<String>) -> Answer {
    let tree = database.game(&id).await?;
    let line = tree.to_game().map_err(Refusal::internal)?;
    let tags = Value::from_iter(tree.tags.iter());
    Ok(Json(json!({ "line": line_json(&line), "tags": tags, "result": tree.result.as_str() })))
}

/// The parameters that give a line. Those that have their usual value are empty.
fn line_json(line: &Game) -> Value {
    let start = line.start();
    json!({
        "variant": if start.is_chess960() { "chess960" } else { "" },
        "fen": if *start == Position::START { String::new() } else { start.to_string() },
        "play": Value::from_iter(line.moves().iter().map(Move::to_string)),
    })
}
